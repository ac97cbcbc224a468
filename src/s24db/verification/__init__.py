"""Checks a database against the plain solver. It shares no code with the kernel."""
