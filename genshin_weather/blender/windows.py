"""What the user's windows show, and what the user is doing in them."""

import bpy
from bpy.types import Window


def every() -> list[Window]:
    return (
        []
        if bpy.app.background
        else [window for manager in bpy.data.window_managers for window in manager.windows]
    )


def redraw() -> None:
    for window in every():
        for area in window.screen.areas:
            area.tag_redraw()


def is_playing() -> bool:
    return any(window.screen.is_animation_playing for window in every())


def is_busy(window: Window) -> bool:
    """Whether the user is dragging something, or is modelling or painting a mesh."""
    active = window.view_layer.objects.active
    is_modelling = active is not None and active.type == "MESH" and active.mode != "OBJECT"
    return is_modelling or any(
        operator.bl_idname.startswith("TRANSFORM") for operator in window.modal_operators
    )


def draws_materials(window: Window) -> bool:
    views = (area.spaces.active for area in window.screen.areas if area.type == "VIEW_3D")
    return any(view.shading.type in {"MATERIAL", "RENDERED"} for view in views)


def alert(message: str) -> None:
    """Shows an error in a pop-up, if there is a window."""
    for window in every()[:1]:
        with bpy.context.temp_override(window=window):
            bpy.context.window_manager.popup_menu(
                lambda menu, _context: menu.layout.label(text=message), title="Genshin Weather", icon="ERROR"
            )
