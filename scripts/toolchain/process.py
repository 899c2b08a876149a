"""Runs a program to its end."""

import enum
import os
import subprocess
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence

from .chatter import without_chatter
from .errors import ToolError
from .project import CHECKOUT

Argument = str | int | float | os.PathLike[str]
Environment = Mapping[str, str]

# A program that the child started can hold the pipe open after the child has gone.
_DRAIN_SECONDS = 5


class Show(enum.Enum):
    ALL = enum.auto()
    """The program has the terminal to itself, so no output is returned."""
    NO_CHATTER = enum.auto()
    NOTHING = enum.auto()
    """The output goes into the error, if there is one."""


def run(
    command: Sequence[Argument],
    *,
    env: Environment | None = None,
    show: Show = Show.ALL,
    timeout: float | None = None,
    name: str | None = None,
) -> str:
    """Runs from the top of the checkout, with `env` added, and returns stdout and stderr as one text."""
    name = name or str(command[0])
    pipe = None if show is Show.ALL else subprocess.PIPE
    try:
        child = subprocess.Popen(
            [str(argument) for argument in command],
            cwd=CHECKOUT,
            env={**os.environ, **(env or {})},
            stdin=pipe and subprocess.DEVNULL,
            stdout=pipe,
            stderr=pipe and subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise ToolError(f"cannot start {name}: {error.strerror}") from error

    lines: list[str] = []
    reader = threading.Thread(target=_read, args=(child, lines, show), daemon=True)
    reader.start()
    try:
        status = child.wait(timeout)
        failure = f"{name} exited with status {status}" if status else None
    except subprocess.TimeoutExpired:
        failure = f"{name} did not finish in {timeout:g} s"
    finally:
        child.kill()
        child.wait()
        reader.join(_DRAIN_SECONDS)

    output = "".join(lines)
    if failure:
        raise ToolError(f"{failure}\n{output}".rstrip() if show is Show.NOTHING else failure)
    return output


def _read(child: subprocess.Popen[str], lines: list[str], show: Show) -> None:
    if child.stdout is None:
        return
    with child.stdout:
        for line in without_chatter(_recorded(child.stdout, lines)):
            if show is Show.NO_CHATTER:
                print(line, end="", flush=True)


def _recorded(stream: Iterable[str], lines: list[str]) -> Iterator[str]:
    for line in stream:
        lines.append(line)
        yield line
