"""Plain shots and grounds to make forecasts on."""

import numpy as np

from genshin_weather.core.channels import make_channels
from genshin_weather.core.channels.render_settings import RenderSettings
from genshin_weather.core.forecast.areas import Atlas
from genshin_weather.core.forecast.forecast import Plan, make_forecast
from genshin_weather.core.forecast.shot import Shot
from genshin_weather.core.forecast.timeline import Change
from genshin_weather.core.formats.presets import resolve
from genshin_weather.core.heightmap import solids
from genshin_weather.core.heightmap.drawing import drawing
from genshin_weather.core.heightmap.ground import Ground, fit_pages
from genshin_weather.core.model.options import Options


def still_shot(first, last, lens_mm=35.0, pitch=0.0, eye=(0, 0, 1.7)):
    """A camera that looks along +Y."""
    cos, sin = np.cos(np.radians(90 + pitch)), np.sin(np.radians(90 + pitch))
    matrix = np.array([[1, 0, 0, eye[0]], [0, cos, -sin, eye[1]], [0, sin, cos, eye[2]], [0, 0, 0, 1]])
    count = last - first + 1
    lenses = np.tile([18 / lens_mm, 0, 9 / 16, 0, 0, 100, 0.1, 0, 0, 0], (count, 1))
    return Shot(first, np.tile(matrix, (count, 1, 1)), lenses, np.zeros(count, bool))


def square(x, y, half):
    return np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * half + (x, y)


def slab(low, high, z, matrices=None):
    (x0, y0), (x1, y1) = low, high
    vertices = np.array([[x0, y0, z], [x1, y0, z], [x1, y1, z], [x0, y1, z]], np.float32)
    placements = np.eye(4)[None] if matrices is None else matrices
    return solids.Solid(vertices, np.array([[0, 1, 2], [0, 2, 3]]), placements.astype(np.float32), 0)


def finish(steps):
    """What a generator returns."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def ground_of(*parts, at=((0.0, 0.0, 0.0),)):
    bounds = solids.bounds_of(parts)
    pages = fit_pages(np.array(at, float), bounds, 1.0)
    return Ground(pages, bounds, np.stack([finish(drawing(parts, page)) for page in pages]))


PLAIN = ground_of(slab((-2000, -2000), (2000, 2000), 0.0))
NOTHING = ground_of()
STAGE = RenderSettings(1280, [0], (1, 1), False)


def forecast(
    first,
    changes=(),
    *,
    frames=(1, 250),
    fps=24.0,
    shot=None,
    ground=PLAIN,
    placed=(),
    atlas=None,
    storms=(),
    banks=(),
    **options,
):
    """`changes` are (frame, weather, seconds), and for a front its azimuth."""
    keyed = [
        Change(frame, resolve(weather), seconds, azimuth=next(iter(rest), None))
        for frame, weather, seconds, *rest in changes
    ]
    plan = Plan(
        Options(**options),
        fps,
        resolve(first),
        keyed,
        placed,
        atlas=atlas or Atlas(),
        storms=storms,
        fog_banks=banks,
    )
    return make_forecast(plan, shot or still_shot(*frames), ground)


def channels(made):
    found = make_channels(made, STAGE)
    return {uniform: values.squeeze() for uniform, (values, _) in found.items()}
