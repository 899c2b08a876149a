"""Reads the text files that users give us, and says where a broken one is broken."""

import json
import os
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..errors import WeatherError
from ..model.settings import FORMAT_VERSION, plain

MAX_PRESET_BYTES = 1 << 20

_PACKAGE = Path(__file__).resolve().parents[2]
# A zip or a wheel carries the presets inside the package; a checkout has them beside it.
PRESETS = _PACKAGE / "presets" if (_PACKAGE / "presets").is_dir() else _PACKAGE.parent / "presets"


@contextmanager
def error_context(place: object) -> Iterator[None]:
    """Puts a file, or a place in one, in front of any refusal raised inside."""
    try:
        yield
    except OSError as error:
        raise WeatherError(f"{place}: {error.strerror}") from error
    except UnicodeError as error:
        raise WeatherError(f"{place}: not UTF-8 text; save it as UTF-8") from error
    except RecursionError as error:
        raise WeatherError(f"{place}: nested too deeply") from error
    except ValueError as error:
        raise WeatherError(f"{place}: {error}") from error


def _read(path: str | os.PathLike[str], max_bytes: int) -> bytes:
    with Path(path).open("rb") as file:
        content = file.read(max_bytes + 1)
    if len(content) > max_bytes:
        raise WeatherError(f"larger than the limit of {max_bytes >> 20} MB")
    return content


def table_of(value: Any, what: str) -> dict[str, Any]:
    """A table with its keys in one spelling."""
    if not isinstance(value, dict):
        raise WeatherError(f"{what} must be a table of names and values, not {value!r:.40}")
    cleaned: dict[str, Any] = {}
    for key, part in value.items():
        if plain(key) in cleaned:
            raise WeatherError(f"{plain(key)!r} is set twice")
        cleaned[plain(key)] = part
    return cleaned


def check_version(table: dict[str, Any]) -> dict[str, Any]:
    """The table less its format version. One that gives none is of format 1."""
    version = table.pop("format_version", 1)
    if type(version) is not int or version < 1:
        raise WeatherError(f"format_version must be a whole number from 1, not {version!r:.60}")
    if version > FORMAT_VERSION:
        raise WeatherError(f"saved in format {version} by a newer Genshin Weather; update the add-on")
    return table


def read_text(path: str | os.PathLike[str]) -> str:
    return _read(path, MAX_PRESET_BYTES).decode("utf-8-sig")


def parse_toml(text: str) -> dict[str, Any]:
    return check_version(table_of(tomllib.loads(text), "the file"))


def read_toml(path: str | os.PathLike[str]) -> dict[str, Any]:
    return parse_toml(read_text(path))


def read_json(path: str | os.PathLike[str], max_bytes: int) -> Any:
    return json.loads(_read(path, max_bytes))
