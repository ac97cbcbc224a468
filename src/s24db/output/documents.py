"""The rule on replacing a *document*: a workbook, or a web page that is not the game.

Someone may have edited or printed it, so it gets other bytes only with the user's consent.
"""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path

from s24db.output.files import text_output, would_replace
from s24db.support.errors import InputError
from s24db.support.phrases import argument

Consent = bool | Callable[[str], bool]
"""Whether to go ahead, or a function that is told what would be lost and decides."""
_EXTENSIONS = (".xlsx", ".html", ".htm")
_MARK_OF_THE_GAME = b'<script id="tables" type="application/json">'


def save_pages(pages: Mapping[str, str], yes: Consent) -> None:
    """Write each page under its name. Either all are written, or none is."""
    encoded = {name: page.encode(errors="backslashreplace") for name, page in pages.items()}
    check_documents(encoded, yes)
    with ExitStack() as stack:
        for name, page in pages.items():
            stack.enter_context(text_output(name)).write(page)


def check_documents(contents: Mapping[str, bytes], yes: Consent) -> None:
    if lost := [name for name, content in contents.items() if _is_lost(name, content)]:
        check_consent(f"would replace {' and '.join(lost)}", yes)


def _is_lost(name: str, content: bytes) -> bool:
    if not name.lower().endswith(_EXTENSIONS) or not would_replace(name):
        return False
    there = Path(name).expanduser().read_bytes()
    return there != content and _MARK_OF_THE_GAME not in there


def check_consent(loss: str, yes: Consent) -> None:
    if not (yes(f"This {loss}") if callable(yes) else yes):
        raise InputError(f"this {loss}; write to another file, or add {argument('yes', True)}")
