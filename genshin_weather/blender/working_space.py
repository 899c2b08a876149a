"""The file's working colour space. The add-on's own colours are all linear Rec.709."""

from collections.abc import Sequence

import numpy as np
from mathutils import Color

from ..core.arrays import Array


def name() -> str:
    """Tells working spaces apart by where pure red lies in them, whichever configuration they come from."""
    red = Color((1, 0, 0)).from_rec709_linear_to_scene_linear()
    return " ".join(str(round(1000 * part)) for part in red)


def matrix() -> Array:
    """Takes a row of Rec.709 to the working space. Rounding leaves Rec.709 itself exactly as it is."""
    return (
        np.round([Color(primary).from_rec709_linear_to_scene_linear()[:] for primary in np.eye(3)], 4) + 0.0
    )


def converted(color: Sequence[float]) -> tuple[float, ...]:
    return tuple((color @ matrix()).tolist())
