"""The manual's close shots, from the demo street."""

from mathutils import Vector

from genshin_weather.demo.cameras import aimed_camera
from genshin_weather.demo.clip import rainy_street
from pictures.studio import IMAGES, alone, still

scene = alone(rainy_street)
for name in ("Street", "Umbrella", "Window"):
    scene.camera = scene.objects[f"{name} Camera"]
    still(scene, IMAGES / f"{name.lower()}.jpg", 20, (640, 360), 8)

scene.camera = aimed_camera("Close", 85.0, Vector((-1.6, 2.6, 1.5)), Vector((-2.2, 6.0, 1.45)))
scene.collection.objects.link(scene.camera)
lens = scene.camera.data.dof
lens.use_dof, lens.aperture_fstop, lens.focus_distance = True, 2.0, 3.0
still(scene, IMAGES / "close_up.jpg", 20, (640, 360), 8)
