"""Reads the text files that users give us, and says where a broken one is broken."""

import os
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .errors import WeatherError
from .settings import FORMAT_VERSION, plain

MAX_PRESET_BYTES = 1 << 20

_PACKAGE = Path(__file__).resolve().parent.parent
# A zip or a wheel carries the presets inside the package; a checkout has them beside it.
PRESETS = _PACKAGE / "presets" if (_PACKAGE / "presets").is_dir() else _PACKAGE.parent / "presets"


@contextmanager
def blame(place: object) -> Iterator[None]:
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


def read_text(path: str | os.PathLike[str], max_bytes: int) -> str:
    if Path(path).stat().st_size > max_bytes:
        raise WeatherError(f"larger than the limit of {max_bytes >> 20} MB")
    return Path(path).read_text(encoding="utf-8-sig")


def plain_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    """The table with its keys in one spelling."""
    cleaned: dict[str, Any] = {}
    for key, value in table.items():
        if plain(key) in cleaned:
            raise WeatherError(f"{plain(key)!r} is set twice")
        cleaned[plain(key)] = value
    return cleaned


def read_toml(path: str | os.PathLike[str]) -> dict[str, Any]:
    """A preset's top table, less its format version. A file that gives none is of format 1."""
    table = plain_keys(tomllib.loads(read_text(path, MAX_PRESET_BYTES)))
    version = table.pop("format_version", 1)
    if type(version) is not int or version < 1:
        raise WeatherError(f"format_version must be a whole number from 1, not {version!r:.60}")
    if version > FORMAT_VERSION:
        raise WeatherError(f"saved in format {version} by a newer Genshin Weather; update the add-on")
    return table
