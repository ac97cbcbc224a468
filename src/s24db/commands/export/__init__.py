"""`s24db export`."""
