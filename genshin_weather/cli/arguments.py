"""The one parser of `genshin-weather` and `blender -c genshin_weather`."""

import argparse
import re
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any, NoReturn

from ..core.errors import WeatherError
from ..core.model.options import OPTION_SETTINGS
from ..core.model.settings import FRAME, checked_location

DEMO = "demo"
DEFAULT_WEATHER = "thunderstorm"
_SMALLEST_SIDE, _LARGEST_SIDE = 4, 16_384


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """One line, where argparse would put the whole usage first."""
        self.exit(2, f"{self.prog}: error: {message}\n")


def _whole(low: float, high: float) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")
        return int(text)

    return convert


def _frames(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d+)(?:(?:-|\.\.)(\d+))?", text)):
        raise ArgumentTypeError(f"{text!r} is not a range of frames from 0 up, like 1-48")
    first, last = map(_whole(0, FRAME.high), match.groups(match[1]))
    if last < first:
        raise ArgumentTypeError(f"the range {text!r} ends before it starts")
    return first, last


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d+)[xX\u00d7](\d+)", text)):
        raise ArgumentTypeError(f"{text!r} is not a size like 1280x720")
    width, height = map(_whole(_SMALLEST_SIDE, _LARGEST_SIDE), match.groups())
    return width, height


def _hours(text: str) -> float:
    match = re.fullmatch(r"(\d+)(?::([0-5]\d))?|(\d+\.\d+)", text)
    if not match or (hours := float(match[1] or match[3]) + int(match[2] or 0) / 60) > 24:
        raise ArgumentTypeError(f"{text!r} is not a time of day from 0 to 24, like 18:30 or 18.5")
    return hours


def _place(text: str) -> tuple[float, ...]:
    try:
        return checked_location([float(part) for part in text.split(",")])
    except (ValueError, WeatherError) as error:
        raise ArgumentTypeError(f"{text!r} is not a place like 120,-40") from error


_OPTIONS: dict[str, dict[str, Any]] = {
    "--weather": {
        "metavar": "NAME",
        "help": f"a weather's name, or a .toml or .json preset (default: the file's, else {DEFAULT_WEATHER})",
    },
    "--areas": {"metavar": "FILE", "help": "GeoJSON areas, which the weather follows unless one is named"},
    "--time": {"type": _hours, "metavar": "HH:MM", "help": "the time of day, which also places the sun"},
    "--seed": {
        "type": _whole(0, OPTION_SETTINGS["seed"].high),
        "metavar": "N",
        "help": "picks the strikes, gusts, clouds and sound",
    },
    "--frames": {"type": _frames, "metavar": "1-48", "help": "the range (default: the scene's)"},
    "--frame": {"type": _whole(0, FRAME.high), "metavar": "N", "help": "the frame (default: the first)"},
    "--size": {"type": _size, "metavar": "WxH", "help": "each picture's size in pixels"},
    "--samples": {"type": _whole(1, 1 << 24), "metavar": "N", "help": "samples for each pixel"},
    "--quality": {
        "type": str.lower,
        "choices": ("draft", "final"),
        "default": "final",
        "help": "a draft has half the size, few samples and layered clouds (default: final)",
    },
    "--no-sound": {"action": "store_true", "help": "switch the weather's sound off"},
    "--resume": {"action": "store_true", "help": "skip the PNG frames that are finished"},
    "--at": {"type": _place, "metavar": "X,Y", "help": "a place in the scene (default: the camera's)"},
    "--json": {"action": "store_true", "help": "print JSON"},
}
_WEATHER = "--weather", "--areas", "--time", "--seed", "--frames"
_PICTURE = "--size", "--samples", "--quality"
# By command: what it does, what it writes, and its options.
_COMMANDS = {
    "render": (
        "render a clip with sound, or PNG frames and a WAV",
        "clip.mp4, a folder for PNG frames, or their pattern, such as shot_####.png",
        (*_WEATHER, *_PICTURE, "--no-sound", "--resume"),
    ),
    "apply": ("save a file that is ready for a farm", "a .blend file", (*_WEATHER, *_PICTURE, "--no-sound")),
    "sound": ("write the weather's sound", "a .wav file", _WEATHER),
    "forecast": ("print the weather's changes and strikes", "", (*_WEATHER, "--at", "--json")),
    "sheet": ("show the shot in every weather", "a .png file", ("--time", "--seed", "--frame", *_PICTURE)),
    "presets": ("list the weathers", "", ("--json",)),
}


def parser(name: str) -> argparse.ArgumentParser:
    top = _Parser(prog=name, description="Puts weather on a Blender or glTF scene, and renders it.")
    # Every command has every option, so that none has to ask which it was given.
    top.set_defaults(scene=None, output=None, **{option[2:].replace("-", "_"): None for option in _OPTIONS})
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for command, (summary, output, options) in _COMMANDS.items():
        each = commands.add_parser(command, help=summary, description=summary, allow_abbrev=False)
        if command != "presets":
            each.add_argument("scene", metavar="SCENE", help=f"a .blend, .glb or .gltf file, or {DEMO}")
        if output:
            each.add_argument("-o", "--output", required=True, metavar="PATH", help=output)
            each.add_argument("--force", action="store_true", help="replace an output that exists")
        for option in options:
            each.add_argument(option, **_OPTIONS[option])
    return top
