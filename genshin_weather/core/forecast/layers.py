"""The layers that come and go with the weathers that have them."""

from collections.abc import Iterator

import numpy as np

from ..arrays import runs
from ..model.layers import KeyedLayer
from .areas import share_of
from .timeline import Change, Timeline

# How long the layers of an area or a storm take to come.
_SECONDS = 3.0


def weathers_layers(timeline: Timeline, fps: float) -> Iterator[KeyedLayer]:
    layers = dict.fromkeys(layer for change in timeline.changes for layer in change.weather.layers)
    if not layers:
        return
    changes = []
    for row, _ in runs(timeline.ruling):
        change = timeline.changes[timeline.ruling[row]]
        seconds = change.seconds if timeline.progress[row] < 1 else _SECONDS
        changes.append(Change(row, change.weather, 0.0 if timeline.cuts[row] else seconds))
    for layer in layers:
        share = share_of(
            changes,
            [layer in change.weather.layers for change in changes],
            np.arange(len(timeline.ruling)),
            fps,
        )
        yield KeyedLayer("", layer.kind, layer.amount * share, layer.size, layer.color)
