"""What is left uncompiled, and that leaving it out changes no picture."""

from unittest import mock

import bpy
import pytest
import stage

import genshin_weather as gw
from genshin_weather.blender import ownership
from genshin_weather.nodes.builder import groups, switches
from genshin_weather.scene.materials.walker import Walker


@mock.patch("genshin_weather.scene.materials.walker.is_whole", return_value=False)
def compiled_reads(tree, _is_whole):
    """How many images and attributes a render reads, less those on the idle side of a Mix node."""
    walker, seen = Walker(), set()
    waiting = [(socket, ()) for socket in tree.get_output_node("EEVEE").inputs[:1]]
    while waiting:
        socket, groups = waiting.pop()
        output, _, groups = walker.source(socket, groups)
        if output and (output.node, groups) not in seen:
            seen.add((node := output.node, groups))
            inputs = [each for each in node.inputs if each.enabled]
            if (
                node.type in {"MIX", "MIX_SHADER"}
                and not walker.link(inputs[0])
                and inputs[0].default_value in (0, 1)
            ):
                inputs = [inputs[1 + int(inputs[0].default_value)]]
            waiting += [(each, groups) for each in inputs]
    return sum(node.type in {"TEX_IMAGE", "ATTRIBUTE"} for node, _ in seen)


def reads(scene):
    gw.weather_at(scene, 1)
    return compiled_reads(scene.world.node_tree), compiled_reads(bpy.data.materials["Paint"].node_tree)


def test_a_clear_dry_shot_under_the_users_sky_compiles_no_weather_until_it_has_some(yard):
    gw.add_weather(yard, "clear")
    assert min(reads(yard)) > 0
    yard.genshin_weather.sky = "SCENE"
    assert reads(yard) == (0, 0)
    gw.key_weather(yard, "rain", 200)
    awake = reads(yard)
    assert min(awake) > 0
    yard.genshin_weather.changes.clear()
    assert reads(yard) == awake
    bpy.ops.genshin_weather.rebuild()
    assert reads(yard) == (0, 0)


def unpacked_nodes(tree):
    inner = [node.node_tree for node in tree.nodes if node.type == "GROUP" and not node.mute]
    return len(tree.nodes) + sum(map(unpacked_nodes, inner))


def test_a_material_unpacks_only_the_groups_that_the_shot_needs(yard):
    tree, yard.genshin_weather.sky = bpy.data.materials["Paint"].node_tree, "SCENE"
    gw.add_weather(yard, "clear")
    asleep = unpacked_nodes(tree)
    gw.add_weather(yard, "rain")
    awake = unpacked_nodes(tree)
    gw.mark_shelter(yard, yard.objects["Roof"])
    gw.weather_at(yard, 1)
    assert 3 * asleep < awake < unpacked_nodes(tree) - 50


def test_an_upgrade_does_not_take_sleeping_groups_for_the_users_edits(yard, monkeypatch):
    yard.genshin_weather.sky = "SCENE"
    gw.add_weather(yard, "clear")
    names = bpy.data.node_groups.keys()
    monkeypatch.setattr(ownership, "revision", lambda: "later")
    groups.renew()
    assert set(bpy.data.node_groups.keys()) >= set(names)
    assert all(group.name == ownership.role_of(group) for group in bpy.data.node_groups)


def test_one_scene_does_not_put_anothers_weather_to_sleep(yard):
    gw.add_weather(yard, "rain")
    awake = reads(yard)
    other = bpy.data.scenes.new("Other")
    other.genshin_weather.sky = "SCENE"
    gw.add_weather(other, "sunny")
    assert compiled_reads(bpy.data.materials["Paint"].node_tree) == awake[1]


def test_a_cloudless_shot_renders_with_no_cloud_work(yard):
    gw.add_weather(yard, "sunny")
    cloudless, _ = reads(yard)
    gw.key_weather(yard, "cloudy", 100)
    assert reads(yard)[0] >= cloudless + 10


@pytest.mark.render
@pytest.mark.parametrize(("weather", "sky"), [("clear", "SCENE"), ("sunny", "PAINTED"), ("rain", "SCENE")])
@pytest.mark.only_in("4.3")
def test_what_is_left_out_would_have_changed_nothing(yard, weather, sky):
    yard.genshin_weather.sky, yard.genshin_weather.render_clouds = sky, "PAINTED"
    gw.add_weather(yard, weather)
    spared = stage.render(yard, 2)
    gw.unregister()
    groups.turn(switches.ALL - {switches.NEAR_DEPTH, switches.ALL_DEPTH})
    # On wet ground, rounding can send a traced ray past an edge.
    assert stage.changed(spared, stage.render(yard, 2), 2e-3).mean() <= 0.004 * (weather == "rain")
