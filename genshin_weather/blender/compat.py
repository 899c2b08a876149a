"""Every difference between the supported Blender versions."""

from typing import Any

import bpy

EEVEE = "BLENDER_EEVEE" if bpy.app.version >= (5, 0) else "BLENDER_EEVEE_NEXT"
HAS_AUDIO = bpy.app.build_options.audaspace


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


def action_curves(action: Any, user: Any) -> list[Any]:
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


def all_strips(scene: Any) -> list[Any]:
    """A scene's sequencer strips, those inside meta strips included."""
    if (editor := scene.sequence_editor) is None:
        return []
    return list(editor.strips_all if bpy.app.version >= (4, 4) else editor.sequences_all)


def content_start(strip: Any) -> float:
    """The frame at which a strip would begin if it were not trimmed."""
    return float(strip.content_start if hasattr(strip, "content_start") else strip.frame_start)


def strip_range(strip: Any) -> range:
    if hasattr(strip, "left_handle"):
        return range(strip.left_handle, strip.right_handle)
    return range(strip.frame_final_start, strip.frame_final_end)


def emission_sampling(material: Any) -> str:
    return material.cycles.emission_sampling if hasattr(material, "cycles") else "NONE"


def set_emission_sampling(material: Any, value: str) -> None:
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
