"""Says in one line why a Blender ended with no result."""

import re
import signal
from collections.abc import Sequence

_TROUBLE = re.compile(r"error|exception|assertion|fatal|failed|unable to|cannot|out of memory", re.IGNORECASE)
# Blender prints these on runs that go well too, or after whatever went wrong.
_HARMLESS = re.compile(r"EGL_BAD_MATCH|Not freed memory|script failed, file|ALSOFT|ALSA|PulseAudio")
# A shell script round Blender reports a signal as this plus its number.
_BY_SHELL = 128


def _ending(status: int) -> str:
    number = -status if status < 0 else status - _BY_SHELL
    if number not in signal.valid_signals():
        return f"stopped with status {status}"
    if number == getattr(signal, "SIGKILL", None):
        return "was killed, perhaps for want of memory"
    return f"crashed ({signal.strsignal(number)})"


def describe(program: str, status: int, printed: Sequence[str]) -> str:
    """`printed` is what it has said since it last made progress."""
    causes = [line for line in printed if _TROUBLE.search(line) and not _HARMLESS.search(line)]
    return f"{program} {_ending(status)}" + "".join(f": {cause}" for cause in causes[-1:])
