"""The weather sees what a render sees, and guesses right about it."""

from dataclasses import replace

import bpy
import lookalikes as like
import numpy as np
import pytest
import stage
from snapshot import differences, snapshot

import genshin_weather as gw
from genshin_weather.blender import compat
from genshin_weather.core import uniforms as u
from genshin_weather.core.formats.presets import resolve
from genshin_weather.scene.sync import updates


def height_over(scene, *point):
    return round(float(updates.update_scene(scene).ground.height(0, np.array([point], float))[0]), 2)


def moved_to(obj, collection):
    obj.users_collection[0].objects.unlink(obj)
    collection.objects.link(obj)
    return collection


def instanced(scene, obj):
    holder = stage.link(scene, "Instancer")
    holder.instance_type, holder.instance_collection = (
        "COLLECTION",
        moved_to(obj, bpy.data.collections.new("Set")),
    )
    return holder


def in_a_collection(scene, obj):
    scene.collection.children.link(moved_to(obj, bpy.data.collections.new("Set")))
    return scene.view_layers[0].layer_collection.children["Set"]


def on_a_second_view_layer(scene, obj):
    in_a_collection(scene, obj).exclude = True
    scene.view_layers.new("Second")


def in_a_background_set(scene, obj):
    scene.background_set = bpy.data.scenes.new("Set")
    moved_to(obj, scene.background_set.collection)


def made_by_a_hidden_modifier(scene, obj):
    obj.location.x, array = -30, obj.modifiers.new("Array", "ARRAY")
    array.relative_offset_displace, array.show_viewport = (5, 0, 0), False


PLACES = {
    "a second view layer": on_a_second_view_layer,
    "a background set": in_a_background_set,
    "a hidden modifier": made_by_a_hidden_modifier,
    "a hidden collection": lambda scene, obj: setattr(
        in_a_collection(scene, obj).collection, "hide_viewport", True
    ),
    "a disabled instancer": lambda scene, obj: setattr(instanced(scene, obj), "hide_viewport", True),
    "a hidden instancer": lambda scene, obj: (
        holder := instanced(scene, obj),
        scene.view_layers[0].update(),
        holder.hide_set(True),
    ),
}


@pytest.mark.parametrize("place", PLACES.values(), ids=PLACES)
def test_what_only_a_render_shows_shelters_and_is_treated_and_stays_as_it_was(yard, place):
    (roof := yard.objects["Roof"]).data.materials[0] = stage.principled("Tiles")
    place(yard, roof)
    before = snapshot()
    gw.add_weather(yard, "rain")
    assert height_over(yard, -3, 8) == 3.2
    assert "Tiles" in {each.material for each in gw.material_report(yard) if each.treated}
    roof.location.z = 1
    assert height_over(yard, -3, 8) == 4.2
    roof.location.z = 0
    gw.remove_weather(yard)
    assert [
        each for each in differences(before, snapshot()) if "node_groups" not in each and "images" not in each
    ] == []


def test_a_sun_in_an_instance_is_dimmed_and_points_as_its_instancer_turns_it(yard):
    gw.add_weather(yard, "overcast")
    yard.frame_set(1)
    x, y, z = stage.uniform(yard, u.SUN_DIRECTION)
    instanced(yard, yard.objects["Sun"]).rotation_euler.z = np.pi / 2
    gw.weather_at(yard, 1)
    yard.frame_set(1)
    assert stage.uniform(yard, u.SUN_DIRECTION) == pytest.approx((-y, x, z), abs=1e-4)
    assert bpy.data.lights["Sun"].diffuse_factor < 0.5
    assert "Weather Sun" not in yard.objects


def test_a_sun_that_becomes_a_spot_is_given_back(yard):
    gw.add_weather(yard, "overcast")
    bpy.data.lights["Sun"].type = "SPOT"
    gw.weather_at(yard, 1)
    assert (bpy.data.lights["Sun"].diffuse_factor, bpy.data.lights["Sun"].animation_data) == (1, None)


def test_a_camera_on_a_constrained_bone_is_followed(scene):
    armature, target = stage.rig(scene, None, moves=False), stage.link(scene, "Target")
    armature.animation_data_clear()
    armature.pose.bones["Bone"].constraints.new("COPY_LOCATION").target = target
    scene.camera.parent, scene.camera.parent_type, scene.camera.parent_bone = armature, "BONE", "Bone"
    gw.add_weather(scene, "rain")
    stage.key(target, "location", {1: (0, 0, 0), 50: (70, 0, 0)})
    scene.frame_set(50)
    assert stage.uniform(scene, u.CAMERA)[0] == pytest.approx(70)


@pytest.mark.render
@pytest.mark.only_in("4.3")
@pytest.mark.parametrize("through", ["a strip", "the compositor"])
def test_a_scene_that_another_shows_is_brought_up_to_date_for_the_render(yard, through):
    gw.add_weather(yard, "rain")
    stage.make_quick(edit := bpy.data.scenes.new("Edit"))
    stage.add_camera(edit)
    if through == "a strip":
        compat.strips_in(edit.sequence_editor_create()).new_scene("Shot", yard, 1, 1)
    else:
        tree, output = stage.compositor(edit)
        (source := tree.nodes.new("CompositorNodeRLayers")).scene = yard
        tree.links.new(source.outputs["Image"], output)
    yard.objects["Roof"].location.x = 5
    assert stage.difference(stage.render(edit), stage.render(yard)) < 0.01


def additive():
    return like.material(
        "Glow", lambda tree: tree.surface(tree.add_shaders(tree.transparent(1.0), tree.emission(0.0)))
    )


GUESSES = {
    "a rig that never moves": (lambda scene, obj: stage.rig(scene, obj, moves=False), "SCENERY"),
    "a rig that moves": (stage.rig, "CHARACTER"),
    "a clear card": (lambda _, obj: setattr(obj, "active_material", like.clear_mmd()), "NO_SHELTER"),
    "an additive card": (lambda _, obj: setattr(obj, "active_material", additive()), "NO_SHELTER"),
}


@pytest.mark.parametrize(("make", "kind"), GUESSES.values(), ids=GUESSES)
def test_each_guess_is_in_the_report_and_can_be_overruled(yard, make, kind):
    gw.add_weather(yard, "rain")
    make(yard, roof := yard.objects["Roof"])
    assert [(each.object, each.kind) for each in gw.object_report(yard)] == [("Roof", kind)]
    assert height_over(yard, -3, 8) == 3.2 * (kind == "SCENERY")
    roof.genshin_weather_kind = "NO_SHELTER" if kind == "SCENERY" else "SCENERY"
    assert height_over(yard, -3, 8) == 3.2 * (kind != "SCENERY")


def test_a_dome_is_in_the_report_and_can_be_made_to_shelter(yard):
    bpy.ops.mesh.primitive_uv_sphere_add(radius=1200)
    gw.add_weather(yard, "rain")
    assert [each.reason for each in gw.object_report(yard)] == ["It looks like a sky dome"]
    bpy.context.object.genshin_weather_kind = "SCENERY"
    assert height_over(yard, 3, 8) > 1000


@pytest.mark.render
@pytest.mark.only_in("4.3")
def test_a_black_additive_card_is_unseen_in_fog(yard):
    gw.add_weather(yard, "fog")
    without = stage.render(yard, 1)
    stage.box(yard, (2, 40, 0), (12, 40.1, 9), material := additive())
    material.surface_render_method = "BLENDED"
    assert stage.difference(without, stage.render(yard)) < 0.004


@pytest.mark.render
@pytest.mark.only_in("4.3")
@pytest.mark.parametrize(
    ("how", "engine"), [("instanced", compat.EEVEE), ("placed", compat.EEVEE), ("instanced", "CYCLES")]
)
def test_a_linked_set_takes_snow_and_fog_like_a_local_one_and_stays_linked(yard, tmp_path, how, engine):
    yard.render.engine, yard.cycles.samples, yard.cycles.use_denoising = engine, 8, False
    stage.socket_of(bpy.data.materials["Paint"], "Base Color").default_value = (0.1, 0.05, 0.02, 1)
    stage.box(yard, (1, 9, 0), (3, 9.05, 3), like.leaf_card(), "Card")
    stage.box(yard, (20, 60, 0), (30, 61, 9), name="Tower")
    # In Cycles the card's face is lit by the snow, and a shell bounces no light.
    points = (2, 6, 0), (-2, 7, 0), (2, 9, 2.5), (25, 60, 4), *[(2, 9, 1)] * (engine != "CYCLES")

    def seen():
        gw.add_weather(yard, replace(resolve("snow"), visibility=150))
        stage.only(yard)
        pixels = stage.render(yard, 2)
        gw.remove_weather(yard)
        return [stage.light_at(yard, pixels, point, 2) for point in points]

    local, parts = seen(), bpy.data.collections.new("Set")
    for obj in [obj for obj in yard.objects if obj.type == "MESH"]:
        moved_to(obj, parts)
    bpy.data.libraries.write(path := str(tmp_path / "set.blend"), {parts})
    bpy.data.batch_remove(
        [parts, *parts.objects, *bpy.data.meshes, bpy.data.materials["Paint"], bpy.data.materials["Leaf"]]
    )
    with bpy.data.libraries.load(path, link=True) as (_, wanted):
        wanted.collections = ["Set"]
    if how == "placed":
        yard.collection.children.link(wanted.collections[0])
    else:
        holder = stage.link(yard, "Instancer")
        holder.instance_type, holder.instance_collection = "COLLECTION", wanted.collections[0]
    before = snapshot()
    assert seen() == pytest.approx(local, rel=0.05 if engine != "CYCLES" else 0.1)
    assert differences(before, snapshot()) == []
