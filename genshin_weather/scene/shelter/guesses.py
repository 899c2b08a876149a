"""Guesses what an object is to the weather. The user can overrule each guess on the object."""

import re
from typing import NamedTuple

from bpy.types import ID, FCurve, Material, NodeTree, Object, Scene

from ...blender import ownership
from ...blender.animation import curves_of, floats, reads_frame
from ...blender.node_trees import all_nodes
from ...core.heightmap.solids import EDGES, FLAT, PILLOWS
from ...nodes.surface.coat import BARENESS, EXCLUDED, KIND
from ..data import object_settings
from ..data.plants import flexibility
from ..materials.shader_kinds import is_see_through, is_self_lit, is_solid_surface
from ..materials.walker import Walker
from ..rig.clouds import is_cloud
from ..rig.playback import dependencies
from .moving_shelters import markers

NO_SHELTER = "genshin_weather_no_shelter"
SCENERY, CHARACTER, IGNORED, CROWN = "SCENERY", "CHARACTER", "NO_SHELTER", "TREE_CROWN"
KINDS = {
    "AUTO": "Guessed from the object's animation, shape and materials",
    SCENERY: "Stops the rain where it stands now, and takes puddles and snow",
    CHARACTER: "Stops no rain, and gets a sheen, beads and spray but no puddles or snow",
    IGNORED: "Stops no rain",
    CROWN: "Catches some of the rain and snow, and lets the rest through",
}

_MOVING_PATHS = ("location", "rotation", "scale", "delta_", "modifiers", "constraints", "eval_time")
_MOVING_MODIFIERS = {
    "BUILD",
    "CLOTH",
    "EXPLODE",
    "MESH_CACHE",
    "MESH_SEQUENCE_CACHE",
    "OCEAN",
    "SOFT_BODY",
    "WAVE",
}
_FOLIAGE = re.compile(r"(?<![a-z])(trees?|leaf|leaves|foliage|bush(es)?|pines?|firs?|palms?|woods)(?![a-z])")
_BUILT = re.compile(r"house|hut|cabin|roof|floor|wall|plank|board|table|door|ground|terrain|gold")
_BODY = re.compile("head|頭"), re.compile("hand|arm|腕"), re.compile("leg|thigh|foot|足")
_CLOCK_NODES = {"GeometryNodeInputSceneTime", "GeometryNodeSimulationOutput"}


class Guess(NamedTuple):
    kind: str
    reason: str


STILL, DOME = Guess(SCENERY, "It stands still"), Guess(IGNORED, "It looks like a sky dome")
_CHOSEN = "Set on the object"


def _reads_clock(tree: NodeTree | None) -> bool:
    return any(node.bl_idname in _CLOCK_NODES for node in all_nodes(tree))


def _is_foliage(obj: Object) -> bool:
    """By its own name, or by the names of all of its materials."""

    def says_so(data: ID | None) -> bool:
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", data.name).lower() if data else ""
        return bool(_FOLIAGE.search(name)) and not _BUILT.search(name)

    slots = obj.material_slots
    return obj.type == "MESH" and (
        says_so(obj) or (bool(slots) and all(says_so(slot.material) for slot in slots))
    )


def _rigs_of(obj: Object) -> list[Object]:
    return [modifier.object for modifier in obj.modifiers if modifier.type == "ARMATURE" and modifier.object]


def _is_body(rig: Object) -> bool:
    names = " ".join(rig.data.bones.keys()).lower()
    return all(part.search(names) for part in _BODY)


def _changes(curve: FCurve, seen: frozenset[ID] = frozenset()) -> bool:
    """Importers key every bone of a rig that never moves, and rigs are full of drivers that nothing turns."""
    if curve.mute:
        return False
    if not curve.driver:
        values = memoryview(floats(curve.keyframe_points, "co", 2)).cast("f")[1::2]
        return bool(curve.modifiers or curve.sampled_points) or len(set(values)) > 1
    if reads_frame(curve.driver):
        return True
    read = {target.id for variable in curve.driver.variables for target in variable.targets} - seen - {None}
    return any(_changes(other, seen | read) for data in read for other in curves_of(data))


def _moves_itself(data: ID, paths: tuple[str, ...] = (*_MOVING_PATHS, "pose")) -> bool:
    if any(curve.data_path.startswith(paths) and _changes(curve) for curve in curves_of(data)):
        return True
    return data.id_type == "OBJECT" and data.rigid_body is not None and data.rigid_body.type == "ACTIVE"


def _only_follows_its_parent(obj: Object) -> bool:
    is_driven = any(curve.driver and curve.data_path.startswith(_MOVING_PATHS) for curve in curves_of(obj))
    return not (is_driven or obj.constraints or obj.type == "CURVE" or obj.parent_type != "OBJECT")


class Guesses(dict[Object, Guess]):
    """By object. Each is made once, so drop this after any edit."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        listed = [entry.collection for entry in scene.genshin_weather.shelter_collections if entry.collection]
        self.listed = {obj for collection in listed for obj in collection.all_objects} if listed else None
        self._bearers = {marker["bearer"] for marker in markers(scene)}
        self._walker = Walker()
        self._clear: dict[Material | None, bool] = {None: False}
        self._treat_all = scene.genshin_weather.treat_all
        self._piling: dict[Material | None, int] = {None: EDGES if self._treat_all else FLAT}
        self._animated: dict[Object, bool] = {}
        self._travelling: dict[Object, bool] = {}

    def is_moved(self, obj: Object) -> bool:
        """Whether an object or its bones, or anything that places them, is animated."""
        return self._is_animated(obj) if obj.pose else self._travels(obj)

    def _is_animated(self, obj: Object) -> bool:
        if obj not in self._animated:
            self._animated[obj] = any(map(_moves_itself, dependencies([obj])))
        return self._animated[obj]

    def _travels(self, obj: Object) -> bool:
        """Importers put a whole street under the rig of one cat in it, whose bones do not move the street."""
        if not (obj.parent or obj.constraints or obj.animation_data or obj.rigid_body or obj.type == "CURVE"):
            return False
        if not _only_follows_its_parent(obj):
            return self._is_animated(obj)
        if obj not in self._travelling:
            is_carried = bool(obj.parent) and self._travels(obj.parent)
            self._travelling[obj] = is_carried or _moves_itself(obj, _MOVING_PATHS)
        return self._travelling[obj]

    def _deforms(self, obj: Object) -> bool:
        shown = [curve for curve in curves_of(obj) if curve.data_path == "hide_render"]
        return any(map(_changes, shown + curves_of(getattr(obj.data, "shape_keys", None)))) or any(
            modifier.type in _MOVING_MODIFIERS
            or (modifier.type == "NODES" and _reads_clock(modifier.node_group))
            for modifier in obj.modifiers
            if modifier.show_render
        )

    def _is_clear(self, material: Material | None) -> bool:
        if material not in self._clear:
            self._clear[material] = is_see_through(material, self._walker)
        return self._clear[material]

    def is_self_lit(self, obj: Object) -> bool:
        materials = [slot.material for slot in obj.material_slots]
        return bool(materials) and all(
            material and is_self_lit(material, self._walker) for material in materials
        )

    def piles(self, obj: Object) -> int:
        """How snow piles up on it. A leaf card's edges are not the leaves' own, and a pile cannot sway."""
        if any(object_settings.read(obj, index) for index in (BARENESS, KIND, EXCLUDED)) or flexibility(obj):
            return FLAT
        ways = set(map(self._piles, [slot.material for slot in obj.material_slots] or [None]))
        return PILLOWS if PILLOWS in ways and self[obj].kind == CROWN else EDGES if EDGES in ways else FLAT

    def _piles(self, material: Material | None) -> int:
        if material not in self._piling:
            is_set = material.is_property_set("genshin_weather")
            use, snow = (
                (material.genshin_weather.use, material.genshin_weather.snow) if is_set else ("DEFAULT", 1)
            )
            is_chosen = use in {"CHOSEN", "SURFACE"} or (use == "DEFAULT" and self._treat_all)
            if is_chosen and snow >= 1:
                self._piling[material] = EDGES if is_solid_surface(material, self._walker) else PILLOWS
            else:
                self._piling[material] = FLAT
        return self._piling[material]

    def moves(self, obj: Object) -> bool:
        if self[obj] == STILL:
            return False
        rigs = _rigs_of(obj)
        return any(map(self.is_moved, (obj, *rigs))) or self._deforms(obj)

    def _guess(self, obj: Object) -> Guess:
        if (chosen := obj.genshin_weather_kind) != "AUTO" or obj.get(NO_SHELTER):
            return Guess(IGNORED if chosen == "AUTO" else chosen, _CHOSEN)
        rigs = _rigs_of(obj)
        if any(map(self.is_moved, rigs + [obj.parent] * (obj.parent_type == "BONE" and bool(obj.parent)))):
            return Guess(CHARACTER, "An animated rig moves it")
        if any(map(_is_body, rigs)):
            return Guess(CHARACTER, "Its rig has a head, arms and legs")
        # What moves would leave a dry ghost where it stood when the map was made.
        if self.is_moved(obj) or self._deforms(obj):
            return Guess(IGNORED, "It moves")
        # In the map as well, it would stop its own drips.
        if obj in self._bearers:
            return Guess(IGNORED, "Its moving shelter stands in for it")
        if ownership.role_of(obj) or is_cloud(obj) or not obj.visible_camera:
            return Guess(IGNORED, "The camera does not see it")
        materials = [slot.material for slot in obj.material_slots]
        if materials and all(map(self._is_clear, materials)) and not object_settings.is_water(obj):
            return Guess(IGNORED, "It is see-through")
        if _is_foliage(obj):
            return Guess(CROWN, "It is named like a tree")
        return Guess(SCENERY, "Its rig never moves") if rigs else STILL

    def __missing__(self, obj: Object) -> Guess:
        self[obj] = self._guess(obj)
        return self[obj]

    def shelters(self, obj: Object) -> bool:
        return self[obj].kind in {SCENERY, CROWN}

    def may_be_dome(self, obj: Object) -> bool:
        return self[obj].reason != _CHOSEN and not object_settings.is_water(obj)
