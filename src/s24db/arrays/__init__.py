"""The searches that solve many hands at once, on NumPy arrays: the kernel and the sweep."""
