"""The eye that is drawing now: the scene camera, or any viewport."""

from typing import Any

from ...core import uniforms as u
from ...core.forecast.shot import CLIP_END, DEFAULT_LENS, SLOPE
from ..builder.groups import inner_group
from ..builder.sockets import Socket
from ..builder.trees import Node, ShaderTree

# A pixel of a picture 1,280 wide, in half widths. No particle is finer than it is there.
DESIGN_PIXEL = 2 / 1280
_VIEWPORT_PIXEL = 2 / 1100


def _from_camera(tree: ShaderTree, kind: str, value: tuple[float, float, float]) -> Socket:
    settings: dict[str, Any] = {"vector_type": kind, "convert_from": "CAMERA", "convert_to": "WORLD"}
    return tree.node("ShaderNodeVectorTransform", value, **settings)[0]


@inner_group("Weather View")
def view(tree: ShaderTree) -> None:
    """The eye and its lens. Nodes cannot ask for a lens, so an eye away from the camera gets a usual one."""
    eye = _from_camera(tree, "POINT", (0, 0, 0))
    is_camera = (eye - tree.uniform(u.CAMERA)).length() < tree.uniform(u.FOCUS) * 0.05
    tree.output("Eye", eye, "Where the eye is")
    tree.output("Forward", _from_camera(tree, "VECTOR", (0, 0, 1)).normalized(), "Where it looks")
    for name, uniform, usual, description in (
        ("Slope", u.LENS_SLOPE, DEFAULT_LENS[SLOPE], "The frame's half width for each unit of depth"),
        ("Width", u.LENS_WIDTH, 0.0, "The half width of an orthographic frame"),
        ("Pixel", u.PIXEL, _VIEWPORT_PIXEL, "A pixel as a share of the frame's half width"),
        ("Clip End", u.CLIP_END, DEFAULT_LENS[CLIP_END], "The depth past which nothing is drawn"),
    ):
        tree.output(name, tree.mix(is_camera, usual, tree.uniform(uniform)), description)


def depth_of(eye: Node, position: Socket) -> Socket:
    return (position - eye["Eye"]).dot(eye["Forward"])


def half_frame(eye: Node, position: Socket) -> Socket:
    """The frame's half width at a point's depth."""
    return eye["Slope"] * depth_of(eye, position) + eye["Width"]


def ray_to(eye: Node, position: Socket) -> Socket:
    """The unit vector along which the eye sees a point."""
    return eye.tree.mix(eye["Width"] > 0.0, (position - eye["Eye"]).normalized(), eye["Forward"])
