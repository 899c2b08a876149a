import bpy
import pytest
import stage

import genshin_weather as gw


@pytest.fixture(scope="session")
def groups_built(tmp_path_factory):
    """An empty file that has the node groups already. Building them is most of a short test's time."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    gw.register()
    stage.yard()
    gw.add_weather(bpy.context.scene, "rain")
    for group in bpy.data.node_groups:
        group.use_fake_user = True
    gw.remove_weather(bpy.context.scene)
    kept = {*bpy.data.node_groups, *bpy.data.images}
    bpy.data.libraries.write(str(path := tmp_path_factory.mktemp("template") / "groups.blend"), kept)
    return path


@pytest.fixture(autouse=True)
def clean_file(capfd, request, groups_built):
    gw.register()
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    if not request.node.get_closest_marker("from_scratch"):
        with bpy.data.libraries.load(str(groups_built)) as (source, wanted):
            wanted.node_groups = source.node_groups
        bpy.data.batch_remove(list(bpy.data.libraries))
        for group in wanted.node_groups:
            group.use_fake_user = True
    yield
    # Blender prints what a handler raises, and carries on.
    printed = "".join(capfd.readouterr())
    assert "Traceback" not in printed, printed


@pytest.fixture
def scene():
    """A camera and nothing else."""
    return stage.bare_scene()


@pytest.fixture
def yard():
    """Ground, a roof over its left side, and a sun."""
    return stage.yard()
