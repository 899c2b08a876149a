import pytest

from toolchain import process
from toolchain.chatter import without_chatter
from toolchain.errors import ToolError
from toolchain.process import Show


def test_a_failure_carries_both_streams(program):
    with pytest.raises(ToolError, match="status 3\nout\nerr"):
        process.run([program("fails", "echo out; echo err >&2; exit 3")], show=Show.NOTHING)


def test_a_program_that_hangs_is_ended_and_its_output_kept(program):
    with pytest.raises(ToolError, match="did not finish in 1 s\nstarted"):
        process.run([program("hangs", "echo started; exec sleep 60")], show=Show.NOTHING, timeout=1)


def test_a_missing_program_is_named(tmp_path):
    with pytest.raises(ToolError, match=r"cannot start .*absent"):
        process.run([tmp_path / "absent"])


def test_chatter_is_returned_but_not_shown(program, capsys):
    output = process.run([program("renders", "echo 'Fra:1 Mem:1M'; echo frame 1")], show=Show.NO_CHATTER)
    assert output == "Fra:1 Mem:1M\nframe 1\n"
    assert capsys.readouterr().out == "frame 1\n"


def test_progress_and_trouble_survive_the_filter():
    chatter = [
        "Blender 4.3.2\n",
        "Fra:1 Mem:90.12M (Peak 91.00M) | Time:00:00.31 | Rendering 1 / 8 samples\n",
        "EGL Error (0x3009): EGL_BAD_MATCH: Arguments are inconsistent\n",
        "Append frame 1\n",
        "Time: 00:02.10 (Saving: 00:00.01)\n",
        "\n",
        "00:03.120  render           | Saved: '/a/0001.png'\n",
    ]
    news = [
        "Frame 1 of 48\n",
        "\n",
        "Fra:1 Mem:90.12M | Error: out of memory\n",
        "00:04.000  gpu.shader       | ERROR could not link\n",
        "Blender 4.3.2 renders the clip\n",
    ]
    assert list(without_chatter([*chatter, *news, "Blender quit\n"])) == news
