"""`s24db stats`."""
