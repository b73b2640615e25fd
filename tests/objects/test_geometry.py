"""What the kinds of object work out, before any pixels."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regression_geometry.objects import KINDS
from regression_geometry.objects.marks import Note, Window
from regression_geometry.objects.ticks import round_step, tick_texts, ticks
from regression_geometry.problems import LectureError

FLAT, SOLID = Window.nominal(2), Window.nominal(3)
STRETCHED = Window(FLAT.ranges, np.array([80.0, 20.0]))


def marks(window=FLAT, scope=None, **written):
    return KINDS[next(iter(written))].model_validate(written).marks(scope or {}, window)


def branches(**written):
    points = marks(**written)[0].points[0]
    parts = np.split(points, np.flatnonzero(np.isnan(points).any(axis=1)))
    return [kept for part in parts if len(kept := part[~np.isnan(part).any(axis=1)]) > 1]


@pytest.mark.parametrize(
    ("function", "breaks"),
    [
        ("1 / x", [0]),
        ("1 / (x - 0.3137)", [0.3137]),
        ("tan(x)", np.array([-3, -1, 1, 3]) * np.pi / 2),
        ("floor(x / 3 + 0.01)", [-3.03, -0.03, 2.97]),
        ("abs(x)", []),
        ("atan(500 * x)", []),
        ("exp(x)", []),
    ],
)
def test_a_plot_breaks_at_its_poles_and_jumps_and_nowhere_else(function, breaks):
    ends = [branch[-1, 0] for branch in branches(plot=function)]
    assert ends == pytest.approx([*breaks, 5], abs=1e-3)


def test_a_spike_between_two_samples_is_drawn_to_its_tip():
    def heights(function):
        points = np.concatenate(branches(plot=function))
        assert (np.diff(points[:, 0]) >= 0).all()
        return points[:, 1]

    assert heights("0.01 / (x - 0.3137)^2").max() > 1e12
    assert heights("ln(abs(x - 0.3137))").min() < -25
    assert heights("sqrt(abs(x - 0.3137))").min() < 1e-5


def test_a_plot_reaches_the_edges_of_its_domain():
    [arc] = branches(plot="sqrt(2 - x^2)")
    assert arc[[0, -1]] == pytest.approx(np.array([[-(2**0.5), 0], [2**0.5, 0]]), abs=0.01)
    assert branches(plot="sqrt(-1 - x^2)") == []


def test_a_plots_variable_hides_the_scripts_but_not_in_its_range():
    assert KINDS["plot"].model_validate({"plot": "a * x"}).reads == {"a"}
    [line] = branches(plot="x", over=[0, "x"], scope={"x": 2.0})
    assert line[-1].tolist() == [2, 2]


def area_of(corners):
    x, y = corners.T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


@pytest.mark.parametrize(
    ("written", "area"),
    [
        ({"area": "x^2", "over": [0, 3]}, 9),
        ({"area": "x", "base": "x^2", "over": [0, 1]}, 1 / 6),
        ({"area": "sqrt(4 - x^2)"}, 2 * np.pi),
        ({"circle": {"radius": 2}, "filled": True}, 4 * np.pi),
        ({"square": {"to": [3, 4]}}, 25),
        ({"rectangle": {"from": [1, 1], "to": [[3, 4], [0, 0]]}}, 7),
        ({"bars": [1, -2], "width": 0.5, "base": 7}, 1.5),
    ],
)
def test_shapes_have_their_areas(written, area):
    assert sum(map(area_of, marks(**written)[0].points)) == pytest.approx(area, rel=2e-3)


def test_a_square_is_square_on_stretched_axes():
    corners = marks(STRETCHED, square={"to": [1, 2]})[0].points[0] * STRETCHED.scale
    assert np.linalg.norm(corners - np.roll(corners, 1, 0), axis=1) == pytest.approx(
        [8000**0.5] * 4
    )


def test_only_a_right_angle_gets_a_square_mark():
    def corners(to):
        return marks(SOLID, angle={"from": [1, 1, 0], "to": to})[0].points.shape[1]

    assert corners([1, -1, 2]) == 3 < corners([1, -0.99, 2])


def test_a_plane_is_perpendicular_to_its_normal():
    corners = marks(SOLID, plane={"normal": [1, 2, 3], "through": [1, 0, 0]})[0].points[0]
    assert corners @ [1, 2, 3] == pytest.approx([1] * 4)


def test_a_long_plane_has_square_cells():
    flat = {"span": [[1, 0, 0], [0, 1, 0]], "over": [[0, 6], [0, 1]]}
    starts = marks(SOLID, plane=flat)[1].points[:, 0]
    assert np.diff(np.unique(starts[:, 1])) == pytest.approx([0.5, 0.5])
    assert np.diff(np.unique(starts[:, 0])) == pytest.approx([0.5] * 12)


def test_a_grid_is_carried_by_its_matrix():
    axes = marks(grid=[[2, 1], [0, 3]])[1].points[:, 1]
    assert axes / axes.max(axis=1, keepdims=True) == pytest.approx(np.array([[1 / 3, 1], [1, 0]]))


def test_dots_with_a_radius_follow_the_scale():
    assert marks(points=[[0, 0]], radius=0.25)[0].radius == 20


def test_a_polygon_with_no_corners_is_nothing():
    assert marks(polygon="zeros(0, 2)", label="T") == []


def test_an_axis_too_short_for_its_numbers_has_none():
    window = Window(np.array([[1e99, 1e99], [0, 1]]), FLAT.scale)
    assert KINDS["axes"].model_validate({"axes": {}}).numbered(0, {}, window)[1] == []


def test_bars_write_their_values():
    notes = [mark.text for mark in marks(bars=[0.5, -1], values=".0%") if isinstance(mark, Note)]
    assert notes == ["50%", "−100%"]


coordinates = st.lists(st.sampled_from([0, 1, -1, 1e-30, 1e30]), min_size=2, max_size=2)


@given(st.sampled_from(["line", "vector", "square", "brace", "angle"]), coordinates, coordinates)
def test_degenerate_segments_stay_finite(key, start, end):
    drawn = marks(**{key: {"from": start, "to": end}}, label="a")
    assert all(np.isfinite(mark.points).all() for mark in drawn)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ({"point": [1, 2, 3]}, r"not a point \[x, y\]"),
        ({"points": [[0, 0]], "labels": ["a", "b"]}, "1 points but 2 labels"),
        ({"line": {"from": "zeros(2, 2)", "to": "zeros(3, 2)"}}, "2 points but `to` has 3"),
        ({"points": "zeros(10001, 2)"}, "at most 10,000"),
        ({"grid": [1, 2]}, "2 by 2"),
        ({"plane": {"normal": [0, 1]}}, "needs a `space`"),
    ],
)
def test_a_wrong_shape_is_explained(written, cause):
    with pytest.raises(LectureError, match=cause):
        marks(**written)


@given(st.floats(-50, 50), st.floats(1, 10), st.integers(-9, 14))
def test_ticks_are_in_range_and_read_as_their_values(start, span, power):
    low, high = start * 10.0**power, (start + span) * 10.0**power
    step = round_step(high - low)
    values = ticks(low, high, step)
    assert 3 <= len(values) <= 9
    assert low - step / 1e6 <= values[0] and values[-1] <= high + step / 1e6
    plain = str.maketrans({"−": "-", ",": "", "k": "e3", "M": "e6"})
    read = [float(text.translate(plain)) for text in tick_texts(values, step)]
    assert read == pytest.approx(values, abs=step / 100)
