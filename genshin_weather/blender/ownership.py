"""Tells the add-on's data from the user's, whatever either is renamed to."""

import re
import zlib
from functools import cache
from pathlib import Path
from typing import Any

import bpy
from bpy.types import ID

from . import working_space

TAG = "genshin_weather_role"
# On a copy of the user's data that is made again whenever that changes: what it was made from, and for.
COPY_OF = "genshin_weather_copy_of"
_REVISION = "genshin_weather_revision"


def revision() -> str:
    """Differs whenever what is generated would: with the code, and with the colours' working space."""
    return f"{code_checksum()} {working_space.name()}"


@cache
def code_checksum() -> str:
    package = Path(__file__).resolve().parent.parent
    sources = sorted(
        path for part in ("core", "blender", "nodes", "scene") for path in (package / part).rglob("*.py")
    )
    code = re.sub(r"(?m)^\s*#.*\n", "", "".join(path.read_text("utf-8") for path in sources))
    return f"{zlib.crc32(code.encode()):x}"


def tag(data: ID, role: str) -> Any:
    data[TAG], data[_REVISION] = role, revision()
    return data


def untag(data: ID) -> None:
    for name in (TAG, _REVISION):
        data.pop(name, None)


def role_of(data: ID) -> str | None:
    return None if data is None else data.get(TAG)


def key_of(data: ID) -> tuple[str, str | None]:
    """What finds a data-block in `bpy.data`, also after an undo."""
    return data.name, data.library.filepath if data.library else None


def is_editable(data: ID) -> bool:
    return data.library is None and data.override_library is None


def is_generated(data: ID) -> bool:
    return TAG in data or COPY_OF in data


def is_current(data: ID) -> bool:
    return data is not None and data.get(_REVISION) == revision()


def expire(data: ID) -> None:
    data[_REVISION] = ""


def among(*collections: Any) -> list[Any]:
    return [data for collection in collections for data in collection if role_of(data) and not data.library]


def find(collection: Any, role: str) -> Any:
    """The local data-block with this role, or None. It is usually still named after it."""
    named = collection.get((role, None))
    if role_of(named) == role:
        return named
    return next((data for data in collection if data.library is None and role_of(data) == role), None)


def purge() -> None:
    """Deletes the add-on's data that nothing uses."""
    names = "objects", "meshes", "lightprobes", "node_groups", "materials", "images"
    kinds = [getattr(bpy.data, name) for name in names]
    while unused := [data for kind in kinds for data in kind if not data.users and role_of(data)]:
        bpy.data.batch_remove(unused)
