"""What shows that a character is wet: a sheen, beads and runs."""

from ...core import uniforms as u
from ..builder.groups import rare_group
from ..builder.switches import BEADS, switched
from ..builder.trees import ShaderTree
from ..common.images import noise_image
from .coat import Coat, effect
from .water_drops import drops_at, rim_and_sparkle


@rare_group("Weather Wet Skin", BEADS)
def _wet_skin(tree: ShaderTree) -> None:
    """A sheen, beads and runs."""
    amount, normal = (
        tree.factor_input("Amount", 1.0, "How wet it is"),
        tree.input("Normal", "Vector", "The surface's"),
    )
    metres = tree.pattern_position() / tree.uniform(u.SCALE)
    place = tree.vector(metres.x + metres.y * 0.45, metres.z)
    # Further off, a drop is smaller than a pixel and would only sparkle.
    frame = tree.node("ShaderNodeCameraData")["View Distance"] * tree.uniform(u.LENS_SLOPE)
    is_near = (frame / tree.uniform(u.SCALE)).ramp(2.6, 1.0)
    sheds = tree.factor_input("Beads", 1.0, "How well it sheds water")
    drops = drops_at(tree, place * 0.95, amount * sheds * 0.24, 14.0)
    offset, mask = drops["Offset"], drops["Mask"]
    rim, sparkle = (part * is_near for part in rim_and_sparkle(offset))

    # The sky overhead, mirrored in a band that strands and folds break up.
    strands = tree.sample(noise_image(), place * (3.1, 0.25, 0.0), "Linear")["Color"].z
    incoming = tree.geometry("Incoming")
    rise = normal.dot((incoming + (-0.45, 0.0, 1.1)).normalized()) + (strands - 0.5) * 0.12
    edge = (1 - abs(normal.dot(incoming))).ramp(0.7, 0.9) * normal.z.ramp(-0.25, 0.4)
    # Wet strands catch it in short, bright dashes.
    glints = tree.sample(noise_image(), place * (16.0, 0.9, 0.0), "Linear")["Color"].z
    dashes = abs(rise - 0.93).ramp(0.035, 0.01) * glints.ramp(0.5, 0.62) * is_near
    # They gather into a jagged band, as hair is drawn. A face keeps only a trace of it.
    band = (rise + (glints - 0.5) * 0.09).ramp(0.955, 0.975) * (1.15 - sheds) * 0.2
    # Level cloth, such as a brim, would take it all over and look frosted.
    band = (band + dashes * (0.42 - sheds * 0.32)) * normal.z.ramp(0.88, 0.7)
    sheen = (band + edge * glints.ramp(0.35, 0.65) * 0.3) * amount
    # Cloth and hair soak from the top down, in streaks.
    soaked = (normal.z + (strands - 0.5) * 2.4).ramp(0.1, 0.4) * amount * (1 - sheds) * 0.6
    # A wet outline takes the sky in a thin line, which parts a figure from what is behind it.
    outline = (1 - abs(normal.dot(incoming))).ramp(0.62, 0.8) * normal.dot((-0.3, 0.0, 1.0)).ramp(0.0, 0.5)
    # By day so much would turn dark hair grey.
    sheen = (sheen + outline * amount * 0.3) / (tree.uniform(u.DROP_COLOR).y * 1.8 + 0.6)
    tree.output("Shade", (rim * 0.5 + mask * is_near * 0.08).max(soaked), "How much darker it is")
    tree.output("Shine", sheen + sparkle * 1.25, "A highlight to add")


@effect(u.BEADS)
def wet_skin(tree: ShaderTree, coat: Coat) -> None:
    amount = tree.uniform(u.BEADS) * coat.takes_water * coat.is_character
    wet = tree.call(
        _wet_skin, Amount=amount, Beads=coat.is_skin * 0.7 + 0.3, Normal=coat.normal, Offset=coat.offset
    )
    shown = switched(tree, BEADS, 0.0, tree.vector(wet["Shade"], wet["Shine"]), is_on=False)
    coat.tint, coat.shine = coat.tint * (1 - shown.x), coat.shine + shown.y
