import json
import os
import subprocess
import sys
from textwrap import indent

import av
import numpy as np
import pytest
from click.testing import CliRunner
from scripting import inked, last_picture, loaded, one_chapter, picture, problems, staged, write

from regression_geometry.cli import lecture

SCENE = """\
import numpy as np
from manim import *
from regression_geometry.scene import LectureScene

class Mine(LectureScene):
    class Parameters(LectureScene.Parameters):
        size: float = 1

    @classmethod
    def parts(cls, given):
{}
"""
RED, GREEN, BLUE = np.eye(3) * 255
MOVE = [{"do": {"show": "it"}}, {"do": {"set": {"t": 3}, "for": 0.4}}]


@pytest.fixture
def script(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def written(part, beats=MOVE[:1], before="", objects=None, **lecture):
        body = indent(f"{before}\nreturn {{'it': {part}}}", " " * 8)
        write(tmp_path, SCENE.format(body), "mine.py")
        chapter = one_chapter(objects, beats, scene="mine.py:Mine", vars={"t": 0})
        return write(tmp_path, chapter | lecture)

    return written


def where(pixels, color):
    """The mean row and column of the pixels near that colour."""
    found = np.argwhere(np.abs(pixels - color).max(axis=2) < 60)
    assert len(found)
    return found.mean(axis=0)


@pytest.mark.parametrize(
    "part",
    [
        "Text('Hello')",
        "VGroup(Arrow(), Star())",
        "NumberPlane()",
        "PointCloudDot()",
        "Group(ImageMobject(np.uint8([[0, 255]])), Dot())",
    ],
)
def test_a_mobject_is_drawn_and_highlighted_and_leaves_no_files(part, script, tmp_path):
    [(board, _)] = staged(script(part, [MOVE[0], {"do": {"emphasize": "it"}}]))
    assert 0 < inked(picture(board, 20)).sum() < inked(picture(board)).sum()
    assert not (tmp_path / "media").exists()


def test_white_takes_the_themes_ink(script):
    pixels = last_picture(script("Square(fill_opacity=1, color=WHITE)", theme="light"))
    assert pixels[135, 240].tolist() == [0x19, 0x1C, 0x24]


def test_a_turned_image_is_drawn_turned(script):
    image = "ImageMobject(np.uint8([[[255, 0, 0], [0, 255, 0]]]).repeat(40, 0).repeat(40, 1))"
    upright = last_picture(script(image))
    assert where(upright, RED)[1] + 50 < where(upright, GREEN)[1]
    turned = last_picture(script(f"{image}.rotate(PI / 2)"))
    assert where(turned, RED)[0] > where(turned, GREEN)[0] + 50


@pytest.mark.parametrize(("elevation", "nearest"), [(90, RED), (-90, BLUE)])
def test_in_a_space_the_nearer_piece_hides_the_farther(elevation, nearest, script):
    pair = "VGroup(Square(color='#ff0000').shift(OUT), Square(color='#0000ff')).set_fill(opacity=1)"
    room = {"room": {"space": {"view": {"elevation": elevation}}, "opacity": 0}}
    pixels = last_picture(script(f"{{'mobject': {pair}, 'in': 'room'}}", objects=room))
    assert pixels[135, 240].tolist() == nearest.tolist()


def test_a_function_follows_its_variable(script):
    [(board, _)] = staged(script("lambda t: Dot([t, 0, 0], color='#00ff00')", MOVE))
    assert where(picture(board, 20), GREEN)[1] + 300 < where(picture(board), GREEN)[1]


@pytest.mark.parametrize(
    ("part", "before", "place", "cause"),
    [
        ("Dot()", "1 / 0", "mine.py:11", "ZeroDivisionError"),
        ("Dot()", "raise SystemExit", "mine.py:11", "SystemExit"),
        ("Dot(", "", "mine.py:12", "SyntaxError"),
        ("Dot(colour=1)", "", "mine.py:12", "colour"),
        ("lambda t: Dot([1 / (t - 3), 0, 0])", "", "mine.py:12", "ZeroDivisionError"),
        ("lambda u: Dot()", "", "script.yaml", "'u', which is not a variable"),
        ("lambda t: None", "", "script.yaml", "does not return a mobject"),
        ("Dot([np.nan, 0, 0])", "", "script.yaml", "undefined"),
        ("7", "", "script.yaml", "not a mapping, a mobject or a function"),
    ],
)
def test_a_fault_in_the_users_code_is_placed(part, before, place, cause, script):
    [found] = problems(script(part, MOVE, before))
    assert place in str(found.place)
    assert cause in found.message


def test_what_the_code_prints_stays_out_of_json(script):
    path = script("Dot()", before="print('debugging')")
    assert json.loads(CliRunner().invoke(lecture, ["check", "--json", str(path)]).stdout) == []


def test_a_parts_key_is_the_same_in_another_process_and_follows_edits(script, tmp_path):
    code = (
        "import sys, pathlib, scripting\n"
        "for name in sys.argv[1:]: print(scripting.loaded(pathlib.Path(name)).chapters[0].objects)"
    )
    path = script("lambda t: Circle(given.size + t)")
    text = path.read_text()
    other = write(tmp_path, text + "  with: {size: 2}\n", "other.yaml")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    run = subprocess.run(
        [sys.executable, "-c", code, path, other], env=environment, capture_output=True, check=True
    )
    same, resized = run.stdout.decode().splitlines()
    assert repr(loaded(path).chapters[0].objects) == same != resized
    assert repr(loaded(script("lambda t: Square(given.size + t)")).chapters[0].objects) != same


@pytest.mark.parametrize(
    ("before", "read", "file"),
    [
        ("", "float(open('size.txt').read())", "size.txt"),
        ("HERE = Path(__file__).parent", "float((HERE / 'size.txt').read_text())", "size.txt"),
        ("DATA = Path(__file__).parent / 'in'", "np.loadtxt(DATA / 'size.txt')", "in/size.txt"),
        ("import sizes", "sizes.size()", "in/sizes.py"),
        ("from sizes import size", "size()", "in/sizes.py"),
    ],
)
def test_a_functions_key_follows_the_files_it_names_and_no_others(
    script, tmp_path, monkeypatch, before, read, file
):
    def key():
        return repr(loaded(path).chapters[0].objects)

    (tmp_path / "in").mkdir()
    content = "def size(): return {}" if file.endswith(".py") else "{}"
    (tmp_path / file).write_text(content.format(1))
    monkeypatch.syspath_prepend(tmp_path / "in")
    path = script(f"lambda t: Circle({read} + t)", before=f"from pathlib import Path; {before}")
    first = key()
    (tmp_path / "notes.txt").write_text("unrelated")
    with (tmp_path / "mine.py").open("a") as scene:
        scene.write("UNUSED = 1\n")
    assert key() == first
    (tmp_path / file).write_text(content.format(2))
    assert key() != first
    sys.modules.pop("sizes", None)


def test_workers_draw_a_function_and_see_an_edit(script, tmp_path):
    for name, color in (("#ff0000", RED), ("#00ff00", GREEN)):
        part = f"lambda t: Text(f'{{t * given.size:.0f}}', color='{name}', weight=BOLD)"
        arguments = ["preview", str(script(part, MOVE)), "--voice", "none", "--jobs", "2"]
        assert CliRunner().invoke(lecture, [*arguments, "--out", "out"]).exit_code == 0
        with av.open(tmp_path / "out/script/preview/script.mp4") as video:
            *_, last = video.decode(video=0)
        assert (np.abs(last.to_ndarray(format="rgb24") - color).max(axis=2) < 20).sum() > 5000


def test_loading_a_scene_that_imports_manim_first_leaves_logging_as_it_was(script):
    code = (
        "import logging, pathlib, sys\n"
        "from regression_geometry.problems import Findings\n"
        "from regression_geometry.script.load import load\n"
        "load(pathlib.Path(sys.argv[1]), Findings())\n"
        "logging.getLogger('httpx').info('a request')\n"
        "print(logging.root.handlers, logging.root.level)\n"
        "logging.getLogger('manim').info('its own news')"
    )
    printed = subprocess.check_output([sys.executable, "-c", code, script("Dot()")], text=True)
    assert printed.startswith("[] 30\n")
    assert "its own news" in printed
