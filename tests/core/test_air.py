"""The sky's tables against brute force, which shares no code with them."""

import numpy as np
import pytest

from genshin_weather.core.sky import air

RAYLEIGH, OZONE = np.array([0.005802, 0.013558, 0.0331]), np.array([0.00065, 0.001881, 0.000085])


def coefficients(points):
    height = np.linalg.norm(points, axis=-1, keepdims=True) - 6360
    rayleigh, haze = RAYLEIGH * np.exp(-height.clip(0) / 8), np.exp(-height.clip(0) / 1.2)
    return (
        rayleigh,
        0.003996 * haze,
        rayleigh + 0.00444 * haze + OZONE * np.interp(height, [10, 25, 40], [0, 1, 0]),
    )


def reach(points, directions):
    along, squared = (points * directions).sum(-1), (points**2).sum(-1)
    to_ground = along**2 - squared + 6360**2
    lands = (along < 0) & (to_ground > 0)
    return np.where(
        lands, -along - np.sqrt(to_ground.clip(0)), -along + np.sqrt(along**2 - squared + 6460**2)
    ), lands


def depth_along(points, directions, steps):
    """The cell edges along each ray, and the optical depth at each."""
    length, lands = reach(points, directions)
    edges = length[:, None] * np.linspace(0, 1, steps + 1) ** 2
    middles = points[:, None] + directions[:, None] * ((edges[:, 1:] + edges[:, :-1]) / 2)[..., None]
    depth = np.cumsum(coefficients(middles)[2] * np.diff(edges)[..., None], axis=1)
    return edges, np.pad(depth, ((0, 0), (1, 0), (0, 0))), lands


def sunlight(points, sun, steps=40):
    _, depth, lands = depth_along(points, np.broadcast_to(sun, points.shape), steps)
    return np.exp(-depth[:, -1]) * ~lands[:, None]


def direction(elevation, azimuth=0.0):
    return np.array(
        [np.cos(elevation) * np.cos(azimuth), np.cos(elevation) * np.sin(azimuth), np.sin(elevation)]
    )


def scattered(rayleigh, mie, cosine):
    lobes = 1 + cosine**2
    return rayleigh * 3 / (16 * np.pi) * lobes + mie * 3 / (8 * np.pi) * 0.36 * lobes / (
        2.64 * (1.64 - 1.6 * cosine) ** 1.5
    )


def path_traced(view, sun, channel, count=3000):
    """Follows photons back from the eye through six bounces, off the ground too."""
    random, rows = np.random.default_rng(1), np.arange(count)
    points, heading = np.tile([0, 0, 6360.2], (count, 1)), np.tile(view, (count, 1))
    weight, total = np.ones(count), 0.0
    for _ in range(6):
        edges, depth, lands = depth_along(points, heading, 40)
        depth = depth[..., channel]
        # A ray that would leave for space is made to scatter, and weighted by the chance that it does.
        chance = np.where(lands, 1.0, 1 - np.exp(-depth[:, -1]))
        goal = -np.log(1 - random.random(count) * chance)
        bounces, cell = goal >= depth[:, -1], (depth < goal[:, None]).sum(axis=1).clip(1, 40)
        part = (
            (goal - depth[rows, cell - 1]) / np.maximum(depth[rows, cell] - depth[rows, cell - 1], 1e-12)
        ).clip(0, 0.999)
        points = points + heading * (edges[rows, cell - 1] + part * np.diff(edges)[rows, cell - 1])[:, None]
        up, onward = points / np.linalg.norm(points, axis=1, keepdims=True), random.normal(size=(count, 3))
        onward /= np.linalg.norm(onward, axis=1, keepdims=True)
        rayleigh, mie, extinction = (
            np.broadcast_to(each, (count, 3))[:, channel] for each in coefficients(points)
        )
        to_sun, to_next = (
            np.where(
                bounces,
                0.3 / np.pi * (up * out).sum(-1).clip(0),
                scattered(rayleigh, mie, (heading * out).sum(-1)) / extinction,
            )
            for out in (sun, onward)
        )
        total += (weight * chance * to_sun * sunlight(points, sun)[:, channel]).mean()
        weight, heading = weight * chance * to_next * 4 * np.pi, onward
    return total


@pytest.mark.parametrize("seed", range(3))
def test_transmittance_matches_a_fine_integration(seed):
    random = np.random.default_rng(seed)
    for height, elevation in zip(
        random.uniform(0, 30, 12), random.uniform(0.01, 1.5, 12) ** 2 / 1.5, strict=True
    ):
        expected = sunlight(np.array([[0, 0, 6360 + height]]), direction(elevation), steps=4000)[0]
        assert air.transmittance(np.array(6360 + height), np.sin(elevation)) == pytest.approx(
            expected, abs=0.004
        )


@pytest.mark.parametrize(
    ("index", "row", "column"), [(34, 39, 0), (34, 14, 50), (25, 20, 25), (17, 24, 40), (17, 10, 12)]
)
def test_the_sky_view_matches_a_path_tracer(index, row, column):
    elevations, azimuths = air.view_angles()
    view, sun = direction(elevations[row], azimuths[column]), direction(air.sun_elevations()[index])
    expected = [path_traced(view, sun, channel) for channel in (0, 2)]
    assert air.sky_view()[index, row, column, ::2] == pytest.approx(expected, rel=0.12)
