"""The manual's examples run, and its links lead somewhere."""

import re

import pytest
import stage

import genshin_weather as gw
from genshin_weather.scene.data import library
from toolchain.project import CHECKOUT

PAGES = [
    CHECKOUT / "README.md",
    *sorted((CHECKOUT / "docs").glob("*.md")),
    CHECKOUT / "node_groups" / "README.md",
]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def state_of(scene):
    settings = scene.genshin_weather
    return gw.weather_at(scene, 1), scene.objects.keys(), len(settings.strikes), settings.loop_frames


@pytest.mark.render
@pytest.mark.parametrize(
    "page",
    [each for each in PAGES if blocks(each, "python") and each.stem != "recipes"],
    ids=lambda page: page.name,
)
def test_a_pages_examples_run_one_after_another(yard, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(library, "folder", lambda: tmp_path / "presets")
    for text in blocks(page, "toml"):
        (tmp_path / "drizzle.toml").write_text(text, encoding="utf-8")
    stage.box(yard, (0, 0, 2), (1, 1, 2.1), name="Umbrella")
    stage.box(yard, (0, 0, 0), (1, 1, 0.1), name="Lake")
    stage.box(yard, (3, 9, 0), (4, 10, 5), name="Tree")
    yard.frame_end = 2
    gw.add_weather(yard, "cloudy")
    before = state_of(yard)
    names = {"gw": gw, "scene": yard}
    for code in blocks(page, "python"):
        exec(code, names)
    assert list(tmp_path.iterdir()) or not yard.genshin_weather.format_version or state_of(yard) != before


def test_every_link_and_picture_is_there_and_the_pictures_are_small():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8")):
            path = page.parent / (target or page.name)
            assert path.exists(), f"{page.name}: {target}"
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8")) if anchor else [""]
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
    assert sum(each.stat().st_size for each in (CHECKOUT / "docs" / "images").iterdir()) < 8e6
