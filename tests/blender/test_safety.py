"""Scenes, undo, the user's own edits and stored data."""

import bpy
import lookalikes as like
import numpy as np
import pytest
import stage
from snapshot import differences, snapshot

import genshin_weather as gw
from genshin_weather.blender import ownership
from genshin_weather.core import uniforms as u

OPS = bpy.ops.genshin_weather


@pytest.mark.render
@pytest.mark.parametrize("kind", ["LINK_COPY", "FULL_COPY"])
def test_a_copied_scene_has_weather_of_its_own_and_removing_it_leaves_the_first_alone(yard, kind):
    gw.add_weather(yard, "thunderstorm")
    storm = stage.render(yard, 2)
    with bpy.context.temp_override(window=bpy.context.window_manager.windows[0]):
        bpy.ops.scene.new(type=kind)
    copy = next(each for each in bpy.data.scenes if each != yard)
    stage.box(copy, (0, 3, 3), (6, 12, 3.2))
    gw.add_weather(copy, "snow")
    assert stage.brightness(stage.render(copy, 2)) > 2 * stage.brightness(storm)
    assert stage.difference(storm, stage.render(yard, 2)) < 1e-3
    gw.remove_weather(copy)
    assert stage.difference(storm, stage.render(yard, 2)) < 1e-3
    assert not [obj for obj in copy.objects if ownership.role_of(obj)]


def test_edits_to_the_sun_world_and_exposure_outlast_the_weather(yard):
    gw.add_weather(yard, "thunderstorm")
    light, background = bpy.data.lights["Sun"], stage.node_of(yard.world, "BACKGROUND")
    stage.key(light, "energy", {1: 7, 9: 8})
    light.color, yard.view_settings.exposure, background.inputs[1].default_value = (1, 0.5, 0.25), 1.5, 4
    yard.frame_set(9)
    gw.remove_weather(yard)
    yard.frame_set(1)
    assert (light.energy, light.color[:], light.diffuse_factor) == (7, (1, 0.5, 0.25), 1)
    assert (yard.view_settings.exposure, background.inputs[1].default_value) == (1.5, 4)
    assert [link.to_node.type for link in background.outputs[0].links] == ["OUTPUT_WORLD"]


@pytest.mark.render
def test_what_the_user_deletes_or_renames_is_rebuilt(yard):
    gw.add_weather(yard, "rain")
    before = stage.render(yard, 2)
    for data in (*bpy.data.objects, *bpy.data.collections, *bpy.data.node_groups, *bpy.data.images):
        data.name += " renamed" * bool(ownership.role_of(data))
    assert stage.difference(before, stage.render(yard, 2)) == 0
    for kind in ("objects", "collections", "actions", "images", "materials", "node_groups"):
        bpy.data.batch_remove([each for each in getattr(bpy.data, kind) if ownership.role_of(each)])
        assert stage.difference(before, stage.render(yard, 2)) < 1e-3, kind


def test_switching_the_add_on_off_and_on_keeps_the_weather(yard):
    gw.add_weather(yard, "thunderstorm")
    before = gw.strikes(yard)
    gw.unregister()
    yard.frame_set(before[0].frame)
    assert stage.uniform(yard, u.FLASH) == 1
    gw.register()
    assert gw.strikes(yard) == before


def test_it_works_with_a_japanese_interface_and_translated_new_data(request):
    view = bpy.context.preferences.view
    request.addfinalizer(lambda: setattr(view, "language", "en_US"))
    view.language, view.use_translate_new_dataname = "ja_JP", True
    scene = stage.yard()
    assert not stage.node_of(bpy.data.materials["Paint"], "BSDF_PRINCIPLED").name.isascii()
    before = snapshot()
    gw.add_weather(scene, "thunderstorm")
    assert [each.reason for each in gw.material_report(scene)] == ["Treated"]
    gw.remove_weather(scene)
    assert differences(before, snapshot()) == []


def random_steps(random, path):
    def active(name):
        bpy.context.view_layer.objects.active = bpy.data.objects[name]
        bpy.data.objects[name].select_set(False)

    def reopen():
        bpy.ops.wm.save_as_mainfile(filepath=str(path))
        bpy.ops.wm.open_mainfile(filepath=str(path))
        bpy.ops.ed.undo_push()

    weather = str(random.choice(["clear", "snow", "thunderstorm", "areas", "sandstorm"]))
    return [
        lambda: OPS.add_weather(weather=weather),
        lambda: OPS.key_change(weather=weather),
        lambda: bpy.context.scene.frame_set(int(random.integers(1, 400))),
        lambda: (active("Path"), OPS.curve_to_area()),
        lambda: (active("Roof"), OPS.mark_shelter()),
        *(OPS.cycle_weather, OPS.strike_now, OPS.treat_selection, OPS.rebuild, OPS.remove_weather, reopen),
        *(bpy.ops.ed.undo, lambda: (bpy.ops.ed.undo(), bpy.ops.ed.redo())),
    ]


@pytest.mark.render
@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_operators_undo_and_reopening_ends_with_the_scene_it_began_with(yard, tmp_path, seed):
    stage.box(yard, (1, 5, 0), (2, 6, 1), like.mmd())
    bpy.ops.curve.primitive_bezier_circle_add(radius=9)
    bpy.context.object.name = "Path"
    bpy.context.object.select_set(False)
    bpy.context.view_layer.objects.active = None
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "walk.blend"))
    before, picture, random = snapshot(), stage.render(yard), np.random.default_rng(seed)
    bpy.ops.ed.undo_push()
    OPS.add_weather()
    bpy.ops.ed.undo_push()
    for _ in range(24):
        index = int(random.integers(13))
        try:
            random_steps(random, tmp_path / "walk.blend")[index]()
        except RuntimeError as error:
            # An operator may be out of reach, or refuse.
            if not any(text in str(error) for text in ("poll()", "flashes")):
                raise
        if index < 11:
            bpy.ops.ed.undo_push()
    scene = bpy.context.scene
    made = [obj for obj in scene.objects if obj.name.startswith("Path.")]
    bpy.data.batch_remove([*made, *(obj.data for obj in made)])
    gw.remove_weather(scene)
    scene.frame_set(1)
    bpy.context.view_layer.objects.active = None
    assert differences(before, snapshot()) == []
    assert stage.difference(picture, stage.render(scene)) == 0


@pytest.mark.render
def test_particles_and_bolts_each_render_on_a_view_layer_of_their_own_with_alpha(yard):
    gw.add_weather(yard, "rain")
    gw.strike(yard, 2)
    yard.render.film_transparent = True
    for obj in (yard.objects["Ground"], yard.objects["Roof"]):
        obj.is_holdout = True
    tree, output = stage.compositor(yard)
    source, covered = tree.nodes.new("CompositorNodeRLayers"), {}
    tree.links.new(source.outputs["Image"], output)
    for name in ("Weather Particles", "Weather Bolts"):
        for layer in yard.view_layers.new(name).layer_collection.children["Weather"].children:
            layer.exclude = layer.name != name
    for source.layer in ("Weather Particles", "Weather Bolts"):
        covered[source.layer] = (stage.render(yard, 2)[..., 3] > 0.01).any(axis=0).mean()
    assert covered["Weather Particles"] > 0.9
    assert 0.02 < covered["Weather Bolts"] < 0.4


@pytest.mark.render
def test_the_ground_is_about_as_dim_under_a_linked_sun_and_exactly_so_once_that_is_local(yard, tmp_path):
    gw.add_weather(yard, "overcast")
    local = stage.light_at(yard, stage.render(yard, 2), (2, 9, 0), 8)
    gw.remove_weather(yard)
    bpy.data.libraries.write(path := str(tmp_path / "lights.blend"), {yard.objects["Sun"]})
    bpy.data.batch_remove([yard.objects["Sun"], bpy.data.lights["Sun"]])
    with bpy.data.libraries.load(path, link=True) as (_, wanted):
        wanted.objects = ["Sun"]
    yard.collection.objects.link(wanted.objects[0])
    before = snapshot()
    gw.add_weather(yard, "overcast")
    assert stage.light_at(yard, stage.render(yard, 2), (2, 9, 0), 8) == pytest.approx(local, rel=0.2)
    gw.remove_weather(yard)
    assert differences(before, snapshot()) == []
    gw.add_weather(yard, "overcast")
    OPS.make_local()
    assert stage.light_at(yard, stage.render(yard, 2), (2, 9, 0), 8) == pytest.approx(local, rel=0.01)
