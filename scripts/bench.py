"""Measures the weather beside other ways of doing the same job, in one run."""

from pathlib import Path

from toolchain.errors import plain_errors
from toolchain.jobs import run_jobs

if __name__ == "__main__":
    with plain_errors():
        run_jobs(Path(__file__).with_name("benchmarks"), __doc__)
