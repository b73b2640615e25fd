import numpy as np
import pytest
from boards import FPS, shown
from PIL import Image

from regression_geometry.board import drawing
from regression_geometry.board.box import Box


def test_overlapping_actions_on_one_object_each_run_on_time(tmp_path):
    board = shown(
        tmp_path,
        """
        vars: {a: 0}
        objects:
          graph: {axes: {x: [0, 4], y: [0, 1]}}
          dot: {point: [a, 0.5]}
        beats:
          - {start: 0, do: {show: dot}}
          - start: 2
            do:
              - {set: {a: 4}, for: 4, ease: linear}
              - {indicate: dot, at: 1, for: 1}
              - {indicate: dot, at: 1.5, for: 1}
        """,
    )
    assert [len(board.shapes("dot", t)) for t in (2.9, 3.2, 3.7, 4.2, 4.6)] == [1, 2, 3, 2, 1]
    area = board.figure("graph", 1).area
    for seconds in (3, 4, 5, 6):
        expected = area.left + area.width * (seconds - 2) / 4
        assert board.box("dot", seconds - 1 / FPS).centre[0] == pytest.approx(expected)


@pytest.mark.parametrize(
    "thing",
    [
        "{line: {from: [0, 0], to: [1, 1]}, size: 0.2}",
        "{point: [1, 1]}",
        "{point: [1, 1], size: 0, label: P}",
        "{bars: [1, 2]}",
        "{math: x}",
        "{figure: {}}",
    ],
)
def test_indicate_shows_on_anything_and_displaces_nothing(tmp_path, thing):
    board = shown(
        tmp_path,
        f"""
        objects:
          graph: {{axes: {{x: [0, 3], y: [0, 3]}}}}
          thing: {thing}
        beats:
          - {{start: 0, do: {{show: [graph, thing]}}}}
          - {{start: 2, do: {{indicate: thing}}}}
        """,
    )
    before, during, after = (board.pixels(t) for t in (1.9, 2.6, 3.5))
    assert np.count_nonzero(np.abs(during - before).max(axis=2) > 25) > 300
    assert np.array_equal(before, after)
    boxes = [shape.box for shape in board.shapes("thing", 1.9)]
    assert [shape.box for shape in board.shapes("thing", 2.6)][: len(boxes)] == boxes


def test_a_formula_stays_flat_and_in_place_while_a_space_turns(tmp_path):
    board = shown(
        tmp_path,
        """
        objects:
          room: {space: {}}
          v: {vector: [1, 2, 3]}
          formula: {math: y = a}
        beats:
          - {start: 0, do: {show: [v, formula]}}
          - {start: 2, do: [{turn: room, by: 360, for: 6}, {become: formula, to: y = b, at: 2}]}
        """,
    )
    assert len({board.shapes("formula", t)[0] for t in (1.5, 3, 4.5, 7)}) == 1
    for seconds in np.arange(2, 8, 0.1):
        view = board.figure("room", seconds)
        assert view.matrix.T @ view.matrix / view.window.scale[0] ** 2 == pytest.approx(np.eye(2))
        assert view.box.holds(Box.around(view.project(np.array([[1.0, 2, 3], [0, 0, 0]]))))


def test_a_vector_through_zero_or_end_on_has_a_bounded_tip(tmp_path):
    board = shown(
        tmp_path,
        """
        vars: {a: -1}
        objects:
          room: {space: {x: [-1, 1], y: [-1, 1], z: [-1, 1], view: {azimuth: 0, elevation: 0}}}
          shrinking: {vector: [a, 0, 0], label: v}
          end_on: {vector: [0, 1, 0], label: w}
        beats:
          - {start: 0, do: {show: [shrinking, end_on]}}
          - {start: 2, do: {set: {a: 1}, for: 2, ease: linear}}
        """,
    )
    for frame in range(2 * FPS, 4 * FPS):
        length = abs(board.board.scope(frame)["a"]) * board.figure("room", 1).window.scale[0]
        for name, longest in (("shrinking", length), ("end_on", 0)):
            for shape in board.shapes(name, frame / FPS):
                assert np.isfinite(shape.box).all()
                assert (
                    shape.depth == drawing.TEXT
                    or max(shape.box.width, shape.box.height) < longest + 8
                )


def test_a_plot_is_clipped_to_its_axes_and_not_joined_across_a_pole(tmp_path):
    board = shown(
        tmp_path,
        """
        objects:
          graph: {axes: {x: [0, 2], y: [-5, 5], gridlines: false}}
          curve: {plot: 1 / (x - 1.0001), color: "#ff0000"}
        beats: [{do: {show: curve}}]
        """,
    )
    area, pixels = board.figure("graph", 1.4).area, board.pixels(1.4)
    rows, columns = np.nonzero((pixels[..., 2] > 200) & (pixels[..., 0] < 60))
    assert area.grown(4).holds(Box.around(np.column_stack([columns, rows])))
    assert np.abs(columns - area.centre[0]).min() > area.width / 12
    assert np.ptp(rows) > area.height - 4


def test_what_is_behind_a_plane_is_drawn_behind_it(tmp_path):
    board = shown(
        tmp_path,
        """
        objects:
          room: {space: {}}
          floor: {plane: {normal: [0, 0, 1]}}
          pole: {line: {from: [0, 0, -1], to: [0, 0, 1]}}
        beats:
          - {start: 0, do: {show: [floor, pole]}}
          - {start: 2, do: {turn: room, to: {elevation: -30}}}
        """,
    )
    for seconds, is_lower_half_hidden in ((1.5, True), (6, False)):
        behind, front = sorted(board.shapes("pole", seconds), key=lambda shape: shape.depth)
        assert behind.depth < drawing.SURFACE < front.depth
        assert (behind.box.centre[1] > front.box.centre[1]) == is_lower_half_hidden


def test_a_label_clears_the_lines_round_its_point(tmp_path):
    board = shown(
        tmp_path,
        """
        objects:
          sheet: {figure: {x: [-1, 1], y: [-1, 1]}}
          dot: {point: [0, 0], label: P}
          rays: {line: {to: [[1, 1], [-1, 1], [1, -1], [0, 1], [1, 0]]}}
        beats: [{do: {show: [dot, rays]}}]
        """,
    )
    dot, letter = board.shapes("dot", 1.4)
    assert letter.box.right < dot.box.centre[0] and letter.box.top > dot.box.centre[1]


def test_zooming_brings_a_point_to_the_middle_and_back(tmp_path):
    board = shown(
        tmp_path,
        """
        objects: {graph: {axes: {x: [0, 4], y: [0, 8]}}}
        beats:
          - {start: 0, do: {show: graph}}
          - {start: 2, do: {zoom: graph, to: [1, 1], by: 4}}
          - {start: 5, do: {zoom: graph, by: 1}}
        """,
    )
    assert board.figure("graph", 4.5).window.ranges == pytest.approx(np.array([[0.5, 1.5], [0, 2]]))
    assert np.array_equal(board.pixels(1.5), board.pixels(7.2))


def test_rows_arrive_one_at_a_time_and_a_figure_takes_its_contents_away(tmp_path):
    board = shown(
        tmp_path,
        """
        objects:
          graph: {axes: {}}
          dot: {point: [1, 1]}
          work: {derivation: [a &= b, '&= c']}
        beats:
          - {start: 0, do: {show: [dot, work]}}
          - {start: 2, do: [{show: work}, {hide: graph}]}
        """,
    )
    assert [len(board.shapes("work", t)) for t in (1.5, 3.4)] == [3, 5]
    assert board.shapes("graph", 1.5) and board.shapes("dot", 1.5)
    assert not board.shapes("graph", 3) and not board.shapes("dot", 3)


def test_a_row_of_code_is_its_line(tmp_path):
    def box_round(part):
        chapter = r"""
        objects: {listing: {code: "a\n\nb = 2\nc"}}
        beats: [{do: [{show: listing}, {box: listing, part: PART, at: 1}]}]
        """
        return shown(tmp_path, chapter.replace("PART", part)).shapes("listing", 9)[-1].box

    assert box_round("{row: 3}").centre == pytest.approx(box_round("b = 2").centre)
    assert box_round("{row: 4}").centre == pytest.approx(box_round("c").centre)


def test_a_symbol_keeps_its_colour_in_formulas_and_labels(tmp_path):
    board = shown(
        tmp_path,
        """
        objects:
          graph: {axes: {}}
          dot: {point: [1, 1], label: at $y$}
          formula: {math: x = y}
        beats: [{do: {show: [dot, formula]}}]
        """,
        top='colors: {y: "#ff0000"}',
    )
    for name in ("dot", "formula"):
        *others, last = (shape.fill[:3] for shape in board.shapes(name, 1.4))
        assert last == (1, 0, 0) and last not in others


def test_an_image_keeps_its_shape_and_colour(tmp_path):
    Image.new("RGB", (200, 100), (200, 100, 50)).save(tmp_path / "swatch.png")
    board = shown(tmp_path, "objects: {photo: {image: swatch.png}}\nbeats: [{do: {show: photo}}]")
    box = board.box("photo", 1.4)
    assert box.width == pytest.approx(2 * box.height)
    assert board.pixels(1.4)[round(box.centre[1]), round(box.centre[0]), :3].tolist() == [
        50,
        100,
        200,
    ]
