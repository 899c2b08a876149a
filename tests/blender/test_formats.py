"""Files that released versions saved."""

import bpy
import pytest
import stage

import genshin_weather as gw
from genshin_weather.blender import compat, ownership
from genshin_weather.nodes.builder import groups, ready_made, user_edits
from genshin_weather.scene.output import sound_strip


def test_a_file_from_0_1_0_opens_whole_with_the_users_links_to_our_groups():
    bpy.ops.wm.open_mainfile(filepath=str(stage.HERE / "format_1.blend"))
    scene = bpy.context.scene
    assert [(gw.weather_at(scene, frame).name, gw.weather_at(scene, frame).area) for frame in (1, 99)] == [
        ("Drizzle", "Yard"),
        ("thunderstorm", "Yard"),
    ]
    assert gw.strikes(scene)[0].location == (10, 300, 0)
    assert (scene.genshin_weather.seed, scene.genshin_weather.palette, gw.weather_at(scene, 1).intensity) == (
        7,
        "AMBER",
        0.25,
    )
    [link] = stage.socket_of(bpy.data.materials["Own"], "Base Color").links
    assert link.from_node.node_tree.name == "Weather Snow Cover"
    assert link.from_node.inputs["Snow"].links[0].from_node.node_tree.name == "Weather State"
    assert all(
        ownership.is_current(each)
        for each in (*bpy.data.node_groups, *bpy.data.images)
        if ownership.role_of(each)
    )
    assert not [
        node
        for group in bpy.data.node_groups
        for node in group.nodes
        if node.type == "TEX_IMAGE" and not node.image
    ]


@pytest.mark.parametrize("is_upgraded_first", [True, False])
@pytest.mark.parametrize("name", ["format_1_worked_on", "format_2", "format_3", "format_4"])
def test_a_file_that_was_worked_on_with_the_weather_on_keeps_that_work(name, is_upgraded_first):
    """In format 1, from 0.2.0, the values, the keys and the texture are on the nodes that it spliced in."""
    bpy.ops.wm.open_mainfile(filepath=str(stage.HERE / f"{name}.blend"))
    scene, materials = bpy.context.scene, bpy.data.materials
    if is_upgraded_first:
        assert (gw.weather_at(scene, 1).name, gw.weather_at(scene, 48).name) == ("rain", "snow")
        assert scene.genshin_weather.format_version == 4
        assert scene.genshin_weather.show_areas == (name == "format_4")
        assert [each.material for each in gw.material_report(scene) if not each.treated] == ["Emptied"]
        assert (scene.objects["Weather Bolt"].pass_index, len(sound_strip.ours(scene))) == (7, 1)
    gw.remove_weather(scene)
    assert sorted(materials.keys()) == ["Emptied", "MMD", "Paint", "Textured"]
    assert [(group.name, len(group.interface.items_tree)) for group in bpy.data.node_groups] == [
        ("MMDShaderDev", 3)
    ]
    assert stage.socket_of(materials["Paint"], "Roughness").default_value == 0.25
    tree, color = materials["Paint"].node_tree, stage.socket_of(materials["Paint"], "Base Color")
    keyed = {
        curve.data_path for curve in compat.action_curves(tree.animation_data.action, tree.animation_data)
    }
    assert (keyed, len(tree.animation_data.drivers), len(tree.nodes)) == (
        {color.path_from_id("default_value")},
        0,
        2,
    )
    [link] = stage.socket_of(materials["Textured"], "Base Color").links
    assert (link.from_node.type, link.is_muted) == ("TEX_CHECKER", True)
    assert len(scene.objects["Bare"].material_slots) == len(scene.objects["Bare"].modifiers) == 0
    assert stage.node_of(scene.world, "BACKGROUND").inputs[0].links[0].from_node.type == "TEX_ENVIRONMENT"
    assert not bpy.data.images
    assert scene.eevee.use_taa_reprojection
    assert {light.diffuse_factor for light in bpy.data.lights} <= {1.0}
    assert "weather" not in repr([data.items() for data in (scene, scene.world, *bpy.data.lights)])


def test_a_file_of_format_3_keeps_its_palette_and_its_cloud():
    bpy.ops.wm.open_mainfile(filepath=str(stage.HERE / "format_3.blend"))
    settings = (scene := bpy.context.scene).genshin_weather
    gw.material_report(scene)
    assert (settings.palette, settings.cloud_seed, settings.moon_phase) == ("ROSE", 3, 0.25)
    assert (
        len(scene.objects["Cloud"].evaluated_get(bpy.context.evaluated_depsgraph_get()).data.polygons) > 1000
    )


def test_a_file_of_format_4_keeps_its_storm_front_fog_bank_layer_keys_and_strike():
    bpy.ops.wm.open_mainfile(filepath=str(stage.HERE / "format_4.blend"))
    scene = bpy.context.scene
    assert [gw.weather_at(scene, frame, (5000, 0)).name for frame in (1, 40)] == ["rain", "sandstorm"]
    assert gw.weather_at(scene, 1, (0, 900, 0)).visibility < 200
    assert [(change.is_front, change.from_azimuth) for change in scene.genshin_weather.changes][-1] == (
        True,
        90,
    )
    assert gw.weather_at(scene, 10).cloud_coverage == 0.75
    assert [(each.color[:], each.target.name) for each in scene.genshin_weather.strikes if each.crackles] == [
        ((1, 0.5, 0), "Bare")
    ]
    assert (scene.objects["Leaves"].genshin_weather_layer.amount, scene.genshin_weather.step_frames) == (
        0.5,
        2,
    )
    assert "Weather Layer" in map(ownership.role_of, scene.objects)


def wiring():
    """Which sockets of group nodes are linked to what, by name."""
    return {
        (
            ownership.role_of(data),
            link.from_node.name,
            link.from_socket.name,
            link.to_node.name,
            link.to_socket.name,
        )
        for data in groups.built()
        for link in getattr(data, "node_tree", data).links
    }


@pytest.mark.parametrize("name", ["format_1", "format_4"])
def test_ready_made_groups_and_variants_are_wired_to_upgraded_ones_as_written_ones_are(
    name, monkeypatch, tmp_path
):
    found = []
    for _ in range(2):
        bpy.ops.wm.open_mainfile(filepath=str(stage.HERE / f"{name}.blend"))
        gw.add_weather(scene := bpy.context.scene, "thunderstorm")
        gw.key_weather(scene, "snow", 20)
        gw.weather_at(scene, 1)
        assert not [data.name for data in groups.built() if user_edits.is_edited(data)]
        found.append(wiring())
        monkeypatch.setattr(ready_made, "FOLDER", tmp_path)
    assert found[0] == found[1]
    fed = {(source, target) for role, _, source, _, target in found[0] if role == "Weather Overlay, Lit"}
    assert fed >= {(name, name) for name in ("Color", "Roughness", "Normal", "Water", "Snow")}
