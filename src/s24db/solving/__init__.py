"""Solving in plain exact Python. `solver` defines what a database holds."""
