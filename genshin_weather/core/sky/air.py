"""Hillaire's (2020) tables of light in the Earth's air: transmittance, multiple scattering and sky view.

Lengths are in kilometres, directions are cosines from the zenith, and the sun gives 1 above the air.
"""

from functools import cache

import numpy as np

from ..arrays import Array

GROUND, TOP = 6360.0, 6460.0
RAYLEIGH = np.array([0.005802, 0.013558, 0.0331], np.float32)
MIE_SCATTERING, MIE_EXTINCTION, MIE_G = 0.003996, 0.00444, 0.8
OZONE = np.array([0.00065, 0.001881, 0.000085], np.float32)
RAYLEIGH_HEIGHT, MIE_HEIGHT = 8.0, 1.2
ALBEDO = 0.3
EYE_HEIGHT = 0.2

# The sky view has a slice for each height of the sun. A slice has a column for each azimuth from the sun's,
# 0 to 180 degrees, and a row for each elevation. Rows and slices crowd toward the horizon by a square law.
SLICES, ROWS, COLUMNS = 41, 40, 64
LOWEST_SLICE = -1 / 3


def medium(height: Array) -> tuple[Array, Array, Array]:
    """Rayleigh scattering, Mie scattering and extinction, for each kilometre."""
    height = np.maximum(height, 0).astype(np.float32)[..., None]
    rayleigh, haze = RAYLEIGH * np.exp(-height / RAYLEIGH_HEIGHT), np.exp(-height / MIE_HEIGHT)
    ozone = OZONE * np.maximum(1 - np.abs(height - 25) / 15, 0)
    return rayleigh, MIE_SCATTERING * haze, rayleigh + MIE_EXTINCTION * haze + ozone


def _reach(radius: Array, up: Array) -> tuple[Array, Array]:
    """How far a ray goes in the air, and whether it ends on the ground."""
    aside = radius**2 * (1 - up**2)
    lands = (up < 0) & (aside < GROUND**2)
    root = np.sqrt(np.maximum(np.where(lands, GROUND, TOP) ** 2 - aside, 0))
    return -radius * up + np.where(lands, -root, root), lands


def _signed_square(x: Array) -> Array:
    return x * np.abs(x)


def _signed_root(x: Array) -> Array:
    return np.sign(x) * np.sqrt(np.abs(x))


def _grid(rows: int, columns: int) -> tuple[Array, Array]:
    """The radii and directions of a table, crowded toward the ground and the horizon."""
    radius = GROUND + 1e-3 + (TOP - GROUND - 2e-3) * np.linspace(0, 1, rows) ** 2
    radius, up = np.meshgrid(radius, _signed_square(np.linspace(-1, 1, columns)), indexing="ij")
    return radius, up


def _read(table: Array, radius: Array, up: Array) -> Array:
    rows, columns = table.shape[:2]
    y = np.sqrt(np.clip((radius - GROUND) / (TOP - GROUND), 0, 1)) * (rows - 1.001)
    x = (_signed_root(np.clip(up, -1, 1)) + 1) / 2 * (columns - 1.001)
    flat, first = table.reshape(-1, 3), y.astype(int) * columns + x.astype(int)
    across, down = ((part % 1).astype(np.float32)[..., None] for part in (x, y))
    low, high = (flat[row] + (flat[row + 1] - flat[row]) * across for row in (first, first + columns))
    return low + (high - low) * down


@cache
def _transmittance_table() -> Array:
    radius, up = _grid(64, 256)
    length, lands = _reach(radius, up)
    edges = np.linspace(0, 1, 65) ** 2
    along = length[..., None] * (edges[1:] + edges[:-1]) / 2
    heights = np.sqrt(radius[..., None] ** 2 + along * (along + 2 * (radius * up)[..., None])) - GROUND
    depth = np.einsum("ijkc,k->ijc", medium(heights)[2], np.diff(edges)) * length[..., None]
    return (np.exp(-depth) * ~lands[..., None]).astype(np.float32)


def transmittance(radius: Array, up: Array) -> Array:
    """The share of sunlight that reaches a point."""
    return _read(_transmittance_table(), radius, up)


def _march(
    radius: Array, up: Array, sun_up: Array, toward_sun: Array, phases: tuple[Array, Array] | None
) -> tuple[Array, Array]:
    """Light along rays, and the share of an even glow that they scatter.

    With `phases` for Rayleigh and Mie it is all the light; without, the first bounce, scattered evenly.
    """
    length, lands = _reach(radius, up)
    light, share, through = (np.zeros((*toward_sun.shape, 3), np.float32) + start for start in (0, 0, 1))
    edges = np.linspace(0, 1, 21) ** 2.5
    for middle, width in zip((edges[1:] + edges[:-1]) / 2, np.diff(edges), strict=True):
        along = length * middle
        here = np.sqrt(radius**2 + along * (along + 2 * radius * up))
        sun_here = (radius * sun_up + along * toward_sun) / here
        rayleigh, mie, extinction = medium(here - GROUND)
        if phases is None:
            source = (rayleigh + mie) / (4 * np.pi) * transmittance(here, sun_here)
        else:
            source = (rayleigh * phases[0] + mie * phases[1]) * transmittance(here, sun_here)
            source += (rayleigh + mie) * _read(_multiple_table(), here, sun_here)
        passed = np.exp(-extinction * (length * width)[..., None].astype(np.float32))
        weight = through * ((1 - passed) / extinction)
        light, share, through = light + weight * source, share + weight * (rayleigh + mie), through * passed
    sun_there = (radius * sun_up + length * toward_sun) / GROUND
    bounce = transmittance(0 * sun_there + GROUND, sun_there) * (np.maximum(sun_there, 0) * lands)[..., None]
    return light + through * bounce * ALBEDO / np.pi, share


def sphere_directions(count: int) -> tuple[Array, Array]:
    """Evenly spread directions, as their cosines from the zenith and their azimuths."""
    index = np.arange(count)
    return 1 - (2 * index + 1) / count, index * np.pi * (3 - np.sqrt(5))


def between(up: Array, other_up: Array, azimuth: Array) -> Array:
    """The cosine of the angle between two directions."""
    return up * other_up + np.sqrt((1 - up**2) * (1 - other_up**2)) * np.cos(azimuth)


@cache
def _multiple_table() -> Array:
    """Every bounce after the first, taken as a geometric series of even glows."""
    radius, sun_up = (axis[..., None] for axis in _grid(32, 32))
    up, azimuth = sphere_directions(64)
    light, share = _march(radius, up + 0 * radius, sun_up, between(up, sun_up, azimuth), None)
    return (light.mean(axis=2) / (1 - share.mean(axis=2))).astype(np.float32)


def phases(cosine: Array) -> tuple[Array, Array]:
    """Rayleigh's, and Cornette and Shanks's for Mie."""
    lobes = (1 + cosine**2)[..., None].astype(np.float32)
    peak = (1 - MIE_G**2) / (2 + MIE_G**2) / (1 + MIE_G**2 - 2 * MIE_G * cosine[..., None]) ** 1.5
    return 3 / (16 * np.pi) * lobes, (3 / (8 * np.pi) * lobes * peak).astype(np.float32)


def sun_elevations() -> Array:
    """Of each slice, in radians: from 10 degrees below the horizon to overhead."""
    return _signed_square(np.linspace(LOWEST_SLICE, 1, SLICES)) * np.pi / 2


def slice_of(elevation: Array) -> Array:
    return np.clip((_signed_root(elevation / (np.pi / 2)) - LOWEST_SLICE) / (1 - LOWEST_SLICE), 0, 1) * (
        SLICES - 1
    )


def view_angles() -> tuple[Array, Array]:
    """The elevation of each row and the azimuth of each column, in radians."""
    return np.linspace(0, 1, ROWS) ** 2 * np.pi / 2, np.linspace(0, np.pi, COLUMNS)


@cache
def sky_view() -> Array:
    """The sky's radiance by slice, row and column."""
    elevation, azimuth = view_angles()
    up, sun_up = np.sin(elevation)[None, :, None], np.sin(sun_elevations())[:, None, None]
    toward_sun = between(up, sun_up, azimuth)
    return _march(np.array(GROUND + EYE_HEIGHT), up, sun_up, toward_sun, phases(toward_sun))[0]
