"""The puffs that a cloud object starts with."""

import numpy as np

from ..arrays import Array, hash01

# A flat base, a second tier and a crown off centre: x, y, z and radius, in the cloud's widths.
_PUFFS = np.array(
    [
        (-0.41, 0.0, 0.01, 0.06),
        (-0.29, -0.04, 0.03, 0.1),
        (-0.13, -0.12, 0.04, 0.12),
        (-0.12, 0.1, 0.05, 0.13),
        (0.07, -0.14, 0.04, 0.12),
        (0.09, 0.11, 0.05, 0.13),
        (0.26, -0.02, 0.04, 0.115),
        (0.4, 0.02, 0.01, 0.07),
        (-0.2, 0.0, 0.13, 0.095),
        (-0.02, -0.02, 0.16, 0.14),
        (0.17, 0.0, 0.16, 0.11),
        (0.07, 0.02, 0.29, 0.11),
        (-0.05, 0.03, 0.28, 0.07),
    ]
)


def puffs(seed: int) -> tuple[Array, Array]:
    """Their centres and radii, for a cloud that is about 1 wide and stands on the origin."""
    chance = hash01(seed, 50, np.arange(_PUFFS.size)).reshape(_PUFFS.shape) - 0.5
    mirror = np.sign(hash01(seed, 51, 0) - 0.5), 1, 1
    return (_PUFFS[:, :3] + chance[:, :3] * (0.06, 0.06, 0.03)) * mirror, _PUFFS[:, 3] * (
        1 + chance[:, 3] * 0.25
    )
