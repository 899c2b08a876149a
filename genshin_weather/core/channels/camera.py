"""The scene camera, and the maps that are fitted to it."""

import numpy as np

from .. import uniforms as u
from ..forecast import shot as lens
from ..forecast.forecast import Forecast
from ..heightmap.ground import subjects
from ..tiles import cell_of
from .render_settings import Channels, RenderSettings


def camera_channels(forecast: Forecast, render: RenderSettings) -> Channels:
    shot, ground, scale = forecast.shot, forecast.ground, forecast.plan.options.scale
    looked_at = subjects(shot, ground.bounds, scale)
    page = ground.page_at(looked_at)
    fits = np.array([(page.x, page.y, page.core, page.stretch) for page in ground.pages])[page]
    middles = (np.array([cell_of(tile) for tile in render.map_tiles])[page] + 0.5) / render.map_grid
    snow = forecast.plan.atlas.snow_map
    snow_place = (*snow.low, *(1 / (snow.high - snow.low))) if snow else (0.0,) * 4
    return {
        u.SCALE: scale,
        u.CAMERA: shot.eyes,
        u.CLIP_END: shot.lenses[:, lens.CLIP_END],
        u.CLIP_START: shot.lenses[:, lens.CLIP_START],
        u.PANORAMA: shot.lenses[:, lens.PANORAMA],
        u.LENS_SLOPE: shot.lenses[:, lens.SLOPE],
        u.LENS_WIDTH: shot.lenses[:, lens.WIDTH],
        # Never finer than at 1280 pixels, so that rain has the same weight at any larger size.
        u.PIXEL: 2 / min(render.pixels_across, 1280),
        u.FOCUS: np.linalg.norm(looked_at - shot.eyes, axis=1).clip(scale),
        u.MAP_CENTRE: fits[:, :3],
        u.MAP_STRETCH: fits[:, 3],
        u.PAGE_U: middles[:, 1],
        u.PAGE_V: middles[:, 0],
        u.PAGE_HALF_U: 0.5 / render.map_grid[1],
        u.PAGE_HALF_V: 0.5 / render.map_grid[0],
        **dict(zip((u.SNOW_X, u.SNOW_Y, u.SNOW_PER_X, u.SNOW_PER_Y), snow_place, strict=True)),
    }
