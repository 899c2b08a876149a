"""Areas as places: their weathers blend across their borders, and are seen from outside."""

import zlib
from collections.abc import Iterator, Sequence

import numpy as np

from ..arrays import Array, smoothstep
from ..model.options import Options
from . import timeline
from .areas import Area, Atlas, Visit, turns_in
from .places import HORIZON, Oval, Place
from .shot import Shot
from .timeline import Change, Weathers

# Of more areas than this, only those that look largest from the camera's way are drawn.
_MOST_SEEN = 16


class Borders:
    """The areas along the way of one shot."""

    def __init__(
        self, atlas: Atlas, visits: Sequence[Visit], shot: Shot, fps: float, options: Options
    ) -> None:
        self._atlas, self._shot, self._fps, self._options = atlas, shot, fps, options
        self._visits = list(
            zip(visits, [*(visit.frame for visit in visits[1:]), shot.frames[-1] + 1], strict=True)
        )
        self._shares = atlas.lookup.shares(shot.eyes[:, :2], options.border_width * options.scale)

    def _weathers(self, area: Area) -> Weathers:
        """It turns while the camera is in it, and otherwise has the weather that it starts with."""
        options, first = self._options, area.climate.weathers[0]
        changes = [Change(options.start_frame, first)]
        for visit, leaves in self._visits:
            if visit.area is area and (
                turns := turns_in(visit, area.climate, leaves, self._fps, options)[1:]
            ):
                changes += [*turns, Change(leaves, first, options.transition_seconds)]
        frames = self._shot.frames
        return (
            timeline.blend(changes, frames, self._fps) if changes[1:] else timeline.steady(first, len(frames))
        )

    def rows(self) -> Array:
        rows = timeline.steady(self._atlas.outside, count := len(self._shot.eyes)).rows.copy()
        total = np.ones(count)
        for near, share in self._shares.values():
            total[near] -= share
        for index, (near, share) in self._shares.items():
            total[near] = total[near].clip(0) + share
            inside = self._weathers(self._atlas.areas[index]).rows[near]
            rows[near] = timeline.between(rows[near], inside, (share / total[near]).round(9), is_eased=False)
        return rows

    def _largest(self) -> list[int]:
        """The areas that have something to show and are in sight."""
        boxes, eyes = self._atlas.lookup.boxes, self._shot.eyes[:, :2]
        gaps = np.maximum(np.maximum(boxes[:, :2] - eyes.max(axis=0), eyes.min(axis=0) - boxes[:, 2:]), 0)
        gap, size = np.linalg.norm(gaps, axis=1), np.sqrt(np.prod(boxes[:, 2:] - boxes[:, :2], axis=1))
        found = []
        for index in np.argsort(gap / np.maximum(size, 1e-9), kind="stable").tolist():
            weathers = self._atlas.areas[index].climate.weathers[: None if index in self._shares else 1]
            is_heavy = any(timeline.steady(weather, 1).heaviness[0] > 0.3 for weather in weathers)
            if (
                gap[index] < HORIZON * self._options.scale
                and is_heavy
                and self._atlas.lookup.shape(index).area
            ):
                found.append(index)
            if len(found) == _MOST_SEEN:
                break
        return sorted(found)

    def places(self, strength: Array) -> Iterator[Place]:
        eyes = self._shot.eyes
        for index in self._largest():
            area, overhead = self._atlas.areas[index], np.zeros(len(eyes))
            if index in self._shares:
                near, share = self._shares[index]
                overhead[near] = share
            centre, spread = self._atlas.lookup.spread(index)
            oval = Oval.of_spread(np.tile(centre, (len(eyes), 1)), np.tile(spread, (len(eyes), 1, 1)))
            # An oval overlaps a hollow in its outline, so it shrinks from a camera that comes into one.
            reach = np.linalg.norm(oval.to_disc(eyes), axis=1)
            shrunk = np.minimum(reach * 0.97, 1.0) + overhead * np.maximum(1 - reach * 0.97, 0)
            oval = oval._replace(shape=oval.shape / shrunk.clip(1e-3)[:, None])
            weathers, seed = self._weathers(area), zlib.crc32(area.name.encode())
            yield Place(
                weathers, oval, strength * smoothstep(0.1, 0.5, weathers.heaviness), overhead, overhead, seed
            )
