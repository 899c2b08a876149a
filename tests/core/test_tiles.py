"""Small pictures laid out in one image."""

import numpy as np
import pytest

from genshin_weather.core import tiles


@pytest.mark.parametrize("seed", range(20))
def test_a_stack_gives_back_its_layers_and_a_read_past_a_border_wraps(seed):
    random = np.random.default_rng(seed)
    stack = tiles.Stack(*random.integers(3, 20, 3).tolist(), columns=int(random.integers(1, 7)))
    layers = random.random((stack.layers, stack.height, stack.width, 4), np.float32)
    pixels = stack.pack(layers, "wrap")
    assert pixels.shape[1::-1] == stack.size
    assert np.array_equal(stack.unpack(pixels), layers)
    assert np.array_equal(stack.unpack(np.roll(pixels, (2, -2), (0, 1))), np.roll(layers, (2, -2), (1, 2)))


def test_tiles_fill_squares_and_stay_put_as_the_image_grows():
    for side in range(1, 7):
        assert sorted(map(tiles.cell_of, range(side * side))) == list(np.ndindex(side, side))
    pixels, squares = np.empty((0, 0, 4)), np.random.default_rng(1).random((11, 3, 3, 4), np.float32)
    for tile in range(len(squares)):
        pixels = tiles.with_tiles(pixels, tiles.grid_for(range(tile + 1)), [tile], squares[tile:][:1], -1)
    assert np.array_equal([pixels[tiles.area_of(tile, 3)] for tile in range(len(squares))], squares)
