"""The node toolkit, alone and with the add-on."""

import shutil

import bpy
import numpy as np
import pytest
import stage

import genshin_weather as gw
import launch
from genshin_weather.nodes import toolkit
from genshin_weather.nodes.builder.sockets import find_socket
from pictures.reference import PAGES
from pictures.swatches import swatch
from toolchain.blender import INSIDE
from toolchain.project import CHECKOUT

# For each group, an input and a value of it that changes the picture.
CHANGES = {
    toolkit.weather_state: ("Haze Color", (1, 0, 0, 1)),
    toolkit.wet_darkening: ("Color", (0, 0, 1, 1)),
    toolkit.glint: ("Wetness", 0),
    toolkit.flash: ("Flash", 0),
    toolkit.rain_rings: ("Rain", 0),
    toolkit.puddles: ("Puddles", 0),
    toolkit.snow_cover: ("Snow", 0),
    toolkit.shelter: ("Roof Size", (0, 0, 0)),
    toolkit.wind_sway: ("Wind", (0, 0, 0)),
    toolkit.toon_surface: ("Gloom", 1),
    toolkit.precipitation_geometry: ("Intensity", 0.0),
    toolkit.splash_geometry: ("Intensity", 0.0),
    toolkit.bolt_geometry: ("Brightness", 0.0),
}


def test_every_group_is_described_and_the_reference_pages_are_up_to_date():
    for group in toolkit.TOOLKIT:
        assert all(each.description for each in (group.get(), *group.get().interface.items_tree))
    for name, page in PAGES.items():
        assert (CHECKOUT / name).read_text(encoding="utf-8") == page()


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = shutil.copytree(CHECKOUT / "node_groups", tmp_path_factory.mktemp("assets") / "node_groups")
    launch.run_script(INSIDE / "build_library.py", folder)
    return str(folder / "genshin_weather.blend")


@pytest.mark.render
@pytest.mark.parametrize("group", toolkit.TOOLKIT, ids=toolkit.file_stem)
def test_an_asset_works_from_its_own_inputs_with_no_add_on(library, group):
    gw.unregister()
    with bpy.data.libraries.load(library, assets_only=True) as (_, wanted):
        wanted.node_groups = [group.name]
    [tree] = wanted.node_groups
    assert tree.asset_data.description
    assert np.ptp(tree.preview.image_pixels_float[:]) > 0.2
    scene = swatch(group)
    stage.make_quick(scene)
    first, (name, value) = stage.render(scene, 5), CHANGES[group]
    if group.kind == "ShaderNodeTree":
        [node] = [
            each
            for each in bpy.data.materials[group.name].node_tree.nodes
            if getattr(each, "node_tree", None) == tree
        ]
        find_socket(node.inputs, name).default_value = value
    else:
        stage.compat.set_modifier_input(bpy.context.object.modifiers[0], name, value)
    assert stage.difference(first, stage.render(scene)) > 0.02


@pytest.mark.render
def test_a_group_from_the_add_menu_follows_the_weather(yard):
    material = bpy.data.materials["Paint"]
    node, _ = toolkit.add_following(material.node_tree, toolkit.toon_surface)
    material.node_tree.links.new(node.outputs[0], stage.node_of(material, "OUTPUT_MATERIAL").inputs[0])
    seen = []
    for intensity in (0, 0.001):
        gw.add_weather(yard, gw.Weather("w", precipitation="rain", intensity=intensity))
        pixels = stage.render(yard, 2)
        seen.append([stage.light_at(yard, pixels, (x, 7, 0)) for x in (2, -2)])
    assert np.divide(*seen[::-1]) == pytest.approx([0.63, 1], abs=0.04)


@pytest.mark.render
def test_the_bolt_group_shows_the_scenes_strikes(scene):
    scene.render.film_transparent = True
    stage.link(scene, "Mine", bpy.data.meshes.new("Mine")).modifiers.new(
        "Bolt", "NODES"
    ).node_group = toolkit.bolt_geometry.get()
    gw.add_weather(scene, "clear")
    gw.strike(scene, 9)
    stage.only(scene)
    assert stage.render(scene, 2)[..., 3].max() == 0 < stage.render(scene, 9)[..., 3].max() - 0.5
