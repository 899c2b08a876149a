"""The pictures of the recipes and the manual that no other job makes."""

from mathutils import Vector

import genshin_weather as gw
from genshin_weather.demo.cameras import aimed_camera
from genshin_weather.demo.clip import cut_film, rainy_street, stormy_valley, valley_flight
from pictures.studio import IMAGES, alone, still

SIZE, SAMPLES = (960, 540), 5

cut_film(scene := alone(stormy_valley), 48)
still(scene, IMAGES / "eave.jpg", 10, SIZE, SAMPLES)

scene.timeline_markers.clear()
scene.genshin_weather.strikes.clear()
wide = scene.objects["Valley Camera"]
gw.add_weather(scene, "rain")
scene.camera = aimed_camera("Low", 30.0, Vector((12.0, 58.0, 0.7)), Vector((7.5, 31.0, 0.6)))
scene.collection.objects.link(scene.camera)
still(scene, IMAGES / "lake.jpg", 10, SIZE, SAMPLES)

scene.camera, scene.frame_end = wide, 400
gw.key_weather(scene, "partly-cloudy", 10)
scene.genshin_weather.time_of_day, scene.genshin_weather.north = 16.4, 1.0
still(scene, IMAGES / "rainbow.jpg", 130, SIZE, SAMPLES)

scene.genshin_weather.time_of_day, scene.genshin_weather.north = 15.3, 0.0
gw.add_weather(scene, "clear")
gw.key_weather(scene, "thunderstorm", 10, seconds=12, from_azimuth=0)
still(scene, IMAGES / "arrival.jpg", 95, SIZE, SAMPLES)

still(alone(valley_flight), IMAGES / "areas.jpg", 30, SIZE, SAMPLES)

settings = (scene := alone(rainy_street)).genshin_weather
settings.time_of_day, settings.dry_start = 13.0, True
scene.camera = aimed_camera("Down", 35.0, Vector((0.0, 2.0, 0.9)), Vector((0.0, 4.2, 0.0)))
scene.collection.objects.link(scene.camera)
still(scene, IMAGES / "first_drops.jpg", 16, SIZE, SAMPLES)
