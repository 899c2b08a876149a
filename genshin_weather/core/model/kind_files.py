"""Reads the files that each describe one kind of particle or of layer."""

from collections.abc import Callable
from operator import attrgetter
from pathlib import Path
from typing import TypeVar

from ..formats.files import error_context, read_toml
from .settings import check_names, settings_of

Kind = TypeVar("Kind")


def read_kind_file(path: Path, kind: type[Kind]) -> Kind:
    settings = settings_of(kind)
    with error_context(path):
        table = read_toml(path)
        description = str(table.pop("description", path.stem))
        check_names(table, settings)
        values = {name: settings[name].check(name, value) for name, value in table.items()}
        return kind(**{"description": description, **values})


def kinds_in(folder: Path, read: Callable[[Path], Kind]) -> dict[str, Kind]:
    """By their files' names, in the order that they ask for."""
    kinds, order = {path.stem: read(path) for path in folder.glob("*.toml")}, attrgetter("order")
    return dict(sorted(kinds.items(), key=lambda pair: order(pair[1])))
