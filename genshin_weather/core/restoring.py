"""Gives settings back after work that needs other values."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def restoring(owner: object, *names: str) -> Iterator[None]:
    """Afterwards, sets back in this order whichever of these attributes exist and have changed."""
    before = {name: getattr(owner, name) for name in names if hasattr(owner, name)}
    try:
        yield
    finally:
        for name, value in before.items():
            if getattr(owner, name) != value:
                setattr(owner, name, value)
