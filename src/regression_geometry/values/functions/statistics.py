"""Counting, distributions, seeded samples and regression."""

import math

import numpy as np

from regression_geometry.regression import ColumnSpace, least_squares
from regression_geometry.values import arrays
from regression_geometry.values.arrays import Operand
from regression_geometry.values.functions.function import Function, one_by_one

_LARGEST_FACTORIAL = 170
_EXACT_CHOICES = 60  # exact integers are quick up to here


def _whole(value: float) -> int:
    return math.floor(value + 0.5)


def _factorial(n: float) -> float:
    if _whole(n) > _LARGEST_FACTORIAL:
        raise OverflowError
    return float(math.factorial(_whole(n)))


def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)


def _choose(items: float, chosen: float) -> float:
    n, k = _whole(items), _whole(chosen)
    if n < 0:
        raise ValueError
    if not 0 <= k <= n:
        return 0.0
    k = min(k, n - k)
    if k and k * math.log(n / k) > 710:  # a lower bound of its logarithm
        raise OverflowError
    return float(math.comb(n, k))


def _binomial_pmf(successes: float, trials: float, p: float) -> float:
    k, n = _whole(successes), _whole(trials)
    if n < 0 or not 0 <= p <= 1:
        raise ValueError
    if not 0 <= k <= n:
        return 0.0
    if p in (0, 1):
        return float(k == n * p)
    if n <= _EXACT_CHOICES:
        return math.comb(n, k) * p**k * (1 - p) ** (n - k)
    return math.exp(_log_choose(n, k) + k * math.log(p) + (n - k) * math.log1p(-p))


def _standardised(x: float, mean: float, sd: float) -> float:
    if sd <= 0:
        raise ValueError
    return (x - mean) / sd


def _normal_pdf(x: float, mean: float = 0.0, sd: float = 1.0) -> float:
    z = _standardised(x, mean, sd)
    return math.exp(-z * z / 2 - math.log(sd)) / math.sqrt(math.tau)


def _normal_cdf(x: float, mean: float = 0.0, sd: float = 1.0) -> float:
    return math.erfc(-_standardised(x, mean, sd) / math.sqrt(2)) / 2


def _generator(seed: Operand) -> "np.random.RandomState":
    # Only the legacy generator promises the same numbers in every release of numpy.
    return np.random.RandomState(0 if seed is None else arrays.whole(seed, "the seed") % 2**32)


def _space(design: Operand) -> ColumnSpace:
    return ColumnSpace(arrays.matrix(design))


def _hat(design: Operand) -> Operand:
    arrays.check_shape(len(arrays.matrix(design)), len(design))
    return _space(design).hat_matrix()


def _r_squared(design: Operand, y: Operand) -> Operand:
    share = least_squares(arrays.matrix(design), y).r_squared
    if share is None:
        raise ArithmeticError("y is constant, so there is no variation for R² to measure")
    return np.float64(share)


FUNCTIONS = {
    "factorial": one_by_one("factorial", "n", _factorial),
    "choose": one_by_one("choose", "n, k", _choose),
    "binomial_pmf": one_by_one("binomial_pmf", "k, n, p", _binomial_pmf),
    "normal_pdf": one_by_one("normal_pdf", "x, mean=0, sd=1", _normal_pdf),
    "normal_cdf": one_by_one("normal_cdf", "x, mean=0, sd=1", _normal_cdf),
    "random": Function(
        "n, seed=0", lambda n, seed=None: _generator(seed).random_sample(arrays.count(n))
    ),
    "normal": Function(
        "n, seed=0", lambda n, seed=None: _generator(seed).standard_normal(arrays.count(n))
    ),
    "lstsq": Function("X, y", lambda x, y: _space(x).coefficients(y)),
    "fitted": Function("X, y", lambda x, y: _space(x).project(y)),
    "residuals": Function("X, y", lambda x, y: _space(x).residuals(y)),
    "project": Function("y, onto", lambda y, onto: _space(onto).project(y)),
    "hat": Function("X", _hat),
    "leverages": Function("X", lambda x: _space(x).leverages()),
    "r_squared": Function("X, y", _r_squared),
    "rank": Function("X", lambda x: np.float64(_space(x).rank)),
    "cond": Function("X", lambda x: np.float64(_space(x).condition_number())),
}
