from itertools import combinations

import numpy as np
from boards import FPS, problems, shown
from hypothesis import given, settings
from hypothesis import strategies as st

from regression_geometry.board.box import Box

BOARD = """
    objects:
      title: {heading: A title}
      graph: {axes: {x: [0, 3], y: [0, 9]}}
      other: {axes: {x: [0, 1], y: [0, 1]}}
      first: {math: a + b = c}
      second: {text: Some words that are long enough to wrap in a column beside a figure.}
    beats:
      - {start: 0, do: {show: [title, graph]}}
      - {start: 10, do: {show: first}}
      - {start: 20, do: {show: second}}
      - {start: 30, do: [{hide: [first, second]}, {show: other}]}
      - {start: 40, do: {hide: other}, pause: 10}
"""


def test_a_lone_figure_takes_the_board_and_makes_room_when_needed(tmp_path):
    board = shown(tmp_path, BOARD)
    alone, beside = board.figure("graph", 5).box, board.figure("graph", 15).box
    assert alone.width > 1300 and abs(alone.centre[0] - 960) < 1
    assert board.box("title", 5).bottom < alone.top
    assert beside.right < board.box("first", 15).left
    shared = [board.figure(name, 35).box for name in ("graph", "other")]
    assert shared[0].right < shared[1].left and min(box.width for box in shared) > 800
    assert board.figure("graph", 45).box == alone


def test_a_column_is_laid_out_for_what_will_join_it(tmp_path):
    board = shown(tmp_path, BOARD)
    assert board.box("first", 15) == board.box("first", 25)
    assert board.box("first", 25).bottom < board.box("second", 25).top


def test_a_figure_glides_and_never_jumps(tmp_path):
    board = shown(tmp_path, BOARD)
    edges = np.array([board.figure("graph", frame / FPS).box for frame in range(50 * FPS)])
    assert 0 < np.abs(np.diff(edges, axis=0)).max() < 90


def test_place_and_move_choose_the_side(tmp_path):
    board = shown(
        tmp_path,
        """
        objects:
          graph: {axes: {}}
          formula: {math: x, place: left}
        beats:
          - {start: 0, do: {show: [graph, formula]}}
          - {start: 5, do: {move: formula, to: bottom}}
        """,
    )
    assert board.box("formula", 4).right < board.figure("graph", 4).box.left
    assert board.box("formula", 7).top > board.figure("graph", 7).box.bottom


def test_a_live_number_and_a_new_ending_leave_the_rest_in_place(tmp_path):
    board = shown(
        tmp_path,
        """
        vars: {a: 9}
        objects: {formula: {math: 'y = ${a:.1f}'}}
        beats:
          - {start: 0, do: {show: formula}}
          - {start: 2, do: {set: {a: 120}}}
          - {start: 5, do: {become: formula, to: y = 1 / x}}
        """,
    )
    assert len({board.shapes("formula", t)[0] for t in (1.5, 2.5, 3, 4.5, 5.5, 7)}) == 1


KINDS = {
    "formula": "{math: 'sum_(i=1)^n x_i^2 = y'}",
    "wide": "{math: 'a + b + c + d + e + f + g + h + i + j + k = l + m + n'}",
    "prose": "{text: A sentence of the sort that a lecturer would write beside a picture.}",
    "list": "{bullets: [One thing, Another thing, A third]}",
    "table": "{table: [[a, b], [1, 2], [3, 4]]}",
    "graph": "{axes: {x: [0, 3], y: [0, 9]}}",
    "room": "{space: {x: [0, 1], y: [0, 1], z: [0, 1]}}",
}
blocks = st.tuples(
    st.sampled_from(sorted(KINDS)), st.sampled_from([None] * 6 + ["left", "right", "top", "bottom"])
)


@settings(max_examples=40)
@given(st.lists(blocks, min_size=1, max_size=7))
def test_blocks_never_overlap_or_leave_the_frame_unreported(tmp_path_factory, blocks):
    folder = tmp_path_factory.mktemp("layout")
    objects = "".join(
        f"\n  b{n}: {KINDS[kind][:-1]}{f', place: {place}' if place else ''}}}"
        for n, (kind, place) in enumerate(blocks)
    )
    beats = "".join(f"\n  - {{start: {6 * n}, do: {{show: b{n}}}}}" for n in range(len(blocks)))
    chapter = f"objects:{objects}\nbeats:{beats}"
    if errors := [p.message for p in problems(folder, chapter) if p.severity == "error"]:
        assert all("too full" in error or "too large" in error for error in errors)
        assert len(blocks) > 2 or any(place for _, place in blocks)
        return
    board = shown(folder, chapter)
    for count in range(1, len(blocks) + 1):
        boxes = [board.box(f"b{n}", 6 * count - 4) for n in range(count)]
        assert all(Box(30, 30, 1890, 1050).holds(box) for box in boxes)
        assert not any(one.meets(other) for one, other in combinations(boxes, 2))


def test_axes_fit_squares_whatever_the_units(tmp_path):
    board = shown(
        tmp_path,
        """
        objects:
          graph: {axes: {}}
          dots: {points: [[2000, 1e6], [2020, 9e6]]}
          miss: {square: {from: [2010, 4e6], to: [2010, 5e6]}}
        beats: [{do: {show: [dots, miss]}}]
        """,
    )
    low, high = board.figure("graph", 1.4).window.ranges[0]
    assert 1995 < low < 2000 and 2020 < high < 2025
