"""Files that are written for the user: whole or not at all, and over another only when asked."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from ..errors import WeatherError
from ..model.settings import plain
from .files import error_context


def checked(
    path: str | os.PathLike[str], suffix: str, overwrite: bool, remedy: str = "overwrite=True"
) -> Path:
    """The absolute path of a file that may be written. `remedy` is how the user asks to replace one."""
    path = Path(path).absolute()
    with error_context(path):
        if path.suffix.lower() != suffix:
            raise WeatherError(f"the name must end in {suffix}")
        if path.is_dir():
            raise WeatherError("this is a folder")
        if path.exists() and not overwrite:
            raise WeatherError(f"exists already; replace it with {remedy}")
    return path


def _hidden_in(folder: Path, suffix: str = "") -> Path:
    """Not from `tempfile`, whose folders are private: on Windows a file that is made in one stays so."""
    return folder / f".unfinished-{secrets.token_hex(4)}{suffix}"


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A hidden folder on the same disk, from which a finished file moves into place in one step."""
    with error_context(f"Cannot write in {folder}"):
        (scratch := _hidden_in(folder)).mkdir()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def move_into_place(finished: Path, path: Path) -> None:
    """If `path` cannot be replaced, as when a player has it open on Windows, the work is kept beside it."""
    try:
        finished.replace(path)
    except OSError as error:
        names = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
        with suppress(OSError):
            finished = finished.rename(next(candidate for candidate in names if not candidate.exists()))
        raise WeatherError(
            f"Saved as {finished.name} instead, as {path} cannot be replaced: {error.strerror}"
        ) from error


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """A path to write to, which becomes `path` if nothing is raised. Its name has no `#` to be numbered."""
    with error_context(f"Cannot write in {path.parent}"):
        (draft := _hidden_in(path.parent, path.suffix.lower())).touch()
    try:
        yield draft
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    move_into_place(draft, path)


def write_text(path: Path, text: str) -> None:
    """A failed write leaves the file as it was."""
    with staged(path) as draft:
        draft.write_text(text, encoding="utf-8")


def save_named(text: str, kind: str, name: str, folder: Path, overwrite: bool) -> Path:
    """Writes a preset of the user's, in a file that is named after it."""
    # The prefix keeps clear of the names that Windows reserves.
    stem = re.sub(r"\W", lambda match: f"%{ord(match[0]):x}", plain(name))
    with error_context(path := folder / f"{kind}_{stem}.toml"):
        if path.exists() and not overwrite:
            raise WeatherError(f"a preset called {name!r} exists already")
        folder.mkdir(parents=True, exist_ok=True)
        write_text(path, text)
    return path
