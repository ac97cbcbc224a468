"""The text of an answer, from the forms in which chats and trainers hold it."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from s24db.support.frames import plain


class Message(Protocol):
    """An object as chat libraries give it. It may have a `role` too."""

    @property
    def content(self) -> object: ...


Answer = str | bytes | Mapping[str, Any] | Message | Sequence[Mapping[str, Any] | Message]
"""A text, a chat message, or a chat."""
_ASSISTANT = (None, "assistant", "model", "ai", "message")
_OTHER_SPEAKERS = ("user", "human", "system", "developer", "tool", "function")


def answer_text(answer: object) -> str | None:
    """The text itself, or that of a chat's last message by the assistant; None for all else."""
    if isinstance(answer, str):
        return answer
    if isinstance(answer, bytes):
        return answer.decode(errors="replace")
    answer = plain(answer)
    messages = answer if isinstance(answer, Sequence) else [answer]
    if not all(_field(each, "role") or _field(each, "content") is not None for each in messages):
        return None
    said = [each for each in messages if _speaker(each) not in _OTHER_SPEAKERS]
    if not said or _speaker(said[-1]) not in _ASSISTANT:
        return None
    content = plain(_field(said[-1], "content"))
    has_content = (
        "content" in said[-1] if isinstance(said[-1], Mapping) else hasattr(said[-1], "content")
    )
    if content is None and has_content:  # As when a model only called a tool.
        return ""
    if isinstance(content, list):  # Typed parts, of which only the text is the answer.
        parts = [each for each in content if str(_field(each, "type") or "text").endswith("text")]
        texts = [each if isinstance(each, str) else _field(each, "text") for each in parts]
        return "".join(texts) if texts and all(isinstance(each, str) for each in texts) else None
    return answer_text(content) if isinstance(content, str | bytes) else None


def _speaker(message: object) -> str | None:
    """Some libraries have a `type` in place of a `role`."""
    name = _field(message, "role") or _field(message, "type")
    return None if name is None else str(getattr(name, "value", name)).lower()


def answer_texts(answers: object) -> list[str] | None:
    """Each answer in a row, which may have a list of them. None if one is an unknown object."""
    if (text := answer_text(answers)) is not None:
        return [text]
    if isinstance(answers, list):
        found = [answer_texts(each) for each in answers or [None]]
        return None if None in found else [text for each in found for text in each or ()]
    return None if isinstance(answers, dict) else ["" if answers is None else str(answers)]


def _field(message: object, name: str) -> Any:
    return message.get(name) if isinstance(message, Mapping) else getattr(message, name, None)
