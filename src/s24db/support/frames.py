"""Takes what the libraries for arrays and data frames hand over."""

from typing import Any

from s24db.support.errors import InputError

_TO_PYTHON = ("tolist", "to_list", "to_pylist")  # NumPy, pandas and PyTorch; Polars; Arrow.


def plain(value: Any) -> Any:
    """Such a library's array, column or number as Python's own."""
    for method in _TO_PYTHON:
        if hasattr(value, method):
            return getattr(value, method)()
    return value


def check_is_no_frame(name: str, value: object) -> None:
    """Going through a data frame gives its columns, which must never pass for hands."""
    if hasattr(type(value), "columns"):
        raise InputError(f"{name} cannot be a data frame; give one column, or its rows as lists")
