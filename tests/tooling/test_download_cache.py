import pytest

from toolchain import cache


def write(text):
    return lambda folder: (folder / "file").write_text(text)


def test_an_entry_is_made_once(empty_cache):
    first = cache.entry("thing", ["1"], write("first"))
    assert cache.entry("thing", ["1"], write("second")) == first
    assert (first / "file").read_text() == "first"
    assert list(empty_cache.iterdir()) == [first]


def test_a_new_recipe_makes_a_new_entry(empty_cache):
    cache.entry("thing", ["1"], write("old"))
    assert (cache.entry("thing", ["2"], write("new")) / "file").read_text() == "new"


def test_an_interrupted_download_leaves_nothing_and_is_done_again(empty_cache):
    def interrupted(folder):
        write("half")(folder)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.entry("thing", [], interrupted)
    assert list(empty_cache.iterdir()) == []
    assert (cache.entry("thing", [], write("whole")) / "file").read_text() == "whole"


def test_a_download_under_way_does_not_look_ready_and_the_first_to_finish_stands(empty_cache):
    def overtaken(folder):
        write("slow")(folder)
        cache.entry("thing", [], write("quick"))

    assert (cache.entry("thing", [], overtaken) / "file").read_text() == "quick"
