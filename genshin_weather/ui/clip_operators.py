"""The buttons that write a clip and a WAV."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Event, Scene
from bpy_extras.io_utils import ExportHelper

from ..blender import windows
from ..core.errors import WeatherError
from ..core.formats import outputs
from ..scene.data import store
from ..scene.output import clip, sound
from ..scene.sync import updates

_POLL_SECONDS = 0.2
QUALITIES = [
    ("DRAFT", "Draft", f"Half the size, at most {clip.DRAFT_SAMPLES} samples, and layered clouds"),
    ("FINAL", "Final", "The scene's own size, samples and clouds"),
]
# By the scene's session_uid, how its last clip ended. An operator has returned long before then.
outcomes: dict[int, str] = {}


class FileOperator(ExportHelper):
    """The file browser warns of a file that exists, and a script says `overwrite=True`."""

    __annotations__ = {
        "overwrite": props.BoolProperty(
            name="Replace", description="Replace a file of that name", options={"HIDDEN", "SKIP_SAVE"}
        )
    }
    filename_ext: str
    report: Any

    @classmethod
    def poll(cls, context: Context) -> bool:
        return store.has_weather(context.scene) and not bpy.app.is_job_running("RENDER")

    def invoke(self, context: Context, event: Event) -> set[str]:
        self.overwrite = True
        return ExportHelper.invoke(self, context, event)

    def write(self, context: Context, path: Path) -> None:
        raise NotImplementedError

    def execute(self, context: Context) -> set[str]:
        try:
            path = outputs.checked(bpy.path.abspath(self.filepath), self.filename_ext, self.overwrite)  # type: ignore[attr-defined]
            self.write(context, path)
        except WeatherError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}


def _render_as_job(scene: Scene, path: Path, draft: bool) -> None:
    """Blender's own render job shows the frames and stops on Esc. A timer tidies up after it."""
    uid = scene.session_uid
    with ExitStack() as stack:
        stack.enter_context(clip.prepared(scene, path, draft))
        clip.run_render(scene, "INVOKE_DEFAULT", animation=True)
        rendering = stack.pop_all()
    outcomes[uid] = f"Rendering {path.name}"

    def finish() -> float | None:
        if bpy.app.is_job_running("RENDER"):
            return _POLL_SECONDS
        try:
            rendering.close()
            outcomes[uid] = f"Saved {path.name}"
        except WeatherError as error:
            outcomes[uid] = str(error)
        windows.redraw()
        return None

    bpy.app.timers.register(finish, first_interval=_POLL_SECONDS)


class GENSHIN_WEATHER_OT_render_clip(FileOperator, bpy.types.Operator):
    """Render the frame range to an H.264 video with sound, and leave the output settings as they are"""

    bl_idname = "genshin_weather.render_clip"
    bl_label = "Render Clip"
    filename_ext = ".mp4"
    __annotations__ = {
        "filter_glob": props.StringProperty(default="*.mp4", options={"HIDDEN"}),
        "quality": props.EnumProperty(
            name="Quality", description="How fine the clip is", items=QUALITIES, default="FINAL"
        ),
    }

    def write(self, context: Context, path: Path) -> None:
        if bpy.app.background:
            clip.render(context.scene, path, self.quality == "DRAFT")
        else:
            _render_as_job(context.scene, path, self.quality == "DRAFT")


class GENSHIN_WEATHER_OT_write_sound(FileOperator, bpy.types.Operator):
    """Write the weather's sound over the frame range, to go with rendered frames"""

    bl_idname = "genshin_weather.write_sound"
    bl_label = "Write WAV"
    filename_ext = ".wav"
    __annotations__ = {"filter_glob": props.StringProperty(default="*.wav", options={"HIDDEN"})}

    def write(self, context: Context, path: Path) -> None:
        sound.write(context.scene, updates.get_forecast(context.scene), path)
        self.report({"INFO"}, f"Saved {path}")
