"""The haze that surfaces and the sky share, so that they meet with no seam."""

from ..core import uniforms as u
from ..core.color import FLASH_COLOR
from .builder import ShaderTree, shader_group


@shader_group("Weather Haze")
def haze(tree: ShaderTree) -> None:
    """The colour of distant air in one direction."""
    direction = tree.input("Direction", "Vector", "The unit vector away from the eye")
    near_bolt = ((direction.dot(tree.uniform(u.FLASH_DIRECTION)) - 1) * 9.0).exp()
    lift = tree.uniform(u.FLASH) * (near_bolt * 0.2 + 0.045)
    tree.output("Color", tree.uniform(u.HAZE_COLOR) + lift * FLASH_COLOR, "The haze's colour", "Color")


@shader_group("Weather Fog")
def fog(tree: ShaderTree) -> None:
    """Height fog between the eye and a surface, integrated exactly along the ray."""
    distance = tree.node("ShaderNodeCameraData")["View Distance"]
    incoming, falloff = tree.geometry("Incoming"), tree.uniform(u.FOG_FALLOFF)
    # Heights are in units of the falloff. Below its base the fog grows no thicker.
    above = tree.geometry("Position").z - tree.uniform(u.FOG_BASE)
    here, eye = (above * falloff).max(0.0), ((above + incoming.z * distance) * falloff).max(0.0)
    climb = abs(eye - here).max(1e-3)
    mean = (-here.min(eye)).exp() * (1 - (-climb).exp()) / climb
    amount = 1 - (-tree.uniform(u.FOG_DENSITY) * distance * mean).exp()
    tree.output("Color", tree.call(haze, Direction=-incoming)["Color"], "The fog's colour")
    tree.output("Amount", amount * tree.is_camera_ray(), "How much of the surface the fog hides")
