"""Renders stills and lays them side by side."""

import subprocess
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import bpy

import genshin_weather as gw
from toolchain.project import CHECKOUT

IMAGES = CHECKOUT / "docs" / "images"


def alone(build: Callable[[], Any]) -> Any:
    """A new scene as the only one of an empty file, since Blender renders at the current scene's frame."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    gw.register()
    empty, scene = bpy.context.scene, build()
    bpy.data.scenes.remove(empty)
    return scene


def still(scene: Any, path: Path, frame: int, size: tuple[int, int], samples: int) -> Path:
    scene.render.resolution_x, scene.render.resolution_y = size
    scene.render.image_settings.file_format = "JPEG" if path.suffix == ".jpg" else "PNG"
    scene.render.image_settings.quality, scene.render.filepath, scene.eevee.taa_render_samples = (
        90,
        str(path),
        samples,
    )
    scene.frame_set(frame)
    bpy.ops.render.render(write_still=True)
    print(f"Rendered {path.name}", flush=True)
    return path


def join(files: Sequence[Path], columns: int, path: Path) -> None:
    """Lays pictures side by side or, with no columns, plays them one after another."""
    names = list(map(str, files))
    if columns:
        rows = (
            ["(", *names[start : start + columns], "+append", ")"] for start in range(0, len(names), columns)
        )
        words = [*(word for row in rows for word in row), "-append", "-quality", "90"]
    else:
        words = [*names, "-set", "delay", "4", "-loop", "0", "-quality", "72"]
    subprocess.run(["convert", *words, path], check=True)


def series(shots: Iterable[tuple[Any, int]], columns: int, size: tuple[int, int], path: Path) -> None:
    """Renders each (scene, frame), and joins the pictures."""
    with tempfile.TemporaryDirectory() as folder:
        join(
            [
                still(scene, Path(folder, f"{n}.png"), frame, size, 4)
                for n, (scene, frame) in enumerate(shots)
            ],
            columns,
            path,
        )
