"""Takes what the libraries for arrays and data frames hand over."""

from typing import Any

_TO_PYTHON = ("tolist", "to_list", "to_pylist")  # NumPy, pandas and PyTorch; Polars; Arrow.


def plain(value: Any) -> Any:
    """Such a library's array, column or number as Python's own."""
    for method in _TO_PYTHON:
        if hasattr(value, method):
            return getattr(value, method)()
    return value
