"""`s24db check`."""
