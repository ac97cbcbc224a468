"""The database file: its format, and how it is read, counted and written."""
