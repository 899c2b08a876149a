"""Renders a scene's range to an H.264 file with sound, and gives its settings back as they were."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Scene

from ...blender import compat
from ...core.errors import WeatherError
from ...core.formats import outputs
from ...core.model.options import cloud_kind
from ...core.restoring import restoring
from ..data import store
from ..rig import camera
from ..sync import updates

# Called with the number of frames done and their total, from 0 on.
Report = Callable[[int, int], None]

DRAFT_SAMPLES = 8
_RENDER_SETTINGS = (
    *("filepath", "resolution_x", "resolution_y", "resolution_percentage", "use_crop_to_border"),
    *("use_file_extension", "use_overwrite", "use_placeholder", "use_multiview", "use_lock_interface"),
)
# In this order, as each narrows the choices of the next.
_IMAGE_SETTINGS = ("media_type", "file_format", "color_mode", "color_depth")


@contextmanager
def _settings_kept(scene: Scene) -> Iterator[None]:
    # Choosing a video format makes Blender load a preset over any of these.
    encoding = [prop.identifier for prop in scene.render.ffmpeg.bl_rna.properties if not prop.is_readonly]
    with ExitStack() as stack:
        stack.enter_context(restoring(scene.render.ffmpeg, *encoding))
        stack.enter_context(restoring(scene.render.image_settings, *_IMAGE_SETTINGS))
        stack.enter_context(restoring(scene.render, *_RENDER_SETTINGS))
        stack.enter_context(restoring(scene, "frame_step"))
        stack.enter_context(restoring(*samples_setting(scene)))
        if store.has_weather(scene):
            stack.enter_context(restoring(scene.genshin_weather, "render_clouds"))
        yield


def samples_setting(scene: Scene) -> tuple[Any, str]:
    """Where the scene's engine keeps its number of samples."""
    return (
        (scene.cycles, "samples") if scene.render.engine == "CYCLES" else (scene.eevee, "taa_render_samples")
    )


def size_of(scene: Scene) -> tuple[int, int]:
    percent = scene.render.resolution_percentage
    return scene.render.resolution_x * percent // 100, scene.render.resolution_y * percent // 100


def use_quick_clouds(scene: Scene) -> None:
    """Those that a viewport shows when left to itself."""
    settings = scene.genshin_weather
    settings.render_clouds = cloud_kind(settings.sky, "AUTO", settings.render_clouds, is_preview=True)


def set_size(scene: Scene, width: int, height: int) -> None:
    render = scene.render
    render.resolution_x, render.resolution_y, render.resolution_percentage = width, height, 100


def make_draft(scene: Scene) -> None:
    """Half the size, few samples and layered clouds. The strikes and the sound are those of the final."""
    scene.render.resolution_percentage = max(scene.render.resolution_percentage // 2, 1)
    owner, name = samples_setting(scene)
    setattr(owner, name, min(getattr(owner, name), DRAFT_SAMPLES))
    if store.has_weather(scene):
        use_quick_clouds(scene)


def set_output(scene: Scene, path: Path) -> None:
    """Every frame goes to this path, under a name that can be foreseen."""
    render = scene.render
    render.filepath, scene.frame_step = compat.literal_output_path(str(path)), 1
    render.use_file_extension = render.use_overwrite = True
    render.use_placeholder = render.use_multiview = False


def set_video(scene: Scene) -> None:
    """H.264 with AAC sound, in an MP4 file that any player opens."""
    if not bpy.app.build_options.codec_ffmpeg:  # type: ignore[attr-defined]
        raise WeatherError(
            "This Blender was built without FFmpeg, so it cannot write video; render PNG frames"
        )
    render, ffmpeg = scene.render, scene.render.ffmpeg
    compat.set_video_output(render)
    render.image_settings.color_mode, render.image_settings.color_depth = "RGB", "8"
    ffmpeg.use_autosplit = ffmpeg.use_lossless_output = render.use_crop_to_border = False
    has_sound = any(strip.type in {"SOUND", "SCENE"} for strip in compat.all_strips(scene))
    has_sound |= store.has_weather(scene) and scene.genshin_weather.sound
    ffmpeg.audio_codec = "AAC" if has_sound and compat.HAS_AUDIO else "NONE"
    ffmpeg.audio_channels, ffmpeg.audio_mixrate, ffmpeg.audio_bitrate = "STEREO", 48_000, 192
    # H.264 stores colour for blocks of two by two pixels.
    width, height = size_of(scene)
    if width % 2 or height % 2:
        set_size(scene, width + width % 2, height + height % 2)


@contextmanager
def watching(scene: Scene, on_frame: Callable[[int], None]) -> Iterator[None]:
    """Tells of each frame as it is written, and raises unless they all were. Blender itself would not."""
    uid, written, failures = scene.session_uid, [], []
    total = len(range(scene.frame_start, scene.frame_end + 1))

    def note(rendered: Any, *_: Any) -> None:
        if rendered.session_uid == uid:
            written.append(rendered.frame_current)
            try:
                on_frame(rendered.frame_current)
            except WeatherError as error:
                failures.append(error)

    bpy.app.handlers.render_write.append(note)
    try:
        yield
    finally:
        bpy.app.handlers.render_write.remove(note)
    if failures:
        raise failures[0]
    if len(written) < total:
        raise WeatherError(f"The render stopped after {len(written)} of {total} frames")


def check_camera(scene: Scene) -> None:
    shows_strips = scene.render.use_sequencer and any(
        strip.type != "SOUND" for strip in compat.all_strips(scene)
    )
    if not (shows_strips or camera.cameras_of(scene)):
        raise WeatherError(f"Scene {scene.name!r} has no camera")


def run_render(scene: Scene, *how: str, **what: bool) -> set[str]:
    try:
        return bpy.ops.render.render(*how, scene=scene.name, **what)  # type: ignore[arg-type, return-value]
    except RuntimeError as error:
        raise WeatherError(f"Blender could not render: {error}".replace("Error: ", "").strip()) from error


@contextmanager
def prepared(scene: Scene, path: Path, draft: bool, report: Report | None = None) -> Iterator[None]:
    """An animation rendered inside this becomes the clip at `path`, if it runs to its end."""
    if bpy.app.is_job_running("RENDER"):
        raise WeatherError("A render is running already")
    check_camera(scene)
    first, total = scene.frame_start, scene.frame_end + 1 - scene.frame_start
    tell = report or (lambda _done, _total: None)
    with outputs.staged(path) as unfinished, _settings_kept(scene):
        if draft:
            make_draft(scene)
        set_video(scene)
        set_output(scene, unfinished)
        # Otherwise a save or an undo step could keep these settings.
        scene.render.use_lock_interface = True
        if store.has_weather(scene) and not store.refusal(scene):
            updates.update_sound(scene)
        tell(0, total)
        with watching(scene, lambda frame: tell(frame + 1 - first, total)):
            yield


def render(scene: Scene, path: Path, draft: bool = False, report: Report | None = None) -> None:
    with prepared(scene, path, draft, report):
        run_render(scene, animation=True)
