"""Takes the usual groups and materials from a file that the build makes. Writing them is far slower.

The file is named after the code and the Blender that made it. With none that fits, they are written.
"""

from collections.abc import Callable, Iterable, Iterator
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

import bpy
from bpy.types import ID

from ...blender import ownership
from . import user_edits

FOLDER = Path(__file__).parents[2] / "ready_made"
_KINDS = {"NODETREE": "node_groups", "MATERIAL": "materials"}
# By role, what gives each image that a shader reads.
IMAGES: dict[str, Callable[[], Any]] = {}


def _prefix() -> str:
    return ownership.revision().replace(" ", "-")


def path() -> Path | None:
    """The file that this Blender can use."""
    files = {tuple(map(int, file.stem.split("-")[-2:])): file for file in FOLDER.glob(f"{_prefix()}-*.blend")}
    return files.get(max((version for version in files if version <= bpy.app.version), default=()))


def write(data: Iterable[ID], folder: Path) -> None:
    """Leaves out the images' pixels, which are large and quick to make."""
    for image in ownership.among(bpy.data.images):
        image.user_remap(ownership.tag(bpy.data.images.new("Blank", 1, 1), ownership.role_of(image) or ""))
    file = folder / "{}-{}-{}.blend".format(_prefix(), *bpy.app.version)
    bpy.data.libraries.write(str(file), set(data), compress=True)


def _uses(data: Any) -> Iterator[tuple[Any, str]]:
    """Each node or socket in a group or material that points at other data, and its property."""
    for node in getattr(data, "node_tree", data).nodes:
        if node.type == "SET_MATERIAL":
            yield node.inputs[-1], "default_value"
        elif node.type in {"GROUP", "TEX_IMAGE"}:
            yield node, "node_tree" if node.type == "GROUP" else "image"


def _local(linked: Any) -> Any:
    role = ownership.role_of(linked) or ""
    if linked.id_type == "IMAGE":
        return IMAGES[role]()
    return ownership.find(getattr(bpy.data, _KINDS[linked.id_type]), role)


def _make_local(top: Any) -> None:
    """With what it uses, unless the file has that already."""
    inside: dict[Any, set[Any]] = {}
    had: dict[Any, Any] = {}
    waiting = [top]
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


def take(id_type: str, name: str) -> None:
    """Brings a group or a material into the file, if it is to be had.

    It is linked and made local, since appending would note the add-on's folder in the user's file.
    """
    if file := path():
        before = set(bpy.data.libraries)
        with bpy.data.libraries.load(str(file), link=True) as (source, wanted):  # type: ignore[attr-defined, func-returns-value]
            setattr(wanted, _KINDS[id_type], [name] if name in getattr(source, _KINDS[id_type]) else [])
        for top in getattr(wanted, _KINDS[id_type]):
            _make_local(top)
        for library in set(bpy.data.libraries) - before:
            bpy.data.libraries.remove(library)
