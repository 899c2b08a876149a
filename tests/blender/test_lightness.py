"""What keeps the weather light to leave on, and that none of it changes a picture or a sound."""

import bpy
import clips
import numpy as np
import pytest
import stage

import genshin_weather as gw
from genshin_weather.blender import ownership
from genshin_weather.blender.animation import our_drivers
from genshin_weather.core import uniforms as u
from genshin_weather.nodes.builder import groups, ready_made, trees, user_edits
from genshin_weather.nodes.common.images import ground_image, read_pixels
from genshin_weather.scene.shelter import scenery
from genshin_weather.scene.sync import updates
from hearing import likeness, read_wav


def test_the_first_click_writes_no_nodes_and_leaves_no_trace_of_the_add_ons_folder(
    yard, monkeypatch, tmp_path
):
    monkeypatch.setattr(trees.Tree, "node", None)
    gw.add_weather(yard, "thunderstorm")
    assert not bpy.data.libraries
    assert not [
        data.name for data in groups.built() if data.name[-3:].isdigit() or user_edits.is_edited(data)
    ]
    bpy.ops.wm.save_as_mainfile(filepath=str(path := tmp_path / "storm.blend"), compress=False)
    assert ready_made.FOLDER.name.encode() not in path.read_bytes()


@pytest.mark.render
def test_groups_that_are_written_draw_what_ready_made_ones_do(yard, monkeypatch, tmp_path):
    gw.add_weather(yard, "thunderstorm")
    taken = stage.render(yard, 3)
    gw.remove_weather(yard)
    assert not groups.built()
    monkeypatch.setattr(ready_made, "FOLDER", tmp_path)
    gw.add_weather(yard, "thunderstorm")
    assert stage.difference(taken, stage.render(yard, 3)) < 2e-3


def test_a_group_that_the_user_has_edited_is_saved_while_the_weather_has_no_use_for_it(yard, tmp_path):
    gw.add_weather(yard, "rain")
    bpy.data.node_groups["Weather Puddles"].nodes.new("NodeFrame").name = "Mine"
    gw.add_weather(yard, "sunny")
    bpy.ops.genshin_weather.rebuild()
    bpy.ops.wm.save_as_mainfile(filepath=str(path := tmp_path / "dry.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(path))
    assert "Weather Rain Rings" not in bpy.data.node_groups
    assert "Mine" in bpy.data.node_groups["Weather Puddles"].nodes


def drawn(scene):
    return [
        obj for obj in scene.objects if any(curve.data_path == "hide_render" for curve in our_drivers(obj))
    ]


def test_a_viewport_hides_what_no_frame_shows_and_no_driver_does_it(yard):
    gw.add_weather(yard, "sunny")
    assert all(obj.hide_viewport for obj in drawn(yard))
    gw.key_weather(yard, "rain", 100)
    gw.weather_at(yard, 1)
    shown = {ownership.role_of(obj) for obj in drawn(yard) if not obj.hide_viewport}
    assert "Weather Precipitation" in shown
    assert "Weather Bolt" not in shown
    assert not [
        curve for obj in yard.objects for curve in our_drivers(obj) if curve.data_path == "hide_viewport"
    ]


@pytest.mark.render
@pytest.mark.only_in("5.2")
def test_what_a_viewport_keeps_for_later_frames_draws_nothing_until_then(yard):
    settings = yard.genshin_weather
    yard.frame_end, yard.camera.data.dof.use_dof, yard.camera.data.dof.focus_distance = 6000, True, 2
    stage.rig(yard, stage.box(yard, (0.5, 3, 0), (1, 3.5, 1.6), stage.principled()))
    gw.add_weather(yard, "cloudy")
    settings.lens_drops = 1
    for frame, weather in ((100, "perpetual_storm"), (1000, "snowstorm")):
        gw.key_weather(yard, weather, frame)
    for obj, path, on in (
        (gw.add_layer(yard, "petals"), "genshin_weather_layer.amount", 1),
        (gw.add_storm(yard, "rain", (0, 2000, 0), 300), "genshin_weather_place.strength", 1),
    ):
        stage.key(obj, path, {50: 0, 60: on})
    hidden = stage.render(yard, 1)
    gw.unregister()
    idle = [obj for obj in drawn(yard) if obj.hide_render and not obj.hide_viewport]
    assert len(idle) >= 12
    for obj in idle:
        obj.driver_remove("hide_render")
        obj.hide_render = False
    assert np.abs(hidden - stage.render(yard, 1)).max() < 0.02


def forest(scene):
    tree = stage.box(scene, (-1, -1, 4), (1, 1, 6), name="Crown")
    trees = bpy.data.collections.new("Trees")
    trees.objects.link(tree)
    for index in range(5):
        holder = stage.link(scene, "Holder", location=(3 * index, 15, 0))
        holder.instance_type, holder.instance_collection = "COLLECTION", trees
    return tree


def swap_twins(scene):
    bpy.data.objects.remove(scene.objects["Box"])
    scene.objects["Twin"].location.y = -7


EDITS = {
    "moving a roof": (lambda scene: setattr(scene.objects["Roof"], "location", (7, 3, 1)), False),
    "reshaping it": (
        lambda scene: scene.objects["Roof"].data.transform(np.diag([2, 1, 1, 1.0]).tolist()),
        False,
    ),
    "moving a twin": (lambda scene: setattr(scene.objects["Twin"], "location", (9, 9, 0)), False),
    "moving an empty": (lambda scene: setattr(scene.objects["Parent"], "location", (2, -4, 0)), False),
    "moving an instancer": (lambda scene: setattr(scene.objects["Holder"], "location", (-9, 2, 0)), True),
    "moving what is instanced": (lambda scene: setattr(scene.objects["Crown"], "location", (0, 3, 0)), True),
    "deleting a roof": (lambda scene: bpy.data.objects.remove(scene.objects["Roof"]), False),
    "deleting one twin and moving the other": (swap_twins, False),
    "adding a roof": (lambda scene: stage.box(scene, (-9, -5, 3), (-7, -3, 3.1)), False),
    "adding a twin": (
        lambda scene: stage.link(scene, "Third", scene.objects["Twin"].data, (0, -9, 0)),
        False,
    ),
    "adding to what is instanced": (
        lambda scene: bpy.data.collections["Trees"].objects.link(stage.box(scene, (0, 2, 0), (1, 3, 9))),
        True,
    ),
    "deleting what is instanced": (lambda scene: bpy.data.objects.remove(scene.objects["Crown"]), True),
    "deleting an instancer": (lambda scene: bpy.data.objects.remove(scene.objects["Holder"]), True),
}


@pytest.mark.parametrize("name", EDITS)
def test_after_an_edit_the_map_is_as_if_drawn_anew_and_plain_objects_are_read_alone(yard, name, monkeypatch):
    edit, gathers = EDITS[name]
    forest(yard)
    shed = stage.box(yard, (4, 4, 0), (5, 5, 2), stage.principled())
    shed.parent = stage.link(yard, "Parent")
    stage.link(yard, "Twin", shed.data, (-9, 0, 0))
    gw.add_weather(yard, "rain")
    before, gathered, gather = read_pixels(ground_image()), [], scenery.gather
    monkeypatch.setattr(scenery, "gather", lambda *args: gathered.append(1) or gather(*args))
    edit(yard)
    if "Roof" in yard.objects and name == "reshaping it":
        yard.objects["Roof"].data.update()
    updates.update_scene(yard)
    after = read_pixels(ground_image())
    assert bool(gathered) == gathers
    updates.rebuild(yard)
    assert not np.array_equal(before, after)
    assert np.array_equal(after, read_pixels(ground_image()))


def test_five_minutes_of_storm_add_under_20_mb_and_open_as_they_were(yard, tmp_path):
    path, yard.frame_end = tmp_path / "storm.blend", 7200
    bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=False)
    bare = path.stat().st_size
    gw.add_weather(yard, "thunderstorm")
    heights, wind = read_pixels(ground_image()), gw.weather_at(yard, 5000).wind
    bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=False)
    assert path.stat().st_size - bare < 20e6
    gw.unregister()
    bpy.ops.wm.open_mainfile(filepath=str(path))
    (scene := bpy.context.scene).frame_set(5000)
    assert stage.uniform(scene, u.WIND) == pytest.approx(wind, abs=1e-4)
    assert np.array_equal(read_pixels(bpy.data.images["Weather Ground Map"]), heights)
    assert [sound.filepath[-4:] for sound in bpy.data.sounds] == [".ogg"]


def test_a_long_shots_packed_sound_is_its_wav_on_the_same_frames(scene, tmp_path):
    scene.frame_end = 24 * 35
    gw.add_weather(scene, "thunderstorm")
    gw.write_sound(scene, wav := tmp_path / "storm.wav")
    heard = clips.sound_of(clips.save(tmp_path / "storm.blend"))
    assert bpy.data.sounds[0].packed_file.size < 0.1 * wav.stat().st_size
    alike, late = likeness(heard, read_wav(wav))
    assert alike > 0.9
    assert abs(late) < 0.005
