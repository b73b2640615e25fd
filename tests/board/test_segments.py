import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regression_geometry.board import segments
from regression_geometry.board.box import Box

BOX = Box(0, 0, 100, 50)
points = st.tuples(st.integers(-200, 300), st.integers(-200, 300))
polylines = st.lists(points, min_size=2, max_size=8).map(lambda p: np.array([p], dtype=float))


@given(polylines)
def test_clipping_keeps_just_the_length_that_is_inside(polyline):
    pieces = segments.segments_of(polyline)
    kept = segments.inside(pieces, BOX)
    assert not len(kept) or BOX.grown(1e-6).holds(Box.around(kept))
    spots = segments.along(pieces, np.linspace(0, 1, 4001))[0]
    share = ((spots >= np.array(BOX[:2]) - 1e-9) & (spots <= np.array(BOX[2:]) + 1e-9)).all(axis=1)
    whole = segments.lengths(pieces).sum()
    assert segments.lengths(kept).sum() == pytest.approx(share.mean() * whole, abs=whole / 250)


def test_an_end_vastly_far_off_does_not_bend_the_line():
    kept = segments.inside(np.array([[[10.0, 10.0], [1e40, 5e39]]]), BOX)
    assert kept[0, 1] == pytest.approx([90, 50])


@given(polylines, st.floats(0, 1))
def test_a_stroke_is_begun_in_proportion(polyline, share):
    pieces = segments.segments_of(polyline)
    begun = segments.begun(pieces, np.zeros(len(pieces)), np.array([share]))
    whole = segments.lengths(pieces).sum()
    assert segments.lengths(begun).sum() == pytest.approx(whole * share, abs=1e-6)
