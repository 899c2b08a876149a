"""Layers fall or float beside any weather. Each kind is one file in `presets/particles/layers/`."""

from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from ..errors import WeatherError
from ..formats.files import PRESETS
from .kind_files import kinds_in, read_kind_file
from .settings import Setting, check_names, plain, settings_of

MAX_LAYERS = 16
SHAPES = {
    "PETAL": "A notched oval that tumbles",
    "LEAF": "A pointed leaf that tumbles",
    "FLAKE": "A ragged flake that tumbles",
    "DOT": "A soft speck that faces the eye",
    "LINE": "A stroke that is drawn along the wind",
}


@dataclass(frozen=True)
class LayerKind:
    description: str
    order: int = Setting("Order", 0, "Its place in lists", 0, 1000).declare()
    shape: str = Setting("Shape", "DOT", "What each one is", choices=SHAPES).declare()
    count: int = Setting("Count", 1000, "How many there are at an amount of 1", 1, 100_000).declare()
    reach: int = Setting("Reach", 2, "They fill a box of 7.5 m, doubled this many times", 0, 4).declare()
    width: float = Setting("Width", 0.03, "Of each one", 1e-4, 1, "m").declare()
    color: tuple[float, ...] = Setting("Color", (1.0, 1.0, 1.0), "Its usual colour", 0, 1, "color").declare()
    second_tint: tuple[float, ...] = Setting(
        "Second Tint", (1.0, 1.0, 1.0), "Scales the colour of some", 0, 9, "color"
    ).declare()
    glow: float = Setting("Glow", 0.0, "The light that it gives off", 0, 100).declare()

    fall: float = Setting("Fall", 0.0, "Its speed in still air; less than 0 rises", -20, 20, "m/s").declare()
    carried: float = Setting("Carried", 1.0, "The share of the wind that it rides", 0, 2).declare()
    sway: float = Setting("Sway", 0.3, "How far it wanders to each side", 0, 10, "m").declare()
    streams: float = Setting("Streams", 0.0, "How far gusts gather them into winding streams").declare()
    tumbles: float = Setting("Tumbles", 0.0, "Turns or blinks in a second", 0, 10).declare()
    ceiling: float = Setting(
        "Ceiling", 0.0, "It stays this near the ground, unless that is 0", 0, 100, "m"
    ).declare()

    nocturnal: bool = Setting("Nocturnal", False, "It comes out at dusk and hides in rain").declare()
    indoors: bool = Setting("Indoors", False, "It floats under roofs too").declare()


LAYER_KINDS = kinds_in(PRESETS / "particles" / "layers", lambda path: read_kind_file(path, LayerKind))


def kind_named(name: object) -> str:
    if not isinstance(name, str) or plain(name) not in LAYER_KINDS:
        raise WeatherError(f"Unknown kind of layer {name!r:.60}. The known ones are {', '.join(LAYER_KINDS)}")
    return plain(name)


@dataclass(frozen=True)
class Layer:
    """With no colour, it has its kind's."""

    kind: str
    amount: float = Setting("Amount", 1.0, "How many there are", 0, 2, keyable=True).declare()
    size: float = Setting("Size", 1.0, "Scales each one", 0, 100, usual=(0, 4), keyable=True).declare()
    color: Any = field(
        default=None,
        metadata={"setting": Setting("Color", (1.0, 1.0, 1.0), "Their colour", 0, 1, "color", keyable=True)},
    )

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", kind_named(self.kind))
        if self.color is None:
            object.__setattr__(self, "color", LAYER_KINDS[self.kind].color)
        for name, setting in LAYER_SETTINGS.items():
            object.__setattr__(self, name, setting.check(name, getattr(self, name)))


LAYER_SETTINGS = settings_of(Layer)


def checked_layers(layers: object) -> tuple[Layer, ...]:
    """From a list of layers or of their tables, as a preset has them."""
    if not isinstance(layers, list | tuple) or len(layers) > MAX_LAYERS:
        raise WeatherError(f"layers must be a list of at most {MAX_LAYERS} tables")
    found = []
    for layer in layers:
        if not isinstance(layer, Layer | dict):
            raise WeatherError(f"a layer must be a table with a kind, not {layer!r:.60}")
        table: dict[str, Any] = asdict(layer) if isinstance(layer, Layer) else {"kind": "", **layer}
        check_names(table, ("kind", *LAYER_SETTINGS))
        found.append(Layer(**table))
    return tuple(found)


class KeyedLayer(NamedTuple):
    """A layer with its values on every frame. `name` is that of its object, or empty for a weather's own."""

    name: str
    kind: str
    amount: Any
    size: Any
    color: Any
