"""The output formats, in one table that every command uses. Each has a file with its writer."""

import os
from collections.abc import Collection
from importlib import import_module
from typing import NamedTuple

from s24db.game.scales import check_choice
from s24db.output.documents import Consent
from s24db.output.files import check_may_replace
from s24db.output.layout import Layout, Lots
from s24db.store.location import PathLike, path_text
from s24db.support.errors import InputError
from s24db.support.phrases import argument


class Format(NamedTuple):
    extensions: tuple[str, ...]
    library: str | None = None  # One of the `tables` extra. Such a format is not text.


FORMATS = {
    "text": Format(("txt",)),
    "json": Format(("json",)),
    "jsonl": Format(("jsonl", "ndjson")),
    "csv": Format(("csv",)),
    "markdown": Format(("md", "markdown")),
    "xlsx": Format(("xlsx",), "openpyxl"),
    "parquet": Format(("parquet", "pq"), "pyarrow"),
    "html": Format(("html", "htm")),  # Worksheets and the game, which have writers of their own.
}
ROW_FORMATS = ("text", "json", "jsonl", "csv", "markdown", "xlsx")
DATA_FORMATS = (*ROW_FORMATS, "parquet")
# Whoever gets a file with such a name will open it with a program that cannot read any of ours.
_FOREIGN_EXTENSIONS = (
    "pdf doc docx odt rtf pages ppt pptx xls xlsm xlsb ods numbers tsv xml yaml yml toml tex "
    "png jpg jpeg gif svg zip gz bz2 xz zst tar 7z db sqlite sqlite3 arrow feather pkl npy"
)


class Output(NamedTuple):
    """Where results go. Without a name that is standard output."""

    name: str | None
    format: str
    yes: Consent = False

    def write(self, lots: Lots, layout: Layout) -> None:
        """A file is written whole or not at all, and standard output as the results come."""
        import_module(f"{__name__}.{self.format}").write(lots, layout, self)


def read_output(
    file: PathLike | None, given: str | None, choices: Collection[str], default: str, yes: Consent
) -> Output:
    """Its format is the one that was given, else the one that the file's extension names."""
    path = None if file is None else path_text(file)
    check_may_replace(path)
    extension = os.path.splitext(path or "")[1].lower().removeprefix(".")
    named = next((name for name, each in FORMATS.items() if extension in each.extensions), None)
    if extension in _FOREIGN_EXTENSIONS.split() or (named and named not in (*choices, "text")):
        raise InputError(f"cannot write {path}: {_instead_of(extension, choices)}")
    if extension and not named and not given:
        raise InputError(
            f"cannot tell the format of {path}; add {argument('format', default)}, or "
            f"{_instead_of(None, choices)}"
        )
    format = given or named or default
    check_choice("format", format, list(choices))
    extensions, needed = FORMATS[format]
    is_any_text = named == "text" and not needed
    if named and named != format and not is_any_text:
        raise InputError(
            f"the name {path} promises {named}, and not {format}; end it in .{extensions[0]}"
        )
    if needed:  # Say so before the work, and not after it.
        from s24db.support.table_libraries import library

        library(needed, format)
    return Output(path, format, yes)


def _instead_of(extension: str | None, choices: Collection[str]) -> str:
    if extension == "pdf":
        page = "write .html" if "html" in choices else "write a worksheet as .html with `deal`,"
        return f"there is no PDF format; {page} and print it from a browser"
    endings = ", ".join(f".{FORMATS[each].extensions[0]}" for each in choices)
    lead = f"this does not make .{extension} files; " if extension else ""
    return f"{lead}end the name in {'one of ' if len(choices) > 1 else ''}{endings}"
