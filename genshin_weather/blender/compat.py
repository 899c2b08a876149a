"""Every difference between the supported Blender versions."""

from typing import Any

import bpy
from bpy.types import FCurve, Material, Scene

EEVEE = "BLENDER_EEVEE" if bpy.app.version >= (5, 0) else "BLENDER_EEVEE_NEXT"
# The one that a node stores, and so reads back exactly.
NODE_LOCATION = "location_absolute" if bpy.app.version >= (4, 4) else "location"
# In Blender 5, Render Audio is a job.
CAN_WAIT_FOR_MIXDOWN = bpy.app.version < (5, 0)
HAS_AUDIO = bpy.app.build_options.audaspace  # type: ignore[attr-defined]


def uses_nodes(owner: Any) -> bool:
    """Whether a material, world or light is shaded by its node tree."""
    return owner.node_tree is not None and (bpy.app.version >= (5, 0) or owner.use_nodes)


def set_uses_nodes(owner: Any, value: bool) -> None:
    if bpy.app.version < (5, 0) or owner.node_tree is None:
        owner.use_nodes = value


def node_tree_of(owner: Any) -> Any:
    """The node tree of a material, world or light, switched on if it was not."""
    if not uses_nodes(owner):
        set_uses_nodes(owner, True)
    return owner.node_tree


def prefers_inner_outputs(engine: str) -> bool:
    """Whether a Material Output inside a group wins even over one that is aimed at the engine."""
    return engine == "CYCLES" and bpy.app.version < (5, 0)


def action_curves(action: Any, user: Any) -> list[FCurve]:
    """The curves of `action` that `user`, an animation data block or an NLA strip, plays."""
    if bpy.app.version < (4, 4):
        return list(action.fcurves)
    slot = user.action_slot
    bags = [strip.channelbag(slot) for layer in action.layers for strip in layer.strips if slot]
    return [curve for bag in bags if bag for curve in bag.fcurves]


def ensure_curve(data: Any, path: str, index: int) -> Any:
    """A curve in the action already assigned to `data`."""
    action = data.animation_data.action
    if bpy.app.version < (4, 4):
        return action.fcurves.find(path, index=index) or action.fcurves.new(path, index=index)
    return action.fcurve_ensure_for_datablock(data, path, index=index)


def compositor_of(scene: Scene) -> Any:
    """The node tree that composites a scene's renders, or None."""
    if bpy.app.version >= (5, 0):
        return scene.compositing_node_group
    return scene.node_tree if scene.use_nodes else None  # type: ignore[attr-defined]


def set_video_output(render: Any) -> None:
    """H.264 in an MP4 file."""
    if bpy.app.version >= (5, 0):
        render.image_settings.media_type = "VIDEO"
    render.image_settings.file_format = "FFMPEG"
    render.ffmpeg.format = "MPEG4"
    render.ffmpeg.codec = "H264"
    render.ffmpeg.constant_rate_factor = "HIGH"


def set_png_output(render: Any) -> None:
    if bpy.app.version >= (5, 0):
        render.image_settings.media_type = "IMAGE"
    render.image_settings.file_format = "PNG"


def literal_output_path(path: str) -> str:
    """From 4.5 on, braces in an output path hold a template."""
    return path.replace("{", "{{").replace("}", "}}") if bpy.app.version >= (4, 5) else path


def strips_in(owner: Any) -> Any:
    """The strips directly in a sequence editor or a meta strip."""
    return owner.strips if bpy.app.version >= (4, 4) else owner.sequences


def all_strips(scene: Scene) -> list[Any]:
    """A scene's sequencer strips, those inside meta strips included."""
    if (editor := scene.sequence_editor) is None:
        return []
    return list(editor.strips_all if bpy.app.version >= (4, 4) else editor.sequences_all)  # type: ignore[attr-defined]


def _strip_names(strip: Any, *names: str) -> list[str]:
    """Blender 5.1 renamed these."""
    older = {
        "left_handle": "frame_final_start",
        "right_handle": "frame_final_end",
        "content_start": "frame_start",
        "content_duration": "frame_duration",
        "content_trim_start": "animation_offset_start",
    }
    return [name if hasattr(strip, name) else older[name] for name in names]


def content_range(strip: Any) -> range:
    """The frames that a strip would cover if it were not trimmed."""
    start, length = (
        int(getattr(strip, name)) for name in _strip_names(strip, "content_start", "content_duration")
    )
    return range(start, start + length)


def strip_range(strip: Any) -> range:
    return range(*(getattr(strip, name) for name in _strip_names(strip, "left_handle", "right_handle")))


def set_strip_range(strip: Any, start: int, stop: int) -> None:
    """The right handle is set twice, as neither can pass the other."""
    for name, frame in zip(
        _strip_names(strip, "right_handle", "left_handle", "right_handle"), (stop, start, stop), strict=True
    ):
        setattr(strip, name, frame)


def reload_strip(strip: Any, start: int) -> None:
    """Has a strip take the length of its sound, and begin it on this frame."""
    trim, begin = _strip_names(strip, "content_trim_start", "content_start")
    setattr(strip, trim, getattr(strip, trim))
    setattr(strip, begin, start)


def set_emission_sampling(material: Material, value: str) -> None:
    """Whether Cycles takes a material for a lamp. The setting is absent while Cycles is switched off."""
    if hasattr(material, "cycles"):
        material.cycles.emission_sampling = value


def set_modifier_input(modifier: Any, name: str, value: Any) -> None:
    """Sets an input of a geometry-nodes modifier, and re-evaluates it only if that changes anything."""
    key = modifier.node_group.interface.items_tree[name].identifier
    if bpy.app.version >= (5, 2):
        socket = getattr(modifier.properties.inputs, key)
        if socket.value != value:
            socket.value = value
    elif modifier.get(key) != value:
        modifier[key] = value
        modifier.id_data.update_tag()
