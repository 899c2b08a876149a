"""The command line. This process checks the arguments and owns the terminal; a Blender that it starts works.

So Blender's commentary stays out of the output, and a crash or Ctrl+C leaves someone to tidy up.
"""

import signal
import sys
from collections.abc import Sequence

from ..core.errors import WeatherError
from . import arguments, commands

_INTERRUPTED = 130


def main(args: Sequence[str] | None = None, name: str = "genshin-weather", blender: str = "") -> int:
    """Returns the exit status. `blender` is the executable to work in, if the choice is made already."""
    # Blender has its own handler of Ctrl+C, and a farm stops a task with SIGTERM.
    stops = {
        number: signal.signal(number, signal.default_int_handler)
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        commands.run(arguments.parser(name).parse_args(args), blender)
    except SystemExit as request:
        return int(request.code or 0)
    except WeatherError as error:
        print(f"{name}: error: {' '.join(str(error).splitlines())}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"{name}: interrupted", file=sys.stderr)
        return _INTERRUPTED
    finally:
        sys.stdout.flush()
        for number, handler in stops.items():
            signal.signal(number, signal.SIG_DFL if handler is None else handler)
    return 0
