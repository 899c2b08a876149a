"""The manual's close shots, from the demo street."""

from genshin_weather.demo.clip import rainy_street
from pictures.studio import IMAGES, alone, still

scene = alone(rainy_street)
for name in ("Street", "Umbrella", "Window"):
    scene.camera = scene.objects[f"{name} Camera"]
    still(scene, IMAGES / f"{name.lower()}.jpg", 20, (640, 360), 8)
