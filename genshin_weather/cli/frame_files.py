"""Where the frames of a PNG render go, and which of them are there."""

import json
import os
import re
import struct
import zlib
from dataclasses import dataclass
from pathlib import Path

from ..core.errors import WeatherError
from ..core.formats.files import error_context

_END = b"\0\0\0\0IEND\xaeB`\x82"
# The start of the PNG text chunk that holds a frame's recipe, and how near the file's end that is.
_RECIPE, _TAIL_BYTES = b"tEXtGenshin Weather\0", 4096


@dataclass(frozen=True)
class FrameFiles:
    folder: Path
    before: str = ""
    digits: int = 4
    after: str = ".png"

    def path(self, frame: int) -> Path:
        return self.folder / f"{self.before}{frame:0{self.digits}}{self.after}"

    def existing(self) -> list[Path]:
        name = re.compile(rf"{re.escape(self.before)}\d{{{self.digits},}}{re.escape(self.after)}")
        return sorted(file for file in self.folder.iterdir() if name.fullmatch(file.name))

    @property
    def sound(self) -> Path:
        return self.folder / f"{self.before.rstrip('_-. ') or 'sound'}.wav"


def frame_files(output: str) -> FrameFiles | None:
    """The frames that an output names, if it is a folder or ends in .png.

    As in Blender, the number takes the place of the name's last run of `#`, or else ends the name.
    """
    path = Path(output).absolute()
    if output.endswith(("/", os.sep)) or not path.suffix or (path.is_dir() and path.suffix.lower() != ".mp4"):
        return FrameFiles(path)
    if path.suffix.lower() != ".png":
        return None
    if match := re.fullmatch(r"(.*?)(#+)([^#]*)", path.name):
        return FrameFiles(path.parent, match[1], len(match[2]), match[3])
    return FrameFiles(path.parent, path.stem, after=path.suffix)


def write_recipe(path: Path, recipe: dict[str, str]) -> None:
    chunk = _RECIPE + json.dumps(recipe).encode()
    with error_context(path), path.open("r+b") as file:
        file.seek(-len(_END), os.SEEK_END)
        file.write(struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) + _END)


def is_finished(path: Path, recipe: dict[str, str]) -> bool:
    """Whether a PNG is whole. One that was rendered from anything else is refused."""
    with error_context(path), path.open("rb") as file:
        file.seek(max(path.stat().st_size - _TAIL_BYTES, 0))
        if not (tail := file.read()).endswith(_END):
            return False
        remedy = "so it cannot be resumed; choose another output, or start again with --force"
        if _RECIPE not in tail:
            raise WeatherError(f"does not say how it was rendered, {remedy}")
        found = json.loads(tail.rpartition(_RECIPE)[2][: -len(_END) - 4])
        if other := next((name for name, value in recipe.items() if found.get(name) != value), None):
            raise WeatherError(f"was rendered with another {other}, {remedy}")
    return True
