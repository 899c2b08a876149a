"""Each kind of cloud, beside an EEVEE volume set fine enough to show billows."""

import json
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import bpy
import numpy as np

import genshin_weather as gw
from benchmarks.measure import milliseconds, table
from benchmarks.scenes import small_scene
from genshin_weather.core.formats.presets import resolve
from genshin_weather.nodes.builder.groups import write_material
from genshin_weather.nodes.builder.trees import ShaderTree
from pictures.studio import IMAGES, join, still
from toolchain.blender import running
from toolchain.process import Show

KINDS = {
    "NONE": "None",
    "PAINTED": "Painted",
    "LAYERED": "Layered",
    "VOLUMETRIC": "Volumetric",
    "EEVEE": "EEVEE volume",
}


def looking_up() -> Any:
    scene = small_scene()
    scene.camera.rotation_euler.x, scene.camera.data.clip_end, scene.view_settings.view_transform = (
        1.85,
        20_000,
        "Standard",
    )
    return scene


def cloud(tree: ShaderTree) -> None:
    place = tree.geometry("Position")
    noise = tree.node("ShaderNodeTexNoise", place, inputs={"Scale": 0.0007, "Detail": 5.0})[0]
    density = (noise - place.z.smoothstep(1400.0, 2800.0, 0.0, 0.2)).smoothstep(0.53, 0.55, 0.0, 0.02)
    tree.node(
        "ShaderNodeOutputMaterial", inputs={"Volume": tree.node("ShaderNodeVolumeScatter", 1.0, density)[0]}
    )


def eevee_volume() -> Any:
    scene = looking_up()
    bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 8000, 2100), scale=(20_000, 16_000, 1400))
    bpy.context.object.data.materials.append(write_material(bpy.data.materials.new("Cloud"), cloud))
    eevee, scene.objects["Sun"].data.energy = scene.eevee, 12
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (0.12, 0.3, 0.8, 1)
    eevee.volumetric_tile_size, eevee.volumetric_samples, eevee.use_volumetric_shadows = "1", 128, True
    eevee.volumetric_start, eevee.volumetric_end, eevee.volumetric_sample_distribution = 2000, 14_000, 0
    return scene


def ours(kind: str) -> Any:
    scene = looking_up()
    gw.add_weather(scene, replace(resolve("partly-cloudy"), cloud_coverage=0.42 * (kind != "NONE")))
    scene.genshin_weather.render_clouds = "AUTO" if kind == "NONE" else kind
    scene.genshin_weather.sun_shafts = 0
    return scene


def measure(kind: str, path: Path) -> None:
    """Leaves the picture at `path`, and beside it the time of compiling and that of a frame."""
    scene = eevee_volume() if kind == "EEVEE" else ours(kind)
    # The ground is hidden, so that only the sky's shader differs.
    scene.objects["Ground"].hide_render = True
    if kind != "EEVEE":
        gw.material_report(scene)
    first, *later = (
        milliseconds(lambda: still(scene, path, 1, (640, 360), 4)) for _ in range(2 if kind == "EEVEE" else 4)
    )
    path.with_suffix(".json").write_text(json.dumps([first - min(later), min(later)]))


def compare() -> None:
    """Each in a Blender of its own, with no shaders kept by the driver."""
    times = {}
    with tempfile.TemporaryDirectory() as folder:
        for kind in KINDS:
            path = Path(folder, f"{kind}.png")
            running().run_script(
                Path(__file__), kind, path, env={"MESA_SHADER_CACHE_DISABLE": "true"}, show=Show.NOTHING
            )
            times[kind] = np.array(json.loads(path.with_suffix(".json").read_text())) / 1000
        join(
            [Path(folder, f"{kind}.png") for kind in ("EEVEE", "VOLUMETRIC", "PAINTED")],
            3,
            IMAGES / "clouds_compared.jpg",
        )
    table(
        "Clouds at 640x360 and 4 samples, in seconds",
        ("Clouds", "Compiling", "A frame", "Compiling, less no clouds", "A frame, less no clouds"),
        (
            (title, *times[kind].tolist(), *(times[kind] - times["NONE"]).tolist())
            for kind, title in KINDS.items()
        ),
    )


if sys.argv[1:]:
    measure(sys.argv[1], Path(sys.argv[2]))
else:
    compare()
