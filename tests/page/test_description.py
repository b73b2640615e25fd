"""The words that stand for the board, and what they cost."""

from unittest import mock

import pytest
from bs4 import BeautifulSoup
from projects import QUICK, one_chapter

from regression_geometry.page import description
from regression_geometry.page.notes import request_notes
from regression_geometry.page.wording import Wording
from regression_geometry.pipeline import footage, timing
from regression_geometry.pipeline.settings import Settings
from regression_geometry.problems import Findings
from regression_geometry.workers import workers


def described(project, script):
    """For each beat, its sentences, with a + before the new ones."""
    settings = Settings(project.folder / "media", voice="none")
    lecture = timing.sound_lecture(project.write(script).folder / project.script, settings)
    timed = timing.timeline_of(lecture, {}, settings, Findings()).chapters[0]
    order = footage.order_for(lecture, lecture.chapters[0], timed, settings)
    with workers(1) as executor:
        [notes] = request_notes([order], settings.cache, executor)()
    return [["+" * item.is_new + item.text for item in note.items] for note in notes]


def test_it_follows_values_rows_highlights_and_exits(project):
    objects = {
        "work": {"derivation": ["y &= ${a}^2", "&= ${a * a:.1f}"]},
        "title": {"heading": "Squares"},
        "graph": {"axes": {"titles": ["$x$", "height"]}},
        "dot": {"point": ["a", "a * a"], "color": "red", "label": "P"},
    }
    beats = [
        {"do": [{"show": ["work", "title"]}]},
        {"do": [{"show": ["dot", "work"]}, {"set": {"a": -3}}]},
        {"do": [{"hide": "graph"}, {"box": "work", "part": {"row": 2}}]},
        {"do": [{"become": "title", "to": "Done"}, {"clear": "all", "at": 2}]},
        {"say": "Goodbye."},
    ]
    assert described(project, one_chapter(beats, objects, vars={"a": 2})) == [
        ["+Heading: Squares", "+Derivation: y = 2²"],
        [
            "Heading: Squares",
            "+Derivation: y = (−3)²; = 9.0",
            "+A graph of height against x",
            "+A red point labelled P, at (−3, 9)",
        ],
        ["Heading: Squares", "+Derivation: y = (−3)²; = 9.0 (row 2 is boxed)"],
        ["+Heading: Done (then removed)"],
        [],
    ]


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ({"vector": [2, 1], "dashed": True}, "A dashed yellow arrow, from (0, 0) to (2, 1)"),
        ({"angle": {"from": [2, 0], "to": [0, 1]}}, "An angle, of 90°"),
        (
            {"plot": "k * x**2", "over": [0, 2]},
            "A blue curve, given by k · x^2 with k = 3 from 0 to 2",
        ),
        ({"rectangle": {"to": [2, 1]}}, "A blue rectangle, from (0, 0) to (2, 1)"),
        ({"point": [1, 2], "size": 0, "label": "top"}, "The label top, at (1, 2)"),
        ({"bars": [1, 2.5]}, "2 blue bars, of height 1, 2.5"),
        ({"points": [[n, n] for n in range(30)]}, "30 blue points"),
    ],
)
def test_what_is_in_a_figure_is_given_with_its_numbers(project, entry, words):
    objects = {"f": {"figure": {}}, "it": entry}
    script = one_chapter([{"do": {"show": "it"}}], objects, vars={"k": 3})
    assert described(project, script) == [["+A figure", f"+{words}"]]


def test_latex_is_read_too():
    formula = r"\hat\beta_1 = \frac{${a}}{2}"
    assert Wording({"a": 5.0}, "latex").maths(formula) == "β̂₁ = 5/2"


def test_only_a_changed_chapter_is_described_again(rendered):
    poster = (rendered.output / "poster.jpg").stat().st_mtime_ns
    rendered.edit("2 pi r", "tau r")
    with mock.patch.object(description, "stage", wraps=description.stage) as stage:
        rendered.run("render", *QUICK)
    assert [call.args[0].title for call in stage.call_args_list] == ["A Circle"]
    page = BeautifulSoup((rendered.output / "index.html").read_bytes(), "html.parser")
    assert page.select("details li span")[-1].text == "Formula: C = τr"
    assert (rendered.output / "poster.jpg").stat().st_mtime_ns == poster
