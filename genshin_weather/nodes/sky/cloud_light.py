"""How a point of the main deck is lit. Both ways of drawing the deck end here."""

from ...core import uniforms as u
from ..builder.sockets import Socket
from ..builder.trees import ShaderTree


def tone(
    tree: ShaderTree, direction: Socket, normal: Socket, share: Socket, spare: Socket, blocked: Socket
) -> Socket:
    """From 0, the shade's colour, to 1, the lit one, and beyond for a silver lining.

    `share` is the point's height in the deck, `spare` the cloud's bulk there, and `blocked` the optical
    depth toward the light.
    """
    light = tree.uniform(u.CLOUD_LIGHT)
    facing, toward = normal.dot(light), direction.dot(light)
    # Beer's law, with a second, longer fall for the light that has bounced on the way.
    beer = (-blocked).exp() * 0.7 + (blocked * -0.25).exp() * 0.3
    # The powder effect: seen with the sun behind the eye, thin edges have scattered little back yet.
    powder = tree.mix(
        toward.smoothstep(-1.0, 0.3, 0.35, 0.0), 1.0, 1 - (normal.dot(direction).min(0.0) * 4.0).exp()
    )
    sunlit = beer * powder * facing.smoothstep(-0.75, 0.55) * share.smoothstep(-0.06, 0.12)
    soft = (
        sunlit * 0.7
        + normal.z * 0.1
        + (1 - abs(normal.z)) * 0.14
        + facing * 0.07
        + share * 0.2
        + spare.smoothstep(0.0, 0.35, 0.2, 0.0)
    )
    # Light that has come through the cloud picks out the lumps of its underside.
    relief = (1 - sunlit) * (
        normal.dot(light * (1.0, 1.0, 0.0)) * 0.16 + spare.smoothstep(0.0, 0.5, 0.1, -0.05)
    )
    toon = sunlit.smoothstep(0.16, 0.3) * 0.34 + sunlit.smoothstep(0.5, 0.66) * 0.16 + soft * 0.52
    edge = (1 + normal.dot(direction)).clamp() ** 2.0 * spare.smoothstep(0.05, 0.4, 1.0, 0.1)
    lining = edge * (toward.smoothstep(0.5, 1.0) ** 3.0) * beer * beer * 1.5
    fair = tree.mix(tree.uniform(u.CLOUD_TOON), soft, toon) + lining + relief

    # Under a closed sky no sun shows. Thin parts glow, and lumps catch the light from the side.
    closed = 0.66 - spare * 0.7 + normal.z * 0.2 + share * 0.3 + facing * 0.22
    closed = closed - normal.dot(direction * (1.0, 1.0, 0.0)) * 0.2
    return tree.mix(tree.uniform(u.CLOUD_COVERAGE).smoothstep(0.55, 0.95), fair, closed)
