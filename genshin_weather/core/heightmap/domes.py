"""Finds sky domes, which must shelter nothing."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from .ground import VOID
from .raster import raise_heights
from .solids import DOME_HEADROOM, Solid, placed_copies


def _is_dome(solid: Solid, others: Sequence[Solid], eye: Array, scale: float) -> bool:
    """A dome comes down all round the eye, as a roof, a bridge or the sea overhead does not."""
    (low, high), headroom = solid.bounds, DOME_HEADROOM * scale
    is_round_eye = (low < eye + (0, 0, headroom / 5)).all() and (eye + (0, 0, headroom) < high).all()
    # A hall or a cave is lit by lamps, and is smaller than a sky or of another shape.
    if not (
        is_round_eye and (solid.is_self_lit or ((high - low)[:2].min() > 16 * headroom and solid.is_round))
    ):
        return False
    over_eye = np.full((1, 1), VOID, np.float32)
    raise_heights(
        over_eye,
        np.zeros(1),
        np.zeros(1),
        *placed_copies(solid.vertices, solid.triangles, solid.matrices, eye),
    )
    centres = np.concatenate([other.boxes.mean(axis=1) for other in others])
    inside = ((centres > low) & (centres < high))[:, :2].all(axis=1)
    return bool(over_eye[0, 0] > headroom and inside.mean() > 0.9)


def domes_among(solids: Sequence[Solid], eye: Array, scale: float) -> list[Solid]:
    return [solid for solid in solids if solid.name and _is_dome(solid, solids, eye, scale)]
