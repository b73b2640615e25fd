import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from pytest import approx

from regression_geometry.regression import ColumnSpace, least_squares, observation_frame


def small(*shape):
    """Small whole numbers, which often give dependent, constant and zero columns."""
    return arrays(np.float64, shape, elements=st.integers(-4, 4))


@st.composite
def problems(draw):
    n, k = draw(st.integers(1, 7)), draw(st.integers(1, 4))
    return draw(small(n, k)), draw(small(n))


def near(expected):
    return approx(expected, abs=1e-9)


@given(problems())
def test_p_and_m_are_complementary_projections(problem):
    x, _ = problem
    space = ColumnSpace(x)
    p, m = space.hat_matrix(), np.apply_along_axis(space.residuals, 0, np.eye(len(x)))
    for projection in p, m:
        assert near(projection) == projection.T
        assert projection @ projection == near(projection)
    assert p @ x == near(x)
    assert m @ x == near(0)
    assert p @ m == near(0)
    assert space.rank == np.linalg.matrix_rank(x)
    assert (p.trace(), m.trace()) == near((space.rank, len(x) - space.rank))
    assert space.leverages() == near(p.diagonal())


@given(problems())
def test_the_fit_is_the_shortest_least_squares_solution(problem):
    x, y = problem
    fit = least_squares(x, y)
    assert fit.coefficients == near(np.linalg.pinv(x, rtol=1e-12) @ y)
    assert x @ fit.coefficients == near(fit.fitted)
    assert x.T @ fit.residuals == near(0)
    assert fit.fitted @ fit.residuals == near(0)
    assert fit.ess + fit.rss == near(fit.tss)


@given(problems(), small(4))
def test_any_other_coefficients_add_a_square(problem, other):
    x, y = problem
    fit, b = least_squares(x, y), other[: x.shape[1]]
    assert np.sum((y - x @ b) ** 2) == near(fit.rss + np.sum((fit.fitted - x @ b) ** 2))


@given(problems())
def test_another_regressor_never_lowers_r_squared(problem):
    x, y = problem
    design = np.column_stack([np.ones_like(y), x])
    fewer, more = least_squares(design[:, :-1], y), least_squares(design, y)
    assert more.residuals.sum() == near(0)
    if np.ptp(y):
        assert fewer.r_squared - 1e-12 <= more.r_squared <= 1
    else:
        assert more.r_squared is None


@given(problems(), arrays(np.int64, 4, elements=st.integers(-100, 100)))
def test_units_change_neither_rank_nor_fit(problem, powers):
    x, y = problem
    plain, scaled = ColumnSpace(x), ColumnSpace(x * 10.0 ** powers[: x.shape[1]])
    assert scaled.rank == plain.rank
    assert scaled.project(y) == near(plain.project(y))


@pytest.mark.parametrize("offset", [1e9, 1e12])
def test_data_far_from_zero_keep_their_digits(offset):
    x = offset + np.array([1, 2, 3, 4])
    fit = least_squares(np.column_stack([np.ones(4), x]), offset + np.array([2, 3, 5, 6]))
    assert fit.space.rank == 2
    assert (fit.coefficients[1], fit.r_squared) == approx((1.4, 0.98), rel=1e-12)
    assert math.isfinite(fit.space.condition_number())


def test_a_repeated_column_far_from_zero_shares_the_slope():
    x = 1e9 + np.array([1, 2, 3, 4])
    fit = least_squares(np.column_stack([np.ones(4), x, 2 * x]), [2, 3, 5, 6])
    assert fit.space.rank == 2
    assert fit.coefficients[1:] == approx([0.28, 0.56])


def test_round_off_is_not_a_dimension():
    assert ColumnSpace([[1, 0.3], [1, 0.1 + 0.2], [1, 0.3]]).rank == 1


def test_dummies_that_span_the_constant_count_as_an_intercept():
    fit = least_squares([[1, 0], [1, 0], [0, 1], [0, 1]], [5, 7, 1, 3])
    assert (fit.tss, fit.r_squared) == approx((20, 0.8))


@pytest.mark.parametrize("degrees", [60, 30, 10, 0.001])
def test_condition_number_of_two_unit_columns(degrees):
    angle = math.radians(degrees)
    space = ColumnSpace([[1, math.cos(angle)], [0, math.sin(angle)]])
    assert space.condition_number() == approx(1 / math.tan(angle / 2))


def test_collapsed_columns_have_infinite_condition_number():
    assert ColumnSpace([[1, 1], [0, 0]]).condition_number() == math.inf


@pytest.mark.parametrize(("x", "y"), [([], []), ([1, math.nan], [1, 2]), ([1, 2], [1, 2, 3])])
def test_unfit_data_are_refused(x, y):
    with pytest.raises(ValueError, match="must"):
        least_squares(x, y)


@given(st.integers(1, 30).flatmap(lambda n: small(2, n)))
def test_the_frame_keeps_every_length_and_angle(data):
    x, y = data
    frame, fit = observation_frame(x, y), least_squares(np.column_stack([x**0, x]), y)
    real = np.array([x**0, x, y, fit.fitted, fit.residuals])
    drawn = np.array([frame.ones, frame.x, frame.y, frame.fitted, frame.residuals])
    assert drawn @ drawn.T == near(real @ real.T)
    assert frame.ones[2] == frame.x[2] == 0 <= frame.y[2]
