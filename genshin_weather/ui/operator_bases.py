"""What the operators share."""

from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Event

from ..core.errors import WeatherError
from ..scene.data import library, store
from ..scene.data.transaction import transaction
from ..scene.sync import updates
from . import status


class WeatherOperator:
    """Reports a refusal in the interface, and has the result ready when it returns."""

    bl_options = {"REGISTER", "UNDO"}
    report: Any

    @classmethod
    def poll(cls, context: Context) -> bool:
        return store.has_weather(context.scene)

    def act(self, context: Context) -> None:
        raise NotImplementedError

    def edited(self, context: Context) -> list[Any]:
        """What it may change the weather settings of, besides the scene."""
        return [context.view_layer.objects.active]

    def execute(self, context: Context) -> set[str]:
        try:
            if bpy.app.is_job_running("RENDER"):
                raise WeatherError("The weather cannot be changed while a render is running")
            with transaction(context.scene, *self.edited(context)):
                self.act(context)
                if store.has_weather(context.scene):
                    updates.update_scene(context.scene)
        except WeatherError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}


class AnySceneOperator(WeatherOperator):
    @classmethod
    def poll(cls, context: Context) -> bool:
        return context.scene is not None


class NamesWeather:
    """An operator whose tooltip says what the weather on its button is like."""

    __annotations__ = {
        "weather": props.StringProperty(
            name="Weather", description="A weather's name", default="thunderstorm"
        )
    }

    @classmethod
    def description(cls, context: Context, properties: Any) -> str:
        return f"{status.summary(library.resolve(context.scene, properties.weather))}.\n{cls.__doc__}"


def index_property() -> Any:
    return props.IntProperty(name="Index", description="Its place in the list", options={"HIDDEN"})


def remove_at(collection: Any, index: int) -> None:
    if not 0 <= index < len(collection):
        raise WeatherError(f"index must be less than the list's length, {len(collection)}, not {index}")
    collection.remove(index)


def save_properties(name: str, kind: str) -> dict[str, Any]:
    return {
        "name": props.StringProperty(name="Name", description="What to call it", default=name, maxlen=60),
        "overwrite": props.BoolProperty(
            name="Replace", description=f"Replace a {kind} of that name", options={"SKIP_SAVE"}
        ),
    }


class SaveOperator(WeatherOperator):
    """Asks for its `save_properties` first."""

    def invoke(self, context: Context, _event: Event) -> set[str]:
        return context.window_manager.invoke_props_dialog(self)  # type: ignore[arg-type]
