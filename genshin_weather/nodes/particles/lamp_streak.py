"""The long streak that a lamp's bulb draws on wet ground or water.

EEVEE gives no such highlight to a spot that points down, which sends no light along the street, nor to a
point lamp beyond its reach. This one is drawn on a level sheet between the lamp's foot and the eye,
wherever the map has ground at that level and nothing in the lamp's way.
"""

from ...core import uniforms as u
from ..builder.groups import placed_material
from ..builder.sockets import Socket
from ..builder.switches import CYCLES, switched
from ..builder.trees import ShaderTree
from ..common.clock import cycles
from ..common.ground import ground_under, is_ground, open_at
from ..common.images import noise_image
from ..common.view import view
from .lamp_glow import CORNER, is_outdoors, lamp_settings

# How far the film's ripples tilt, along the street and across it.
_ALONG, _ACROSS = 0.125, 0.034
# In metres: how far the sheet lies over the ground, and how far it may be from it.
_LIFT, _TOLERANCE = 0.02, 0.12
# The light of the bulb, for each watt, and how much more a bare one sends along the street.
_GAIN, _BARE = 4.4, 2.4
# The shares of the way to the lamp at which the map is asked for a wall.
_STEPS = (0.3, 0.55, 0.8)


@placed_material("Weather Lamp Streak")
def streak_material(tree: ShaderTree) -> None:
    eye, scale, lamp = tree.call(view)["Eye"], tree.uniform(u.SCALE), tree.from_object((0.0, 0.0, 0.0))
    color, given = lamp_settings(tree)
    corner, course = tree.attribute(CORNER)["Vector"], (lamp - eye) * (1.0, 1.0, 0.0)
    # One place alone might be the roof of a car or a porch.
    floor = ground_under(tree, eye + course * 0.1)[0].min(ground_under(tree, eye + course * 0.5)[0])
    side, share = course.normalized().cross((0.0, 0.0, 1.0)), corner.y * 0.5 + 0.5
    wetness = tree.uniform(u.WETNESS).ramp(0.3, 1.0) * tree.uniform(u.REFLECTIONS)
    watts, is_cone = given["Vector"].x.max(0.0), given["Vector"].y > 0.0
    shines_down = tree.from_object((0.0, 0.0, -1.0), "VECTOR").normalized().z.ramp(-0.3, -0.7)

    def missing(point: Socket) -> Socket:
        """At the usual Light Threshold, a point lamp reaches as far as the root of its watts."""
        beyond = ((lamp - point).length() / watts.sqrt()).ramp(0.55, 0.95) * _BARE
        return tree.mix(is_cone, switched(tree, CYCLES, beyond, 0.0, is_on=False), shines_down)

    power = watts * given["Alpha"] * (1 - color["Alpha"]) * wetness
    shown = (power * missing(eye) > 0.0) * is_ground(tree, floor) * (lamp.z.min(eye.z) > floor)
    sheet = eye + course * share + side * (corner.x * (share * course.length() * 0.09 + scale * 0.3))
    position = tree.mix(
        shown * is_outdoors(tree, lamp), lamp, tree.vector(sheet.x, sheet.y, floor + scale * _LIFT)
    )

    here, incoming = tree.geometry("Position"), tree.geometry("Incoming")
    ripples = tree.vector(here.dot(side) * 0.3, here.dot(course.normalized()) * 1.1) / scale
    noise = tree.sample(noise_image(), ripples + tree.vector(cycles(tree, 0.05, least=0.0)), "Linear")[
        "Color"
    ]
    halfway = (lamp - here).normalized() + incoming
    tilt = (
        tree.vector(
            halfway.dot(side) / _ACROSS + (noise.y - 0.5) * 0.8 * halfway.z,
            halfway.dot(course.normalized()) / _ALONG,
        )
        / halfway.z
    )
    edges = (1 - corner.x * corner.x) * share.ramp(1.0, 0.8)
    lobe = (1 + tilt.dot(tilt)) ** -2.2 * (noise.z.ramp(0.35, 0.65) * 0.5 + 0.12) * edges
    is_level = abs(ground_under(tree, here)[0] - here.z) < scale * _TOLERANCE
    for step in _STEPS:
        lobe = lobe * open_at(tree, tree.mix(step, here, lamp))
    away = (lamp - eye).length()
    thinned = (-tree.uniform(u.FOG_DENSITY) * away).exp() * _GAIN / (away + scale * 8.0) ** 2.0
    # By day the sky's own reflection drowns it.
    thinned = thinned / (1 + tree.uniform(u.HAZE_COLOR).y * 5.0)
    light = color["Vector"] * (power * missing(here) * lobe * thinned * is_level * tree.is_camera_ray())
    tree.placed_surface(position, light, tree.constant(0.0))
