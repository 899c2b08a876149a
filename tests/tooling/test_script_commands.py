import threading

import pytest

import demo
import test as runner
from toolchain.errors import ToolError
from toolchain.suites import Suite


def test_the_demo_defaults_to_a_short_small_clip():
    options = demo.parse([])
    assert (options.frames, options.size, options.samples) == (48, (640, 360), 4)
    assert options.output.parts[-2:] == ("out", "demo")


@pytest.mark.parametrize(
    "argument", ["--frames=0", "--frames=1.5", "--samples=-1", "--size=640", "--size=641x360", "--size=0x0"]
)
def test_the_demo_names_a_bad_option(argument, capsys):
    with pytest.raises(SystemExit, match="2"):
        demo.parse([argument])
    assert "argument {}: {} is not".format(*argument.split("=")) in capsys.readouterr().err


def test_suites_and_pytest_arguments_are_told_apart():
    assert runner.parse([]) == (["lint", "types", "core", "4.3", "5.2"], [])
    assert runner.parse(["4.3", "core", "--", "-k", "lint"]) == (["core", "4.3"], ["-k", "lint"])


def test_an_unknown_suite_names_the_known_ones(capsys):
    with pytest.raises(SystemExit, match="2"):
        runner.parse(["rain"])
    assert "rain is not one of lint, types, core, 4.3, 5.2" in capsys.readouterr().err


def test_a_failure_fails_the_run_and_the_later_suites_still_run(capsys):
    def fail(_show):
        raise ToolError("broken")

    assert not runner.run({"lint": Suite("a", fail), "core": Suite("b", lambda _show: "later\n")})
    assert "### lint: a\nbroken\n\n### core: b\nlater\n" in capsys.readouterr().out


def test_the_newer_blenders_suite_runs_beside_the_others_and_prints_after_them(capsys):
    both_running = threading.Barrier(2, timeout=30)

    def meet(_show):
        both_running.wait()
        return "met\n"

    assert runner.run({"4.3": Suite("a", meet), "5.2": Suite("b", meet)})
    assert "### 4.3: a\nmet\n\n### 5.2: b\nmet\n" in capsys.readouterr().out
