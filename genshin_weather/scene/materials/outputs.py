"""The add-on's Material and World Outputs, which stand beside the user's and are aimed at one engine each.

An engine prefers an output that is aimed at it. Exporters and the user's tools go on using the active one.
"""

from bpy.types import Node, NodeSocket, NodeTree

from ...blender import borrowed
from .wiring import Wiring, key_of, our_nodes

ENGINES = ("EEVEE", "CYCLES")
_OUTPUTS = {"OUTPUT_MATERIAL", "OUTPUT_WORLD"}
# On our node that takes a shader: what we last linked to it.
_SEEN = "genshin_weather_seen"


def users_outputs(tree: NodeTree) -> list[Node]:
    """The active one first."""
    found = (node for node in tree.nodes if node.type in _OUTPUTS and not key_of(node))
    return sorted(found, key=lambda node: not node.is_active_output)


def target_of(output: Node) -> str:
    return borrowed.original(output, "target")


def is_muted_by_user(node: Node) -> bool:
    return node.mute and borrowed.original(node, "mute")


def users_output(tree: NodeTree, engine: str) -> Node | None:
    """The one that the engine would use if ours were not there."""
    outputs = users_outputs(tree)
    return next((node for target in (engine, "ALL") for node in outputs if target_of(node) == target), None)


def _name(socket: NodeSocket | None) -> str:
    return f"{socket.node.name}\n{socket.identifier}" if socket else ""


def _engine_of(node: Node) -> str:
    return (key_of(node) or "").partition(" ")[0]


def _behind(wiring: Wiring, source: NodeSocket | None) -> NodeSocket | None:
    """The user's own output from which ours, or a row of ours, starts."""
    while source and key_of(source.node) and source.node.inputs:
        source = wiring.source(source.node.inputs[0])
    return source


def adopt_users_links(wiring: Wiring) -> None:
    """Where the user has taken our nodes for the way to the output, does what they meant."""
    tree = wiring.tree
    for target, link in list(wiring.links.items()):
        if key_of(link.from_node) and not key_of(link.to_node) and link.from_node.inputs:
            wiring.feed(target, _behind(wiring, link.from_socket))
    for node in our_nodes(tree):
        source = wiring.source(node.inputs[0]) if node.inputs else None
        if source is None or key_of(source.node) or node.get(_SEEN) in {None, _name(source)}:
            continue
        theirs = users_output(tree, _engine_of(node))
        if node.type in _OUTPUTS and theirs is None:
            wiring.disown(node)
            del node[_SEEN]
            node.target = "ALL"
        elif theirs and (node.type in _OUTPUTS or _name(wiring.source(theirs.inputs[0])) == node[_SEEN]):
            wiring.feed(theirs.inputs[0], source)


def is_stale(tree: NodeTree) -> bool:
    """Whether our outputs may no longer draw what the user's would."""
    wiring = Wiring(tree)
    for ours in (node for node in our_nodes(tree) if node.type in _OUTPUTS):
        theirs, sources = users_output(tree, _engine_of(ours)), list(map(wiring.source, ours.inputs))
        sources[0] = _behind(wiring, sources[0])
        for index, source in enumerate(sources):
            if source and key_of(source.node) and source.name in source.node.inputs:
                sources[index] = wiring.source(source.node.inputs[source.name])
        if theirs is None or sources != list(map(wiring.source, theirs.inputs)):
            return True
    return False


def take_shader(wiring: Wiring, node: Node, shader: NodeSocket | None, through: Node | None = None) -> None:
    if through:
        take_shader(wiring, through, shader)
    wiring.feed(node.inputs[0], through.outputs[0] if through else shader)
    if node.get(_SEEN) != _name(shader):
        node[_SEEN] = _name(shader)


def end_in(wiring: Wiring, engine: str, kind: str, sources: list[NodeSocket | None]) -> None:
    """Feeds our output's inputs, in order."""
    output = wiring.node(f"{engine} Output", kind, target=engine)
    take_shader(wiring, output, sources[0])
    for target, source in zip(output.inputs[1:], sources[1:], strict=False):
        wiring.feed(target, source)


def give_way(tree: NodeTree, has_ours: bool) -> None:
    """Lets our outputs win, or aims the user's as they were."""
    outputs = users_outputs(tree)
    for node in outputs:
        if has_ours:
            borrowed.borrow(node, "target", "ALL")
        else:
            borrowed.give_back(node, "target")
    # A click on an output makes it the active one.
    if outputs and not outputs[0].is_active_output:
        outputs[0].is_active_output = True


def mute_only(tree: NodeTree, nodes: set[Node]) -> None:
    """For the user's groups with an output inside that would win over ours."""
    for node in tree.nodes:
        if node in nodes:
            borrowed.borrow(node, "mute", True)
        elif borrowed.paths(node):
            borrowed.give_back(node, "mute")


def remove_ours(tree: NodeTree) -> None:
    if our_nodes(tree):
        adopt_users_links(wiring := Wiring(tree))
        wiring.finish()
        give_way(tree, has_ours=False)
        mute_only(tree, set())
