"""What the scene's camera sees on each frame."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array, normalized

# The columns of a lens row. The frame's half width at a depth is SLOPE * depth + WIDTH, so SLOPE is
# zero for an orthographic camera and WIDTH for a perspective one. ASPECT is height over width.
# APERTURE is the opening's width, or zero with no depth of field.
SLOPE, WIDTH, ASPECT, SHIFT_X, SHIFT_Y, CLIP_END, CLIP_START, FOCUS_DISTANCE, APERTURE, PANORAMA = range(10)
DEFAULT_LENS = (0.72, 0.0, 9 / 16, 0.0, 0.0, 1000.0, 0.1, 0.0, 0.0, 0.0)


@dataclass(frozen=True)
class View:
    """One camera on one frame. Screen coordinates run from -1 to 1 across the frame."""

    eye: Array
    right: Array
    up: Array
    forward: Array
    lens: Array

    def point(self, x: Array | float, y: Array | float, depth: Array | float) -> Array:
        """The points at these screen coordinates, `depth` in front of the camera."""
        half_width = self.lens[SLOPE] * np.asarray(depth) + self.lens[WIDTH]
        across = (x + self.lens[SHIFT_X]) * half_width
        above = (y * self.lens[ASPECT] + self.lens[SHIFT_Y]) * half_width
        outer = np.multiply.outer
        return self.eye + outer(across, self.right) + outer(above, self.up) + outer(depth, self.forward)

    def project(self, points: Array) -> tuple[Array, Array, Array]:
        """Screen x, screen y and depth."""
        offset = points - self.eye
        depth = offset @ self.forward
        half_width = np.maximum(self.lens[SLOPE] * depth + self.lens[WIDTH], 1e-9)
        x = offset @ self.right / half_width - self.lens[SHIFT_X]
        y = (offset @ self.up / half_width - self.lens[SHIFT_Y]) / self.lens[ASPECT]
        return x, y, depth

    def sees(self, points: Array) -> Array:
        x, y, depth = self.project(points)
        return (np.abs(x) < 1) & (np.abs(y) < 1) & (depth > 0)


@dataclass(frozen=True)
class Shot:
    """One row for each frame from `first_frame`. `cuts` is true where another camera takes over."""

    first_frame: int
    matrices: Array
    lenses: Array
    cuts: Array
    # The direction to the user's own sun on each frame, if the scene has one.
    sun: Array | None = None
    # The matrix of the vehicle that the camera rides in, if it has a parent that moves.
    carriers: Array | None = None

    @property
    def frames(self) -> Array:
        return np.arange(len(self.matrices)) + self.first_frame

    @property
    def eyes(self) -> Array:
        return self.matrices[:, :3, 3]

    @property
    def forwards(self) -> Array:
        return -normalized(self.matrices[:, :3, 2])

    def velocities(self, fps: float) -> Array:
        """The eye's, from the step that brought it to each frame. A cut or a leap is no motion."""
        steps = np.diff(self.eyes, axis=0, prepend=self.eyes[:1]) * ~self.cuts[:, None]
        steps[0] = steps[min(1, len(steps) - 1)]
        lengths = np.pad(np.linalg.norm(steps, axis=1), 1)
        is_leap = lengths[1:-1] > 4 * np.maximum(lengths[:-2], lengths[2:])
        return steps * ~is_leap[:, None] * fps

    def held_at(self, location: tuple[float, ...]) -> "Shot":
        matrices = self.matrices.copy()
        matrices[:, :3, 3] = location
        return replace(self, matrices=matrices, cuts=np.zeros_like(self.cuts))

    def view(self, frame: int) -> View:
        row = int(np.clip(frame - self.first_frame, 0, len(self.matrices) - 1))
        right, up, back = normalized(self.matrices[row, :3, :3].T)
        return View(self.eyes[row], right, up, -back, self.lenses[row])
