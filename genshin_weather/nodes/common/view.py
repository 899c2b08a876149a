"""The eye that is drawing now: the scene camera, or any viewport."""

from ...core import uniforms as u
from ...core.forecast.shot import CLIP_END, DEFAULT_LENS, SLOPE
from ..builder.groups import inner_group
from ..builder.sockets import Socket, Value
from ..builder.trees import Node, ShaderTree

# A pixel of a picture 1,280 wide, in half widths. No particle is finer than it is there.
DESIGN_PIXEL = 2 / 1280
_VIEWPORT_PIXEL = 2 / 1100


@inner_group("Weather View")
def view(tree: ShaderTree) -> None:
    """The eye and its lens. Nodes cannot ask for a lens, so an eye away from the camera gets a usual one."""
    eye = tree.from_camera((0, 0, 0))
    is_camera = (eye - tree.uniform(u.CAMERA)).length() < tree.uniform(u.FOCUS) * 0.05
    tree.output("Eye", eye, "Where the eye is")
    is_round = tree.uniform(u.PANORAMA) * is_camera
    forward = tree.from_camera((0, 0, 1), "VECTOR").normalized() * (1 - is_round)
    tree.output("Forward", forward, "Where it looks, or zero if it looks all round")
    tree.output("Is Round", is_round, "1 for a panoramic camera")
    tree.output("Is Camera", is_camera, "1 for the scene's camera")
    for name, uniform, usual, description in (
        ("Slope", u.LENS_SLOPE, DEFAULT_LENS[SLOPE], "The frame's half width for each unit of depth"),
        ("Width", u.LENS_WIDTH, 0.0, "The half width of an orthographic frame"),
        ("Pixel", u.PIXEL, _VIEWPORT_PIXEL, "A pixel as a share of the frame's half width"),
        ("Clip End", u.CLIP_END, DEFAULT_LENS[CLIP_END], "The depth past which nothing is drawn"),
    ):
        tree.output(name, tree.mix(is_camera, usual, tree.uniform(uniform)), description)


def depth_of(eye: Node, position: Socket) -> Socket:
    offset = position - eye["Eye"]
    return offset.dot(eye["Forward"]) + offset.length() * eye["Is Round"]


def half_frame(eye: Node, position: Socket) -> Socket:
    """The frame's half width at a point's depth."""
    return eye["Slope"] * depth_of(eye, position) + eye["Width"]


def ray_to(eye: Node, position: Socket) -> Socket:
    """The unit vector along which the eye sees a point."""
    return eye.tree.mix(eye["Width"] > 0.0, (position - eye["Eye"]).normalized(), eye["Forward"])


def within_clip(eye: Node, position: Socket, share: Value = 0.97) -> Socket:
    """A point past that share of the far clip slides in along its ray, which leaves it the same on screen."""
    ray, excess = ray_to(eye, position), (depth_of(eye, position) - eye["Clip End"] * share).max(0.0)
    return position - ray * (excess / (ray.dot(eye["Forward"]) + eye["Is Round"]))


def has_uniforms(tree: ShaderTree) -> Socket:
    """0 as Blender 5 draws a plane probe's depth. What stands elsewhere there than it is shaded is black."""
    return tree.uniform(u.SCALE) > 0.0
