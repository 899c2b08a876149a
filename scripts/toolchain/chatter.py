"""Tells Blender's running commentary from lines worth showing."""

import re
from collections.abc import Iterable, Iterator

_LINE_STARTS = (
    r"Fra:-?\d",
    r"Saved: '",
    r" ?Time: \d",
    r"(Video a|A)ppend frame \d",
    r"Read blend: ",
    r"Saved session recovery ",
    r"Info: Saved ",
    r"Blender \d[\d.]*( LTS)?( \(hash .*)?$",
    r"Blender quit$",
    r"[\d:.]+ +\S+ +\| ",  # Blender 5 logs as "00:01.234  render  | ...".
)
_COMMENTARY = re.compile("|".join(_LINE_STARTS))
_TROUBLE = re.compile(r"\b(error|warning|fatal)\b", re.IGNORECASE)
# Blender asks for OpenGL 4.6 before it settles for the software renderer's 4.5,
# and it reports a timed redraw as a warning.
_FALSE_ALARM = re.compile("EGL_BAD_MATCH|Draw region and swap")


def _is_chatter(line: str) -> bool:
    return bool(_FALSE_ALARM.search(line) or (_COMMENTARY.match(line) and not _TROUBLE.search(line)))


def without_chatter(lines: Iterable[str]) -> Iterator[str]:
    after_chatter = True
    for line in lines:
        # Blender sets off each rendered frame with an empty line.
        if line.strip():
            after_chatter = _is_chatter(line)
        if not after_chatter:
            yield line
