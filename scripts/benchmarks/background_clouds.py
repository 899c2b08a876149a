"""A render of our volumetric clouds, beside an EEVEE volume set fine enough to show billows."""

import tempfile
from pathlib import Path
from typing import Any

import bpy

import genshin_weather as gw
from benchmarks.measure import milliseconds, table
from benchmarks.scenes import small_scene
from genshin_weather.nodes.builder.groups import write_material
from genshin_weather.nodes.builder.trees import ShaderTree
from pictures.studio import IMAGES, join, still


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


def ours() -> Any:
    gw.add_weather(scene := looking_up(), "clear")
    return scene


def times(scene: Any, path: Path) -> list[float]:
    """The first render compiles the shaders, unless the driver has kept them from an earlier run."""
    return [milliseconds(lambda: still(scene, path, 1, (480, 270), 4)) for _ in range(2)]


with tempfile.TemporaryDirectory() as folder:
    paths = [Path(folder, name) for name in ("volume.png", "ours.png")]
    rows = [("EEVEE volume", *times(eevee_volume(), paths[0])), ("Genshin Weather", *times(ours(), paths[1]))]
    join(paths, 2, IMAGES / "clouds_compared.jpg")
table("Clouds at 480x270 and 4 samples", ("Clouds", "First render, ms", "Later, ms"), rows)
