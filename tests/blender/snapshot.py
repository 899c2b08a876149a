"""Everything that a file holds, as plain data that can be compared."""

import bpy

from genshin_weather.blender.ownership import role_of

KINDS = (
    *("scenes", "objects", "meshes", "curves", "materials", "node_groups", "images", "worlds"),
    *("lights", "cameras", "collections", "actions", "sounds", "texts"),
)
# Caches, interface state and back references.
SKIPPED = {
    *("rna_type", "session_uid", "original", "depsgraph", "preview", "tag", "is_runtime_data", "pixels"),
    *("genshin_weather", "tool_settings", "dimensions", "bound_box", "internal_links", "id_data", "links"),
    # Reading these would make them.
    *("genshin_weather_place", "genshin_weather_layer"),
    *("loop_triangles", "loop_triangle_polygons", "paint_active_slot", "texture_paint_images"),
    *(
        "texture_paint_slots",
        "matrix_world",
        "matrix_local",
        "active_layer_collection",
        "is_dirty",
        "is_library_indirect",
        "storage_type",
    ),
}


def dump(value, depth=0):
    if isinstance(value, bpy.types.ID) and depth and not value.is_embedded_data:
        return value.name_full
    if isinstance(value, bpy.types.NodeTree):
        return dump_tree(value)
    if isinstance(value, bpy.types.bpy_struct):
        if depth > 4:
            return None
        current = (each for each in value.bl_rna.properties if not getattr(each, "is_deprecated", False))
        names = [each.identifier for each in current if each.identifier not in SKIPPED]
        found = {name: dump(getattr(value, name), depth + 1) for name in names}
        return found | (dump_properties(value) if isinstance(value, bpy.types.ID) else {})
    if value is None or isinstance(value, str | int | float | set | bytes):
        return value
    return [dump(each, depth + 1) for each in value]


def dump_properties(data):
    # Cycles makes its own groups of settings on first use.
    return {
        "properties": {name: repr(value) for name, value in data.items() if not name.startswith("cycles")}
    }


def dump_tree(tree):
    ends = [
        (a.from_node.name, a.from_socket.identifier, a.to_node.name, a.to_socket.identifier, a.is_muted)
        for a in tree.links
    ]
    nodes = {
        node.name: (
            node.location[:],
            node.mute,
            getattr(node, "target", ""),
            getattr(node, "is_active_output", 0),
            sorted(node.keys()),
            [dump(getattr(each, "default_value", None)) for each in node.inputs],
        )
        for node in tree.nodes
    }
    return {
        "links": sorted(ends),
        "nodes": nodes,
        "animation": dump(tree.animation_data, 1),
    } | dump_properties(tree)


def snapshot():
    for scene in bpy.data.scenes:
        scene.view_layers[0].update()
    return {
        f"{kind}[{data.name_full}]": role_of(data) if role_of(data) and kind != "collections" else dump(data)
        for kind in KINDS
        for data in getattr(bpy.data, kind)
        if getattr(data, "type", None) != "RENDER_RESULT"
    }


def differences(a, b, path=""):
    if isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
        a, b = dict(enumerate(a)), dict(enumerate(b))
    if isinstance(a, dict) and isinstance(b, dict):
        return [each for key in {*a, *b} for each in differences(a.get(key), b.get(key), f"{path}.{key}")]
    return [] if a == b else [f"{path}: {a!r:.80} became {b!r:.80}"]
