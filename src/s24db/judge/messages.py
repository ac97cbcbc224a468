"""The text of an answer, from the forms in which chats and trainers hold it."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol


class Message(Protocol):
    """An object as chat libraries give it. It may have a `role` too."""

    @property
    def content(self) -> object: ...


Answer = str | Mapping[str, Any] | Message | Sequence[Mapping[str, Any] | Message]
"""A text, a chat message, or a chat."""
_OTHER_SPEAKERS = ("human", "system", "tool")  # As a message's `type`, where it has no `role`.


def plain(value: Any) -> Any:
    """NumPy's, pandas' and PyTorch's arrays and numbers as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


def answer_text(answer: object) -> str | None:
    """The text itself, or that of a chat's last message by the assistant; None for all else."""
    if isinstance(answer, str):
        return answer
    answer = plain(answer)
    messages = answer if isinstance(answer, Sequence) else [answer]
    if not all(_field(each, "role") or _field(each, "content") is not None for each in messages):
        return None
    said = [
        _field(each, "content")
        for each in messages
        if _field(each, "role") in (None, "assistant")
        and _field(each, "type") not in _OTHER_SPEAKERS
    ]
    content = plain(said[-1]) if said else ""
    if isinstance(content, list):  # Typed parts, of which only the text is the answer.
        texts = (part for part in content if _field(part, "type") in (None, "text"))
        return "".join(str(_field(part, "text") or "") for part in texts)
    return content if isinstance(content, str) else ""


def answer_texts(answers: object) -> list[str] | None:
    """Each answer in a row, which may have a list of them. None if one is an unknown object."""
    if (text := answer_text(answers)) is not None:
        return [text]
    if isinstance(answers, list):
        found = [answer_texts(each) for each in answers]
        return None if None in found else [text for each in found for text in each or ()]
    return None if isinstance(answers, dict) else ["" if answers is None else str(answers)]


def _field(message: object, name: str) -> Any:
    return message.get(name) if isinstance(message, Mapping) else getattr(message, name, None)
