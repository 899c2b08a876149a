"""Renders a thunderstorm over the demo valley to storm.mp4, and saves its scene as storm.blend."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from toolchain import find
from toolchain.blender import INSIDE
from toolchain.errors import plain_errors
from toolchain.project import CHECKOUT

SMALLEST_SIDE = 4


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number of at least 1")
    return int(text)


def size(text: str) -> tuple[int, int]:
    width, _, height = text.lower().partition("x")
    # H.264 stores colour for blocks of two by two pixels.
    if not all(
        side.isdecimal() and int(side) >= SMALLEST_SIDE and int(side) % 2 == 0 for side in (width, height)
    ):
        raise argparse.ArgumentTypeError(
            f"{text} is not two even numbers from {SMALLEST_SIDE} up, like 640x360"
        )
    return int(width), int(height)


def parse(args: Sequence[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    output = CHECKOUT / "out" / "demo"
    parser.add_argument("--output", type=Path, default=output, metavar="DIR", help="default: out/demo")
    parser.add_argument("--frames", type=count, default=48, metavar="N", help="default: %(default)s")
    parser.add_argument("--size", type=size, default="640x360", metavar="WxH", help="default: %(default)s")
    parser.add_argument("--samples", type=count, default=4, metavar="N", help="default: %(default)s")
    return parser.parse_args(args)


def main() -> None:
    options = parse()
    output = options.output.resolve()
    output.mkdir(parents=True, exist_ok=True)
    blender = find.blender()
    print(f"Rendering with {blender.name}", flush=True)
    blender.run_script(INSIDE / "render_demo.py", output, options.frames, *options.size, options.samples)


if __name__ == "__main__":
    with plain_errors():
        main()
