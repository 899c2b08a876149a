"""An edit gives the same picture whether it is made before or after Add Weather, and is never changed."""

from dataclasses import replace

import bpy
import lookalikes as like
import numpy as np
import pytest
import stage
from snapshot import differences, snapshot

import genshin_weather as gw
import launch
from genshin_weather.blender import ownership
from genshin_weather.core import uniforms as u
from genshin_weather.core.formats.presets import resolve
from genshin_weather.scene.materials.wiring import our_nodes
from genshin_weather.scene.sync import updates

MIST = replace(resolve("rain"), visibility=60)


def add(material, kind, *sources, **values):
    node = material.node_tree.nodes.new(f"ShaderNode{kind}")
    for socket, source in zip(node.inputs, sources, strict=False):
        if source:
            material.node_tree.links.new(source.outputs[0], socket)
    for name, value in values.items():
        node.inputs[name].default_value = value
    return node


def link(material, node, socket):
    return material.node_tree.links.new(node.outputs[0], socket)


def end_in(material, node):
    return link(material, node, stage.node_of(material, "OUTPUT_MATERIAL").inputs[0])


def shader(material):
    return stage.node_of(material, "BSDF_PRINCIPLED")


def keyed_alpha(material):
    path = stage.socket_of(material, "Alpha").path_from_id("default_value")
    stage.key(material.node_tree, path, {1: 1.0, 5: 0.0})


def in_a_group(material):
    node = add(material, "Group")
    node.node_tree = stage.node_of(like.mmd(), "GROUP").node_tree
    node.inputs["Alpha"].default_value = 0.0
    end_in(material, node)


def own_output(material):
    output = add(material, "OutputMaterial", add(material, "BsdfDiffuse", Color=(0, 0.5, 0, 1)))
    output.target = "EEVEE"


EDITS = {
    "a texture": lambda made: link(made, add(made, "TexChecker"), stage.socket_of(made, "Base Color")),
    "alpha": lambda made: setattr(stage.socket_of(made, "Alpha"), "default_value", 0),
    "keyed alpha": keyed_alpha,
    "a clear group": in_a_group,
    "another shader": lambda made: end_in(made, add(made, "Emission", add(made, "TexChecker"))),
    "no shader": lambda made: made.node_tree.nodes.remove(shader(made)),
    "a muted link": lambda made: setattr(end_in(made, shader(made)), "is_muted", True),
    "an output for one engine": own_output,
}


def panels(scene):
    return [
        stage.box(scene, (x, 9, 0.7), (x + 0.9, 9.05, 2.7), stage.principled()).active_material
        for x in np.arange(len(EDITS)) - len(EDITS) / 2
    ]


def edit_all(materials):
    for edit, material in zip(EDITS.values(), materials, strict=True):
        edit(material)


@pytest.mark.render
@pytest.mark.only_in("5.2")
def test_edits_to_materials_give_one_picture_in_either_order_and_clear_ones_hide_nothing(scene, capfd):
    scene.render.film_transparent, pictures = True, []
    for is_edited_first in (True, False):
        materials = panels(scene)
        if is_edited_first:
            edit_all(materials)
        gw.add_weather(scene, MIST)
        stage.only(scene)
        if not is_edited_first:
            edit_all(materials)
        pictures.append(stage.render(scene, 5))
        gw.remove_weather(scene)
        bpy.data.batch_remove([obj for obj in scene.objects if obj.type == "MESH"])
    assert stage.difference(*pictures) < 1e-3
    seen = [pictures[1][stage.pixel_of(scene, (x + 0.45, 9, 1.7))] for x in np.arange(8) - 4]
    assert [pixel.max() < 1e-3 for pixel in seen] == [False, True, True, True, False, False, False, False]
    # The output that the user aimed at EEVEE is the one that is drawn, and it is in the fog too.
    assert seen[7][1] > seen[7][0] > 0.01
    assert "ependency cycle" not in "".join(capfd.readouterr())


@pytest.mark.parametrize("engine", ["EEVEE", "CYCLES"])
def test_removal_leaves_exactly_the_edits_that_were_made_with_the_weather_on(scene, engine):
    def trees():
        found = [snapshot()[f"materials[{material.name}]"]["node_tree"] for material in materials]
        return [(len(tree["links"]), sorted(map(repr, tree["nodes"].values()))) for tree in found]

    scene.render.engine = "CYCLES" if engine == "CYCLES" else scene.render.engine
    edit_all(materials := panels(scene))
    before, wanted = snapshot(), trees()
    gw.add_weather(scene, "rain")
    gw.remove_weather(scene)
    assert [each for each in differences(before, snapshot()) if each.startswith(".materials")] == []
    materials = panels(scene)
    gw.add_weather(scene, "rain")
    edit_all(materials)
    gw.weather_at(scene, 1)
    gw.remove_weather(scene)
    assert trees() == wanted


def test_the_users_nodes_and_links_are_as_they_were_while_the_weather_is_on(yard):
    def theirs():
        ours = set(our_nodes(tree))
        links = {(link.from_socket, link.to_socket) for link in tree.links if link.to_node not in ours}
        return links, [node for node in tree.nodes if node not in ours], tree.get_output_node("ALL")

    tree = (material := bpy.data.materials["Paint"]).node_tree
    EDITS["a texture"](material)
    before = theirs()
    gw.add_weather(yard, "rain")
    assert theirs() == before
    assert tree.get_output_node("EEVEE") in our_nodes(tree)


@pytest.mark.parametrize("into", ["OUTPUT_MATERIAL", "GROUP"])
def test_a_shader_that_is_linked_into_our_nodes_goes_to_the_users_output(yard, into):
    gw.add_weather(yard, "rain")
    tree = (material := bpy.data.materials["Paint"]).node_tree
    link(
        material,
        glass := add(material, "BsdfGlass"),
        next(n for n in our_nodes(tree) if n.type == into).inputs[0],
    )
    assert gw.material_report(yard)[0].reason == "Glass: drops and fog"
    gw.remove_weather(yard)
    assert [(link.from_node, link.to_node.type) for link in tree.links] == [(glass, "OUTPUT_MATERIAL")]


def test_an_edit_inside_a_group_reaches_our_copy_and_leaves_one_copy(scene):
    stage.box(scene, (0, 9, 0), (1, 10, 1), material := like.mmd())
    gw.add_weather(scene, "rain")
    group = bpy.data.node_groups["MMDShaderDev"]
    next(node for node in group.nodes if node.type == "BSDF_TRANSPARENT").inputs[0].default_value = 1, 0, 0, 1
    gw.weather_at(scene, 1)
    [copy] = [each for each in bpy.data.node_groups if each.name.startswith(".Weather Copy")]
    [mix] = [node for node in copy.nodes if node.type == "MIX"]
    assert mix.inputs["A"].default_value[:] == (1, 0, 0)
    assert (len(group.interface.items_tree), stage.node_of(material, "GROUP").node_tree) == (3, group)


@pytest.mark.parametrize("has_world", [True, False])
def test_an_hdri_added_later_is_the_sky_and_outlasts_the_weather(scene, has_world):
    if not has_world:
        bpy.data.worlds.remove(scene.world)
    gw.add_weather(scene, "rain")
    link(scene.world, add(scene.world, "TexEnvironment"), stage.node_of(scene.world, "BACKGROUND").inputs[0])
    gw.weather_at(scene, 1)
    assert scene.genshin_weather.sky == "SCENE"
    scene.genshin_weather.sky = "PAINTED"
    gw.material_report(scene)
    assert scene.genshin_weather.sky == "PAINTED"
    gw.remove_weather(scene)
    assert {node.type for node in scene.world.node_tree.nodes} == {
        "TEX_ENVIRONMENT",
        "BACKGROUND",
        "OUTPUT_WORLD",
    }


def inputs_of_the_picture(scene):
    """The keyed values, the ground, and what each material's and the world's outputs are made of."""

    def behind(socket):
        if not socket.is_linked or socket.links[0].is_muted:
            value = getattr(socket, "default_value", None)
            return value if isinstance(value, float | int | None) else value[:]
        node = socket.links[0].from_node
        name = node.node_tree.name.partition(".0")[0] if node.type == "GROUP" else node.type
        return name, socket.links[0].from_socket.name, [behind(each) for each in node.inputs if each.enabled]

    forecast = updates.update_scene(scene)
    scene.frame_set(7)
    used = {
        slot.material for obj in scene.objects for slot in obj.material_slots if not ownership.role_of(obj)
    }
    outputs = {
        data.name: data.node_tree.get_output_node("EEVEE") for data in (scene.world, *filter(None, used))
    }
    return {
        "values": {block: scene[block][:] for block in u.BLOCKS},
        "ground": hash(forecast.ground.heights.tobytes()),
        "nodes": {name: behind(output.inputs[0]) for name, output in outputs.items()},
    }


def users_edits(random, folder):
    """Each finds its data by name, since undo and reopening replace it."""
    name, place = f"Paint {random.integers(3)}", random.uniform(-4, 4, 3).tolist()
    edit = [*EDITS.values()][random.choice([0, 1, 2, 4, 7])]
    return [
        lambda: edit(bpy.data.materials[name]),
        lambda: setattr(bpy.data.objects[name], "location", place),
        lambda: setattr(bpy.data.objects[name], "hide_viewport", place[0] > 0),
        lambda: stage.key(bpy.context.scene.camera, "location", {9: (*place[:2], 2), 1: (0, 0, 1.7)}),
        lambda: stage.box(bpy.context.scene, place, np.add(place, 1)),
        lambda: bpy.ops.wm.append(
            directory=f"{folder}/props.blend/Object", filename="Prop", autoselect=False
        ),
    ]


def run(seed, folder, with_weather):
    """The user's edits are the same either way. Returns the scene."""

    def reopen():
        bpy.ops.wm.save_as_mainfile(filepath=f"{folder}/run.blend")
        bpy.ops.wm.open_mainfile(filepath=f"{folder}/run.blend")

    def undone(step):
        bpy.ops.ed.undo_push()
        step()
        bpy.ops.ed.undo_push()
        bpy.ops.ed.undo()

    def switch_off_and_on():
        for bpy.context.scene.genshin_weather.enabled in (False, True):
            pass

    bpy.ops.wm.open_mainfile(filepath=f"{folder}/start.blend")
    random, operators = np.random.default_rng(seed), bpy.ops.genshin_weather
    ours = [operators.rebuild, operators.cycle_weather, reopen, switch_off_and_on]
    ours += [lambda: undone(operators.remove_weather), lambda: undone(operators.strike_now)]
    if with_weather:
        operators.add_weather(weather="snow")
    for _ in range(12):
        edits, turns = users_edits(random, folder), random.integers(6, size=2)
        edits[turns[0]]()
        if with_weather:
            ours[turns[1]]()
    return bpy.context.scene


@pytest.mark.parametrize("seed", range(3))
def test_any_mix_of_edits_operators_undo_appending_and_saving_ends_as_if_the_weather_came_last(
    yard, tmp_path, seed
):
    def left(scene):
        gw.remove_weather(scene)
        scene.frame_set(1)
        data = snapshot()
        return {
            name: data[name] for name in data if name.startswith(("objects", "meshes", "lights", "cameras"))
        } | {
            "names": sorted(data),
            "nodes": {
                each.name: sorted(node.type for node in each.node_tree.nodes) for each in bpy.data.materials
            },
            "links": {each.name: len(each.node_tree.links) for each in bpy.data.materials},
        }

    for index in range(3):
        stage.box(
            yard, (index, 5, 0), (index + 1, 6, 1), stage.principled(f"Paint {index}"), f"Paint {index}"
        )
    yard.genshin_weather.sound = False
    for group in bpy.data.node_groups:
        group.use_fake_user = True
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "start.blend"))
    stage.box(yard, (0, 7, 0), (1, 8, 1), like.mmd(), "Prop")
    gw.add_weather(yard, "rain")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "props.blend"))
    found = []
    for with_weather in (False, True):
        gw.add_weather(scene := run(seed, tmp_path, with_weather), "rain")
        found.append({"inputs": inputs_of_the_picture(scene), "left": left(scene)})
    assert differences(*found) == []


@pytest.mark.render
def test_keyed_alpha_and_a_holdout_stay_clear_in_fog_with_no_add_on(scene, tmp_path):
    scene.render.film_transparent = True
    keyed, half = (
        stage.box(scene, (x, 9, 0), (x + 1, 9.05, 3), stage.principled()).active_material for x in (-2, 1)
    )
    keyed_alpha(keyed)
    end_in(half, add(half, "MixShader", None, shader(half), add(half, "Holdout")))
    gw.add_weather(scene, replace(MIST, visibility=20, intensity=0))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "fade.blend"))
    launch.run_app("-b", "-Y", tmp_path / "fade.blend", "-o", f"{tmp_path}/", "-f", "1,5")
    frames = stage.frames_in(tmp_path)
    seen = [frames[frame][stage.pixel_of(scene, (x, 9, 1.7))][3] for x in (-1.5, 1.5) for frame in (1, 5)]
    assert seen == pytest.approx([1, 0, 0.5, 0.5], abs=0.01)


@pytest.mark.render
def test_cycles_draws_the_weather_on_a_material_whose_output_is_inside_a_group(scene):
    def write(tree):
        tree.surface(tree.node("ShaderNodeBsdfDiffuse", tree.color_input("Color", "", (0.1, 0, 0)))[0])

    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 2, False
    material = like.material("Inside", lambda tree: like.use(tree, like.group("Whole", write)))
    stage.box(scene, (-9, 0, -1), (9, 20, 0), material)
    before = snapshot()
    gw.add_weather(scene, "snow")
    assert stage.color_at(scene, stage.render(scene, 1), (0, 8, 0), 3)[1] > 0.3
    gw.remove_weather(scene)
    assert differences(before, snapshot()) == []


@pytest.mark.render
def test_a_scene_with_no_weather_shows_an_edit_to_a_material_that_it_shares(yard):
    plain, material = yard.copy(), bpy.data.materials["Paint"]
    gw.add_weather(yard, "rain")
    end_in(material, add(material, "Emission", Color=(0, 1, 0, 1)))
    assert stage.color_at(plain, stage.render(plain), (2, 9, 0)) == pytest.approx((0, 1, 0), abs=0.01)
    gw.weather_at(yard, 1)
    assert our_nodes(material.node_tree)


def test_an_edit_to_the_output_of_an_engine_that_sees_nothing_is_not_undone(yard):
    material = bpy.data.materials["Paint"]
    (output := add(material, "OutputMaterial", add(material, "BsdfTransparent"))).target = "CYCLES"
    gw.add_weather(yard, "rain")
    link(material, glass := add(material, "BsdfGlass"), output.inputs[0])
    gw.weather_at(yard, 1)
    gw.remove_weather(yard)
    assert (output.inputs[0].links[0].from_node, output.target) == (glass, "CYCLES")
