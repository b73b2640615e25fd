"""Details of a figure that a viewer notices at full size."""

import numpy as np
import pytest
from boards import shown

from regression_geometry.board import drawing
from regression_geometry.board.box import Box
from regression_geometry.board.fringe import FRINGE

FLOOR = """
    objects:
      room: {space: {view: {azimuth: 0, elevation: 60}}, opacity: 0}
      floor: {plane: {normal: [0, 0, 1]}}
      rail: {line: {from: [-2, 0.1, 0], to: [2, 0.1, 0]}, color: "#ffffff"}
    beats:
      - {start: 0, do: {show: [floor, rail]}}
      - {start: 2, do: {zoom: room, to: [0, 0.1, 0], by: 6}}
      - {start: 5, do: {indicate: floor}}
    """


def label_of(board, name, seconds):
    return Box.union(s.box for s in board.shapes(name, seconds) if s.depth == drawing.TEXT)


def sheet(folder, objects):
    names = ", ".join(line.split(":")[0] for line in objects)
    listed = "".join(f"\n  {line}" for line in objects)
    frame = "sheet: {figure: {x: [-4, 4], y: [-2, 2]}}"
    return shown(folder, f"objects:\n  {frame}{listed}\nbeats: [{{do: {{show: [{names}]}}}}]")


def test_a_zoomed_plane_fades_out_at_the_edge_with_what_is_on_it(tmp_path):
    board = shown(tmp_path, FLOOR)
    assert FRINGE not in {shape.depth for shape in board.shapes("floor", 1.5)}
    area, pixels = board.figure("room", 4.5).area, board.pixels(4.5)
    row = pixels[round(area.centre[1]), :, 1]
    assert (row[0], row[round(area.centre[0])]) == (row[round(area.left) - 1], 255)
    assert np.abs(np.diff(row)).max() < 12


def test_an_indicated_plane_glows_as_a_whole(tmp_path):
    board = shown(tmp_path, FLOOR)
    assert len(board.shapes("floor", 5.6)) == len(board.shapes("floor", 4.5)) + 1


def test_a_space_changes_scale_evenly_through_a_turn_that_has_room(tmp_path):
    board = shown(
        tmp_path,
        """
        objects:
          room: {space: {view: {azimuth: 0, elevation: 90}}, opacity: 0}
          rod: {vector: [0, 4, 0]}
        beats:
          - {start: 0, do: {show: rod}}
          - {start: 2, do: {turn: room, to: {elevation: 60}, for: 3}}
        """,
    )
    first, middle, last = (board.figure("room", t).window.scale[0] for t in (1.9, 3.5, 5.2))
    assert 0.3 < (middle - first) / (last - first) < 0.7


def test_a_short_arrow_has_a_tip_wider_than_its_shaft(tmp_path):
    shaft, tip = sheet(tmp_path, ["short: {vector: [0.08, 0]}"]).shapes("short", 1.4)
    assert tip.box.height > 2 * shaft.width


def test_a_polygon_with_no_size_leaves_no_speck(tmp_path):
    assert not sheet(tmp_path, ["none: {polygon: [[1, 1], [1, 1], [1, 1]]}"]).shapes("none", 1.4)


def test_a_right_angle_mark_clears_the_tip_of_an_arrow(tmp_path):
    mark = "mark: {angle: {at: [2, 0], from: [0, 0], to: [2, 2]}}"
    board = sheet(tmp_path, ["side: {vector: [2, 0]}", mark])
    assert board.box("mark", 1.4).left < board.shapes("side", 1.4)[1].box.left - 8


def test_a_label_without_a_dot_is_centred_on_its_point(tmp_path):
    board = sheet(tmp_path, ["name: {point: [0, 0], size: 0, label: H}"])
    centre = board.figure("sheet", 1.4).area.centre
    assert label_of(board, "name", 1.4).centre == pytest.approx(centre, abs=3)


def test_a_label_clears_a_large_dot(tmp_path):
    board = sheet(tmp_path, ["dot: {point: [0, 0], size: 3, side: right, label: H}"])
    assert 4 < label_of(board, "dot", 1.4).left - board.shapes("dot", 1.4)[0].box.right < 12


@pytest.mark.parametrize("ends", ["from: [2, -1], to: [2, 1]", "from: [2, 1], to: [2, -1]"])
def test_a_sides_label_goes_outside_its_triangle(tmp_path, ends):
    others = "others: {line: {from: [-2, -1], to: [[2, -1], [2, 1]]}}"
    board = sheet(tmp_path, [others, f"side: {{line: {{{ends}}}, label: e}}"])
    assert label_of(board, "side", 1.4).left > board.box("others", 1.4).right


def test_become_moves_a_label_to_its_new_side(tmp_path):
    board = shown(
        tmp_path,
        """
        objects:
          sheet: {figure: {x: [-1, 1], y: [-1, 1]}}
          dot: {point: [0, 0], label: P, side: right}
        beats:
          - {start: 0, do: {show: dot}}
          - {start: 2, do: {become: dot, to: {side: left}}}
        """,
    )
    middle = board.figure("sheet", 1.5).area.centre[0]
    assert label_of(board, "dot", 3.4).right < middle < label_of(board, "dot", 1.5).left


def test_numbers_with_exponents_line_up_on_the_right(tmp_path):
    board = shown(
        tmp_path,
        """
        objects: {errors: {table: [["7.8e-4"], [4]], header: false}}
        beats: [{do: {show: errors}}]
        """,
    )
    *upper, lower = (s.box for s in board.shapes("errors", 3) if s.box.height > 20)
    assert lower.right == pytest.approx(upper[-1].right, abs=1)
