"""Rain on glass."""

from ...core import uniforms as u
from ..builder.groups import inner_group, shader_group
from ..builder.switches import CLEAR_PANES, switched
from ..builder.trees import ShaderTree
from ..common.ground import open_at
from ..common.images import noise_image
from .coat import WATER
from .effects import is_on, object_settings
from .rest_position import pattern_offset
from .water_drops import drops_at, lens_shader

# In metres: how far to each side of a pane the rain is looked for, which takes in a wall and a short eave.
_REACH = 0.7
_MISTING = 0.035


@inner_group("Weather Glass Drops")
def glass_drops(tree: ShaderTree) -> None:
    """Beads and runners on a pane that has open air on either side."""
    water = tree.factor_input("Water", 1.0, "How strongly the material gets wet")
    position, normal, scale = tree.geometry("Position"), tree.geometry("Normal"), tree.uniform(u.SCALE)
    near, far = (open_at(tree, position + normal * scale * reach) for reach in (_REACH, -_REACH))
    settings = object_settings(tree)["Vector"]
    takes = near.max(far) * water * (1 - settings.x) * (abs(settings.z - WATER) > 0.5) * is_on(tree)
    is_upright = abs(normal.z) < 0.97
    side = tree.mix(is_upright, (1.0, 0.0, 0.0), tree.vector(-normal.y, normal.x).normalized())
    up, metres = normal.cross(side), (position + pattern_offset(tree)) / scale
    # Both faces of a pane, and every face of a round one, must agree where a drop is.
    across = tree.mix(abs(normal.x) > abs(normal.y), metres.x, metres.y)
    place = tree.mix(is_upright, metres * (1.0, 1.0, 0.0), tree.vector(across, metres.z))
    side = side * tree.math("SIGN", tree.mix(abs(normal.x) > abs(normal.y), side.x, side.y))
    # Drops are drawn larger than life, or a pane across a room would show none.
    amount = tree.uniform(u.GLASS_DROPS) * takes
    drops = drops_at(tree, place * 0.5, amount * 0.42, is_upright * 3.4)
    # Drops too fine to see mist the pane in patches, and runners wipe tracks through that.
    patches = tree.sample(noise_image(), place * 0.22, "Linear")["Color"].z.ramp(0.3, 0.75)
    misted = (patches * 0.7 + 0.3) * _MISTING * amount * (1 - drops["Wiped"])
    light = (1 + tree.uniform(u.EXTRA_LIGHT)) * (1 + tree.uniform(u.FLASH) * 1.5)
    mist = tree.emission(tree.uniform(u.HAZE_COLOR) * light)
    drop = lens_shader(tree, drops["Offset"], normal, side, up)
    tree.output("Mask", drops["Mask"], "1 in a drop")
    # A drop that only refracts is dark against a lamp's glow, so on a clear pane it is partly clear too.
    solid = (drops["Offset"].length().ramp(0.45, 1.0) * 0.55 + 0.35) * (1 - drops["Trail"] * 0.3)
    solid = switched(tree, CLEAR_PANES, 1.0, solid, is_on=False)
    tree.output("Cover", (drops["Mask"] * solid).max(misted), "How much of the pane the water hides")
    tree.output("Shader", tree.mix_shaders(drops["Mask"], mist, drop), "The water")


@shader_group("Weather Clear Pane")
def clear_pane(tree: ShaderTree) -> None:
    """A smooth slab that the camera sees straight through. EEVEE's refraction would hide rain and glows."""
    shader = tree.input("Shader", "Shader", "The glass as it refracts")
    color = tree.color_input("Color", "What one face lets through")
    # A pane has two faces, and each mirrors a little over half of what the slab did.
    mirrored = (1 - abs(tree.geometry("Normal").dot(tree.geometry("Incoming")))) ** 5.0 * 0.58 + 0.024
    clear, is_seen = color * (1 - mirrored), tree.is_camera_ray()
    # From indoors it would mirror the sky, since EEVEE cannot trace the room behind the camera.
    mirrored = mirrored * (1 - tree.uniform(u.INDOORS) * 0.7)
    gloss = tree.node("ShaderNodeBsdfAnisotropic", inputs={"Color": mirrored, "Roughness": 0.0})[0]
    pane = tree.mix_shaders(is_seen, shader, tree.add_shaders(tree.transparent(clear), gloss))
    tree.output("Shader", switched(tree, CLEAR_PANES, shader, pane, is_on=False), "The glass")
    clear = switched(tree, CLEAR_PANES, 0.0, clear * is_seen, is_on=False)
    tree.output("Clear", clear, "How much light it lets through")
