"""The valley's areas. Neighbours share their borders, so the flight is never outside them all."""

from typing import NamedTuple


class DemoArea(NamedTuple):
    """`name` is an entry of the catalogue, and `outline` runs anticlockwise, in metres."""

    name: str
    outline: list[tuple[float, float]]
    start_with: str | None


# In the order of the flight.
AREAS = (
    DemoArea("Galesong Hill", [
        (-150, -70), (170, -70), (170, 128), (185, 262), (150, 290), (105, 272), (60, 266), (60, 190),
        (10, 138), (-70, 138), (-85, 200), (-70, 280), (-150, 280),
    ], "rain"),
    DemoArea("Mondstadt City", [
        (-70, 138), (10, 138), (60, 190), (60, 266), (25, 264), (-10, 274), (-70, 280), (-85, 200),
    ], None),
    DemoArea("Dragonspine", [
        (-10, 274), (25, 264), (60, 266), (105, 272), (150, 290), (150, 330), (195, 362), (235, 420),
        (225, 500), (130, 540), (20, 500), (-25, 400),
    ], None),
    DemoArea("Desert of Hadramaveth", [
        (150, 290), (185, 262), (430, 262), (430, 470), (225, 500), (235, 420), (195, 362), (150, 330),
    ], "sandstorm"),
    DemoArea("Tsurumi Island", [(170, 128), (430, 128), (430, 262), (185, 262)], None),
    DemoArea("Yashiori Island", [(170, -70), (430, -70), (430, 128), (170, 128)], None),
)  # fmt: skip
