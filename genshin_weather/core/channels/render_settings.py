"""What the channels need to know of the scene beyond its forecast."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..uniforms import Uniform

Channels = dict[Uniform, Any]


class SceneLight(NamedTuple):
    """The strength of the user's sun, the brightness of their world if that can be told, and the exposure."""

    sun: float = 0.0
    sky: float | None = None
    exposure: float = 0.0
    has_lamps: bool = False


class RenderSettings(NamedTuple):
    pixels_across: float
    # The tile of each page of the ground map, and its image's rows and columns of tiles.
    map_tiles: Sequence[int]
    map_grid: tuple[int, int]
    # Whether the view transform washes colours out, as AgX and Filmic do.
    filmic: bool
    # The table of the physical sky, if that is the one in use.
    sky_pixels: Array | None = None
    # No driver can dim a linked sun, and EEVEE ignores a negative one, so materials darken instead.
    has_linked_sun: bool = False
    # Takes a row of Rec.709 to the file's working colour space.
    to_working_space: Array = np.eye(3)
    light: SceneLight = SceneLight()
    # How long the shutter is open for motion blur, in seconds.
    shutter: float = 0.0
