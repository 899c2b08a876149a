"""The groups that take a material's last shader and give it back in the weather.

Shaders can only be scaled and added. So the user's is scaled down, and water, snow and haze are added.
Scaling takes from its clear, glowing and held-out parts too, so a group is told those and puts them back.
"""

from collections.abc import Callable
from itertools import product

from ...blender.working_space import converted
from ..builder import switches
from ..builder.groups import Group, shader_group
from ..builder.sockets import Socket
from ..builder.switches import AWAKE, switched
from ..builder.trees import ShaderTree
from ..common.fog import fog
from .coat_shaders import FOG_ONLY, GLASS, LAYERS, LIT, PAINTED, own_light, paint_inputs, surface_inputs
from .effects import is_on
from .glass import glass_drops

OPAQUE, CUT_OUT, HELD_OUT = "", ", Cut-Out", ", Holdout"
_SHADED_HAZE = (1.0, 0.85, 0.6)


def _hidden_input(tree: ShaderTree, name: str, description: str) -> Socket:
    return tree.input(name, "Vector", description, hide_value=True)


def _with_drops(tree: ShaderTree, pane: Socket, fogged: Socket) -> tuple[Socket, Socket]:
    """The shader and its thickness, which is zero in a drop: a slab's far side would bend the view back."""
    water = tree.factor_input("Water", 1.0, "Set from the material's weather settings")
    thickness = tree.input("Thickness", "Float", "The glass's own", default_value=0.01)
    drops = tree.call(glass_drops, Water=water)
    mask = switched(tree, switches.GLASS, 0.0, drops["Mask"], is_on=False)
    wet = tree.mix_shaders(drops["Cover"] * (1 - fogged), pane, drops["Shader"])
    return switched(tree, switches.GLASS, pane, wet, is_on=False), thickness * (1 - mask)


def _write(tree: ShaderTree, kind: str, holes: str) -> None:
    shader, air = tree.input("Shader", "Shader", "The material's last shader"), tree.call(fog)
    amount = air["Amount"] * is_on(tree)
    kept, added = 1 - amount, air["Light"] * (is_on(tree) * own_light(tree))
    opacity: Socket | float = 1.0
    parts = []
    if holes:
        clear = _hidden_input(tree, "Clear", "How much light the shader lets through")
        held = _hidden_input(tree, "Holdout", "How much of it is a holdout").x if holes == HELD_OUT else 0.0
        opacity = (1 - clear.dot((1 / 3,) * 3) - held).clamp()
        added = added * opacity
    if kind in LAYERS:
        inputs = surface_inputs(tree) | (paint_inputs(tree) if kind == PAINTED else {})
        layer = LAYERS[kind].call(tree, **inputs)
        # The haze over a storm's shadow is shaded too. Where it hides all, it must still meet the sky.
        shaded = added * (1 - layer["Overcast"] * kept * converted(_SHADED_HAZE)).max(0.2)
        added = switched(tree, switches.PLACES_ON_LAND, added, shaded, is_on=False)
        parts.append(tree.mix_shaders(1 - kept * opacity if holes else amount, layer["Layer"]))
        glow = _hidden_input(tree, "Glow", "The light that the shader gives off, which water does not dim")
        added, kept = added + glow * (kept * (1 - layer["Kept"])), kept * layer["Kept"]
    if holes:
        # A shadow needs only the holes, so that EEVEE can drop all the rest from its shader.
        kept = tree.mix(tree.node("ShaderNodeLightPath")["Is Shadow Ray"], kept, 1.0)
        parts.append(tree.transparent(clear * (1 - kept)))
    if holes == HELD_OUT:
        parts.append(tree.mix_shaders(1 - (1 - kept) * held, tree.node("ShaderNodeHoldout")[0]))
    result = tree.mix_shaders(1 - kept, shader)
    for part in (*parts, tree.emission(added)):
        result = tree.add_shaders(result, part)
    if kind == GLASS:
        result, thickness = _with_drops(tree, result, amount)
    tree.output("Shader", switched(tree, AWAKE, shader, result), "The surface in the weather")
    if kind == GLASS:
        tree.output("Thickness", thickness, "For the Material Output")


def _writer(kind: str, holes: str) -> Callable[[ShaderTree], None]:
    def write(tree: ShaderTree) -> None:
        """Lays the weather over a material's last shader. With no weather it changes nothing."""
        _write(tree, kind, holes)

    return write


# One for each case, since EEVEE is slower with any material that so much as holds a transparent shader.
OVERLAYS: dict[tuple[str, str], Group] = {
    (kind, holes): shader_group(f"Weather Overlay, {kind}{holes}")(_writer(kind, holes))
    for kind, holes in product((LIT, PAINTED, GLASS, FOG_ONLY), (OPAQUE, CUT_OUT, HELD_OUT))
}
