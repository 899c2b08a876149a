"""How drops, flakes and splashes take the light."""

from ...core import uniforms as u
from ..builder.groups import shader_group
from ..builder.sockets import Socket
from ..builder.switches import CYCLES, LAMPS, switched
from ..builder.trees import ShaderTree

_BOOST = 7.0


@shader_group("Weather Lamplit Drop")
def _lamplit(tree: ShaderTree) -> None:
    """Adds the light of lamps to a drop, and most where the drop is between a lamp and the eye."""
    shader = tree.input("Shader", "Shader", "The drop in the sky's light")
    color = tree.color_input("Color", "The share of the light that it gives back")
    ambient = tree.input("Ambient", "Float", "About how bright the sky is")

    def lit(tint: Socket | float) -> Socket:
        inputs = {"Color": tint * 0.8, "Normal": tree.geometry("Incoming")}
        back = tree.node("ShaderNodeBsdfDiffuse", inputs={"Color": tint * 0.35, "Normal": tree.vector(z=1.0)})
        return tree.add_shaders(tree.node("ShaderNodeBsdfTranslucent", inputs=inputs)[0], back[0])

    # EEVEE can read the light, and so make much of a lamp's and little of the sky's.
    light = tree.node("ShaderNodeShaderToRGB", lit(1.0))["Color"]
    boosted = tree.emission(
        color
        * light
        * (light.largest() * _BOOST / (light.largest() + ambient * _BOOST))
        / (1 + light.largest() / ambient * 0.017)
    )
    added = switched(tree, CYCLES, boosted, lit(color), is_on=False)
    tree.output(
        "Shader",
        switched(tree, LAMPS, shader, tree.add_shaders(shader, added), is_on=False),
        "With lamplight",
    )


def drop_surface(tree: ShaderTree, position: Socket, alpha: Socket) -> None:
    """Ends the material of something that falls or splashes."""
    light = tree.uniform(u.DROP_COLOR) * (alpha * (1 + tree.scene_value(u.EXTRA_LIGHT)))
    shader = tree.add_shaders(tree.transparent(1 - alpha), tree.emission(light))
    ambient = (tree.scene_value(u.HAZE_COLOR).y + 0.01) * (1 + tree.scene_value(u.EXTRA_LIGHT))
    # Rain is clear, so beside a flake it shows less of the sky and more of a lamp.
    ambient = ambient * (tree.scene_value(u.RAIN).ramp(0.0, 0.3) * 1.3 + 1.0)
    lit = tree.call(
        _lamplit, Shader=shader, Ambient=ambient, Color=tree.scene_value(u.LAMPLIGHT_COLOR) * alpha
    )
    tree.surface(lit[0], Displacement=position - tree.geometry("Position"))
