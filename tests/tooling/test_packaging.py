import shutil
import tomllib
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from toolchain import extension
from toolchain.project import CHECKOUT, MANIFEST

SHIPPED = {"__init__.py", "core/rain.py", "presets/weathers/rain.toml", "node_groups/catalogue.txt"}


@pytest.fixture
def checkout(tmp_path):
    """The real packaging files around a small package."""
    top = tmp_path / "checkout"
    for name in (
        "README.md",
        "genshin_weather/__init__.py",
        "genshin_weather/core/rain.py",
        "genshin_weather/core/__pycache__/rain.cpython-311.pyc",
        "presets/weathers/rain.toml",
        "node_groups/catalogue.txt",
        "scripts/build.py",
    ):
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).touch()
    for name in ("LICENSE", "blender_manifest.toml", "pyproject.toml"):
        shutil.copy(CHECKOUT / name, top)
    return top


def test_the_staged_package_has_its_data_and_wheels_beside_the_manifest(checkout, tmp_path):
    wheel, staged = tmp_path / "shapely.whl", tmp_path / "staged"
    wheel.touch()
    extension.stage(checkout, staged, {"linux-x64": [wheel]})

    files = {file.relative_to(staged).as_posix() for file in staged.rglob("*") if file.is_file()}
    assert files == SHIPPED | {"blender_manifest.toml", "LICENSE", "wheels/shapely.whl"}
    manifest = tomllib.loads((staged / "blender_manifest.toml").read_text())
    assert manifest == MANIFEST | {"platforms": ["linux-x64"], "wheels": ["./wheels/shapely.whl"]}


def test_the_pip_wheel_has_the_same_files_and_version(checkout, tmp_path):
    [wheel] = WheelBuilder(str(checkout)).build(directory=str(tmp_path), versions=["standard"])

    assert wheel.endswith(f"genshin_weather-{MANIFEST['version']}-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        files = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert files == {f"genshin_weather/{name}" for name in SHIPPED}
