"""Gets the user to a view that shows the weather."""

from typing import Any

from bpy.types import Context, Object, Scene

from ..blender.compat import EEVEE


def views_of(context: Context) -> list[Any]:
    """The 3D view that the user is working in, or else every one on their screen."""
    if context.area and context.area.type == "VIEW_3D":
        return [context.space_data]
    return [area.spaces.active for area in getattr(context.screen, "areas", ()) if area.type == "VIEW_3D"]


def shows_weather(view: Any, scene: Scene) -> bool:
    shading = view.shading
    if shading.type == "RENDERED" and scene.render.engine != "BLENDER_WORKBENCH":
        return shading.use_scene_world_render and shading.use_scene_lights_render
    return shading.type == "MATERIAL" and shading.use_scene_world and shading.use_scene_lights


def show_weather(context: Context, scene: Scene) -> None:
    """Material Preview is EEVEE too, so a Cycles scene gets a live view with its engine unchanged."""
    for view in views_of(context):
        if shows_weather(view, scene):
            continue
        shading = view.shading
        if scene.render.engine == EEVEE and shading.type != "MATERIAL":
            shading.type = "RENDERED"
            shading.use_scene_world_render = shading.use_scene_lights_render = True
        else:
            shading.type = "MATERIAL"
            shading.use_scene_world = shading.use_scene_lights = True


def select_only(context: Context, chosen: Object) -> None:
    """The panel shows the active object's settings. A view layer has a new one only once it is updated."""
    context.view_layer.update()
    if context.mode == "OBJECT" and chosen.name in context.view_layer.objects:
        for obj in context.selected_objects:
            obj.select_set(False)
        chosen.select_set(True)
        context.view_layer.objects.active = chosen
