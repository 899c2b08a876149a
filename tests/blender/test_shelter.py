"""What shelters, still or moving, at any scale."""

from dataclasses import replace

import bpy
import numpy as np
import pytest
import stage
from mathutils import Matrix
from props import matte

import genshin_weather as gw
import launch
from genshin_weather.core.formats.presets import resolve
from genshin_weather.core.heightmap.ground import VOID
from genshin_weather.scene.sync import updates

DRY = gw.Weather("dry", visibility=1e7)
WET = replace(DRY, precipitation="rain", intensity=0.001)


def heights(scene, *points):
    return updates.update_scene(scene).ground.height(0, np.array(points, float)).round(2).tolist()


def test_flipped_mirrored_and_instanced_ground_counts_and_domes_hidden_and_moving_things_do_not(yard):
    yard.objects["Roof"].scale.x = -1
    yard.objects["Roof"].data.flip_normals()
    hut = bpy.data.collections.new("Hut")
    yard.collection.objects.unlink(roof := stage.box(yard, (0, 0, 2), (1, 1, 2.5)))
    hut.objects.link(roof)
    placed = stage.link(yard, "Hut", None, (-4, 2, 0))
    placed.instance_type, placed.instance_collection = "COLLECTION", hut
    bpy.ops.mesh.primitive_uv_sphere_add(radius=1200)
    stage.box(yard, (-9, -3, 4), (-8, -2, 5)).hide_render = True
    stage.box(yard, (-7, -3, 4), (-6, -2, 5)).hide_viewport = True
    stage.key(stage.box(yard, (-5, -3, 4), (-4, -2, 5)), "location", {1: (0, 0, 0), 50: (0, 9, 0)})
    gw.add_weather(yard, "rain")
    assert heights(yard, (3, 8), (-3, 8), (-3.5, 2.5), (-8.5, -2.5), (-6.5, -2.5), (-4.5, -2.5)) == [
        3.2,
        0,
        2.5,
        0,
        5,
        0,
    ]


def test_a_million_faces_are_mapped(scene):
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=1000, y_subdivisions=1000, size=100, rotation=(0, -0.1, 0))
    gw.add_weather(scene, "rain")
    assert heights(scene, (10, 5), (-5, 0)) == pytest.approx([1.0, -0.5], abs=0.02)


def test_the_user_can_choose_which_collections_shelter(yard):
    gw.add_weather(yard, "rain")
    yard.collection.children.link(roofs := bpy.data.collections.new("Roofs"))
    roofs.objects.link(yard.objects["Roof"])
    yard.genshin_weather.shelter_collections.add().collection = roofs
    assert heights(yard, (-3, 8), (3, 8)) == [3.2, VOID]


@pytest.mark.render
@pytest.mark.parametrize(
    ("size", "unit", "offset"), [(100, 0.01, 0), (0.01, 100, 0), (12.5, 1, 0), (1, 1, 10_000)]
)
def test_the_look_holds_at_any_scale_and_far_from_the_origin(yard, size, unit, offset):
    storm = replace(resolve("thunderstorm"), visibility=300)
    gw.add_weather(yard, storm)
    usual = stage.render(yard, 2)
    gw.remove_weather(yard)
    for obj in yard.objects:
        obj.matrix_world = Matrix.Translation((offset, 0, 0)) @ Matrix.Scale(size, 4) @ obj.matrix_world
    yard.camera.scale = (1, 1, 1)
    yard.camera.data.clip_start, yard.camera.data.clip_end, yard.unit_settings.scale_length = (
        0.1 * size,
        1000 * size,
        unit,
    )
    gw.add_weather(yard, storm)
    assert yard.genshin_weather.scale == pytest.approx(1 / unit)
    yard.genshin_weather.scale = size
    scaled = stage.render(yard, 2)
    for part in (np.s_[:30, :70], np.s_[42:50], np.s_[55:, :70], np.s_[55:, 90:]):
        assert stage.brightness(scaled[part]) == pytest.approx(
            stage.brightness(usual[part]), rel=0.25 if offset else 0.03
        )


def umbrellas(scene, count):
    stage.box(scene, (-30, -30, -1), (30, 30, 0), matte())
    stage.aim(scene.camera, (0, -2, 1.8), (0, 6, 0))
    made = []
    for index in range(count):
        bpy.ops.mesh.primitive_cone_add(radius1=0.7, depth=0.3)
        made.append(bpy.context.object)
        stage.key(made[-1], "location", {1: (index * 1.8 - 2.7, 5, 2.5), 10: (index * 1.8 - 2.7, 2, 2.5)})
    scene.frame_set(1)
    return made


@pytest.mark.render
@pytest.mark.only_in("5.2")
def test_four_umbrellas_keep_what_moves_dry_and_leave_the_ground_wet_with_no_add_on(scene, tmp_path):
    made = umbrellas(scene, 4)
    tray = stage.box(scene, (-3.5, 1.2, 0.58), (3.5, 5.8, 0.6), matte())
    stage.key(tray, "location", {10: (0.01, 0, 0), 1: (0, 0, 0)})
    gw.add_weather(scene, DRY)
    dry = stage.render(scene, 1)
    gw.add_weather(scene, WET)
    stage.only(scene)
    tray.hide_render = True
    street = stage.render(scene)
    for obj in made:
        gw.mark_shelter(scene, obj)
    stage.only(scene)
    assert stage.light_at(scene, stage.render(scene) / street, (0.9, 5, 0)) == pytest.approx(1, abs=0.05)
    tray.hide_render = False
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "walk.blend"))
    launch.run_app("-b", "-Y", tmp_path / "walk.blend", "-o", f"{tmp_path}/", "-f", "1,10")
    start, end = (pixels for _, pixels in sorted(stage.frames_in(tmp_path).items()))

    def is_dry(pixels, x, y, z=0.6):
        return stage.light_at(scene, pixels, (x, y, z), 0) > 0.9 * stage.light_at(scene, dry, (x, y, z), 0)

    assert [is_dry(start, x, 5) for x in (-2.7, -0.9, 0, 0.9, 2.7)] == [True, True, False, True, True]
    assert [is_dry(pixels, 0.9, y) for pixels in (start, end) for y in (5, 2)] == [True, False, False, True]


@pytest.mark.render
def test_no_drop_falls_under_a_moving_roof(scene):
    scene.render.film_transparent = True
    cart = stage.box(scene, (-40, -40, 1.69), (40, 90, 1.7))
    stage.key(cart, "location", {1: (0, 0, 0), 10: (-40, 0, 0)})
    cart.visible_camera = False
    gw.add_weather(scene, "rain")
    marker = gw.mark_shelter(scene, cart)
    assert marker["is_box"]
    seen = stage.render(scene, 10)[..., 3]
    assert seen[70:, :20].mean() < 0.1 * seen[70:, 110:].mean()


def test_a_hat_that_an_armature_deforms_carries_its_shelter_on_its_bone(scene):
    bpy.ops.object.armature_add()
    rig, [hat] = bpy.context.object, umbrellas(scene, 1)
    hat.animation_data_clear()
    hat.modifiers.new("Rig", "ARMATURE").object = rig
    hat.vertex_groups.new(name=rig.data.bones[0].name).add(range(len(hat.data.vertices)), 1, "ADD")
    stage.key(rig, rig.pose.bones[0].path_from_id("location"), {10: (3, 0, 0), 1: (0, 0, 0)})
    gw.add_weather(scene, "rain")
    marker = gw.mark_shelter(scene, hat)
    scene.frame_set(10)
    assert not marker["is_box"]
    assert scene["gw_shelter_0"][:3] == pytest.approx([0.3, 5, 2.35], abs=0.03)


def test_shelters_past_the_limit_are_refused(scene):
    made = umbrellas(scene, 7)
    gw.add_weather(scene, "rain")
    for obj in made[:6]:
        gw.mark_shelter(scene, obj)
    with pytest.raises(gw.WeatherError, match="at most 6"):
        gw.mark_shelter(scene, made[6])


def test_the_map_follows_an_edit_that_moves_no_vertex(yard):
    corners = [(x, y, 5) for x in (10, 14) for y in (10, 14)]
    awning = stage.link(yard, "Awning", bpy.data.meshes.new("Awning"))
    awning.data.from_pydata(corners, [], [(0, 1, 2)])
    gw.add_weather(yard, "rain")
    assert heights(yard, (11, 11), (13, 13)) == [5, 0]
    awning.data.clear_geometry()
    awning.data.from_pydata(corners, [], [(3, 1, 2)])
    assert heights(yard, (11, 11), (13, 13)) == [0, 5]


@pytest.mark.parametrize("hung_by", ["parent", "bone", "constraint", "ride"])
def test_a_roof_under_an_animated_rig_shelters_unless_that_moves_it(yard, hung_by):
    rig, holder = stage.rig(yard, None), stage.link(yard, "Holder")
    yard.objects["Roof"].parent, holder.parent = holder, rig
    if hung_by == "bone":
        holder.parent_type, holder.parent_bone = "BONE", "Bone"
    elif hung_by == "constraint":
        follow = holder.constraints.new("COPY_LOCATION")
        follow.target, follow.subtarget = rig, "Bone"
    elif hung_by == "ride":
        stage.key(rig, "location", {1: (0, 0, 0), 20: (4, 0, 0)})
    gw.add_weather(yard, "rain")
    reported = [(line.object, line.kind) for line in gw.object_report(yard)]
    assert reported == ([] if hung_by == "parent" else [("Roof", "NO_SHELTER")])
