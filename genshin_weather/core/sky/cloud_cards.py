"""The layout of the image that painted clouds are drawn from. `scripts/pictures/cloud_cards.py` paints it.

Red, green and blue hold the normal: to the right, up and toward the eye. Alpha is 0.5 on the outline and
rises with the cloud's thickness, so any threshold gives a crisp edge at any size.
"""

from typing import NamedTuple

from ..formats.files import PRESETS

FILE = PRESETS / "cloud_cards.webp"
COLUMNS, WIDTH = 4, 512
SIZE = COLUMNS * WIDTH, 1328
# How far above a card's lower edge the cloud's base is, in card widths.
BASE = 0.07


class Cards(NamedTuple):
    """Some rows of the image. `bottom` and `height` are in pixels."""

    bottom: int
    height: int
    rows: int = 1
    # How much of the base shows from below, in card widths.
    underside: float = 0.0


CUMULUS, TOWERS = Cards(0, 272, rows=2), Cards(544, 512)
FROM_BELOW = Cards(1056, 272, underside=0.085)
