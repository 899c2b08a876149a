"""Materials with the structures that real characters and props have."""

import bpy
import stage

from genshin_weather.nodes.builder.groups import write_material
from genshin_weather.nodes.builder.trees import ShaderTree

GREY = (0.5, 0.5, 0.5)


def material(name, write):
    return write_material(bpy.data.materials.new(name), write)


def group(name, write):
    tree = bpy.data.node_groups.get(name)
    if tree is None:
        write(ShaderTree(tree := bpy.data.node_groups.new(name, "ShaderNodeTree")))
    return tree


def use(tree, inner, **inputs):
    return tree.node("ShaderNodeGroup", inputs=inputs, node_tree=inner)


def ramp(tree):
    light = tree.node("ShaderNodeShaderToRGB", tree.node("ShaderNodeBsdfDiffuse")[0])[0]
    return tree.mix(light.x > 0.0, (0.3, 0.3, 0.4), GREY)


def toon_ramp():
    return material("Ramp", lambda tree: tree.surface(tree.emission(ramp(tree))))


def bare_colour():
    """As in the Genshin shaders: nested groups that end in a colour, with no shader at all."""

    def inner(tree):
        tree.output("Body", ramp(tree), "", "Color")

    def outer(tree):
        tree.output("Body", use(tree, group("Lighting", inner))[0], "", "Color")

    return material("Bare", lambda tree: tree.surface(use(tree, group("Main", outer))[0]))


def unlit_gltf():
    return material(
        "Unlit",
        lambda tree: tree.surface(
            tree.mix_shaders(tree.is_camera_ray(), tree.transparent(1.0), tree.emission(GREY))
        ),
    )


def mmd(name="MMD"):
    def write(tree):
        paint = tree.node("ShaderNodeBsdfDiffuse", tree.color_input("Color", "", GREY))[0]
        gloss = tree.mix_shaders(0.02, paint, tree.node("ShaderNodeBsdfAnisotropic")[0])
        tree.output(
            "Shader", tree.mix_shaders(tree.factor_input("Alpha", 1.0, ""), tree.transparent(1.0), gloss), ""
        )

    return material(name, lambda tree: tree.surface(use(tree, group("MMDShaderDev", write))[0]))


def mtoon(is_outline=False):
    """The real output is inside a group, which the body and its outline share."""

    def write(tree):
        body = tree.add_shaders(tree.emission(ramp(tree)), tree.emission(0.0))
        shader = tree.mix_shaders(
            tree.factor_input("Is Outline", 0.0, ""), body, tree.emission((0.3, 0.1, 0.1))
        )
        tree.node("ShaderNodeOutputMaterial", shader, target="EEVEE")

    def outer(tree):
        use(tree, group("MToon", write), **{"Is Outline": float(is_outline)})
        tree.surface(tree.node("ShaderNodeBsdfPrincipled", (1, 0, 1))[0])

    return material("Hull" if is_outline else "Skin", outer)


def two_outputs():
    def write(tree):
        for engine in ("EEVEE", "CYCLES"):
            shader = tree.emission(ramp(tree)) if engine == "EEVEE" else tree.node("ShaderNodeBsdfDiffuse")[0]
            tree.node("ShaderNodeOutputMaterial", shader, target=engine)

    return material("Two", write)


def backfacing_hull():
    return material(
        "Line",
        lambda tree: tree.surface(
            tree.mix_shaders(tree.geometry("Backfacing"), tree.vector(0.3, 0.1, 0.1), tree.transparent(1.0))
        ),
    )


def lantern():
    return material(
        "Lantern", lambda tree: tree.surface(tree.node("ShaderNodeEmission", (1, 0.5, 0.1), 4.0)[0])
    )


def neon():
    def write(tree):
        picture = tree.node("ShaderNodeTexImage", image=bpy.data.images.new("Sign", 4, 4))["Color"] + (
            0.1,
            0.6,
            0.6,
        )
        tree.surface(tree.add_shaders(tree.node("ShaderNodeBsdfDiffuse", 0.0)[0], tree.emission(picture)))

    return material("Neon", write)


def lit_window():
    made = stage.principled("Window", (0, 0, 0))
    (
        stage.socket_of(made, "Emission Color").default_value,
        stage.socket_of(made, "Emission Strength").default_value,
    ) = (1, 0.8, 0.4, 1), 1
    return made


def leaf_card():
    """Clear where Z is over 1.7."""
    return material(
        "Leaf",
        lambda tree: tree.surface(
            tree.mix_shaders(
                tree.geometry("Position").z > 1.7,
                tree.node("ShaderNodeBsdfDiffuse")[0],
                tree.transparent(1.0),
            )
        ),
    )


def lashes():
    def write(tree):
        tree.surface(
            tree.node("ShaderNodeBsdfPrincipled", inputs={"Alpha": tree.geometry("Position").z < 1.7})[0]
        )

    made = material("Lashes", write)
    made.surface_render_method = "BLENDED"
    return made


def clear_mmd():
    made = mmd("Glass")
    stage.node_of(made, "GROUP").inputs["Alpha"].default_value = 0
    return made
