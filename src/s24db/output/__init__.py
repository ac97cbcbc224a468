"""Results as text, tables, files and worksheets."""
