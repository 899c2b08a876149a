"""What 50,000 drops, flakes or grains add to a real viewport frame."""

import tempfile
from collections.abc import Generator
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy_extras.object_utils import world_to_camera_view

import genshin_weather as gw
from benchmarks.measure import table
from benchmarks.other_rain import OTHERS, REALIZED
from benchmarks.scenes import small_scene
from benchmarks.viewport import frame_time
from genshin_weather.core.arrays import Array
from genshin_weather.nodes.common.images import read_pixels
from pictures.studio import still
from toolchain.inside import window

COUNT, COUNTED = 50_000, 2000
OURS = {"rain": "thunderstorm", "snow": "snowstorm", "sand": "sandstorm"}


def both_ways(scene: Any) -> Generator[float, None, Array]:
    """With shadows and without: any see-through object makes EEVEE update its shadows a second time."""
    times = []
    for scene.eevee.use_shadows in (True, False):
        times.append((yield from frame_time(scene, range(4, 15))))
    return np.array(times)


def their_share_on_screen() -> float:
    OTHERS[REALIZED](scene := small_scene(), COUNTED)
    mesh = scene.objects["Rain"].evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    places = np.array([world_to_camera_view(scene, scene.camera, each.center) for each in mesh.polygons])
    return ((places > 0).all(axis=1) & (places[:, :2] < 1).all(axis=1)).mean()


def our_share_on_screen(gusts: bool = True, ground: bool = True) -> float:
    """A shader places ours, so they are rendered as dots, and the dots counted."""
    gw.add_weather(scene := small_scene(), "thunderstorm")
    settings, scene.render.film_transparent = scene.genshin_weather, True
    settings.particle_count, settings.streak_length, settings.auto_strikes = COUNTED, 0, False
    settings.render_clouds, scene.objects["Ground"].is_holdout = "LAYERED", True
    scene.objects["Weather Splashes"].visible_camera = False
    scene.objects["Ground"].hide_render = not ground
    settings.weather.gusts *= gusts
    with tempfile.TemporaryDirectory() as folder:
        path = still(scene, Path(folder, "dots.png"), 5, (1280, 720), 4)
        drawn = read_pixels(bpy.data.images.load(str(path)))[..., 3] > 0
    scene.render.film_transparent = False
    # A round dot has one pixel that comes first in reading order.
    earlier = [np.roll(drawn, shift, (0, 1)) for shift in ((0, 1), (1, -2), (1, -1), (1, 0), (1, 1))]
    return (drawn & ~np.any(earlier, axis=0)).sum() / COUNTED


def steps() -> window.Steps:
    shares = our_share_on_screen(), their_share_on_screen()
    unthinned = our_share_on_screen(gusts=False), our_share_on_screen(gusts=False, ground=False)
    matched = round(COUNT * shares[0] / shares[1], -3)
    empty = yield from both_ways(small_scene())
    added = {}
    for name, count in (*((name, COUNT) for name in OTHERS), (REALIZED, int(matched)), (REALIZED, 1)):
        OTHERS[name](scene := small_scene(), count)
        added[name, count] = (yield from both_ways(scene)) - empty
    for kind, weather in OURS.items():
        gw.add_weather(scene := small_scene(), weather)
        settings = scene.genshin_weather
        settings.auto_strikes, settings.particle_count, settings.intensity_scale = False, 0, 2
        none = yield from both_ways(scene)
        settings.particle_count = COUNT
        added[f"Our {kind}", COUNT] = (yield from both_ways(scene)) - none
        if kind == "rain":
            # The vertex stage still places every drop, and collapses nearly all.
            settings.intensity_scale = 0.001
            added["Our rain, placed but not drawn", COUNT] = (yield from both_ways(scene)) - none
    area, ours = window.region("WINDOW"), added["Our rain", COUNT]
    table(
        f"In a {area.width}x{area.height} viewport",
        ("Way", "Drops", "ms added, shadows on", "Shadows off", "Our rain against it, on", "Off"),
        (
            (name, f"{count:,}", *ms, *(ours / ms if count > 1 and "Our" not in name else ("", "")))
            for (name, count), ms in added.items()
        ),
    )
    print(f"\nA frame takes {empty.round()} ms with none.")
    print("On screen are {:.0%} of our drops and {:.0%} of theirs.".format(*shares))
    print("With no gusts {:.0%} of ours are, and with no ground either {:.0%}.".format(*unthinned))


window.run(steps())
