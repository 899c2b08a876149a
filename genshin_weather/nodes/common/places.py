"""What storms, fronts, areas and fog banks put in the air. The sky and the land share it, so they meet."""

from ...core import uniforms as u
from ..builder.groups import Group, rare_group, shader_group
from ..builder.sockets import Socket, Value
from ..builder.switches import BANKS, PLACES, PLACES_ON_LAND, switched
from ..builder.trees import ShaderTree
from .images import noise_image

# The underside of a cloud beside its curtain's colour.
UNDERSIDE = 0.62
# In metres. It divides the period of AIR_TRAVEL.
_WISP_TILE = 480.0


def to_disc(tree: ShaderTree, offset: Socket, shape: Socket) -> Socket:
    return tree.vector(
        offset.dot(shape * (1.0, 1.0, 0.0)), offset.dot((0.0, 1.0, 0.0)) * shape.dot((0.0, 0.0, 1.0))
    )


def leaning(tree: ShaderTree, ray: Socket) -> Socket:
    """A ray as it is in air that leans with the rain, in which curtains hang straight."""
    return ray + tree.rare_value(u.LEAN) * ray.dot((0.0, 0.0, 1.0))


def _crossing(start: Socket, run: Socket, radius: Value) -> tuple[Socket, Socket, Socket]:
    """Where a ray is nearest to the origin, half of its way through a ball there, and how deep it goes."""
    speed = run.dot(run).max(1e-20)
    middle = -start.dot(run) / speed
    miss = start + run * middle
    inside = (1 - miss.dot(miss) / radius / radius).max(0.0)
    return middle, (inside / speed).sqrt() * radius, inside


def _ray_inputs(tree: ShaderTree) -> dict[str, Socket]:
    return {
        "Start": tree.input("Start", "Vector", "Where the open air begins"),
        "Ray": tree.input("Ray", "Vector", "The unit vector away from the eye"),
        "Length": tree.input("Length", "Float", "How far the ray goes"),
    }


def _sums(tree: ShaderTree) -> Socket:
    return tree.input("Sums", "Vector", "The share that the others leave clear, and their alphas' sum")


def _offset_and_shape(tree: ShaderTree, start: Socket) -> tuple[Socket, Socket]:
    offset = start.after(_sums(tree)) - tree.input("Centre", "Vector", "Its middle")
    return offset, tree.input("Shape", "Vector", "Its oval").after(offset)


def _gather(tree: ShaderTree, alpha: Socket, color: Socket) -> None:
    """Ends a group that adds one thing to others. The sums are the same in any order."""
    sums = _sums(tree)
    tree.output("Sums", sums * tree.vector(1 - alpha, 1.0) + alpha * (0.0, 1.0, 0.0), "With this one")
    tree.output(
        "Light",
        color * alpha + tree.input("Light", "Vector", "Their colours times their alphas"),
        "With this one",
    )


@shader_group("Weather Curtain")
def _curtain(tree: ShaderTree) -> None:
    """One place's curtain, and the underside of its cloud."""
    start, ray, length = _ray_inputs(tree).values()
    offset, shape = _offset_and_shape(tree, start)
    noise = tree.input("Noise", "Vector", "Shafts, the cloud's rolls, and their relief")
    origin, run, rise = (
        to_disc(tree, offset, shape),
        to_disc(tree, ray, shape),
        ray.dot((0.0, 0.0, 1.0)) + 1e-7,
    )
    core = tree.input("Core", "Float", "The curtain's share of the oval")
    middle, half, inside = _crossing(origin, run, core)
    to_base = offset.dot((0.0, 0.0, -1.0)) / rise
    enters = (middle - half).max(to_base * (rise < 0.0)).max(0.0)
    leaves = (middle + half).min(length).min(to_base.max((rise < 0.0) * length))
    solid = tree.input("Underside", "Float", "How solid the cloud is")
    # Toward its sides, what falls breaks up into shafts. Fog and dust have none.
    streak = noise.x * solid.ramp(-0.1, 0.5)
    height = enters.max(middle - half * 0.7) / to_base
    # It narrows under the cloud, and spreads again where it meets the ground.
    waist = (height * height.scaled(0.6, -0.69)).min(0.0) * solid + inside
    shafts = streak.scaled(0.9, waist / core.scaled(-3.85, 3.92), clamp=True)
    shafts = shafts * shafts * (streak * 1.2 + 1.0)
    # Once the camera is under the storm's own deck, that shows in place of this one.
    is_open = tree.input("Open", "Float", "0 under a storm's deck")
    solid = solid * is_open
    # Just under the cloud it is thicker and darker, so that the two run together.
    high = (height + streak * 0.5).ramp(0.3, 0.85) * solid
    depth = (leaves - enters).max(0.0) * shafts * tree.input("Density", "Float", "Of the curtain")
    # And from there, what falls thins upward into that deck.
    depth = depth * tree.mix(is_open, rise.ramp(0.62, 0.0) ** 2.0, 1.0)
    rain = 1 - (depth * (high * -2.5 - 1.0)).exp()

    rim = (1 - (origin + run * to_base).length()) / (1.0001 - core)
    under = (rim * 2.6 + noise.y * 3.0 + 0.55).clamp() * (to_base > 0.0) * (to_base < length) * solid
    # These are sums, since each Mix node takes many of a shader's uniforms.
    alpha = (1 - under) * rain + under
    top = tree.input("Top", "Float", "The curtain's tone just under the cloud")
    lit, dark = 1.25 - streak * 0.95, noise.z + UNDERSIDE
    tone = ((top - lit) * high + lit - dark) * (rain / alpha) + dark
    _gather(tree, alpha, tree.input("Color", "Vector", "Of the curtain") * tone)


def _end(tree: ShaderTree, sums: Value, light: Value) -> None:
    assert isinstance(sums, Socket)
    tree.output("Color", light / sums.dot((0.0, 1.0, 0.0)), "Their colour", "Color")
    tree.output("Alpha", 1 - sums.dot((1.0, 0.0, 0.0)), "How much they hide")


def _added(
    tree: ShaderTree, switch: str, group: Group, sums: Value, light: Value, **inputs: Value
) -> tuple[Socket, Socket]:
    node = tree.call(group, Sums=sums, Light=light, **inputs)
    return switched(tree, switch, sums, node["Sums"], is_on=False), switched(
        tree, switch, light, node["Light"], is_on=False
    )


@rare_group("Weather Curtains", PLACES[0])
def _curtains(tree: ShaderTree) -> None:
    """The curtains of all places along a ray."""
    given = _ray_inputs(tree)
    ray = given["Ray"] = leaning(tree, given["Ray"])
    given["Open"] = tree.rare_value(u.GLOOM).ramp(0.83, 0.57)
    drift, rise = tree.rare_value(u.CLOUD_DRIFT), ray.dot((0.0, 0.0, 1.0))
    level = ray * (1.0, 1.0, 0.0)
    streaks = tree.sample(noise_image(), level.normalized() * (rise * 0.075 + 0.85) + drift * 2.0, "Linear")[
        "Color"
    ]
    ceiling = level * (0.26 / (abs(rise) + 0.22))
    rolls = tree.sample(noise_image(), ceiling + drift * 6.0)["Color"] - 0.5
    # A few crisp tones, as the cards have, each lighter toward its edge.
    bands = rolls.dot((0.6, 4.6, 0.5))
    relief = (bands.floor() + bands.fract().smoothstep(0.0, 0.12) - bands.fract() * 0.55) * 0.08
    # Overhead they would be blotches. There they hang in tiers, each with a lit, lobed edge.
    lobes = tree.sample(noise_image(), ceiling * 2.9 + drift * 11.0)["Color"] - 0.5
    warp = tree.vector(rolls.dot((0.4, 1.3, 0.0)), rolls.dot((-1.3, 0.7, 0.3))) + lobes.dot((0.1, 0.4, 0.2))
    # Two sets cross, so that each tier comes out from behind another and ends.
    tiers = (warp + rise.sqrt() * (13.0, 27.0, 0.0)).fract()
    edges = (tiers * 9.0).min(1.0) * (1 - tiers) * (1 - tiers)
    lit = edges.dot(tree.vector(0.5, (lobes.x + 0.4) * 0.4)) + lobes.dot((0.0, -0.12, 0.0))
    relief = tree.mix(rise.ramp(0.02, 0.07), relief, bands * 0.09 + lit - 0.2)
    # Overhead, shafts would be bars across the cloud.
    shafts = (streaks - 0.5).dot((0.45, 0.0, 1.0)) * rise.ramp(0.6, 0.12)
    noise = tree.vector(shafts, rolls.dot((0.0, 0.8, 0.6)), relief)
    # From close by the tiers show through the rain. From afar they would be bands across it.
    given["Top"] = relief * rise.ramp(0.14, 0.3) + UNDERSIDE * 0.9
    sums: Value = (1.0, 0.0, 0.0)
    light: Value = (0.0, 0.0, 0.0)
    for switch, slot in zip(PLACES, u.PLACE_SLOTS, strict=True):
        names = "centre", "underside", "shape", "density", "color", "core"
        inputs = {name.title(): tree.rare_value(getattr(slot, name)) for name in names}
        sums, light = _added(tree, switch, _curtain, sums, light, Noise=noise, **given, **inputs)
    _end(tree, sums, light)


@shader_group("Weather Fog Bank")
def _bank(tree: ShaderTree) -> None:
    """A ball of fog that is thickest in its middle, summed exactly along the ray and then frayed."""
    start, ray, length = _ray_inputs(tree).values()
    offset, shape = _offset_and_shape(tree, start)
    upward = tree.input("Per Height", "Float", "One over half its height").after(offset) * (0.0, 0.0, 1.0)
    origin, run = (to_disc(tree, vector, shape) + vector * upward for vector in (offset, ray))
    middle, half, inside = _crossing(origin, run, 1.0)
    ends = ((tree.vector(0.0, length) - middle) / half).max(-1.0).min(1.0)
    squares = ends * ends
    swept = (ends * ((squares * 0.2 - 2 / 3) * squares + 1.0)).dot((-1.0, 1.0, 0.0)) * half * inside * inside
    # Its wisps are read a little way in, in proportion to its height.
    met = start + ray * (middle - half * 0.45).max(half * 0.3).min(length)
    place = (
        met / tree.input("Scale", "Float", "Units in a metre") - tree.input("Travel", "Vector", "Of the air")
    ) / _WISP_TILE
    noise = tree.sample(noise_image(), place + met.dot(upward) * (0.1, 0.13, 0.0), "Linear")["Color"]
    wisps = noise.dot((0.0, 0.45, 0.55)).smoothstep(0.25, 0.75, 0.3, 1.4) * inside
    alpha = 1 - (swept * wisps * -tree.input("Density", "Float", "In its middle")).exp()
    tone = (origin + run * middle).dot((0.0, 0.0, 0.16)) + noise.dot((0.0, 0.3, 0.0)) + 0.8
    _gather(tree, alpha, tree.input("Color", "Vector", "Of the fog") * tone)


@rare_group("Weather Fog Banks", BANKS[0])
def _banks(tree: ShaderTree) -> None:
    """All fog banks along a ray."""
    given = _ray_inputs(tree)
    for name, uniform in (("Scale", u.SCALE), ("Travel", u.AIR_TRAVEL), ("Color", u.BANK_COLOR)):
        given[name] = tree.rare_value(uniform)
    sums: Value = (1.0, 0.0, 0.0)
    light: Value = (0.0, 0.0, 0.0)
    for switch, slot in zip(BANKS, u.BANK_SLOTS, strict=True):
        inputs = {name.title(): tree.rare_value(uniform) for name, uniform in slot._asdict().items()}
        sums, light = _added(tree, switch, _bank, sums, light, **given, **inputs)
    _end(tree, sums, light)


def behind_places(
    tree: ShaderTree,
    light: Socket,
    hidden: Socket,
    start: Socket,
    ray: Socket,
    length: Value,
    in_sky: Socket | None = None,
) -> tuple[Socket, Socket]:
    """The light of the air along a ray and how much it hides, with curtains and fog banks in front.

    A world gives `in_sky`, which is 0 where its picture shows land.
    """
    for switch, group in ((PLACES[0] if in_sky else PLACES_ON_LAND, _curtains), (BANKS[0], _banks)):
        node = tree.call(group, Start=start.after(hidden), Ray=ray, Length=length)
        alpha = node["Alpha"] * in_sky if in_sky else node["Alpha"]
        light = switched(tree, switch, light, tree.mix(alpha, light, node["Color"]), is_on=False)
        hidden = switched(tree, switch, hidden, tree.mix(alpha, hidden, 1.0), is_on=False)
    return light, hidden
