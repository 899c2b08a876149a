"""A user's mouse and keyboard, on a real window. Places are pixels from a top left corner."""

import subprocess

import bpy

from toolchain.inside import window


def xdotool(*words):
    subprocess.run(["xdotool", *map(str, words)], check=True)
    # Each wait ends only once Blender has handled its events and drawn, however slow that is.
    yield from (0.1, 0.1, 0.1)


def key(name):
    yield from xdotool("key", name)


def scene():
    return window.window().scene


def settings():
    return scene().genshin_weather


def windows():
    return bpy.context.window_manager.windows


def point(x, y, region=None):
    """In a region of the front window, or in that window itself."""
    left, top = (region.x, windows()[-1].height - region.y - region.height) if region else (0, 0)
    for nudge in (2, 0):
        yield from xdotool("mousemove", left + x + nudge, top + y)


def click(x, y, region=None):
    yield from point(x, y, region)
    yield from xdotool("click", 1)


def fill_in(text):
    yield from xdotool("type", text)
    yield from key("Return")


def front_region(area_type, *kinds):
    """Waits for a window of that one area, and moves it to the corner: it may open partly off the screen."""
    yield from window.until(lambda: [each.type for each in windows()[-1].screen.areas] == [area_type], 60)
    yield 0.3
    shown = subprocess.check_output(["xdotool", "search", "--onlyvisible", "--class", "Blender"]).split()
    yield from xdotool("windowmove", max(map(int, shown)), 0, 0)
    return next(each for each in windows()[-1].screen.areas[0].regions if each.type in kinds)


def choose_file(path):
    top = yield from front_region("FILE_BROWSER", "UI")
    bottom, count = (yield from front_region("FILE_BROWSER", "EXECUTE")), len(windows())
    yield from click(300, 22, top)
    yield from fill_in(path.parent)
    # Blender 5.2 stays in the field, until a click elsewhere.
    yield from click(200, 300, top)
    yield from click(200, 22, bottom)
    yield from fill_in(path.name)
    yield from click(bottom.width - 60, 22, bottom)
    yield from window.until(
        lambda: len(windows()) < count or windows()[-1].screen.areas[0].type != "FILE_BROWSER", 60
    )


def screenshot(path):
    subprocess.run(["import", "-window", "root", path], check=True)
