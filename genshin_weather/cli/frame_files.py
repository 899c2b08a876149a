"""Where the frames of a PNG render go, and which of them are there."""

import os
import re
import struct
from dataclasses import dataclass
from pathlib import Path

from ..core.errors import WeatherError
from ..core.files import blame

_SIGNATURE, _END = b"\x89PNG\r\n\x1a\n", b"IEND\xaeB`\x82"


@dataclass(frozen=True)
class FrameFiles:
    folder: Path
    before: str = ""
    digits: int = 4
    after: str = ".png"

    def path(self, frame: int) -> Path:
        return self.folder / f"{self.before}{frame:0{self.digits}}{self.after}"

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


def is_finished(path: Path, size: tuple[int, int] | None) -> bool:
    """Whether a whole PNG is there. One of another size is from another render, which is refused."""
    with blame(path):
        content = path.read_bytes() if path.exists() else b""
        if not (content.startswith(_SIGNATURE) and content.endswith(_END)):
            return False
        if size and (found := struct.unpack(">II", content[16:24])) != size:
            raise WeatherError("is {}x{}, so it cannot be resumed at {}x{}".format(*found, *size))
    return True
