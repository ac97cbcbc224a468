"""Results as text, rows, plots and worksheets."""
