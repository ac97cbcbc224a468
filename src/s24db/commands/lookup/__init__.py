"""`s24db lookup`."""
