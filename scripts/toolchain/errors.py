"""How a script fails: with a message and no traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

INTERRUPTED = 130


class ToolError(Exception):
    """A failure that its message explains in full."""


@contextmanager
def plain_errors() -> Iterator[None]:
    """Wraps a script's main function."""
    try:
        yield
    except (ToolError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
