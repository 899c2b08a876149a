"""The user's cache, in which a folder is either complete or absent."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path


def root() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "genshin-weather"


def entry(name: str, recipe: Sequence[str], fill: Callable[[Path], object]) -> Path:
    """The folder that `fill` makes, made once for each recipe."""
    digest = hashlib.sha256("\n".join(recipe).encode()).hexdigest()[:8]
    ready = root() / f"{name}-{digest}"
    if ready.is_dir():
        return ready
    print(f"Getting {name} into {root()}", file=sys.stderr, flush=True)
    root().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="partial-", dir=root()) as scratch:
        partial = Path(scratch, name)
        partial.mkdir()
        fill(partial)
        # Another run may have finished the same entry meanwhile.
        if not ready.is_dir():
            partial.rename(ready)
    return ready
