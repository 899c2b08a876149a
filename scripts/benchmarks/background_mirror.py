"""What the light probe on a lake adds to a frame of rain."""

import genshin_weather as gw
from benchmarks.measure import still_seconds, table
from benchmarks.scenes import SCENES
from genshin_weather.scene.rig import probes

SIZE, SAMPLES = (480, 270), 2

rows = []
for name, build in SCENES.items():
    scene = build()
    scene.render.resolution_x, scene.render.resolution_y = SIZE
    scene.eevee.taa_render_samples, (lake := scene.objects["Ground"]).location.z = SAMPLES, 2.2
    gw.add_weather(scene, "rain")
    gw.mark_water(lake)
    mirrored = still_seconds()
    assert probes.ON_WATER in scene.objects
    # A lake with a modifier gets no probe.
    lake.modifiers.new("Triangles", "TRIANGULATE")
    rows.append((name, traced := still_seconds(), mirrored / traced))
table(
    "A frame at {}x{} and {} samples".format(*SIZE, SAMPLES),
    ("Scene", "Ray tracing alone, s", "With the probe, against that"),
    rows,
)
