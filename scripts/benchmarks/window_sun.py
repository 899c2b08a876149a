"""What a moving sun costs a viewport frame, beside Blender's own Sky Texture."""

import statistics
from typing import Any

import genshin_weather as gw
from benchmarks.measure import table
from benchmarks.scenes import small_scene
from benchmarks.viewport import frame_time
from genshin_weather.nodes.builder.trees import ShaderTree
from toolchain.inside import window

FRAMES = range(4, 24)


def key(data: Any, path: str, start: float, end: float) -> None:
    """A whole afternoon in ten seconds."""
    owner, _, name = path.rpartition(".")
    for frame, value in ((-115, start), (135, end)):
        setattr(data.path_resolve(owner), name, value)
        data.keyframe_insert(path, frame=frame)


def steps() -> window.Steps:
    # The mean counts the frames on which the light probe is rebuilt, which a median would hide.
    gw.add_weather(scene := small_scene(), "sunny")
    scene.genshin_weather.sky, scene.genshin_weather.sun_follows_time = "PHYSICAL", True
    still = yield from frame_time(scene, FRAMES[:8], statistics.mean)
    key(scene, "genshin_weather.time_of_day", 12, 18)
    rows = [("Genshin Weather, physical", still, (yield from frame_time(scene, FRAMES, statistics.mean)))]

    tree = ShaderTree((scene := small_scene()).world.node_tree)
    sky = tree.node("ShaderNodeTexSky", sun_disc=False)
    tree.feed(tree.raw.nodes["Background"].inputs[0], sky[0])
    still = yield from frame_time(scene, FRAMES[:8], statistics.mean)
    key(tree.raw, sky.raw.path_from_id("sun_elevation"), 0.96, 0.0)
    rows.append(("Sky Texture", still, (yield from frame_time(scene, FRAMES, statistics.mean))))
    table(
        "A moving sun",
        ("Sky", "Still, ms a frame", "Moving", "Added"),
        ((a, b, c, c - b) for a, b, c in rows),
    )


window.run(steps())
