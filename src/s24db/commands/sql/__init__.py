"""`s24db sql`."""
