"""Which Blender each kind of machine gets. Downloads are replaced by names for what they would fetch."""

import ctypes.util
import os
import platform
import sys

import pytest

from toolchain import debian, find, packages, platforms, system
from toolchain.errors import ToolError


@pytest.fixture
def machine(monkeypatch, tmp_path, empty_cache, program):
    monkeypatch.delenv("BLENDER", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(ctypes.util, "find_library", lambda name: f"lib{name}.so")
    versions = {"4.3": "4.3.2 3.13", "5.2": "5.2.2 3.14"}
    monkeypatch.setattr(
        debian,
        "blender",
        lambda series: (str(program("debian", f"echo probe {versions[series]} Linux {platform.machine()}")),),
    )
    monkeypatch.setattr(packages, "installed", lambda name, _, python, target: f"{name} {python} {target}")

    def become(system_name, processor, python):
        monkeypatch.setattr(platform, "system", lambda: system_name)
        monkeypatch.setattr(platform, "machine", lambda: processor)
        monkeypatch.setattr(platforms, "python_version", lambda: python)

    become("Linux", "x86_64", "3.11")
    return become


def summary(blender):
    return (*map(os.path.basename, blender.sandbox), *blender.command, blender.packages)


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        (("Linux", "x86_64", "3.11"), (sys.executable, "bpy4.5.18 3.11 linux-x64")),
        (("Linux", "x86_64", "3.13"), (sys.executable, "bpy5.2.6 3.13 linux-x64")),
        (("Darwin", "arm64", "3.13"), (sys.executable, "bpy5.2.6 3.13 macos-arm64")),
        (("Windows", "AMD64", "3.11"), (sys.executable, "bpy4.5.18 3.11 windows-x64")),
        (("Linux", "x86_64", "3.12"), ("debian", "/usr/bin/blender", "packages 3.13 linux-x64")),
        (("Linux", "aarch64", "3.11"), ("debian", "/usr/bin/blender", "packages 3.13 linux-arm64")),
    ],
)
def test_the_wheel_is_taken_where_one_exists_and_debians_elsewhere(machine, host, expected):
    machine(*host)
    assert summary(find.blender()) == expected


def test_the_suites_get_both_versions_whatever_is_on_path(machine, program):
    program("blender", "echo probe 4.5.0 3.11 Linux x86_64")
    assert [find.for_tests(each).name for each in debian.BLENDERS] == ["Blender 4.3.2", "Blender 5.2.2"]


def test_a_named_blender_takes_the_suite_of_its_major_version(machine, program, monkeypatch):
    monkeypatch.setenv("BLENDER", str(program("mine", "echo probe 5.3.0 3.13 Linux x86_64")))
    assert [find.for_tests(each).name for each in debian.BLENDERS] == ["Blender 4.3.2", "Blender 5.3.0"]


def test_apt_keeps_its_settings_and_checks_signatures(machine, program, monkeypatch, tmp_path):
    program("apt-get", f'echo "$*" >> {tmp_path}/calls')
    monkeypatch.setattr(debian, "_keyring", lambda _release: program("keys.gpg", ""))
    monkeypatch.setenv("DEBIAN_MIRROR", "file:/mirror")
    debian.download("sid", ["blender"], tmp_path)
    options = {word for word in (tmp_path / "calls").read_text().split() if word.startswith("-")}
    assert {each for each in options if not each.startswith("--option=Dir::")} == {
        "--yes",
        "--download-only",
        "--no-install-recommends",
    }
    source = (tmp_path / "debian.list").read_text()
    assert source == f"deb [signed-by={tmp_path}/keys.gpg] file:/mirror sid main\n"


def test_the_wheel_does_not_serve_as_an_executable(machine):
    assert summary(find.executable()) == ("debian", "/usr/bin/blender", "packages 3.13 linux-x64")
    with pytest.raises(ToolError, match="needs a Blender executable"):
        find.blender().run_app("--version")


def test_a_mac_without_a_wheel_is_told_to_install_blender(machine):
    machine("Darwin", "x86_64", "3.13")
    with pytest.raises(ToolError, match="set BLENDER"):
        find.blender()


def test_the_named_blender_wins_and_gets_packages_for_its_own_python(machine, program, monkeypatch):
    program("blender", "echo probe 4.3.0 3.11 Linux x86_64")
    named = program("mine", "echo probe 5.3.9 3.13 Linux aarch64")
    monkeypatch.setenv("BLENDER", str(named))
    assert summary(find.blender()) == (str(named), "packages 3.13 linux-arm64")


@pytest.mark.parametrize(("version", "chosen"), [("4.2.9", "bpy 4.5.18"), ("4.3.0", "Blender 4.3.0")])
def test_a_blender_on_path_is_used_only_if_supported(machine, program, version, chosen):
    program("blender", f"echo probe {version} 3.11 Linux x86_64")
    assert find.blender().name == chosen


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("echo probe 5.4.0 3.13 Linux x86_64", "is Blender 5.4.0; this needs at least 4.3.0"),
        ("echo hello", "is not Blender"),
        (None, "is not a program"),
    ],
)
def test_a_bad_named_blender_is_refused_and_not_replaced(machine, program, monkeypatch, body, message):
    monkeypatch.setenv("BLENDER", str(program("mine", body)) if body else "absent")
    with pytest.raises(ToolError, match=message):
        find.blender()


def test_a_user_who_is_not_root_is_told_what_to_install(machine, program, monkeypatch):
    program("apt-get", "exit 1")
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(ctypes.util, "find_library", lambda name: name not in ("EGL", "SM"))
    with pytest.raises(ToolError, match=r"^The bpy module needs: sudo apt-get install libegl1 libsm6$"):
        find.blender()


def test_root_gets_missing_packages_installed(machine, program, monkeypatch, tmp_path):
    program("apt-get", f'echo "$*" >> {tmp_path}/calls')
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    system.require("Nothing", {"present": True})
    system.require("A screen", {"xvfb": None})
    update, install = (tmp_path / "calls").read_text().splitlines()
    assert update.endswith("update")
    assert install.endswith("install --yes --no-install-recommends xvfb")
