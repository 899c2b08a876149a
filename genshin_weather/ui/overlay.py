"""Draws the areas' outlines over the 3D view, and in Solid view the lines for blocking a shot."""

from typing import Any

import blf
import bpy
import gpu
import numpy as np
from bpy.types import Context, Scene
from bpy_extras.view3d_utils import location_3d_to_region_2d, region_2d_to_location_3d
from gpu_extras.batch import batch_for_shader
from mathutils import Vector
from mathutils.geometry import tessellate_polygon

from ..scene.areas import areas
from ..scene.data import frames, store
from ..scene.sync.state import state_of
from . import blocking, status

# The corners of the outline that is being drawn.
sketch: list[Any] = []

# Beyond this many areas, only the selected ones are labelled.
_MOST_LABELS = 100
_handles: list[Any] = []
_drawn: dict[str, Any] = {"key": None}


def _batches(kind: str, points: list[Any], colors: list[Any]) -> list[tuple[str, Any, Any]]:
    """One batch, or none if there is nothing to draw."""
    if not sum(map(len, points)):
        return []
    shader = gpu.shader.from_builtin("POLYLINE_FLAT_COLOR" if kind == "LINES" else "FLAT_COLOR")
    content = {
        "pos": np.concatenate(points, dtype=np.float32),
        "color": np.concatenate(colors, dtype=np.float32),
    }
    return [(kind, shader, batch_for_shader(shader, kind, content))]  # type: ignore[arg-type]


def _edges(ring: Any) -> Any:
    return np.stack([ring, np.roll(ring, -1, axis=0)], axis=1).reshape(-1, 3)


def _build(scene: Scene) -> None:
    lines: tuple[list[Any], list[Any]] = [], []
    fills: tuple[list[Any], list[Any]] = [], []
    labels = []
    found = [obj for obj in areas.area_objects(scene) if obj.visible_get()]
    for obj in found:
        rings, color = [ring for ring in areas.outline_of(obj) if len(ring) > 2], obj.genshin_weather.color[:]
        if not rings:
            continue
        points = np.concatenate(rings)
        shapes = [(lines, np.concatenate([_edges(ring) for ring in rings]), 1.0)]
        if obj.select_get():
            triangles = np.array(tessellate_polygon([ring.tolist() for ring in rings]), int)
            shapes.append((fills, points[triangles.ravel()], 0.2))
        for (all_points, all_colors), vertices, alpha in shapes:
            all_points.append(vertices)
            all_colors.append(np.tile([*color, alpha], (len(vertices), 1)))
        if obj.select_get() or len(found) <= _MOST_LABELS:
            labels.append(
                (areas.name_of(obj), ((points.min(axis=0) + points.max(axis=0)) / 2).tolist(), color)
            )
    _drawn.update(batches=_batches("TRIS", *fills) + _batches("LINES", *lines), labels=labels)


def _blocking(context: Context) -> list[blocking.Sketch]:
    forecast, view = status.known_forecast(scene := context.scene), context.region_data
    if not (forecast and scene.genshin_weather.enabled) or context.space_data.shading.type not in {
        "SOLID",
        "WIREFRAME",
    }:
        return []
    if _drawn.get("forecast") is not forecast:
        _drawn.update(forecast=forecast, standing=blocking.standing(forecast))
    # The arrow keeps its place and size on the screen, low on the left.
    ahead = view.view_matrix.inverted() @ Vector(
        (0, 0, -10 * context.space_data.clip_start - view.view_distance * (not view.is_perspective))
    )
    middle, beside = (region_2d_to_location_3d(context.region, view, (x, 90), ahead) for x in (150, 240))
    first, last = frames.scene_range(scene)
    found = blocking.sketches(
        forecast,
        _drawn["standing"],
        frames.playhead(scene),
        range(first, last + 1),
        np.array(middle),
        (beside - middle).length,
    )
    return list(found)


def _is_shown(context: Context) -> bool:
    return store.has_weather(context.scene) and context.space_data.overlay.show_overlays


def _draw_outlines() -> None:
    context = bpy.context
    if not _is_shown(context):
        return
    key = (
        context.scene.session_uid,
        id(state_of(context.scene)),
        state_of(context.scene).edits.total(),
        state_of(context.scene).updates,
    )
    if key != _drawn["key"]:
        _build(context.scene)
        _drawn["key"] = key
    sketched = _batches("LINES", [_edges(np.array(sketch))], [np.ones((2 * len(sketch), 4))])
    lines = _drawn["lines"] = _blocking(context)
    segments = [_edges(line.points)[:-2] for line in lines]
    sketched += _batches(
        "LINES",
        segments,
        [np.tile([*line.color, 0.9], (len(points), 1)) for line, points in zip(lines, segments, strict=True)],
    )
    gpu.state.blend_set("ALPHA")
    for kind, shader, batch in _drawn["batches"] + sketched:
        if kind == "LINES":
            shader.bind()
            shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
            shader.uniform_float("lineWidth", 2.5)
        batch.draw(shader)
    gpu.state.blend_set("NONE")


def _draw_labels() -> None:
    context = bpy.context
    if not _is_shown(context):
        return
    blf.size(0, 13 * context.preferences.system.ui_scale)
    blf.enable(0, blf.SHADOW)
    blf.shadow(0, 6, 0, 0, 0, 0.9)
    more = [
        (line.label, line.points[-1].tolist(), line.color) for line in _drawn.get("lines", ()) if line.label
    ]
    for name, middle, color in (*_drawn.get("labels", ()), *more):
        if place := location_3d_to_region_2d(context.region, context.region_data, middle):
            blf.color(0, *color, 1)  # type: ignore[call-arg]
            blf.position(0, place.x - blf.dimensions(0, name)[0] / 2, place.y, 0)
            blf.draw(0, name)
    blf.disable(0, blf.SHADOW)


def register() -> None:
    for draw, stage in ((_draw_outlines, "POST_VIEW"), (_draw_labels, "POST_PIXEL")):
        _handles.append(bpy.types.SpaceView3D.draw_handler_add(draw, (), "WINDOW", stage))


def unregister() -> None:
    while _handles:
        bpy.types.SpaceView3D.draw_handler_remove(_handles.pop(), "WINDOW")
    _drawn.clear()
    _drawn["key"] = None
