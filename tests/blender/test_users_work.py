"""Nothing of the user's is lost, spread or exported wrongly while the weather is on."""

import json
import struct

import bpy
import lookalikes as like
import numpy as np
import pytest
import stage
from snapshot import differences, snapshot

import genshin_weather as gw
from genshin_weather.blender import compat, ownership
from genshin_weather.core import tiles
from genshin_weather.core.heightmap.ground import PAGE_SIZE
from genshin_weather.nodes.common.images import ground_image, read_pixels
from genshin_weather.scene.output import sound_strip
from genshin_weather.scene.shelter import ground_map
from genshin_weather.scene.sync import updates
from genshin_weather.scene.sync.state import state_of

OPS = bpy.ops.genshin_weather


def test_a_bare_mesh_keeps_no_material_and_one_that_is_made_on_it_stays_there(scene):
    first, second = (stage.box(scene, (x, 5, 0), (x + 1, 6, 1)) for x in (0, 2))
    gw.add_weather(scene, "rain")
    assert (first.active_material, second.active_material) == (None, None)
    first.data.materials.append(mine := stage.principled())
    gw.weather_at(scene, 1)
    assert (len(first.modifiers), len(second.modifiers)) == (0, 1)
    gw.remove_weather(scene)
    assert (list(bpy.data.materials), first.active_material, len(second.modifiers)) == ([mine], mine, 0)


def test_settings_on_our_objects_outlast_an_upgrade_and_the_switch(scene, monkeypatch):
    gw.add_weather(scene, "thunderstorm")
    lit = bpy.data.collections.new("Lit")
    for name in ("Weather Flash", "Weather Sun"):
        scene.objects[name].light_linking.receiver_collection = lit
    scene.objects["Weather Bolt"].pass_index = 7
    monkeypatch.setattr(ownership, "revision", lambda: "later")
    OPS.rebuild()
    for scene.genshin_weather.enabled in (False, True):
        pass
    assert {
        scene.objects[name].light_linking.receiver_collection for name in ("Weather Flash", "Weather Sun")
    } == {lit}
    assert scene.objects["Weather Bolt"].pass_index == 7


def test_cuts_and_keys_on_the_sound_strip_outlast_new_sound_and_a_new_range(scene):
    scene.frame_start, scene.frame_end = 10, 40
    gw.add_weather(scene, "rain")
    updates.update_sound(scene)
    [first] = sound_strip.ours(scene)
    second = first.split(20, "SOFT")
    stage.key(scene, second.path_from_id("volume"), {22: 1.0, 30: 0.0})
    for weather, scene.frame_start, scene.frame_end in (("sandstorm", 5, 60), ("sunny", 1, 70)):
        gw.add_weather(scene, weather)
        updates.update_sound(scene)
        ranges = sorted((each.start, each.stop) for each in map(compat.strip_range, sound_strip.ours(scene)))
        assert ranges == [(scene.frame_start, 20), (20, scene.frame_end + 1)]
        [curve] = compat.action_curves(scene.animation_data.action, scene.animation_data)
        assert [key.co[:] for key in curve.keyframe_points] == [(22, 1), (30, 0)]
    assert len(bpy.data.sounds) == 1


@pytest.mark.parametrize("is_scene_played", [False, True])
def test_a_pose_that_is_not_keyed_yet_outlasts_reading_the_camera(scene, is_scene_played):
    armature = stage.rig(scene, None)
    scene.camera.parent, scene.camera.parent_type, scene.camera.parent_bone = armature, "BONE", "Bone"
    if is_scene_played:
        target = scene.camera.driver_add("location", 0).driver.variables.new().targets[0]
        target.id_type, target.id, target.data_path = "SCENE", scene, "frame_current"
    scene.frame_set(3)
    armature.pose.bones["Bone"].location = 0, 4, 0
    gw.add_weather(scene, "rain")
    assert armature.pose.bones["Bone"].location[:] == (0, 4, 0)


@pytest.mark.parametrize(
    "refused",
    [
        lambda scene: OPS.key_change(weather="snow"),
        lambda scene: OPS.add_weather(weather="snow"),
        lambda scene: OPS.treat_selection(),
        lambda scene: gw.add_weather(scene, "snow", seed=9),
    ],
)
def test_a_refusal_changes_nothing(yard, refused):
    gw.add_weather(yard, "rain")
    settings = yard.genshin_weather
    settings.use_place, settings.month, settings.day = True, 2, 30
    before = snapshot()
    with pytest.raises((RuntimeError, gw.WeatherError)):
        refused(yard)
    assert differences(before, snapshot()) == []
    assert (len(settings.changes), settings.weather.name, settings.seed, settings.treat_all) == (
        0,
        "rain",
        1,
        True,
    )
    settings.day = 28
    assert gw.weather_at(yard, 1).precipitation == "rain"


@pytest.mark.render
def test_the_switch_gives_the_scene_back_and_keeps_the_plan(yard):
    stage.box(yard, (1, 5, 0), (2, 6, 1))
    plain, before = stage.render(yard, 30), snapshot()
    gw.add_weather(yard, "clear")
    gw.key_weather(yard, "snow", 10, seconds=0)
    updates.update_sound(yard)
    snowy = stage.render(yard)
    yard.genshin_weather.enabled = False
    assert stage.difference(plain, stage.render(yard)) == 0
    changed = {
        each.partition("]")[0] for each in differences(before, snapshot()) if "None became" not in each
    }
    assert changed == {".scenes[Scene"}
    assert (gw.weather_at(yard, 30).name, [strip.mute for strip in sound_strip.ours(yard)]) == (
        "snow",
        [True],
    )
    yard.genshin_weather.enabled = True
    assert stage.difference(snowy, stage.render(yard)) == 0
    assert not sound_strip.ours(yard)[0].mute


@pytest.fixture
def textured(scene, tmp_path):
    image = bpy.data.images.new("Bricks", 4, 4)
    image.filepath_raw = str(tmp_path / "bricks.png")
    image.save()
    tree = (material := stage.principled(color=(0.5, 0.1, 0.1))).node_tree
    (texture := tree.nodes.new("ShaderNodeTexImage")).image = image
    bpy.ops.mesh.primitive_plane_add(size=20)
    bpy.context.object.data.materials.append(material)
    return material, texture


def test_exports_have_the_users_textures(scene, textured, tmp_path):
    material, texture = textured
    material.node_tree.links.new(texture.outputs[0], stage.socket_of(material, "Base Color"))
    gw.add_weather(scene, "thunderstorm")
    bpy.ops.wm.obj_export(filepath=str(tmp_path / "out.obj"))
    bpy.ops.export_scene.fbx(filepath=str(tmp_path / "out.fbx"))
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "out.glb"))
    assert "map_Kd" in (tmp_path / "out.mtl").read_text()
    assert b"bricks.png" in (tmp_path / "out.fbx").read_bytes()
    glb = (tmp_path / "out.glb").read_bytes()
    document = json.loads(glb[20 : 20 + struct.unpack_from("<I", glb, 12)[0]])
    [exported] = [each for each in document["materials"] if each["name"] == "Paint"]
    assert "baseColorTexture" in exported["pbrMetallicRoughness"]


@pytest.mark.render
@pytest.mark.parametrize("weather", ["rain", "snowstorm"])
def test_a_bake_has_the_materials_own_colour(scene, textured, weather):
    material, material.node_tree.nodes.active = textured
    stage.socket_of(material, "Specular IOR Level").default_value = 0
    scene.render.engine, scene.cycles.samples = "CYCLES", 1
    baked = textured[1].image = bpy.data.images.new("Baked", 4, 4, float_buffer=True)
    gw.add_weather(scene, weather)
    bpy.ops.object.bake(type="DIFFUSE", pass_filter={"COLOR"})
    assert np.reshape(baked.pixels, (-1, 4)).mean(axis=0)[:3] == pytest.approx((0.5, 0.1, 0.1), abs=0.005)


def test_an_appended_prop_is_light_and_one_button_cleans_it(yard, tmp_path):
    stage.box(yard, (0, 7, 0), (1, 8, 1), like.mmd(), "Prop")
    stage.key(yard.camera, "location", {1: (0, 0, 1.7), 200: (600, 0, 1.7)})
    gw.add_weather(yard, "rain")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "source.blend"), copy=True)
    groups = set(bpy.data.node_groups.keys())
    bpy.ops.wm.append(directory=str(tmp_path / "source.blend/Object"), filename="Prop")
    gw.weather_at(yard, 1)
    assert [name for name in set(bpy.data.node_groups.keys()) - groups if name.startswith("Weather")] == []

    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "empty.blend"), compress=False)
    bpy.ops.wm.append(directory=str(tmp_path / "source.blend/Object"), filename="Prop")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "prop.blend"), compress=False)
    assert (tmp_path / "prop.blend").stat().st_size - (tmp_path / "empty.blend").stat().st_size < 5e6
    OPS.clean_up()
    assert (bpy.data.node_groups.keys(), len(bpy.data.images)) == (["MMDShaderDev"], 0)
    assert len(bpy.data.materials["MMD"].node_tree.nodes) == 2


def test_appended_and_copied_scenes_keep_their_own_shelter(yard, tmp_path):
    yard.name = "Barn"
    gw.add_weather(yard, "snow")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "barn.blend"), copy=True)
    yard.name, yard.objects["Roof"].location.z = "Shed", 2
    bpy.ops.wm.append(directory=str(tmp_path / "barn.blend/Scene"), filename="Barn")
    gw.weather_at(copy := yard.copy(), 1)
    bpy.data.scenes.remove(copy)
    OPS.rebuild()
    yard.copy()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "both.blend"))
    pixels = read_pixels(ground_image())
    roofs = {
        scene.name: pixels[tiles.area_of(ground_map.layout(scene)[0][0], PAGE_SIZE)][..., 0].max()
        for scene in bpy.data.scenes
    }
    assert roofs == pytest.approx({"Barn": 3.2, "Shed": 5.2, "Shed.001": 5.2})


@pytest.mark.render
def test_an_update_that_fails_says_so_and_holds_up_no_render(yard, monkeypatch, capfd, tmp_path):
    gw.add_weather(yard, "rain")
    yard.genshin_weather.seed = 5
    with monkeypatch.context() as patch:
        patch.setattr("genshin_weather.scene.sync.stages.make_channels", lambda *_: 1 / 0)
        stage.render(yard)
        assert "Genshin Weather: The weather is out of date" in "".join(capfd.readouterr())
        assert "ZeroDivisionError" in state_of(yard).problem
        with pytest.raises(ZeroDivisionError):
            gw.render_clip(yard, tmp_path / "stale.mp4")
    gw.weather_at(yard, 1)
    assert (state_of(yard).problem, list(tmp_path.iterdir())) == ("", [])
