"""Values that are equal exactly when the forecast's inputs are, on whichever frame they are read."""

from collections.abc import Iterator
from typing import Any

import bpy
from bpy.types import FCurve, Object, Scene

from ...blender.animation import curves_of, floats, strips_of
from ...core.model.layers import LAYER_SETTINGS
from ...core.model.options import OPTION_SETTINGS
from ..data import palettes, store
from ..rig import camera, playback, strike_targets

_TRANSFORM = ("location", "rotation_euler", "rotation_quaternion", "rotation_axis_angle", "scale")
_OBJECT = (*_TRANSFORM, "delta_location", "delta_rotation_euler", "rotation_mode", "parent", "parent_bone")
_FIELDS = {
    "OBJECT": (*_OBJECT, "parent_type", "instance_collection", "matrix_parent_inverse"),
    "CAMERA": ("type", "lens", "ortho_scale", "sensor_fit", "sensor_width", "sensor_height")
    + ("shift_x", "shift_y", "clip_start", "clip_end"),
    "CURVE": ("use_path", "use_path_follow", "path_duration", "eval_time"),
}
_FOCUS = ("use_dof", "focus_object", "focus_subtarget", "focus_distance", "aperture_fstop")
_RENDER = ("engine", "resolution_x", "resolution_y", "pixel_aspect_x", "pixel_aspect_y")
_STRIP = ("frame_start", "frame_end", "action_frame_start", "action_frame_end", "repeat", "mute")
_STRIP_MIX = ("blend_type", "extrapolation", "blend_in", "blend_out", "use_reverse")


def _plain(value: Any) -> Any:
    if isinstance(value, bpy.types.ID):
        return value.session_uid
    if value is None or isinstance(value, float | int | str | set):
        return value
    return [_plain(part) for part in value]


def _values(struct: Any, names: Any, animated: set[tuple[str, int]]) -> Iterator[Any]:
    """The named values, less those that animation overwrites on every frame."""
    prefix = f"{struct.path_from_id()}." if animated and struct != struct.id_data else ""
    for name in names:
        value = _plain(getattr(struct, name))
        if isinstance(value, list):
            yield [part for index, part in enumerate(value) if (prefix + name, index) not in animated]
        elif (prefix + name, 0) not in animated:
            yield value


def _editable(struct: Any) -> list[str]:
    return [prop.identifier for prop in struct.bl_rna.properties if not prop.is_readonly]


def _animation(data: Any, curves: list[FCurve]) -> Iterator[Any]:
    for curve in curves:
        keys = curve.keyframe_points
        yield curve.data_path, curve.array_index, curve.mute, curve.extrapolation
        yield [floats(keys, field, 2) for field in ("co", "handle_left", "handle_right")]
        yield floats(keys, "interpolation", 1), floats(keys, "easing", 1)
        yield [list(_values(modifier, _editable(modifier), set())) for modifier in curve.modifiers]
        if curve.driver:
            targets = [target for variable in curve.driver.variables for target in variable.targets]
            yield curve.driver.expression, [(_plain(target.id), target.data_path) for target in targets]
    if curves:
        yield [(track.mute, track.is_solo) for track in data.animation_data.nla_tracks]
        yield [store.raw_values(strip, _STRIP + _STRIP_MIX) for strip in strips_of(data)]


def _driven(curves: list[FCurve]) -> set[tuple[str, int]]:
    return {(curve.data_path, curve.array_index) for curve in curves if not curve.mute}


def _data_block(data: Any) -> Iterator[Any]:
    curves = curves_of(data)
    animated = _driven(curves)
    yield data.session_uid
    yield from _animation(data, curves)
    yield from _values(data, _FIELDS.get(data.id_type, ()), animated)
    if data.id_type == "CAMERA":
        yield from _values(data.dof, _FOCUS, animated)
    if data.id_type == "OBJECT":
        yield [
            value
            for name, value in data.items()
            if isinstance(value, float | int) and (f'["{name}"]', 0) not in animated
        ]
        for constraint in playback.constraints_of(data):
            yield from _values(constraint, _editable(constraint), animated)
        for bone in data.pose.bones if data.pose else ():
            yield from _values(bone, _TRANSFORM, animated)
    for spline in getattr(data, "splines", ()):
        yield floats(spline.points, "co", 4), spline.use_cyclic_u
        yield [floats(spline.bezier_points, field, 3) for field in ("co", "handle_left", "handle_right")]


def of_shot(scene: Scene, sun: Any) -> list[Any]:
    """Everything that is sampled frame by frame: the cameras, the user's sun and keyed options."""
    cameras = camera.cameras_of(scene)
    moved = playback.dependencies([*(viewer for _, viewer in cameras), *sun])
    return [
        [(frame, viewer.session_uid) for frame, viewer in cameras],
        store.raw_values(scene.render, _RENDER),
        list(_animation(scene, camera.option_curves(scene))),
        [list(_data_block(data)) for data in moved],
    ]


def of_places(objects: list[Object]) -> list[Any]:
    """Everything that storms and fog banks are sampled from."""
    found: list[Any] = [list(_data_block(data)) for data in playback.dependencies(objects)]
    for obj in objects:
        settings, animated = obj.genshin_weather_place, _driven(curves_of(obj))
        found += [obj.name, store.read_weather(settings.weather), *_values(obj, ["hide_render"], animated)]
        found += _values(settings, ("kind", "strength", "drift", "seed"), animated)
    return found


def of_layers(objects: list[Object]) -> list[Any]:
    found: list[Any] = []
    for obj in objects:
        curves = curves_of(obj)
        found += [obj.name_full, *_animation(obj, curves), *_values(obj, ["hide_render"], _driven(curves))]
        found += _values(obj.genshin_weather_layer, ("kind", *LAYER_SETTINGS), _driven(curves))
    return found


def of_targets(scene: Scene, struck: list[Object]) -> list[Any]:
    """Everything that says where the aimed strikes land. `struck` has their targets, with the children."""
    return [
        [(strike.frame, strike.location[:], strike.target.name) for strike in strike_targets.aimed(scene)],
        [_plain(obj.bound_box) for obj in struck if not obj.modifiers],
        [list(_data_block(data)) for data in playback.dependencies(struck)],
    ]


def of_plan(scene: Scene) -> list[Any]:
    """Everything else that the keys are made from, apart from the ground."""
    settings = scene.genshin_weather
    return [
        list(_values(settings, OPTION_SETTINGS, _driven(camera.option_curves(scene)))),
        palettes.find(settings, settings.palette),
        store.read_weather(settings.weather),
        store.read_changes(settings),
        store.read_strikes(settings),
        [dropped.tick for dropped in settings.dropped_strikes],
        store.frames_a_second(scene),
        scene.render.resolution_percentage,
        scene.view_settings.view_transform,
    ]
