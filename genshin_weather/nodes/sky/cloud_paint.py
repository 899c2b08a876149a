"""The light and colours of painted clouds, which the sky's cards and the user's cloud objects share."""

from ...blender.working_space import converted
from ...core import uniforms as u
from ..builder.sockets import Socket
from ..builder.trees import ShaderTree

# Against a mix of the lit and shaded colours: the half-tone, and the light that bounces up from the land.
_HALF_TONE, _BOUNCE = (0.94, 1.02, 1.08), (0.13, 0.13, 0.16)
# How far a cloud faces the light where each broad tone begins, and how much lighter that is.
_TONES = ((-0.06, 0.2), (0.3, 0.22), (0.62, 0.25))


def closedness(tree: ShaderTree) -> Socket:
    return tree.uniform(u.CLOUD_COVERAGE).smoothstep(0.6, 0.95)


def painters_light(tree: ShaderTree, direction: Socket) -> tuple[Socket, Socket]:
    """Toward the light as a painter would have it, which is more from the side, and the eye's right.

    It is given as right, up and toward the eye.
    """
    light, right = tree.uniform(u.CLOUD_LIGHT), direction.cross((0.0, 0.0, 1.0)).normalized()
    behind = light.dot(direction)
    fair = tree.vector(light.dot(right) * 1.15, light.dot((0.0, 0.0, 0.8)) + 0.22, 0.06 - behind * 0.2)
    return tree.mix(closedness(tree) * 0.75, fair, (0.0, 1.0, 0.1)).normalized(), right


def _fair_tone(tree: ShaderTree, direction: Socket, facing: Socket, thinness: Socket) -> Socket:
    """From 0, the shade's colour, to 1, the lit one, and beyond for a silver lining."""
    soft = facing.smoothstep(-0.8, 0.95)
    broad = sum((facing.smoothstep(edge, edge + 0.15, 0.0, step) for edge, step in _TONES), soft * 0.34)
    toward = direction.dot(tree.uniform(u.CLOUD_LIGHT)).smoothstep(0.35, 1.0)
    return tree.mix(
        tree.uniform(u.CLOUD_TOON), soft, broad
    ) + thinness**1.5 * toward * toward * facing.smoothstep(-0.25, 0.55, 0.05, 1.0)


def _closed_tone(facing: Socket, haze: Socket, thinness: Socket) -> Socket:
    """Under a closed sky no sun shows: tops catch the deck's light, and far clouds pale into it."""
    return facing.smoothstep(-0.6, 0.8, 0.2, 0.72) + haze * 0.45 + thinness * 0.06


def painted_tone(
    tree: ShaderTree, direction: Socket, facing: Socket, haze: Socket, thinness: Socket
) -> Socket:
    return tree.mix(
        closedness(tree), _fair_tone(tree, direction, facing, thinness), _closed_tone(facing, haze, thinness)
    )


def painted_color(tree: ShaderTree, color: Socket, tone: Socket, facing: Socket) -> Socket:
    """Makes the middle tones bluer, and lightens what faces furthest from the light."""
    is_open = 1 - closedness(tree)
    middle = (tone * (1 - tone) * 4.0).max(0.0) * is_open
    bounce = facing.smoothstep(-0.75, -0.35, 1.0, 0.0) * is_open
    lifted = (tree.uniform(u.CLOUD_LIT) - tree.uniform(u.CLOUD_SHADE)) * converted(_BOUNCE) * bounce * 0.6
    return color * tree.mix(middle, 1.0, converted(_HALF_TONE)) + lifted
