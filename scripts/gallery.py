"""Renders every picture in the docs, and writes the reference pages from the declarations."""

from pathlib import Path

from toolchain.errors import plain_errors
from toolchain.jobs import run_jobs

if __name__ == "__main__":
    with plain_errors():
        run_jobs(Path(__file__).with_name("pictures"), __doc__)
