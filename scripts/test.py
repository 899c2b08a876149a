"""Runs the checks and the tests, after getting all that they need. Arguments after -- go to pytest."""

import argparse
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from toolchain.errors import ToolError, plain_errors
from toolchain.process import Show
from toolchain.suites import SUITES, Suite

# A suite in Blender keeps mostly to one core, so this one runs beside the others.
BESIDE = "5.2"


@dataclass(frozen=True)
class Result:
    passed: bool
    output: str
    seconds: float


def parse(args: Sequence[str]) -> tuple[list[str], list[str]]:
    """The chosen suites, and the arguments for pytest."""
    split = args.index("--") if "--" in args else len(args)
    parser = argparse.ArgumentParser(description=__doc__, usage="%(prog)s [SUITE ...] [-- PYTEST_ARG ...]")
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"{', '.join(SUITES)} (default: all)")
    chosen = parser.parse_args(args[:split]).suites
    if unknown := [name for name in chosen if name not in SUITES]:
        parser.error(f"{unknown[0]} is not one of {', '.join(SUITES)}")
    return [name for name in SUITES if name in chosen or not chosen], list(args[split + 1 :])


def attempt(suite: Suite, show: Show) -> Result:
    start = time.monotonic()
    try:
        passed, output = True, suite.run(show)
    except ToolError as error:
        passed, output = False, f"{error}\n"
    return Result(passed, output, time.monotonic() - start)


def run(suites: dict[str, Suite]) -> bool:
    """Runs every suite, even after a failure, and prints their output one after another."""
    results = {}
    with ThreadPoolExecutor() as pool:
        started = {}
        if BESIDE in suites and len(suites) > 1:
            started[BESIDE] = pool.submit(attempt, suites[BESIDE], Show.NOTHING)
        for name, suite in suites.items():
            print(f"\n### {name}: {suite.title}", flush=True)
            results[name] = started[name].result() if name in started else attempt(suite, Show.ALL)
            print(results[name].output, end="", flush=True)
    print()
    for name, result in results.items():
        print(
            f"{name:7} {'ok' if result.passed else 'FAILED':7} {result.seconds:5.0f} s  {suites[name].title}"
        )
    return all(result.passed for result in results.values())


def main() -> None:
    names, pytest_args = parse(sys.argv[1:])
    sys.exit(0 if run({name: SUITES[name](pytest_args) for name in names}) else 1)


if __name__ == "__main__":
    with plain_errors():
        main()
