"""The libraries of the `tables` extra, and the errors that they raise."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import IO, Any

from s24db.support.errors import InputError


def library(module: str, format: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise InputError(
            f"{format} needs the `tables` extra; run: python -m pip install openpyxl pyarrow"
        ) from error


@contextmanager
def faults_explained(name: str, format: str) -> Iterator[None]:
    """These libraries raise many kinds of error for a spoilt file."""
    try:
        yield
    except Exception as error:
        cause = str(error)[:200] or type(error).__name__
        raise InputError(f"{name} cannot be read as {format} ({cause})") from error


def seekable(binary: IO[bytes]) -> IO[bytes]:
    return binary if binary.seekable() else io.BytesIO(binary.read())
