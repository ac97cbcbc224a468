"""`s24db deal`."""
