"""The array code."""
