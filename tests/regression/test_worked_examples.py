"""The numbers that the hat-matrix lecture teaches, and NIST's certified ones."""

import numpy as np
from pytest import approx

from regression_geometry.regression import ColumnSpace, least_squares

VISITS = np.column_stack([np.ones(4), [1, 2, 3, 4]])
YIELDS = np.array([2, 3, 5, 6])

# J. W. Longley (1967), JASA 62, 819-841, as given in NIST's Statistical Reference Datasets (public
# domain). Employment, then price deflator, GNP, unemployed, armed forces, population and year.
LONGLEY = np.array(
    [
        [60323, 83.0, 234289, 2356, 1590, 107608, 1947],
        [61122, 88.5, 259426, 2325, 1456, 108632, 1948],
        [60171, 88.2, 258054, 3682, 1616, 109773, 1949],
        [61187, 89.5, 284599, 3351, 1650, 110929, 1950],
        [63221, 96.2, 328975, 2099, 3099, 112075, 1951],
        [63639, 98.1, 346999, 1932, 3594, 113270, 1952],
        [64989, 99.0, 365385, 1870, 3547, 115094, 1953],
        [63761, 100.0, 363112, 3578, 3350, 116219, 1954],
        [66019, 101.2, 397469, 2904, 3048, 117388, 1955],
        [67857, 104.6, 419180, 2822, 2857, 118734, 1956],
        [68169, 108.4, 442769, 2936, 2798, 120445, 1957],
        [66513, 110.8, 444546, 4681, 2637, 121950, 1958],
        [68655, 112.6, 482704, 3813, 2552, 123366, 1959],
        [69564, 114.2, 502601, 3931, 2514, 125368, 1960],
        [69331, 115.7, 518173, 4806, 2572, 127852, 1961],
        [70551, 116.9, 554894, 4007, 2827, 130081, 1962],
    ]
)
CERTIFIED_COEFFICIENTS = [
    -3482258.63459582,
    15.0618722713733,
    -0.0358191792925910,
    -2.02022980381683,
    -1.03322686717359,
    -0.0511041056535807,
    1829.15146461355,
]


def test_longley_agrees_with_nist_to_eleven_digits():
    fit = least_squares(np.column_stack([np.ones(16), LONGLEY[:, 1:]]), LONGLEY[:, 0])
    assert fit.coefficients == approx(CERTIFIED_COEFFICIENTS, rel=1e-11, abs=0)
    assert fit.r_squared == approx(0.995479004577296, rel=1e-11)
    assert (fit.ess, fit.rss) == approx((184172401.944494, 836424.055505915), rel=1e-11)


def test_shadow_on_an_axis():
    fit = least_squares([1, 0], [3, 4])
    assert fit.coefficients == approx([3])
    assert fit.fitted == approx([3, 0])
    assert fit.residuals == approx([0, 4])


def test_shadow_on_a_diagonal():
    fit = least_squares([1, 1], [2, 3])
    assert fit.coefficients == approx([2.5])
    assert fit.fitted == approx([2.5, 2.5])
    assert fit.residuals == approx([-0.5, 0.5])
    assert fit.residuals @ [1, 1] == approx(0)


def test_the_constant_splits_y_into_its_mean_and_deviations():
    constant, y = ColumnSpace(np.ones(3)), np.array([1, 2, 6])
    assert constant.hat_matrix() == approx(np.full((3, 3), 1 / 3))
    level, deviations = constant.hat_matrix() @ y, constant.residuals(y)
    assert level == approx([3, 3, 3])
    assert deviations == approx([-2, -1, 3])
    assert (level @ level, deviations @ deviations, y @ y) == approx((27, 14, 41))


def test_four_farms_fit():
    fit = least_squares(VISITS, YIELDS)
    assert fit.coefficients == approx([0.5, 1.4])
    assert fit.residuals == approx([0.1, -0.3, 0.3, -0.1])
    assert VISITS[:, 1] * fit.residuals == approx([0.1, -0.6, 0.9, -0.4])
    assert VISITS.T @ fit.residuals == approx([0, 0])
    assert fit.fitted @ fit.residuals == approx(0)
    assert fit.fitted == approx([1.9, 3.3, 4.7, 6.1])


def test_four_farms_sums_of_squares():
    fit, level = least_squares(VISITS, YIELDS), least_squares(np.ones(4), YIELDS)
    assert level.coefficients == approx([4])
    assert level.residuals**2 == approx([4, 1, 1, 4])
    assert fit.residuals**2 == approx([0.01, 0.09, 0.09, 0.01])
    assert (fit.tss, fit.rss, fit.r_squared) == approx((10, 0.2, 0.98))


def test_four_farms_leverage():
    space, spread = ColumnSpace(VISITS), least_squares(np.ones(4), VISITS[:, 1])
    assert (spread.coefficients[0], spread.rss) == approx((2.5, 5))
    assert spread.residuals**2 == approx([2.25, 0.25, 0.25, 2.25])
    assert space.leverages() == approx([0.7, 0.3, 0.3, 0.7])
    assert space.leverages().sum() == approx(2)


def test_four_farms_p_and_m_are_complementary_projections():
    space = ColumnSpace(VISITS)
    p, m = space.hat_matrix(), np.apply_along_axis(space.residuals, 0, np.eye(4))
    for matrix in (p, m):
        assert approx(matrix) == matrix.T
        assert matrix @ matrix == approx(matrix)
    assert p @ VISITS == approx(VISITS)
    assert m @ VISITS == approx(np.zeros((4, 2)))
    assert p @ m == approx(np.zeros((4, 4)))
    assert (p.trace(), m.trace()) == approx((2, 2))


def test_unit_noise_leaves_n_minus_k_in_the_residuals():
    # The rows have mean zero and the identity as covariance, so their average is an expectation.
    noises = 2 * np.concatenate([np.eye(4), -np.eye(4)])
    for design, freedom in ((np.ones(4), 3), (VISITS, 2)):
        assert np.mean([least_squares(design, noise).rss for noise in noises]) == approx(freedom)


def test_four_farms_miss_by_more_with_any_other_line():
    fit, other = least_squares(VISITS, YIELDS), np.array([1, 1])
    miss, slide = YIELDS - VISITS @ other, VISITS @ (fit.coefficients - other)
    assert (miss @ miss, fit.rss, slide @ slide) == approx((2, 0.2, 1.8))


def test_four_farms_r_squared_creeps_up_with_a_column_of_noise():
    noise = [-0.35966846, 1.2036751, 1.39686812, 0.31723593]
    wider = least_squares(np.column_stack([VISITS, noise]), YIELDS)
    assert wider.r_squared == approx(0.9800054226, abs=1e-9)
    assert wider.r_squared > least_squares(VISITS, YIELDS).r_squared


def test_a_dummy_fits_each_group_its_mean():
    fit = least_squares([[1, 1], [1, 1], [1, 0], [1, 0]], [5, 7, 1, 3])
    assert fit.fitted == approx([6, 6, 2, 2])
    assert fit.coefficients == approx([2, 4])
