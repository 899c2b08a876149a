"""Where things stand, in metres. The lake's surface is at height 0, and the camera looks north, along Y."""

VIEWPOINT = (0.0, 0.0)
PAVILION_VIEWPOINT = (1.9, 22.6)
STRUCK = (18.0, 175.0, 1.0)
GREAT_TREE = (-21.0, 52.0)

PAVILION = (9.5, 31.0)
PAVILION_GROUND = 1.0
# The direction in which its steps lead down, in radians from X.
PAVILION_TURN = -2.1

# The lake is these ellipses run together: x, y and the two radii.
LAKE = ((48.0, 108.0, 76.0, 66.0), (14.0, 52.0, 19.0, 15.0), (32.0, 35.0, 16.0, 14.0))

PATHS = (
    ((-5.0, -22.0), (1.5, -6.0), (1.2, 5.0), (-1.2, 12.0), (-1.0, 18.0), (4.0, 22.8), (7.3, 27.2)),
    ((-1.0, 18.0), (-4.5, 26.0), (-10.5, 34.0), (-11.5, 44.0), (-15.0, 60.0), (-34.0, 84.0), (-46.0, 130.0)),
)

# Level ground on the far shore that no wood grows on, so that the town stands clear: x, y and radius.
PLAIN = (-5.0, 235.0, 60.0)

TOWN = (-10.0, 222.0)
TOWN_RADIUS = 42.0
TOWN_GROUND = 3.5
# Its street runs this many radians anticlockwise from north.
TOWN_TURN = -0.314

# Ellipses, like those of the lake. The two islands stand in the sound.
DESERT = (285.0, 340.0, 150.0, 112.0)
SOUND = (290.0, 100.0, 112.0, 138.0)
ISLAND = (278.0, 160.0, 42.0, 29.0)
STORM_CRAG = (243.0, 46.0, 50.0, 36.0)
