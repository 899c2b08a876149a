"""Any material takes the weather, and only what should."""

from dataclasses import replace

import bpy
import lookalikes as like
import numpy as np
import pytest
import stage
from snapshot import differences, snapshot

import genshin_weather as gw
from genshin_weather.core.formats.presets import resolve
from genshin_weather.scene.materials.wiring import key_of, our_nodes

DRY = gw.Weather("dry", visibility=1e7)
WET = replace(DRY, precipitation="rain", intensity=0.001)
STORM = replace(resolve("thunderstorm"), visibility=1e7, intensity=0, strikes_per_minute=0)
BODIES = (like.toon_ramp, like.bare_colour, like.unlit_gltf, like.mmd, like.mtoon, like.two_outputs)
KEPT = (lambda: like.mtoon(is_outline=True), like.backfacing_hull, like.lantern, like.neon, like.lit_window)


def wall_of(scene, makers):
    """A panel of each material, side by side. Returns their objects."""
    stage.aim(stage.link(scene, "Sun", bpy.data.lights.new("Sun", "SUN")), (-3, -4, 6), (0, 0, 0))
    lefts = np.arange(len(makers)) * 0.7 - len(makers) * 0.35
    return [
        stage.box(scene, (x, 9, 0.7), (x + 0.6, 9.05, 2.7), make())
        for x, make in zip(lefts, makers, strict=True)
    ]


def lights(scene, panels, frame=2):
    stage.only(scene)
    pixels = stage.render(scene, frame)
    return np.array(
        [stage.light_at(scene, pixels, (obj.data.vertices[0].co.x + 0.3, 9, 1.2), 2) for obj in panels]
    )


@pytest.mark.render
def test_toon_and_unlit_structures_take_the_weather_and_outlines_and_lights_do_not(scene):
    panels = wall_of(scene, BODIES + KEPT)
    gw.add_weather(scene, DRY)
    dry = lights(scene, panels)
    gw.add_weather(scene, WET)
    wet = lights(scene, panels)
    gw.add_weather(scene, STORM)
    gw.strike(scene, 10, (-100, -200, 0))
    storm, flash = lights(scene, panels), lights(scene, panels, 10)
    bodies, kept = slice(len(BODIES)), slice(len(BODIES), None)
    # The fourth is rough and lit, so it is taken to be porous.
    assert (wet / dry)[bodies] == pytest.approx([2 / 3] * 3 + [0.5] + [2 / 3] * 2, abs=0.07)
    assert ((storm / dry)[bodies] < 0.5).all()
    assert ((flash / storm)[bodies] > 1.4).all()
    for seen in (wet, storm, flash):
        assert (seen / dry)[kept] == pytest.approx(1, abs=0.06)


@pytest.mark.render
def test_a_treated_material_renders_as_before_in_clear_weather_and_in_a_scene_with_none(scene):
    wall_of(scene, (*BODIES, *KEPT, lambda: stage.principled(roughness=0.1)))
    stage.box(scene, (-9, 0, -1), (9, 9, 0.7), stage.principled(roughness=0.05))
    scene.eevee.use_raytracing = True
    plain = scene.copy()
    before = stage.render(scene)
    gw.add_weather(scene, "clear")
    scene.genshin_weather.sky = "SCENE"
    assert stage.difference(before, stage.render(scene)) < 0.004
    assert stage.difference(before, stage.render(plain)) < 0.004


@pytest.mark.render
@pytest.mark.parametrize("weather", ["thunderstorm", "fog", "snowstorm"])
def test_clear_pixels_stay_clear(scene, weather):
    scene.render.film_transparent = True
    wall_of(scene, (like.leaf_card, like.lashes, like.clear_mmd))
    gw.add_weather(scene, weather)
    gw.strike(scene, 2)
    stage.only(scene)
    pixels = stage.render(scene, 2)
    assert np.abs(pixels[:43]).max() < 1e-4
    assert pixels[48:, :, 3].max() == pytest.approx(1)


@pytest.mark.render
def test_objects_and_materials_can_be_excluded_or_take_less_and_cloth_takes_all(scene):
    shared = like.mmd()
    panels = wall_of(scene, (lambda: shared,) * 4 + (lambda: like.mmd("Excluded"), lambda: like.mmd("Oiled")))
    panels[1].genshin_weather_excluded, panels[2].genshin_weather_water = True, 0.5
    stage.rig(scene, panels[3])
    bpy.data.materials["Excluded"].genshin_weather.use, bpy.data.materials["Oiled"].genshin_weather.water = (
        "EXCLUDED",
        0.25,
    )
    gw.add_weather(scene, DRY)
    dry = lights(scene, panels)
    gw.add_weather(scene, WET)
    darkening = 1 - lights(scene, panels) / dry
    assert darkening[0] * 2 == pytest.approx(1, abs=0.08)
    assert np.delete(darkening, 3) / darkening[0] == pytest.approx([1, 0, 0.5, 0, 0.25], abs=0.08)
    assert 0.95 < darkening[3] / darkening[0] < 1.25


@pytest.mark.render
def test_walls_get_running_streaks_and_gloss_gets_drops_but_a_character_has_only_its_own_beads(scene):
    stage.aim(scene.camera, (0, 0, 0.6), (0, 1, 0.25))
    wall = stage.box(scene, (-2, 1, 0), (2, 1.1, 2), like.unlit_gltf())
    floor = stage.box(scene, (-2, -1, -1), (2, 1, 0), stage.principled(color=(0, 0, 0), roughness=0.1))
    floor.rotation_euler.y = 0.25
    gw.add_weather(scene, replace(WET, intensity=1))
    stage.only(scene)

    def seen():
        first, later = (stage.render(scene, frame)[..., 2] for frame in (2, 60))
        return np.abs(first - later)[:30].max(), np.abs(np.diff(first[84:, 60:100], axis=1)).max()

    running, beaded = seen()
    for obj in (wall, floor):
        obj.genshin_weather_kind = "CHARACTER"
    scene.genshin_weather.beads = scene.genshin_weather.spray = 0
    assert running > 0.02
    assert (np.array(seen()) < (1e-3, beaded / 3)).all()


def test_the_report_lists_every_material_and_later_ones_are_picked_up(scene):
    wall_of(scene, (like.mmd, like.lantern, like.backfacing_hull))
    gw.add_weather(scene, "rain")
    stage.box(
        scene, (0, 0, 0), (1, 1, 1), like.material("Air", lambda tree: tree.surface(tree.transparent(1.0)))
    )
    body = stage.box(scene, (0, 0, 0), (1, 1, 1), stage.principled("Late"))
    body.data.materials.append(like.unlit_gltf())
    shell = body.modifiers.new("Shell", "SOLIDIFY")
    shell.use_flip_normals, shell.material_offset = True, 1
    assert [(each.material, each.treated, each.reason) for each in gw.material_report(scene)] == [
        ("Air", False, "It has no opaque surface"),
        ("Lantern", True, "A light or mirror: fog only"),
        ("Late", True, "Treated"),
        ("Line", True, "An outline: fog only"),
        ("MMD", True, "Treated"),
        ("Unlit", True, "An outline: fog only"),
    ]


def test_only_the_selection_is_treated_when_asked(scene):
    chosen, other = wall_of(scene, (stage.principled, stage.principled))
    before = snapshot()
    gw.add_weather(scene, "rain")
    gw.treat_materials(scene, [chosen])
    assert [each.treated for each in gw.material_report(scene)] == [False, True]
    assert not [each for each in differences(before, snapshot()) if f"[{other.active_material.name}]" in each]
    assert our_nodes(chosen.active_material.node_tree)


def test_every_structure_is_given_back_as_it_was(scene):
    wall_of(scene, (*BODIES, *KEPT, like.leaf_card, like.lashes))
    before = snapshot()
    gw.add_weather(scene, "rain")
    gw.remove_weather(scene)
    assert differences(before, snapshot()) == []


def test_linked_materials_are_listed_and_a_button_makes_them_local(yard, tmp_path):
    props = [stage.box(yard, (0, 0, 0), (1, 1, 1), like.mmd(name), name) for name in ("Linked", "Overridden")]
    bpy.data.libraries.write(str(tmp_path / "set.blend"), set(props))
    bpy.data.batch_remove(
        [each for obj in props for each in (obj, obj.data, obj.active_material)]
        + [bpy.data.node_groups["MMDShaderDev"]]
    )
    with bpy.data.libraries.load(str(tmp_path / "set.blend"), link=True) as (_, wanted):
        wanted.objects, wanted.materials = ["Linked"], ["Overridden"]
    yard.collection.objects.link(wanted.objects[0])
    stage.box(yard, (2, 0, 0), (3, 1, 1), wanted.materials[0].override_create())
    gw.add_weather(yard, "rain")
    assert [each.reason for each in gw.material_report(yard)] == ["Linked. Treated"] * 2 + ["Treated"]
    bpy.ops.genshin_weather.make_local()
    assert [each.reason for each in gw.material_report(yard)] == ["Treated"] * 3


@pytest.mark.render
def test_cycles_shows_the_same_moving_weather_with_and_without_persistent_data(yard, tmp_path):
    yard.render.engine, yard.cycles.samples, yard.cycles.use_denoising, yard.frame_end = "CYCLES", 4, False, 3
    sunny = stage.render(yard)
    gw.add_weather(yard, "rain")
    yard.genshin_weather.particle_count, yard.genshin_weather.drop_size = 4000, 4
    fresh = stage.render_range(yard, tmp_path / "fresh")
    yard.render.use_persistent_data = True
    kept = stage.render_range(yard, tmp_path / "kept")
    assert stage.difference(fresh[3], kept[3]) < 0.01
    assert (np.abs(kept[3] - kept[2])[:40, 90:].max(axis=2) > 0.02).mean() > 0.02
    assert stage.light_at(yard, kept[3], (2, 6, 0), 4) < 0.75 * stage.light_at(yard, sunny, (2, 6, 0), 4)


def many_of_each_kind():
    return [make for make in (*BODIES, *KEPT, stage.principled) for _ in range(5)]


def test_materials_treated_together_get_the_nodes_that_each_gets_alone(scene):
    def nodes(panels):
        trees = [obj.data.materials[0].node_tree for obj in panels]
        return [
            sorted(
                (link.from_node.type, link.from_socket.name, link.to_socket.name, link.is_valid)
                for link in tree.links
            )
            + sorted(key_of(node).partition(" ")[0] for node in our_nodes(tree))
            for tree in trees
        ]

    together = wall_of(scene, many_of_each_kind())
    before = snapshot()
    gw.add_weather(scene, "rain")
    gw.remove_weather(scene)
    assert differences(before, snapshot()) == []
    gw.add_weather(scene, "rain")
    alone = []
    for make in many_of_each_kind():
        alone.append(stage.box(scene, (0, 0, 0), (1, 1, 1), make()))
        gw.material_report(scene)
    assert nodes(together) == nodes(alone)


@pytest.mark.render
def test_many_materials_that_were_drawn_already_get_wet_together(scene):
    stage.box(scene, (0, -9, 0), (1, -8, 1), stage.principled())
    panels = wall_of(scene, [stage.principled] * 24)[9:15]
    gw.add_weather(scene, WET)
    scene.genshin_weather.treat_all = False
    stage.box(scene, (2, -9, 0), (3, -8, 1), chosen := stage.principled())
    chosen.genshin_weather.use = "CHOSEN"
    dry = lights(scene, panels)
    scene.genshin_weather.treat_all = True
    assert (lights(scene, panels) < 0.75 * dry).all()
