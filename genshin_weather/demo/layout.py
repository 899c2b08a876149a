"""Where things stand, in metres. The lake's surface is at height 0, and the camera looks north, along Y."""

VIEWPOINT = (0.0, 0.0)
PAVILION_VIEWPOINT = (1.9, 22.6)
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

# Level ground on the far shore that no wood grows on, so that a bolt is seen to land: x, y and radius.
PLAIN = (-5.0, 235.0, 60.0)
