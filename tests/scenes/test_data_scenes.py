"""The regression scenes' values and geometry, for known and for arbitrary data."""

import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from regression_geometry.scenes.multicollinearity import Multicollinearity
from regression_geometry.scenes.normal_equations import NormalEquations
from regression_geometry.scenes.projection import Projection
from regression_geometry.scenes.r_squared import RSquared
from regression_geometry.scenes.residuals import Residuals
from scene_values import values
from scripting import loaded, one_chapter, problems, staged, write

from regression_geometry.regression import observation_frame

ANSCOMBE_4 = {  # Anscombe (1973), "Graphs in Statistical Analysis"
    "x": [8, 8, 8, 8, 8, 8, 8, 19, 8, 8, 8],
    "y": [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.5, 5.56, 7.91, 6.89],
}
_YEARS = np.linspace(1990, 2020, 500)
MILLIONS = {"x": _YEARS.tolist(), "y": (5e6 - 900 * _YEARS + 6e3 * np.sin(_YEARS**2)).tolist()}


@st.composite
def samples(draw):
    rows = draw(st.integers(3, 12))

    def column():
        numbers = draw(st.lists(st.integers(-50, 50), min_size=rows, max_size=rows))
        assume(len(set(numbers)) > 1)
        shift, unit = draw(st.sampled_from([0, 2000])), draw(st.sampled_from([1e-3, 1, 1e6]))
        return [(number + shift) * unit for number in numbers]

    return {"x": column(), "y": column()}


@pytest.mark.parametrize(("slope", "sse"), [(0, 16), (0.6, 5.2), (1.2, 1.6), (1.8, 5.2)])
def test_the_five_points_score_each_slope(slope, sse):
    assert values(Residuals, m=slope)["sse"] == approx(sse)


def test_three_observations_keep_their_true_coordinates():
    scope = values(Projection)
    assert scope["tip"] == approx([1, 2, 4])
    assert scope["foot"] == approx([5 / 6, 7 / 3, 23 / 6])
    assert scope["c0"] == approx([1, 1, 1])
    assert scope["c1"] == approx([-1, 0, 1])


def test_the_normal_equations_of_three_observations():
    scope = values(NormalEquations)
    assert scope["gram"].tolist() == [[3, 0], [0, 2]]
    assert scope["moments"].tolist() == [7, 3]
    assert scope["beta"] == approx([7 / 3, 3 / 2])
    assert scope["leverage"] == approx([5 / 6, 1 / 3, 5 / 6])
    assert scope["kappa"] == approx(math.sqrt(3 / 2))


def test_the_squares_of_three_observations():
    scope = values(RSquared)
    assert [scope[name] for name in ("ess", "rss", "tss")] == approx([9 / 2, 1 / 6, 14 / 3])
    assert scope["sides"] ** 2 == approx([9 / 2, 1 / 6])
    assert [scope["r2"], scope["share"]] == approx([27 / 28] * 2)


@pytest.mark.parametrize(
    ("theta", "height", "beta"),
    [
        (60, 1, [-0.38, 1.15]),
        (30, 1, [-1.53, 2]),
        (10, 1, [-5.47, 5.76]),
        (10, 1.02, [-5.58, 5.87]),
    ],
)
def test_coefficients_grow_as_the_angle_closes(theta, height, beta):
    scope = values(Multicollinearity, theta=theta, target=[0.2, height])
    assert scope["beta"] == approx(beta, abs=0.005)


@given(st.floats(1, 179))
def test_conditioning_follows_the_angle(theta):
    scope, cosine = values(Multicollinearity, theta=theta), math.cos(math.radians(theta))
    assert scope["determinant"] == approx(1 - cosine**2)
    assert scope["kappa"] == approx(math.sqrt((1 + abs(cosine)) / (1 - abs(cosine))))


@pytest.mark.parametrize("trade", [-3, 0, 2])
def test_collapsed_columns_give_one_fit_for_many_coefficients(trade):
    scope = values(Multicollinearity, theta=0, trade=trade)
    assert scope["beta"] == approx([0.1 - trade, 0.1 + trade])
    assert scope["y_hat"] == approx([0.2, 0])


@given(samples(), st.floats(-1, 1))
def test_no_slope_beats_the_best_and_the_curve_spans_it(data, change):
    best = values(Residuals, data)
    other = values(Residuals, data, m=best["beta"][1] + change * best["steepest"])
    assert other["sse"] == approx(best["rss"] + change**2 * best["tss"], abs=1e-7 * best["tss"])
    assert (
        best["slopes"][0] < min(0, best["beta"][1]) <= max(0, best["beta"][1]) < best["slopes"][1]
    )


@given(samples())
def test_the_picture_keeps_every_length_and_angle(data):
    scope = values(Projection, data)
    x, y = np.array(data["x"]) - scope["x_shift"], np.array(data["y"]) - scope["y_shift"]
    frame, (first, second) = observation_frame(x, y), scope["multiples"]
    drawn = np.array([scope["c0"] / first, scope["c1"] / second, scope["tip"], scope["foot"]])
    for true in ([np.ones_like(x), x, y], [frame.ones, frame.x, frame.y, frame.fitted]):
        true, own = np.array(true), drawn[: len(true)]
        lengths = np.linalg.norm(true[[0, 1, 2, 2][: len(true)]], axis=1)
        assert (own @ own.T - true @ true.T) / np.outer(lengths, lengths) == approx(0, abs=1e-8)


@given(samples())
def test_columns_are_visible_and_y_is_above_the_floor(data):
    scope = values(Projection, data)
    reach = np.linalg.norm(scope["tip"])
    assert all(0.2 < np.linalg.norm(scope[name]) / reach < 0.9 for name in ("c0", "c1"))
    assert np.cross(*scope["floor"]) @ scope["gap"] == approx(scope["rss"] ** 0.5, abs=1e-8 * reach)


@given(samples(), st.integers(0, 3))
def test_a_trial_is_drawn_at_its_true_distance(data, which):
    scope = values(Projection, data, b=values(Projection, data)["near"][which])
    assert np.linalg.norm(scope["tip"] - scope["spot"]) == approx(scope["distance"])
    assert scope["distance"] ** 2 == approx(scope["rss"] + scope["stray"] ** 2)


@given(samples())
def test_the_dot_products_read_exactly_zero(data):
    assert values(NormalEquations, data)["dots"].tolist() == [0, 0]


@given(samples(), st.floats(1, 89))
def test_turning_y_gives_data_with_that_angle(data, theta):
    scope = values(RSquared, data, theta=theta)
    correlation = np.corrcoef(data["x"], scope["turned"])[0, 1]
    assert correlation**2 == approx(math.cos(math.radians(theta)) ** 2, abs=1e-6)
    assert values(RSquared, data)["turned"] == approx(data["y"], abs=1e-6 * np.ptp(data["y"]))


def test_an_exact_fit_has_no_residual_at_all():
    assert not values(NormalEquations, {"x": [1, 2, 3, 4], "y": [0.2, 0.4, 0.6, 0.8]})["e"].any()


@pytest.mark.parametrize(
    ("x", "r2"), [([5, 5, 5, 5], 0), ([[1, 2, 3, 4], [2, 4, 6, 8]], 0.98), ([1, 2, 3, 4], 0.98)]
)
def test_r_squared_needs_no_unique_coefficients(x, r2):
    scope = values(RSquared, {"x": x, "y": [2, 3, 5, 6]})
    assert [scope["r2"], scope["share"]] == approx([r2, r2])


def test_a_file_gives_the_numbers_and_the_names(tmp_path):
    (tmp_path / "farms.csv").write_text("visits,yield\n1,2\n2,3\n3,5\n4,6\n", encoding="utf-8")
    source = {"with": {"csv": "farms.csv", "x": "visits", "y": "yield"}}
    beats = [{"say": "${y_name} rises by ${beta[1]} with ${x_name}"}]
    lecture = loaded(write(tmp_path, one_chapter(None, beats, scene="Residuals", **source)))
    assert lecture.chapters[0].beats[0].line.say == "yield rises by 1.4 with visits"


@pytest.mark.parametrize(
    ("scene", "data", "cause"),
    [
        ("Residuals", {"x": [1, 1, 1], "y": [1, 2, 3]}, "'x' is constant"),
        ("Residuals", {"x": [1], "y": [1]}, "one row"),
        ("Residuals", {"x": [1, 2], "y": [1, 2, 3]}, "x has 2 numbers but y has 3"),
        ("Residuals", {"x": "visits", "y": "yield"}, "should be a list of numbers"),
        ("Residuals", {"x": [1, 2]}, "no `y`"),
        ("Residuals", {"x": [1, 2, 3], "y": [4, 4, 4]}, "y is constant"),
        ("RSquared", {"x": [1, 2, 3], "y": [4, 4, 4]}, "'y' is constant"),
        ("Projection", {"x": [[1, 2, 3], [1, 4, 9]], "y": [1, 2, 4]}, "at most 1"),
    ],
)
def test_unusable_data_are_refused_with_the_cause(tmp_path, scene, data, cause):
    script = one_chapter(None, [{"say": "It is ${r2}"}], scene=scene, **{"with": data})
    (problem,) = problems(write(tmp_path, script))
    assert cause in problem.message


@pytest.mark.parametrize("data", [ANSCOMBE_4, MILLIONS], ids=["anscombe", "millions"])
@pytest.mark.parametrize(
    ("scene", "parts"),
    [
        ("Residuals", "points line residuals squares curve tracker minimum"),
        ("Projection", "plane column_0 column_1 response fit residual right_angle trial reach"),
        ("NormalEquations", "plane column_0 column_1 response residual copy angle_0 angle_1"),
        ("RSquared", "total explained residual total_square residual_square angle points line"),
    ],
)
def test_other_data_are_drawn_without_a_fault(tmp_path, scene, parts, data):
    beats = [{"do": {"show": parts.split()}}]
    script = one_chapter(None, beats, scene=scene, **{"with": data})
    assert problems(write(tmp_path, script)) == []


def test_squares_do_not_stretch_the_graph(tmp_path):
    beats = [{"do": {"show": ["points", "squares"]}}]
    script = one_chapter(None, beats, scene="Residuals", **{"with": MILLIONS})
    ((board, _),) = staged(write(tmp_path, script))
    low, high = board.viewport("graph", board.plan.frames - 1).window.ranges[0]
    assert 1980 < low < 1990 < 2020 < high < 2030
