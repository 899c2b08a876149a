"""Takes the usual groups and materials from a file that the build makes. Writing them is far slower.

The file is named after the code and the Blender that made it. With none that fits, they are written.
"""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

import bpy
from bpy.types import ID

from ...blender import ownership
from . import user_edits

FOLDER = Path(__file__).parents[2] / "ready_made"
_KINDS = {"NODETREE": "node_groups", "MATERIAL": "materials", "IMAGE": "images"}
# By role, what gives each image that is not ready-made.
IMAGES: dict[str, Callable[[], Any]] = {}


def _prefix() -> str:
    return ownership.revision().replace(" ", "-")


def path() -> Path | None:
    """The file that this Blender can use."""
    files = {tuple(map(int, file.stem.split("-")[-2:])): file for file in FOLDER.glob(f"{_prefix()}-*.blend")}
    return files.get(max((version for version in files if version <= bpy.app.version), default=()))


def write(data: Iterable[ID], folder: Path) -> None:
    """Leaves out the pixels of the images in IMAGES, which are large or belong to a scene."""
    for image in ownership.among(bpy.data.images):
        if (role := ownership.role_of(image)) in IMAGES:
            image.user_remap(ownership.tag(bpy.data.images.new("Blank", 1, 1), role))
    file = folder / "{}-{}-{}.blend".format(_prefix(), *bpy.app.version)
    # Another build may be writing the same file.
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        bpy.data.libraries.write(str(whole := Path(scratch, file.name)), set(data), compress=True)
        whole.replace(file)


def _uses(data: Any) -> Iterator[tuple[Any, str]]:
    """Each node or socket in a group or material that points at other data, and its property."""
    for node in () if data.id_type == "IMAGE" else getattr(data, "node_tree", data).nodes:
        if node.type == "SET_MATERIAL":
            yield node.inputs[-1], "default_value"
        elif node.type in {"GROUP", "TEX_IMAGE"}:
            yield node, "node_tree" if node.type == "GROUP" else "image"


def _local(linked: Any) -> Any:
    role = ownership.role_of(linked) or ""
    if role in IMAGES:
        return IMAGES[role]()
    return ownership.find(getattr(bpy.data, _KINDS[linked.id_type]), role)


def _make_local(tops: list[Any]) -> None:
    """With what they use, unless the file has that already."""
    inside: dict[Any, set[Any]] = {}
    had: dict[Any, Any] = {}
    waiting = list(tops)
    while waiting:
        if (data := waiting.pop()) not in inside:
            used = {getattr(*place) for place in _uses(data)}
            had |= {each: local for each in used if (local := _local(each))}
            inside[data] = used - had.keys()
            waiting += inside[data]
    for data in reversed(list(TopologicalSorter(inside).static_order())):
        for user, name in _uses(made := data.make_local()):
            if (local := had.get(getattr(user, name))) and name == "node_tree":
                user_edits.use_group(made, user, local)
            elif local:
                setattr(user, name, local)
        # Another colour configuration has another name for data.
        if made.id_type == "IMAGE" and not made.colorspace_settings.is_data:
            made.colorspace_settings.is_data = True


def take(wanted: Sequence[tuple[str, str]]) -> None:
    """Brings in the groups and materials of these types and names, where they are to be had.

    They are linked and made local, since appending would note the add-on's folder in the user's file.
    """
    if file := path():
        before = set(bpy.data.libraries)
        with bpy.data.libraries.load(str(file), link=True) as (source, linked):  # type: ignore[attr-defined, func-returns-value]
            for id_type, kind in _KINDS.items():
                setattr(linked, kind, [name for name in getattr(source, kind) if (id_type, name) in wanted])
        _make_local([data for kind in _KINDS.values() for data in getattr(linked, kind)])
        for library in set(bpy.data.libraries) - before:
            bpy.data.libraries.remove(library)
