"""Counts the shaders that Blender compiles while a user tries every weather and slider."""

import bpy
import stage

import genshin_weather as gw
from genshin_weather.core.formats.presets import presets
from genshin_weather.core.model.options import KEYABLE, OPTION_SETTINGS
from toolchain.inside import window


def compiled_since(count):
    window.redraw()
    yield from window.until(lambda: not bpy.app.is_job_running("SHADER_COMPILATION"))
    return window.shader_count() - count


def steps():
    bpy.data.batch_remove(list(bpy.data.objects))
    scene, view = stage.yard(), window.view_area().spaces.active
    scene.eevee.taa_samples, scene.eevee.use_shadows, view.overlay.show_overlays = 1, True, False
    view.use_render_border, view.render_border_max_x, view.render_border_max_y = True, 0.3, 0.3
    gw.add_weather(scene, "sunny")
    yield 1.0
    view.shading.type, settings = "RENDERED", scene.genshin_weather
    yield from window.warmed_up(scene)
    # The first rain brings drips and reflections, snow its edges, and great storms their forms.
    settings.lens_drops = 0.1
    for weather in ("rain", "snow", "perpetual_storm", "sandstorm"):
        gw.add_weather(scene, weather)
        yield from compiled_since(0)
        yield from window.shaders_ready()
    count = window.shader_count()
    for weather in presets():
        gw.add_weather(scene, weather)
        assert (yield from compiled_since(count)) == 0, weather
    gw.strike(scene, 1)
    for name in KEYABLE:
        setattr(settings, name, (0.5,) * 3 if OPTION_SETTINGS[name].unit == "color" else 0.5)
    settings.particle_count, settings.seed, settings.palette = 900, 4, "AMBER"
    assert (yield from compiled_since(count)) == 0
    print("Nothing compiled")
    # Another kind of sky is another shader, which shows that the count works.
    settings.sky = "PHYSICAL"
    assert (yield from compiled_since(count)) > 0


window.run(steps())
