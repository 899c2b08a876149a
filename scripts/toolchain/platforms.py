"""The platforms that the extension is built for, under Blender's names for them."""

import platform

_MANYLINUX = ("manylinux_2_28", "manylinux_2_17", "manylinux2014")

WHEEL_TAGS = {
    "windows-x64": ["win_amd64"],
    "windows-arm64": ["win_arm64"],
    "macos-x64": ["macosx_11_0_x86_64"],
    "macos-arm64": ["macosx_11_0_arm64"],
    "linux-x64": [f"{tag}_x86_64" for tag in _MANYLINUX],
    "linux-arm64": [f"{tag}_aarch64" for tag in _MANYLINUX],
}

_RENAMED = {"darwin": "macos", "x86_64": "x64", "amd64": "x64", "aarch64": "arm64"}


def name(system: str, machine: str) -> str:
    return "-".join(_RENAMED.get(part, part) for part in (system.lower(), machine.lower()))


def host() -> str:
    return name(platform.system(), platform.machine())


def on_linux() -> bool:
    return host().startswith("linux")


def python_version() -> str:
    return ".".join(platform.python_version_tuple()[:2])
