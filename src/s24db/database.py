"""A database that stays open between calls."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar, cast

from s24db.commands.deal import deal
from s24db.commands.export import export
from s24db.commands.info import info
from s24db.commands.lookup import lookup
from s24db.commands.lookup.many import lookup_many
from s24db.commands.sql import sql
from s24db.commands.stats import stats
from s24db.store.location import PathLike
from s24db.store.open_databases import OpenDatabases

Function = TypeVar("Function", bound=Callable[..., Any])
Bound = TypeVar("Bound", covariant=True)


class _Method(Protocol[Bound]):
    """Tells a type checker that the method is called just as the function is."""

    def __get__(self, database: object, owner: type | None = None) -> Bound: ...


def _as_method(function: Function) -> _Method[Function]:
    """The function, with the open database as its `db`."""

    @wraps(function)
    def method(self: "Database", *given: Any, **named: Any) -> Any:
        return function(*given, db=self._databases, **named)

    own = signature(function)
    parameters = [each for each in own.parameters.values() if each.name != "db"]
    parameters.insert(0, Parameter("self", Parameter.POSITIONAL_OR_KEYWORD))
    method.__signature__ = own.replace(parameters=parameters)  # type: ignore[attr-defined]
    return cast(_Method[Function], method)


class Database:
    """A solution database, opened for reading. Threads may share it, and it can be pickled.

    A given path must exist. Without one it is S24DB_PATH, else the deck's file in the user's data
    folder; until that has been built, `lookup` and `deal` solve on the spot. Wherever an argument
    is None, the deck decides, and the default deck is the file's own.
    """

    def __init__(self, path: PathLike | None = None) -> None:
        self._databases = OpenDatabases(path)
        self._databases.file_for(None)  # A file that cannot be read is an error at once.

    def __reduce__(self) -> tuple[type[Self], tuple[Path | None]]:
        return type(self), (self._databases.given,)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._databases.close()

    lookup = _as_method(lookup)
    lookup_many = _as_method(lookup_many)
    stats = _as_method(stats)
    sql = _as_method(sql)
    export = _as_method(export)
    deal = _as_method(deal)
    info = _as_method(info)
