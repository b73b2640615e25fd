import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regression_geometry.exchange.publication.descriptions import Description
from regression_geometry.objects import KINDS
from regression_geometry.pipeline import timing, viewing
from regression_geometry.pipeline.settings import QUALITIES, Settings

SCRIPT = r"""
title: Odds & Ends
notation: latex
theme: dark
pronounce: {Euler: oiler}
chapters:
  - title: Flat
    vars: {a: 1, dot: (a + 1)^2 / 4, unused: 7}
    objects:
      title: {heading: Shapes}
      graph: {axes: {x: [0, 4], y: [0, 4], titles: [x, y]}}
      dot: {point: [dot, 'round(a, 1)'], label: 'P (the "dot")'}
      disc: {circle: {center: [2, 2], radius: a / 2}, filled: true, label: $r$}
      curve: {plot: a * x, label: 'slope $a = ${a:.1f}$'}
      bend: {angle: {from: [1, 0], to: [1, 1]}, radius: 2}
      work: {derivation: ['A &= \begin{pmatrix} 1 \\ 2 \end{pmatrix}', '&= B', '&= C']}
      list: {bullets: [One…, 'Two, too'], numbered: true}
    beats:
      - say: Here is $R^2$.
        do: [{show: [title, dot, disc, curve, bend]}, {show: work, rows: 2}]
      - say: Now it grows.
        do: [{set: {a: 2}}, {show: work}, {box: work, part: {row: 2}}, {move: dot, by: [1, 0]}]
      - say: And changes.
        do: [{become: curve, to: {plot: x^2, color: red}}, {zoom: graph, to: [2, 2], by: 1.5}]
      - say: That is all.
        do: [{clear: all, keep: title}, {show: list, at: 1}]
  - title: Deep
    objects:
      room: {space: {}}
      arrow: {vector: [0.46, -0.8, 0.37]}
      floor: {plane: {normal: [0, 0, 1]}}
    beats:
      - do: [{show: [arrow, floor]}]
      - do: [{turn: room, to: {elevation: 50}}]
"""


@pytest.fixture(scope="module")
def original(desk):
    (desk.folder / "own.yaml").write_text(SCRIPT, "utf-8")
    return desk.folder / "own.yaml"


def test_a_lecture_is_told_in_plain_words(desk, original):
    file, messages = desk.export(original)
    scene = file["publication"]["watch"]["scenes"][0]
    events = [text for beat in scene["beats"] for _, text in beat["does"]]
    assert file["publication"]["transcript"].startswith("Here is R squared. Now it grows.")
    assert scene["objects"]["disc"] == (
        'a Circle [blue] labelled "r" drawn in graph (center=(2, 2), radius=a / 2, filled=True)'
    )
    assert scene["objects"]["dot"] == "a VariableNumber (initial_value=(a + 1) ** 2 / 4)"
    assert "unused" not in scene["objects"]
    assert events[0] == "graph is shown on the screen, written out."
    assert "dot_object is redrawn as the numbers it depends on change." in events
    assert "bend is redrawn as the numbers it depends on change." not in events
    assert "disc is hidden from the screen — graph left the board." in events
    assert "no place for `pronounce`" in messages


def test_importing_an_export_draws_the_same_boards(desk, original):
    back = desk.take("back.json", desk.export(original)[0])
    assert back.code == 0 and "left out" not in back.messages
    settings = Settings(desk.folder / "out", QUALITIES["low"], "none")
    timeline = timing.exact_timeline(timing.sound_lecture(original, settings), [1, 2], settings)
    for beat in (beat for chapter in timeline.chapters for beat in chapter.beats):
        first, second = (viewing.still(s, beat.end - 0.1, settings) for s in (original, back.path))
        assert (first != second).any(axis=2).mean() < 0.001  # the order of drawing may differ


def test_a_picture_is_reported_both_ways(desk):
    PIL.Image.new("RGB", (4, 4)).save(desk.folder / "p.png")
    script = desk.folder / "picture.yaml"
    script.write_text(
        "{title: T, chapters: [{title: C, objects: {p: {image: p.png}}, beats: [do: {show: p}]}]}"
    )
    file, messages = desk.export(script)
    assert "cannot hold its picture" in messages
    back = desk.take("back.json", file)
    assert back.code == 0 and "'p' is left out" in back.messages


def test_other_suffixes_are_refused(desk, original):
    result = desk.run("export", original, "-o", desk.folder / "own.yaml")
    assert result.exit_code == 2 and original.read_text("utf-8") == SCRIPT


WORDS = st.text("ab ,()=$\\'\"…", min_size=1, max_size=12)
VALUES = st.recursive(WORDS | st.integers() | st.booleans(), st.lists, max_leaves=6)


@given(
    st.sampled_from(sorted(KINDS)),
    st.none() | st.text("ab ,()$\\'\"", min_size=1),
    st.none() | st.text("ab ,()$\\'\""),
    st.dictionaries(st.sampled_from(["x", "rows", "end"]), VALUES),
)
def test_a_description_reads_back_as_it_was_written(kind, label, says, options):
    description = Description(kind.capitalize(), "red", label, says, "my graph", options)
    assert Description.read(str(description)) == description


def test_a_pdf_is_a_handout(desk, original):
    desk.silently("export", original, "-o", desk.folder / "own.PDF")
    assert (desk.folder / "own.PDF").read_bytes().startswith(b"%PDF")
