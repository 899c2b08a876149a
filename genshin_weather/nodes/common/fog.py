"""The haze that surfaces and the sky share, so that they meet with no seam."""

from ...blender.working_space import converted
from ...core import uniforms as u
from ...core.color import FLASH_COLOR
from ..builder.groups import inner_group
from ..builder.sockets import Socket
from ..builder.switches import ROOM, switched
from ..builder.trees import ShaderTree
from .images import noise_image
from .room import room

# In metres. It divides the period of TRAVEL.
_SHEET_TILE = 60.0


def flash_seen(tree: ShaderTree) -> Socket:
    """EEVEE lets the sky's light through walls, so indoors only the eye sees the sky flash."""
    return tree.uniform(u.FLASH) * tree.is_camera_ray().max(1 - tree.uniform(u.INDOORS))


@inner_group("Weather Haze")
def haze(tree: ShaderTree) -> None:
    """The colour of distant air in one direction."""
    direction = tree.input("Direction", "Vector", "The unit vector away from the eye")
    near_bolt = ((direction.dot(tree.uniform(u.FLASH_DIRECTION)) - 1) * 9.0).exp()
    lift = flash_seen(tree) * (near_bolt * 0.16 + 0.03)
    # Blown snow, sand and rain roll through the air in long billows, as if under a low ceiling.
    place = direction * ((direction.z * -3.2).exp() * 0.42) - tree.uniform(u.TRAVEL) / (2 * _SHEET_TILE)
    billows = tree.sample(noise_image(), place)["Color"].dot((0.0, 0.25, 0.75)) - 0.5
    rolling = (
        billows * direction.z.smoothstep(0.3, 0.9, 1.0, 0.3) - direction.z.max(0.0) * 0.5
    ) * tree.uniform(u.DRIFTING)
    azimuth = tree.uniform(u.GLOW_AZIMUTH)
    sunward = (direction.dot(tree.vector(azimuth.cos(), azimuth.sin())) * 0.5 + 0.5) ** 4.0
    color = tree.uniform(u.HAZE_COLOR) + tree.uniform(u.GLOW_COLOR) * sunward
    tree.output(
        "Color",
        color * (1 + rolling * 1.1) + lift * converted(FLASH_COLOR),
        "The haze's colour",
        "Color",
    )


@inner_group("Weather Fog")
def fog(tree: ShaderTree) -> None:
    """Height fog between the eye and a surface, integrated exactly along the ray."""
    path, incoming, falloff = (
        tree.node("ShaderNodeLightPath"),
        tree.geometry("Incoming"),
        tree.uniform(u.FOG_FALLOFF),
    )
    distance = tree.mix(
        tree.is_camera_ray(), path["Ray Length"], tree.node("ShaderNodeCameraData")["View Distance"]
    )
    indoors = tree.call(room, Position=tree.geometry("Position"), Ray=incoming * distance)["Share"]
    outdoors = distance * switched(tree, ROOM, 1.0, 1 - indoors, is_on=False)
    # Heights are in units of the falloff. Below its base the fog grows no thicker.
    above = tree.geometry("Position").z - tree.uniform(u.FOG_BASE)
    here, eye = (above * falloff).max(0.0), ((above + incoming.z * distance) * falloff).max(0.0)
    climb = abs(eye - here).max(1e-3)
    mean = (-here.min(eye)).exp() * (1 - (-climb).exp()) / climb
    # They run along the ground too, where they hide what is more than a few steps off.
    metres, reach = (value / tree.uniform(u.SCALE) for value in (tree.geometry("Position"), outdoors))
    ragged = tree.sample(
        noise_image(), (metres - tree.uniform(u.TRAVEL) + metres.z * 2.0) / _SHEET_TILE, "Linear"
    )["Color"].z
    sheets = ragged.smoothstep(0.5, 0.8, 0.0, 0.6) * tree.uniform(u.DRIFTING) ** 2.0 * reach / (reach + 7.0)
    amount = 1 - (-tree.uniform(u.FOG_DENSITY) * outdoors * mean - sheets).exp()
    tree.output("Color", tree.call(haze, Direction=-incoming)["Color"], "The fog's colour")
    is_seen = tree.is_camera_ray().max(path["Is Glossy Ray"]).max(path["Is Transmission Ray"])
    tree.output("Amount", amount * is_seen, "How much of the surface the fog hides")
