"""Files that are written for the user: whole or not at all, and over another only when asked."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import WeatherError
from .files import blame


def checked(
    path: str | os.PathLike[str], suffix: str, overwrite: bool, remedy: str = "overwrite=True"
) -> Path:
    """The absolute path of a file that may be written. `remedy` is how the user asks to replace one."""
    path = Path(path).absolute()
    with blame(path):
        if path.suffix.lower() != suffix:
            raise WeatherError(f"the name must end in {suffix}")
        if path.is_dir():
            raise WeatherError("this is a folder")
        if path.exists() and not overwrite:
            raise WeatherError(f"exists already; replace it with {remedy}")
    return path


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A hidden folder on the same disk, from which a finished file moves into place in one step."""
    with blame(f"Cannot write in {folder}"):
        scratch = tempfile.TemporaryDirectory(prefix=".unfinished-", dir=folder)
    with scratch as name:
        yield Path(name)


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """A path to write to, which becomes `path` if nothing is raised. Its name has no `#` to be numbered."""
    with scratch_in(path.parent) as scratch:
        draft = scratch / f"output{path.suffix.lower()}"
        yield draft
        with blame(path):
            draft.replace(path)
