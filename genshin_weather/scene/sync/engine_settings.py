"""The render settings that the weather borrows from a scene while it needs them."""

from typing import Any

import numpy as np
from bpy.types import Scene

from ...blender import borrowed
from ...core import uniforms as u
from .state import State

_RAY_TRACING = "eevee.use_raytracing"


def _reflections_only(scale: float) -> dict[str, Any]:
    """Ray tracing brings light that bounces too. With no reach, that leaves the scene lit as it was."""
    return {
        _RAY_TRACING: True,
        "eevee.fast_gi_distance": float(np.float32(1e-3 * scale)),
        "eevee.fast_gi_ray_count": 1,
        "eevee.fast_gi_step_count": 1,
        "eevee.ray_tracing_options.screen_trace_thickness": float(np.float32(0.2 * scale)),
    }


def _mirrors(state: State) -> bool:
    return u.REFLECTIONS in state.shown and (u.WETNESS in state.shown or state.survey.has_water)


def refresh(scene: Scene, state: State) -> None:
    wanted: dict[str, Any] = {}
    if {u.SHARE, *(slot.share for slot in u.LAYER_SLOTS)} & state.shown:
        # While a viewport moves or plays, reprojection takes thin drops for noise and wipes them out.
        wanted["eevee.use_taa_reprojection"] = False
    if scene.render.engine == "CYCLES":
        # A ray that runs out of these among drops, glows and storm clouds ends in black.
        is_layered = {u.SHARE, u.LAMP_GLOW, u.PLACE_SLOTS[0].cloud, u.LAYER_SLOTS[0].color} & state.shown
        wanted |= {"cycles.transparent_max_bounces": 256} if is_layered else {}
    elif _mirrors(state) or u.LENS_DROPS in state.shown:
        is_users = borrowed.original(scene, _RAY_TRACING)
        wanted |= {} if is_users else _reflections_only(scene.genshin_weather.scale)
    if (
        state.glass_in_sight(scene.genshin_weather.scale)
        and u.SHARE in state.shown
        and scene.render.engine != "CYCLES"
    ):
        # At half the resolution, drops behind glass are blots.
        wanted["eevee.ray_tracing_options.resolution_scale"] = "1"
    borrowed.set_to(scene, wanted)
