"""A file that another release made, with the user's edits to the add-on's groups."""

import bpy
import pytest
import stage

import genshin_weather as gw
from genshin_weather.blender import ownership
from genshin_weather.nodes import toolkit
from genshin_weather.nodes.builder import groups


@pytest.fixture
def next_release(monkeypatch):
    def install():
        monkeypatch.setattr(ownership, "revision", lambda: "later")
        bpy.ops.genshin_weather.rebuild()

    return install


def used(group):
    node = bpy.data.materials["Paint"].node_tree.nodes.new("ShaderNodeGroup")
    node.node_tree = group
    return node


def number_in(group):
    return next(
        each for node in group.nodes if node.type == "MATH" for each in node.inputs[:2] if not each.is_linked
    )


EDITS = {
    "a value": lambda group: setattr(number_in(group), "default_value", 123),
    "a node": lambda group: group.nodes.new("ShaderNodeTexBrick"),
    "a link": lambda group: group.links.remove(group.links[0]),
    "a mute": lambda group: setattr(number_in(group).node, "mute", True),
}


def contents(group):
    return len(group.nodes), len(group.links), number_in(group).default_value, number_in(group).node.mute


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
@pytest.mark.parametrize("which", ["original", "duplicate", "duplicate alone"])
def test_an_edited_group_outlasts_an_upgrade_and_the_weathers_removal(yard, next_release, edit, which):
    gw.add_weather(yard, "rain")
    original = toolkit.shelter.get()
    pristine, node = contents(original), used(original if which == "original" else original.copy())
    if which == "duplicate alone":
        bpy.data.node_groups.remove(original)
    edit(node.node_tree)
    edited = contents(node.node_tree)
    next_release()
    assert contents(toolkit.shelter.get()) == pristine != edited
    gw.remove_weather(yard)
    assert contents(node.node_tree) == edited


def test_an_edited_group_keeps_the_groups_inside_it_as_they_were(yard, next_release):
    gw.add_weather(yard, "rain")
    node = used(toolkit.shelter.get().copy())
    EDITS["a value"](node.node_tree)
    next_release()
    inner = [each.node_tree for each in node.node_tree.nodes if each.type == "GROUP"]
    assert [(bool(group.nodes), ownership.role_of(group)) for group in inner] == [(True, None)] * 2


def test_the_add_menu_keeps_an_edited_group_in_a_file_with_no_weather(yard, monkeypatch):
    node = used(toolkit.puddles.get())
    EDITS["a value"](node.node_tree)
    monkeypatch.setattr(ownership, "revision", lambda: "later")
    assert number_in(toolkit.puddles.get()).default_value != 123 == number_in(node.node_tree).default_value


@pytest.mark.render
def test_unedited_groups_and_their_copies_are_built_again_and_leave_nothing_behind(yard, next_release):
    gw.add_weather(yard, "rain")
    gw.mark_shelter(yard, yard.objects["Roof"])
    used(toolkit.puddles.get().copy())
    before, names = stage.render(yard, 2), bpy.data.node_groups.keys()
    next_release()
    assert bpy.data.node_groups.keys() == names
    assert all(map(ownership.is_current, groups.built()))
    assert stage.difference(before, stage.render(yard, 2)) == 0
