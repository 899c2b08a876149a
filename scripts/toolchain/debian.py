"""Debian systems unpacked into the cache, and the commands that run their programs."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from . import cache, process, system
from .errors import ToolError
from .project import CHECKOUT

STABLE = "trixie"
STABLE_PYTHON = "3.13"
STABLE_BLENDER = "4.3"

_SOFTWARE_GL = ["libegl1", "libegl-mesa0", "libgl1", "libgl1-mesa-dri"]
# What the bpy wheel links to and does not bring, by package and by the name that the linker knows.
BPY_LIBRARIES = {
    "libegl1": "EGL",
    "libgl1": "GL",
    "libgomp1": "gomp",
    "libsm6": "SM",
    "libx11-6": "X11",
    "libxfixes3": "Xfixes",
    "libxi6": "Xi",
    "libxkbcommon0": "xkbcommon",
    "libxrender1": "Xrender",
    "libxxf86vm1": "Xxf86vm",
}
_BPY_NEEDS = ["python3", "libstdc++6", *BPY_LIBRARIES, *_SOFTWARE_GL]
_SYSTEM_FOLDERS = ("usr", "etc", "bin", "sbin", "lib", "lib64")
_KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")


def stable() -> tuple[str, ...]:
    """The start of a command that runs Debian stable's Blender, Python or qemu."""
    packages = ["blender", "python3-numpy", "qemu-user", "imagemagick", "xdotool", *_BPY_NEEDS]
    return _enter(_unpack("debian-blender", STABLE, packages, ["--variant=apt"]))


def python_3_11() -> tuple[str, ...]:
    root = _unpack("debian-python3.11", "bookworm", ["python3", "libstdc++6"], ["--variant=apt"])
    return (*_enter(root), "python3.11")


def emulated_x64_python() -> tuple[str, ...]:
    """A command, for use inside `stable()`, that runs its x86-64 Python."""
    root = _unpack("debian-x64", STABLE, _BPY_NEEDS, ["--variant=extract", "--arch=amd64"])
    return ("qemu-x86_64", "-cpu", "max", "-L", str(root), f"{root}/usr/bin/python{STABLE_PYTHON}")


def sandbox(root: Path) -> tuple[str, ...]:
    """Swaps the system's folders for those of `root`, so that every other path keeps its meaning."""
    command = ["bwrap", "--die-with-parent", "--setenv", "PATH", "/usr/bin:/bin"]
    # These name programs and libraries of the system that is swapped out.
    command += ["--unsetenv", "BLENDER", "--unsetenv", "LD_LIBRARY_PATH"]
    for name in _SYSTEM_FOLDERS:
        command += ["--bind-try", str(root / name), f"/{name}"]
    kept = [top for top in sorted(Path("/").iterdir()) if top.is_dir() and top.name not in _SYSTEM_FOLDERS]
    # The checkout may itself be under /usr.
    for folder in (*kept, CHECKOUT):
        command += ["--dev-bind", str(folder), str(folder)]
    return tuple(command)


def _enter(root: Path) -> tuple[str, ...]:
    system.require("Running Debian's programs", {"bubblewrap": shutil.which("bwrap")})
    return sandbox(root)


def _unpack(name: str, release: str, packages: Sequence[str], options: Sequence[str]) -> Path:
    recipe = [*options, f"--include={','.join(sorted(set(packages)))}", release]
    return cache.entry(name, recipe, lambda root: _bootstrap(recipe, root))


def _bootstrap(recipe: Sequence[str], root: Path) -> None:
    system.require(
        "Unpacking Debian's packages",
        {
            "mmdebstrap": shutil.which("mmdebstrap"),
            "bubblewrap": shutil.which("bwrap"),
            "debian-archive-keyring": _KEYRING.exists(),
            "uidmap": os.geteuid() == 0 or shutil.which("newuidmap"),
        },
    )
    # A namespace needs no root and leaves no mount behind. Going through tar makes the files the user's own.
    command = ["mmdebstrap", "--mode=unshare", "--skip=output/dev", *recipe, "-", *_mirror()]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as source:
        tar = subprocess.run(["tar", "-x", "--no-same-owner", "-C", root], stdin=source.stdout, check=False)
    if source.returncode or tar.returncode:
        raise ToolError("could not unpack Debian's packages; mmdebstrap says why above")
    # The extract variant installs nothing, so it lacks the links that lead to the dynamic loader.
    for name in ("lib", "lib64"):
        if not (root / name).exists() and (root / "usr" / name).exists():
            (root / name).symlink_to(f"usr/{name}")
    # Blender warns at every start without this, which a system makes when it first boots.
    (root / "etc/mtab").symlink_to("../proc/self/mounts")


def _mirror() -> list[str]:
    """The Debian mirror that apt uses. Another distribution has none, which leaves mmdebstrap's default."""
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    return process.run(query, show=process.Show.NOTHING).split()[:1]
