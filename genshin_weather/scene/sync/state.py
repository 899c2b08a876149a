"""What is known of each scene between calls. It holds no Blender data, which undo would free."""

from dataclasses import dataclass, field
from typing import Any

from ...core.arrays import Array
from ...core.flag import Flag
from ...core.forecast.areas import Atlas
from ...core.forecast.forecast import Forecast
from ...core.forecast.shot import Shot
from ...core.heightmap.ground import Ground


@dataclass
class State:
    shot_print: Any = None
    plan_print: Any = None
    atlas_print: Any = None
    census: Any = None
    treats_all: bool = True
    object_count: int = 0
    data_counts: tuple[int | str, ...] = ()
    sun_name: tuple[str, str | None] | None = None

    has_linked_sun: bool = False
    shot: Shot | None = None
    # The camera on a spread of all the frames over which it moves.
    path: Shot | None = None
    keyed: dict[str, Array] = field(default_factory=dict)
    # The frames whose weather no further frame could change.
    covered: range = range(0)
    ground: Ground | None = None
    ground_stamp: str | None = None
    # Whether the map shows meshes as Simplify leaves them in a viewport.
    ground_is_draft: bool = False
    atlas: Atlas = field(default_factory=Atlas)
    forecast: Forecast | None = None
    ambient: Array | None = None
    shown_ambient: Array | None = None
    # Whether the forecast changes the picture on any frame, and the sky under which one last did.
    shows: bool = True
    woke_under: str | None = None
    # Until when a viewport is shown the idle particles and bolt.
    warm_until: float | None = None

    # By session_uid: objects whose updates do not concern the ground map, and areas.
    left_out: set[int] = field(default_factory=set)
    area_ids: set[int] = field(default_factory=set)
    # For each material, what was asked of it and the outcome.
    materials: dict[int, Any] = field(default_factory=dict)
    evaluations: int = 0
    edited: bool = True
    geometry_edited: bool = True
    shading_edited: bool = True
    areas_edited: bool = False
    problem: str = ""


states: dict[int, State] = {}
# Up while the add-on itself is editing, so that its handlers stay out of it.
working = Flag()


def state_of(scene: Any) -> State:
    return states.get(scene.session_uid) or states.setdefault(scene.session_uid, State())
