"""Graphics cards and Cycles have hard limits. Shaders keep a margin, and no material is pushed past one."""

import re

import bpy
import pytest
import stage

import genshin_weather as gw
import launch
from toolchain.blender import INSIDE, running

SCENE = stage.HERE / "budgets_scene.py"
# Of 32 samplers, 64 KB of uniforms and 255 stack slots.
SAMPLERS, STACK = 4, 238
UNIFORM_BYTES = {"PAINTED": 45 * 1024, "VOLUMETRIC": 61 * 1024}


def bytes_of(members):
    """As std140 lays them out."""
    end = 0
    for kind in re.findall(r"(\w+) \w+;", members):
        size = 4 * int(kind[-1]) if kind[-1].isdigit() else 4
        end += -end % (16 if size > 8 else size) + size
    return end


@pytest.mark.render
@pytest.mark.parametrize(
    "clouds",
    [
        pytest.param("PAINTED", marks=pytest.mark.only_in("5.2")),
        pytest.param("VOLUMETRIC", marks=pytest.mark.only_in("4.3")),
    ],
)
def test_with_everything_on_each_shader_keeps_its_samplers_and_uniforms(tmp_path, clouds):
    # Only the shaders' text is read. Drawing them in software would take minutes.
    env = {"MESA_SHADER_CAPTURE_PATH": str(tmp_path), "GALLIUM_NOOP": "1"}
    launch.run_script(SCENE, "EEVEE", clouds, env=env)
    shaders = [path.read_text() for path in tmp_path.iterdir()]
    blocks = [
        found[1]
        for shader in shaders
        if (found := re.search(r"struct NodeTree \{(.*?)\}", shader, re.DOTALL))
    ]
    sizes = list(map(bytes_of, blocks))
    samplers = [len(set(re.findall(r"sampler\w+ (samp\d+);", shader))) for shader in shaders]
    assert len(sizes) > 8
    assert 5000 < max(sizes) <= UNIFORM_BYTES[clouds]
    # The march reads four images more, in the world alone.
    assert 2 <= max(samplers) <= SAMPLERS + 4 * (clouds == "VOLUMETRIC")


@pytest.mark.render
@pytest.mark.parametrize("clouds", ["PAINTED", "VOLUMETRIC"])
def test_with_everything_on_each_shader_fits_the_stack_of_cycles(clouds):
    log = ("--log-level", "trace") if bpy.app.version >= (5, 0) else ("--verbose", "4")
    start = "-b", "--python", INSIDE / "start.py", "--", running().packages
    printed = launch.run_app("--debug-cycles", *log, *start, SCENE, "CYCLES", clouds)
    peaks = re.findall(r"Shader name: (.*)\n(?:.*\n)*?.*Peak stack usage: *(\d+)", printed)
    surfaces = [int(peak) for name, peak in peaks if name in {"Paint", "Unlit"}]
    assert "out of SVM stack" not in printed
    assert min(surfaces) > 20
    assert max(int(peak) for _, peak in peaks) <= STACK


def with_images(count, is_blended=False):
    material = stage.principled(f"{count} Images")
    tree, target = material.node_tree, stage.socket_of(material, "Base Color")
    material.surface_render_method = "BLENDED" if is_blended else "DITHERED"
    for _ in range(count):
        texture, mix = tree.nodes.new("ShaderNodeTexImage"), tree.nodes.new("ShaderNodeMixRGB")
        texture.image = bpy.data.images.new("Grey", 2, 2)
        texture.image.generated_color = (0.5, 0.5, 0.5, 1)
        tree.links.new(texture.outputs[0], mix.inputs[1])
        tree.links.new(mix.outputs[0], target)
        target = mix.inputs[2]
    return material


@pytest.mark.render
@pytest.mark.only_in("5.2")
def test_a_material_with_no_room_gets_less_weather_and_is_never_pink(scene):
    kinds = [(26, False), (28, False), (30, False), (20, True)]
    for index, kind in enumerate(kinds):
        stage.box(scene, (index - 2, 6, 1), (index - 1.1, 7, 2.4), with_images(*kind))
    gw.add_weather(scene, "rain")
    report = {line.material: line for line in gw.material_report(scene)}
    assert report["26 Images"].reason == "Treated"
    for name in ("28 Images", "20 Images"):
        assert re.match(r"Fog only.*too many images", report[name].reason)
    assert not report["30 Images"].treated
    assert "too many images" in report["30 Images"].reason
    pixels = stage.render(scene, 1)
    for index in range(len(kinds)):
        red, green, _ = stage.color_at(scene, pixels, (index - 1.55, 6, 1.7))
        assert red < 1.3 * green
