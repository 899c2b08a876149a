"""How drops, flakes and splashes take the light."""

from ...core import uniforms as u
from ..builder.groups import shader_group
from ..builder.sockets import Socket
from ..builder.switches import LAMPS, switched
from ..builder.trees import ShaderTree


@shader_group("Weather Lamplit Drop")
def _lamplit(tree: ShaderTree) -> None:
    """Adds the light of lamps to a drop, and most where the drop is between a lamp and the eye."""
    shader = tree.input("Shader", "Shader", "The drop in the sky's light")
    color = tree.color_input("Color", "The share of the light that it gives back")
    through = tree.node(
        "ShaderNodeBsdfTranslucent", inputs={"Color": color * 0.75, "Normal": tree.geometry("Incoming")}
    )
    back = tree.node("ShaderNodeBsdfDiffuse", inputs={"Color": color * 0.4, "Normal": tree.vector(z=1.0)})
    lit = tree.add_shaders(shader, tree.add_shaders(through[0], back[0]))
    tree.output("Shader", switched(tree, LAMPS, shader, lit, is_on=False), "The same with lamplight")


def drop_surface(tree: ShaderTree, position: Socket, alpha: Socket) -> None:
    """Ends the material of something that falls or splashes."""
    light = tree.uniform(u.DROP_COLOR) * (alpha * (1 + tree.scene_value(u.EXTRA_LIGHT)))
    shader = tree.add_shaders(tree.transparent(1 - alpha), tree.emission(light))
    lit = tree.call(_lamplit, Shader=shader, Color=tree.scene_value(u.LAMPLIGHT_COLOR) * alpha)
    tree.surface(lit[0], Displacement=position - tree.geometry("Position"))
