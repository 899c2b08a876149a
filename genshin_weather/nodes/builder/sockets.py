"""Output sockets as values with operators, so that a node tree reads as its formula."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from bpy.types import NodeSocket

if TYPE_CHECKING:
    from .trees import Tree


def find_socket(sockets: Any, key: str | int) -> Any:
    """The enabled socket with this identifier, name or position. Names survive translation."""
    if isinstance(key, str) and (found := sockets.get(key)) and found.enabled and found.identifier == key:
        return found
    enabled = [socket for socket in sockets if socket.enabled]
    if isinstance(key, int):
        return enabled[key]
    for field in ("identifier", "name"):
        for socket in enabled:
            if getattr(socket, field) == key:
                return socket
    raise KeyError(f"No socket {key!r} among {[socket.identifier for socket in enabled]}")


def value_of(socket: NodeSocket) -> Any:
    value = getattr(socket, "default_value", 0.0)
    return value if isinstance(value, float | int) else list(value)


def is_vector(value: Value) -> bool:
    """Colours count as vectors: Blender converts between the two for free."""
    if isinstance(value, Socket):
        return value.raw.type in {"VECTOR", "RGBA"}
    return isinstance(value, Sequence)


class Socket:
    """One output of a node. Arithmetic on it adds Math or Vector Math nodes to its tree."""

    def __init__(self, tree: Tree, raw: Any) -> None:
        self.tree = tree
        self.raw = raw
        # What it is the product of, if it is one.
        self.factors: tuple[Value, ...] = ()

    def __add__(self, other: Value) -> Socket:
        return self.tree.math("ADD", self, other)

    def __sub__(self, other: Value) -> Socket:
        return self + -other if isinstance(other, float | int) else self.tree.math("SUBTRACT", self, other)

    def __rsub__(self, other: Value) -> Socket:
        if self.factors and isinstance(factor := self.factors[1], float | int):
            return self.tree.math("MULTIPLY_ADD", self.factors[0], -factor, other)
        return self.tree.math("SUBTRACT", other, self)

    def __mul__(self, other: Value) -> Socket:
        if (
            self.factors
            and isinstance(other, float | int)
            and isinstance(factor := self.factors[1], float | int)
        ):
            return self.tree.math("MULTIPLY", self.factors[0], factor * other)
        return self.tree.math("MULTIPLY", self, other)

    def __truediv__(self, other: Value) -> Socket:
        return self * (1 / other) if isinstance(other, float | int) else self.tree.math("DIVIDE", self, other)

    def __rtruediv__(self, other: Value) -> Socket:
        return self.tree.math("DIVIDE", other, self)

    def __pow__(self, other: Value) -> Socket:
        """A few products are far quicker than a shader's own power."""
        if other == 1.5:
            return self * self.sqrt()
        if isinstance(other, float) and other in range(2, 33):
            half = self ** (other // 2) if other > 3 else self
            return half * half * self if other % 2 else half * half
        return self.tree.math("POWER", self, other)

    def __neg__(self) -> Socket:
        return self * -1.0

    def __abs__(self) -> Socket:
        return self.tree.math("ABSOLUTE", self)

    def __lt__(self, other: Value) -> Socket:
        return self.tree.math("LESS_THAN", self, other)

    def __gt__(self, other: Value) -> Socket:
        return self.tree.math("GREATER_THAN", self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    @property
    def x(self) -> Socket:
        return self.tree.node("ShaderNodeSeparateXYZ", self)[0]

    @property
    def y(self) -> Socket:
        return self.tree.node("ShaderNodeSeparateXYZ", self)[1]

    @property
    def z(self) -> Socket:
        return self.tree.node("ShaderNodeSeparateXYZ", self)[2]

    def scaled(self, factor: Value, offset: Value, clamp: bool = False) -> Socket:
        """Times `factor` plus `offset`, in one node. A number can be held to 0..1 there too."""
        if clamp:
            return self.tree.node(
                "ShaderNodeMath", self, factor, offset, operation="MULTIPLY_ADD", use_clamp=True
            )[0]
        return self.tree.math("MULTIPLY_ADD", self, factor, offset)

    def after(self, other: Socket) -> Socket:
        """The same, but known only once `other` is. Cycles has no room to work on many things at once."""
        return other.scaled(1e-20, self)

    def floor(self) -> Socket:
        return self.tree.math("FLOOR", self)

    def fract(self) -> Socket:
        return self.tree.math("FRACTION" if is_vector(self) else "FRACT", self)

    def sin(self) -> Socket:
        return self.tree.math("SINE", self)

    def cos(self) -> Socket:
        return self.tree.math("COSINE", self)

    def exp(self) -> Socket:
        return self.tree.math("EXPONENT", self)

    def sqrt(self) -> Socket:
        return self.tree.math("SQRT", self)

    def min(self, other: Value) -> Socket:
        return self.tree.math("MINIMUM", self, other)

    def max(self, other: Value) -> Socket:
        return self.tree.math("MAXIMUM", self, other)

    def largest(self) -> Socket:
        """Of a vector's three parts."""
        return self.x.max(self.y).max(self.z)

    def clamp(self) -> Socket:
        """Held to 0..1."""
        return self.tree.node("ShaderNodeClamp", self)[0]

    def smoothstep(self, start: Value, end: Value, low: Value = 0.0, high: Value = 1.0) -> Socket:
        """Eases from `low` at `start` to `high` at `end`."""
        node = self.tree.node(
            "ShaderNodeMapRange", self, start, end, low, high, interpolation_type="SMOOTHSTEP"
        )
        return node[0]

    def ramp(self, start: float, end: float) -> Socket:
        """Goes straight from 0 at `start` to 1 at `end`, in a node a third of the size of a smoothstep's."""
        return self.scaled(1 / (end - start), start / (start - end), clamp=True)

    def dot(self, other: Value) -> Socket:
        return self.tree.math("DOT_PRODUCT", self, other)

    def cross(self, other: Value) -> Socket:
        return self.tree.math("CROSS_PRODUCT", self, other)

    def length(self) -> Socket:
        return self.tree.math("LENGTH", self)

    def normalized(self) -> Socket:
        return self.tree.math("NORMALIZE", self)


Value: TypeAlias = Socket | float | Sequence[float]
