"""Tells mypy what the published bpy stubs cannot know. These attributes may be of any type."""

from collections.abc import Callable

from mypy.plugin import ClassDefContext, Plugin
from mypy.plugins.common import add_attribute_to_class
from mypy.types import AnyType, TypeOfAny

_OBJECT_SETTINGS = " ".join(
    f"genshin_weather{suffix}"
    for suffix in ("_kind", "_is_water", "_excluded", "_water", "_snow", "_place", "_layer", "_bend")
)
_ATTRIBUTES = {
    # What add-ons register.
    "ID": "genshin_weather animation_data type rigid_body",
    "Operator": "filepath frame index weather overwrite flight street quality shape entry coordinates group"
    " kind to",
    "Scene": "cycles",
    "Material": "cycles",
    "Object": f"{_OBJECT_SETTINGS} data",
    "RenderSettings": "engine",
    "ColorManagedViewSettings": "view_transform look",
    # What only a subclass has, where code tells subclasses apart by their `type`, as Blender's own does.
    "Node": "node_tree is_active_output target image scene",
    "NodeSocket": "default_value",
    "NodeTreeInterfaceItem": "name identifier in_out",
    "Modifier": "node_group object use_flip_normals material_offset",
    "Light": "energy shadow_soft_size",
    "Attribute": "data",
    "Area": "spaces",
    "Context": "space_data temp_override",
    # What the stubs leave out.
    "Vector": "__iter__",
    "Color": "__iter__",
    "MatrixAccess": "__getitem__",
    "bpy_struct": "__contains__ id_data id_properties_ui",
    "bpy_prop_array": "__getitem__ __iter__ foreach_set",
}


def _add(context: ClassDefContext) -> None:
    for name in _ATTRIBUTES[context.cls.name].split():
        any_type = AnyType(TypeOfAny.explicit)
        add_attribute_to_class(context.api, context.cls, name, any_type, overwrite_existing=True)


class BlenderPlugin(Plugin):
    def get_customize_class_mro_hook(self, fullname: str) -> Callable[[ClassDefContext], None] | None:
        return _add if fullname.removeprefix("bpy.types.").removeprefix("mathutils.") in _ATTRIBUTES else None


def plugin(_version: str) -> type[Plugin]:
    return BlenderPlugin
