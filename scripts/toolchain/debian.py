"""Debian's packages unpacked into the cache, and the commands that run their programs.

The machine's own apt downloads them, with its own settings and checks. None is installed.
"""

import os
import shutil
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import cache, process, system
from .errors import ToolError
from .project import CHECKOUT

# The release of Debian that has each tested Blender.
BLENDERS = {"4.3": "trixie", "5.2": "sid"}
_STABLE = "trixie"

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
# Packages take these for granted, and so do not depend on them.
_ESSENTIAL = ["base-files", "coreutils", "dash"]
_SOFTWARE_GL = ["libegl-mesa0", "libgl1-mesa-dri"]
_BLENDER_IMPORTS = ["python3-cattr", "python3-numpy", "python3-requests"]
_SYSTEM_FOLDERS = ("usr", "etc", "bin", "sbin", "lib", "lib64")
_KEYRING = Path("usr/share/keyrings/debian-archive-keyring.gpg")


def blender(series: str) -> tuple[str, ...]:
    """The start of a command that runs that Blender, or the tools that work its window."""
    packages = ["blender", "imagemagick", "xdotool", *_BLENDER_IMPORTS, *BPY_LIBRARIES, *_SOFTWARE_GL]
    return _enter(_unpack(f"debian-blender{series}", BLENDERS[series], [*_ESSENTIAL, *packages]))


def python_3_11() -> tuple[str, ...]:
    root = _unpack("debian-python3.11", "bookworm", [*_ESSENTIAL, "python3", "libstdc++6"])
    return (*_enter(root), "python3.11")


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


def _unpack(name: str, release: str, packages: Sequence[str]) -> Path:
    def fill(root: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
            archives = download(release, packages, Path(scratch))
            list(pool.map(lambda archive: process.run(["dpkg-deb", "--extract", archive, root]), archives))
        _add_links(root)

    return cache.entry(name, [release, *sorted(packages)], fill)


def _keyring(release: str) -> Path:
    """Unstable is signed with keys that may be newer than the machine's. Stable vouches for them."""
    if release == "sid":
        return _unpack("debian-keyring", _STABLE, ["debian-archive-keyring"]) / _KEYRING
    found = {"apt": shutil.which("apt-get"), "debian-archive-keyring": ("/" / _KEYRING).exists()}
    system.require("Downloading Debian's packages", found)
    return "/" / _KEYRING


def download(release: str, packages: Sequence[str], folder: Path) -> list[Path]:
    """The packages and all that they need. Only apt's sources and its records are swapped for our own."""
    # Apt downloads and verifies as a user with no rights, who must be able to get in.
    folder.chmod(0o755)
    keyring = shutil.copy(_keyring(release), folder)
    (folder / "debian.list").write_text(f"deb [signed-by={keyring}] {_mirror()} {release} main\n")
    (folder / "status").touch()
    for name in ("lists", "archives"):
        (folder / name / "partial").mkdir(parents=True)
    places = {
        "Etc::SourceList": os.devnull,
        "Etc::SourceParts": folder,
        "State::Lists": folder / "lists",
        "State::Status": folder / "status",
        "Cache": folder,
    }
    apt = ["apt-get", "--yes", *(f"--option=Dir::{name}={place}" for name, place in places.items())]
    for step in (["update"], ["install", "--download-only", "--no-install-recommends", *packages]):
        process.run([*apt, *step], show=process.Show.NOTHING)
    return sorted(folder.glob("archives/*.deb"))


def _mirror() -> str:
    if named := os.environ.get("DEBIAN_MIRROR"):
        return named
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)"]
    labelled, listed = (
        process.run([*query, option], show=process.Show.NOTHING).split()
        for option in ("Label: Debian", "--no-release-info")
    )
    # Until its first update, apt knows no labels.
    if mirrors := labelled or [each for each in listed if each.endswith("/debian/")]:
        return mirrors[0]
    raise ToolError("apt has no source of Debian's packages: name a mirror in DEBIAN_MIRROR, or set BLENDER")


def _add_links(root: Path) -> None:
    """Those that installing the packages, and booting, would have made."""
    libraries = [each for name in ("blas", "lapack") for each in root.glob(f"usr/lib/*/{name}/*.so.3")]
    links = {each.parents[1] / each.name: each for each in libraries}
    for program in ("import", "convert"):
        links |= {each.with_name(program): each for each in root.glob(f"usr/bin/{program}-im*")}
    for link, target in links.items():
        link.symlink_to(target.relative_to(link.parent))
    # Blender warns at every start without this.
    (root / "etc").mkdir(exist_ok=True)
    (root / "etc/mtab").symlink_to("../proc/self/mounts")
