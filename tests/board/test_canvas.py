"""The shortcuts must change no pixel: partial repaints, held frames and cutting into segments."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from boards import boards_of

from regression_geometry.board.board import Board
from regression_geometry.board.canvas import Canvas, picture

EVERYTHING = Path(__file__).with_name("everything.yaml")


@pytest.fixture(scope="module")
def plans(tmp_path_factory):
    return [shown.board.plan for shown in boards_of(EVERYTHING, tmp_path_factory.mktemp("all"))]


def plain(plan, frame, size):
    board = Board(plan)
    return picture(board.drawings(frame), board.background, *size)


@pytest.mark.parametrize(("size", "stride"), [((854, 480), 3), ((1920, 1080), 17)])
@pytest.mark.parametrize("chapter", [0, 1])
def test_partial_repaints_equal_a_plain_full_redraw(plans, chapter, size, stride):
    plan, canvas = plans[chapter], Canvas(*size)
    board = Board(plan)
    for frame in sorted(plan.changing())[::stride]:
        outside = canvas.pixels.copy()
        for left, top, right, bottom in canvas.show(board.drawings(frame), board.background):
            outside[top:bottom, left:right] = canvas.pixels[top:bottom, left:right]
        assert np.array_equal(canvas.pixels, outside), f"frame {frame} changed unannounced"
        assert np.array_equal(canvas.pixels, plain(plan, frame, size)), f"frame {frame} differs"


@pytest.mark.parametrize("chapter", [0, 1])
def test_frames_that_are_held_do_not_change(plans, chapter):
    plan = plans[chapter]
    board, held = Board(plan), set(range(1, plan.frames)) - plan.changing()
    assert held
    for frame in sorted(held):
        before, now = (
            {name: drawing for name, drawing in board.drawings(f).items() if drawing.shapes}
            for f in (frame - 1, frame)
        )
        assert before == now, frame


@pytest.mark.parametrize("chapter", [0, 1])
def test_a_cut_sent_to_a_worker_draws_the_frames_it_was_cut_from(plans, chapter):
    plan = plans[chapter]
    for start in range(0, plan.frames - 25, 37):
        cut = pickle.loads(pickle.dumps(plan.cut(start, start + 25)))
        assert np.array_equal(plain(cut, 24, (640, 360)), plain(plan, start + 24, (640, 360)))
