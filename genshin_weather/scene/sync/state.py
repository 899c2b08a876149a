"""What is known of each scene between calls. It holds no Blender data, which undo would free."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from bpy.types import Scene

from ...core.arrays import Array
from ...core.channels.render_settings import SceneLight
from ...core.flag import Flag
from ...core.forecast.areas import Atlas
from ...core.forecast.forecast import Forecast
from ...core.forecast.places import Placed
from ...core.forecast.shot import Shot
from ...core.heightmap.eaves import drips_near
from ...core.heightmap.ground import Ground
from ...core.heightmap.solids import Solid
from ...core.model.layers import KeyedLayer
from ...core.uniforms import Uniform
from ..shelter.guesses import DOME
from ..shelter.scenery import Scenery

# The kinds of edit that are counted. Every edit is also of ANY kind.
ANY, GEOMETRY, AREAS = "any", "geometry", "areas"
# In metres.
_NEAR_PANE = 3.0
# A data-block's name and library.
Name = tuple[str, str | None]


class ObjectOutcome(NamedTuple):
    object: str
    kind: str
    reason: str


class Pane(NamedTuple):
    """A window or the like that EEVEE refracts: its box, and the session_uid of each glass on it."""

    low: Array
    high: Array
    materials: set[int]


@dataclass
class Survey:
    """What was found among the scene's objects."""

    # The main sun, after the instancers that lead to it.
    sun: tuple[Name, ...] = ()
    # The storms and fog banks; the layers; and what strikes are aimed at, with its children.
    places: tuple[Name, ...] = ()
    layers: tuple[Name, ...] = ()
    struck: tuple[Name, ...] = ()
    has_linked_sun: bool = False
    light: SceneLight = field(default_factory=SceneLight)
    has_characters: bool = False
    has_moving: bool = False
    has_water: bool = False
    panes: list[Pane] = field(default_factory=list)
    # By name, the kind of each object that is not plain scenery, and why.
    guesses: dict[str, tuple[str, str]] = field(default_factory=dict)
    # By session_uid, the objects whose animation does not concern the ground map.
    left_out: set[int] = field(default_factory=set)


@dataclass
class Camera:
    shot: Shot
    # The options that the user animates, on each of the shot's frames.
    keyed: dict[str, Array]
    # The frames whose weather no further frame could change.
    covered: range


@dataclass
class GroundMap:
    ground: Ground
    stamp: str
    solids: list[Solid]
    domes: list[str]
    _drips: dict[bytes, Array] = field(default_factory=dict)

    def drips(self, places: Array, scale: float) -> Array:
        if places.tobytes() not in self._drips:
            self._drips[places.tobytes()] = drips_near(self.ground, places, scale)
        return self._drips[places.tobytes()]


@dataclass
class Viewport:
    # The sky's light on each frame, and as the light probe last saw it.
    ambient: Array | None = None
    shown_ambient: Array | None = None
    # Until when a viewport is shown the idle particles and bolt.
    warm_until: float | None = None
    is_warming: bool = False
    # The sky under which a forecast last changed the picture, and the uniforms that any has used since.
    woken: frozenset[Uniform] = frozenset()
    woke_under: str | None = None


@dataclass
class State:
    edits: Counter[str] = field(default_factory=Counter)
    data_counts: tuple[object, ...] = (None,)
    # By stage: the inputs that it last ran with, and a value that changes when its output does.
    inputs: dict[str, object] = field(default_factory=dict)
    versions: dict[str, object] = field(default_factory=dict)
    problem: str = ""
    # How many updates have run at one go, that and the edits when the timer last began, and whether it ended.
    updates: int = 0
    started_at: object = None
    is_unfinished: bool = False

    survey: Survey = field(default_factory=Survey)
    # The camera on a spread of all the frames over which it moves.
    path: Shot | None = None
    camera: Camera | None = None
    # The session_uid of each area that stands still.
    areas: set[int] = field(default_factory=set)
    atlas: Atlas = field(default_factory=Atlas)
    placed: list[Placed] = field(default_factory=list)
    layers: list[KeyedLayer] = field(default_factory=list)
    # The geometry, what else it was gathered under, and whether it is a viewport's where a render's differs.
    scenery: Scenery | None = None
    gathered_census: Any = None
    gathered_under: object = None
    is_draft: bool = False
    # By session_uid, the objects that have been edited since, and whether their shape has.
    edited: dict[int, bool] = field(default_factory=dict)
    ground_map: GroundMap | None = None
    materials: dict[int, Any] = field(default_factory=dict)
    forecast: Forecast | None = None
    # The uniforms that are not zero on every frame.
    shown: frozenset[Uniform] = frozenset()
    viewport: Viewport = field(default_factory=Viewport)

    def object_report(self) -> list[ObjectOutcome]:
        domes = dict.fromkeys(self.ground_map.domes if self.ground_map else (), DOME)
        return sorted(ObjectOutcome(name, *guess) for name, guess in (self.survey.guesses | domes).items())

    def glass_in_sight(self, scale: float) -> set[int]:
        """The materials of the panes that the camera comes near, or of all if it is in a room."""
        assert self.path is not None
        assert self.ground_map is not None
        eyes, ground = self.path.eyes, self.ground_map.ground
        is_indoors = bool(ground.rooms) or ground.cabin is not None
        return {
            uid
            for low, high, materials in self.survey.panes
            if is_indoors or np.maximum(low - eyes, eyes - high).max(axis=1).min() < _NEAR_PANE * scale
            for uid in materials
        }

    def distrust(self) -> None:
        """Has every stage run again."""
        self.edits[ANY] += 1
        self.inputs.clear()
        self.gathered_under = None
        self.materials.clear()


states: dict[int, State] = {}
# Up while the add-on itself is editing, so that its handlers stay out of it.
working = Flag()


def state_of(scene: Scene) -> State:
    return states.get(scene.session_uid) or states.setdefault(scene.session_uid, State())
