"""The sky, which takes a world's last shader. There is one for each way to draw the clouds."""

from ...blender.working_space import converted
from ...core import uniforms as u
from ..builder.groups import Group, shader_group
from ..builder.sockets import Socket
from ..builder.switches import AWAKE, CLOUDS, DUST_WALL, OUR_SKY, SUNLIT_AIR, switched
from ..builder.trees import ShaderTree
from ..common.fog import haze
from ..common.places import behind_places
from ..common.sunlit_air import shower, sunlit_air
from ..common.view_transform import as_painted
from .clearness import clearness
from .cloud_layers import layered
from .cloud_march import volumetric
from .clouds import clouds
from .dust_wall import dust_wall
from .open_sky import heavens, sky_gradient, sun_disc
from .painted_clouds import painted as painted_clouds

DECKS = {"LAYERED": layered, "VOLUMETRIC": volumetric}
# The sky over a wall of dust is paler than the haze.
_OVER_THE_WALL = (1.45, 1.6, 1.55)
# In metres: how far off the land in an HDRI is taken to be.
_LAND_DISTANCE = 90.0


def _halo(tree: ShaderTree, ray: Socket) -> Socket:
    """The glow of haze round the sun. It keeps off the horizon, where the sky must match the fog."""
    near = ((ray - tree.uniform(u.SKY_SUN)).length() * -8.0).exp()
    return tree.uniform(u.SUN_COLOR) * (
        near
        * ray.z.smoothstep(0.03, 0.3, 0.0, 1.1)
        * tree.uniform(u.SUN_DISC).sqrt()
        * tree.uniform(u.PAINTED)
    )


def _clouds(tree: ShaderTree, kind: str, ray: Socket, air: Socket) -> tuple[Socket, Socket]:
    # Round a floating set, the clouds go on below the horizon.
    direction = ray * tree.math("SIGN", ray.z)
    if kind == "PAINTED":
        node = tree.call(painted_clouds, Ray=ray, Direction=direction, Air=air)
        return node["Color"], node["Alpha"]
    deck = tree.call(DECKS[kind], Direction=direction)
    return clouds(tree, ray, direction, deck["Tone"], deck["Alpha"])


def _write(tree: ShaderTree, quality: str) -> None:
    own = tree.input("Shader", "Shader", "The world's own sky")
    in_picture = tree.factor_input("Land", 0.0, "1 where that shows trees or buildings")
    ray = tree.node("ShaderNodeTexCoord")["Generated"].normalized()
    hazes, clear = tree.call(haze, Direction=ray), clearness(tree, ray)
    horizon = hazes["Color"]
    overlay, painted = tree.uniform(u.OVERLAY), tree.uniform(u.PAINTED)
    # Haze dulls the sun's disc long before it hides it, and dust does so more.
    dulled = tree.uniform(u.DUST_WALL).scaled(-0.8, 1.0) / clear.max(0.05).sqrt()
    air = sky_gradient(tree, ray, hazes["Horizon"])
    color = (air + tree.call(heavens, Direction=ray)[0] + sun_disc(tree, ray, dulled)) * painted
    far = tree.mix(0.45, air, hazes["Horizon"])
    cloud_color, cloud = (switched(tree, CLOUDS, 0.0, value) for value in _clouds(tree, quality, ray, far))
    color = tree.mix(cloud * overlay, switched(tree, OUR_SKY, 0.0, color), cloud_color)

    mist = (1 - clear) * overlay
    color = tree.mix(mist, color, horizon + _halo(tree, ray))
    wall = tree.call(dust_wall, Ray=ray)
    dust = switched(tree, DUST_WALL, 0.0, wall["Alpha"] * overlay)
    above = tree.mix(
        tree.uniform(u.DUST_WALL) * overlay * ray.z.smoothstep(0.1, 0.45), 1.0, converted(_OVER_THE_WALL)
    )
    color = switched(tree, DUST_WALL, color, tree.mix(dust, color * above, horizon * wall["Tint"]))
    mist = tree.mix(dust, mist, 1.0)
    # The march leaves no room among a shader's uniforms for this.
    if quality != "VOLUMETRIC":
        # The sun is behind the eye, so heaped clouds stand bright before the shower.
        showered = tree.mix(cloud * clear * 0.85, tree.call(shower, Direction=ray, Sky=color)[0], color)
        color = switched(tree, SUNLIT_AIR, color, showered)
    sunlit = switched(tree, SUNLIT_AIR, 0.0, tree.call(sunlit_air, Direction=ray)["Color"])
    # The underside is darker, so that things are lit less from below, unless snow lies there.
    color = color * (-ray.z).smoothstep(0.0, 0.7, 1.0, tree.uniform(u.SNOW) * 0.8 + 0.45)
    # The upper sky lights the scene as the weather would have it, whatever colours the eye is shown there.
    lights = ray.z.smoothstep(0.1, 0.4) * (1 - tree.is_camera_ray())
    color = color * (tree.uniform(u.EXTRA_SKYLIGHT) * lights + 1.0)
    hidden = 1 - (1 - painted) * (1 - cloud * overlay) * (1 - mist) * (1 - tree.uniform(u.DIMMING))
    # The land in an HDRI stands in front of the clouds, out of the sun and in the haze.
    land = in_picture * (1 - painted) * overlay
    hazed = 1 - (tree.uniform(u.FOG_DENSITY) * tree.uniform(u.SCALE) * -_LAND_DISTANCE).exp()
    color = tree.mix(land, color, horizon * hazed)
    hidden = tree.mix(land, hidden, 1 - (1 - hazed) * (1 - tree.uniform(u.SUN_VEIL) * 0.6))
    # A light probe has no place of its own.
    eye = tree.mix(tree.is_camera_ray(), tree.uniform(u.CAMERA), tree.from_camera((0.0, 0.0, 0.0)))
    color, hidden = behind_places(tree, color, hidden, eye, ray, 1e12, 1 - in_picture * (1 - painted))
    color = as_painted(
        tree, color + sunlit, tree.is_camera_ray().max(abs(ray.z).smoothstep(0.0, 0.35, 0.6, 0.0))
    )
    background = tree.node(
        "ShaderNodeBackground", switched(tree, AWAKE, 0.0, color * (1 + tree.uniform(u.EXTRA_LIGHT))), 1.0
    )[0]
    behind = tree.mix_shaders(switched(tree, AWAKE, 0.0, hidden), own)
    tree.output("Shader", tree.add_shaders(behind, background), "The sky in the weather")


def _sky(quality: str) -> Group:
    def write(tree: ShaderTree) -> None:
        """Paints the sky, or lays the weather over the world's own. With no weather it changes nothing."""
        _write(tree, quality)

    return shader_group(f"Weather Sky, {quality.title()}")(write)


SKIES = {quality: _sky(quality) for quality in ("PAINTED", *DECKS)}
