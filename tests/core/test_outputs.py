"""Files that are written for the user."""

import stat

import pytest

from genshin_weather.core.errors import WeatherError
from genshin_weather.core.formats import outputs


def test_a_finished_file_that_cannot_replace_the_old_one_is_kept_under_a_free_name(tmp_path):
    # No file can replace a folder, on any system.
    (path := tmp_path / "clip.mp4").mkdir()
    (tmp_path / "clip (2).mp4").write_text("earlier")
    with pytest.raises(WeatherError, match=r"Saved as clip \(3\).mp4 instead"), outputs.staged(path) as draft:
        draft.write_text("hours of work")
    found = {each.name: each.read_text() for each in tmp_path.iterdir() if each.is_file()}
    assert found == {"clip (2).mp4": "earlier", "clip (3).mp4": "hours of work"}


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path):
    (path := tmp_path / "clip.mp4").write_text("old")
    with pytest.raises(KeyboardInterrupt), outputs.staged(path):
        raise KeyboardInterrupt
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_work_is_done_with_the_permissions_that_any_new_file_or_folder_gets(tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    with outputs.scratch_in(tmp_path) as scratch, outputs.staged(tmp_path / "clip.mp4") as draft:
        modes = [stat.S_IMODE(each.stat().st_mode) for each in (scratch, draft)]
        assert draft.parent == tmp_path
    assert modes == [stat.S_IMODE((tmp_path / name).stat().st_mode) for name in ("folder", "file")]
