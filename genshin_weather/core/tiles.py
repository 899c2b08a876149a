"""Lays several small pictures out in one nearly square image.

Blender's Limit Size preference and Cycles's Simplify shrink an image by its longer side, data or not.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from .arrays import Array

# A cubic read reaches this many texels to each side.
GUTTER = 2


class Stack(NamedTuple):
    """Layers of one size in an image that repeats.

    Each lies one column to the right of the last and a little higher, so a shader finds it with one product.
    """

    layers: int
    height: int
    width: int
    columns: int

    @property
    def _cell(self) -> tuple[int, int]:
        return math.ceil((self.height + 2 * GUTTER) / self.columns) * self.columns, self.width + 2 * GUTTER

    @property
    def size(self) -> tuple[int, int]:
        """The image's width and height."""
        return self._cell[1] * self.columns, self._cell[0] * math.ceil(self.layers / self.columns)

    @property
    def step(self) -> tuple[int, int]:
        """From one layer to the next, in texels along X and Y."""
        return self._cell[1], self._cell[0] // self.columns

    def _places(self, margin: int) -> tuple[Array, Array]:
        layer = np.arange(self.layers)[:, None, None]
        x, y = (np.arange(-margin, side + margin) + GUTTER for side in (self.width, self.height))
        return (y[:, None] + layer * self.step[1]) % self.size[1], (x + layer * self.step[0]) % self.size[0]

    def pack(self, layers: Array, beyond: Literal["wrap", "edge"]) -> Array:
        """`beyond` is what a read finds just past a layer's border."""
        pixels = np.zeros((*self.size[::-1], 4), np.float32)
        pixels[self._places(GUTTER)] = np.pad(layers, ((0, 0), (GUTTER,) * 2, (GUTTER,) * 2, (0, 0)), beyond)
        return pixels

    def unpack(self, pixels: Array) -> Array:
        return pixels[self._places(0)]


def cell_of(tile: int) -> tuple[int, int]:
    """A tile's row and column. Tiles fill ever larger squares, so none moves when the image grows."""
    ring = math.isqrt(tile)
    along = tile - ring * ring
    return (along, ring) if along < ring else (ring, along - ring)


def grid_for(tiles: Iterable[int]) -> tuple[int, int]:
    """The rows and columns that hold these tiles."""
    rows, columns = np.max([cell_of(tile) for tile in tiles], axis=0) + 1
    return int(rows), int(columns)


def area_of(tile: int, side: int) -> tuple[slice, slice]:
    row, column = cell_of(tile)
    return slice(row * side, (row + 1) * side), slice(column * side, (column + 1) * side)


def with_tiles(
    pixels: Array, grid: tuple[int, int], tiles: Sequence[int], squares: Array, empty: float
) -> Array:
    """An image cut or extended to `grid`, with `squares` in place of `tiles`."""
    side = squares.shape[1]
    result = np.full((grid[0] * side, grid[1] * side, 4), empty, np.float32)
    kept = pixels[: result.shape[0], : result.shape[1]]
    result[: kept.shape[0], : kept.shape[1]] = kept
    for tile, square in zip(tiles, squares, strict=True):
        result[area_of(tile, side)] = square
    return result
