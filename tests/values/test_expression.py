import contextlib
import math
import pickle
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from regression_geometry.problems import LectureError
from regression_geometry.values import Expression
from regression_geometry.values.functions import FUNCTIONS

NAN = math.nan
SCOPE = {
    "h": 0.5,
    "n": 3.6,
    "x": np.array([-1.0, 0.0, 4.0]),
    "A": np.array([[2.0, 1.0], [1.0, 2.0]]),
    "X": np.array([[1.0, 1], [1, 2], [1, 3], [1, 4]]),
    "y": np.array([2.0, 3, 5, 6]),
    "lambda": 2.0,
    "gamma": 5.0,
    "ϕ": 7,
}
RESULTS = {
    "-2^2 + 2*3^2": 14,
    "2^3^2": 512,
    "2 × h⁻² − 1": 7,
    "007 + .5 + 1e-1 + 1_000": 1007.6,
    "lambda * ϕ\n + gamma(gamma)": 38,
    "(1 < 2) + (2 < 3) - (not 0)": 1,
    "x > 0 or x < 0": [1, 0, 1],
    "x != 0 and 1/x > 0": [0, 0, 1],
    "1/0 if h > 1 else 2": 2,
    "sqrt(x) if x > 0 else -1": [-1, -1, 2],
    "where(x == 0, 1, 4/x)": [-4, 1, 1],
    "[x, 0]": [[-1, 0, 4], [0, 0, 0]],
    "x[-1] + x[0.6]": 4,
    "x[::-1][:n - 2]": [4, 0],
    "X[[0, 3], 1]": [1, 4],
    "[log(8, 2), ln(e), cot(pi/4), degrees(atan2(1, 0)), erf(0)]": [3, 1, 1, 90, 0],
    "[round(2.5), round(-2.5), round(1.005, 2), round(1250, -2)]": [3, -3, 1.01, 1300],
    "max(x, 0) + min(x)": [-1, -1, 3],
    "[var(y), std(y, 1)^2, median(y), len(X), argmax(y)]": [2.5, 10 / 3, 4, 4, 3],
    "range(n)": [0, 1, 2, 3],
    "range(h, 3)": [0.5, 1.5, 2.5],
    "range(1, 1.3, 0.1)": [1, 1.1, 1.2],
    "linspace(0, 3, n)": [0, 1, 2, 3],
    "join(9, replace(x, 1, h), keep(x, x > 0))": [9, -1, 0.5, 4, 4],
    "diff(cumsum(sort(-x)))": [0, 1],
    "[angle([1, 0], [1, 1]), cross([1, 0], [0, 2]), norm([3, 4]), det(A)]": [45, 2, 5, 3],
    "rotation(90) @ unit([2, 0])": [0, 1],
    "inv(A) @ A - eye(2) + outer([1, 2], ones(2))": [[1, 1], [2, 2]],
    "solve(diag([1e-20, 1]), [1e-20, 2])": [1, 2],
    "eigenvalues(A)": [3, 1],
    "trace(eye(300))": 300,
    "eigenvectors(A) * sqrt(2)": [[1, 1], [1, -1]],
    "eigenvalues([[5, 4], [-1, 1]])": [3, 3],
    "[factorial(n), choose(52, 5), choose(3, 4)]": [24, 2598960, 0],
    "binomial_pmf(range(3), 2, h)": [0.25, 0.5, 0.25],
    "sum(binomial_pmf(range(2001), 2000, 0.3))": 1,
    "[normal_cdf(1.959964), normal_pdf(1, 1, 2) * sqrt(tau)]": [0.975, 0.5],
    "random(2, 0)": [0.5488135, 0.71518937],
    "normal(5, 7)[:3] - normal(3, 7)": [0, 0, 0],
    "lstsq(columns(1, range(1, 5)), y)": [0.5, 1.4],
    "fitted(X, y) + residuals(X, y)": [2, 3, 5, 6],
    "diag(hat(X)) + leverages(X)": [1.4, 0.6, 0.6, 1.4],
    "project([2, 3], [1, 1])": [2.5, 2.5],
    "[r_squared(X, y), rank(X), cond(A), cond(ones(2, 2))]": [0.98, 2, 3, math.inf],
}
UNREADABLE = {
    "": "empty",
    "2x + 3(x - 1)": "'2*x+3*(x-1)'",
    "x(1 - x)": "x*(...)",
    "sqr(2)": "did you mean 'sqrt'",
    "sin(1, 2)": "write sin(x)",
    "where(1)": "3 arguments",
    "(1 + 2": "')' is missing",
    "1 +": "must follow '+'",
    "1,000": "comma",
    "y = 2": "right-hand side",
    "x[x > 0]": "keep(",
    "[[1, 2], [3]]": "differ in length",
    "1e999": "too large",
    "[1e999]": "too large",
    "x.size": "no attributes",
    "open('f')": "no meaning",
    "__import__(os)": "unknown function",
    "lambda: 1": "out of place",
    "[a for a in x]": "operator is missing",
    "sum(*x)": "out of place",
    "1+" * 3000 + "1": "4,000 characters",
    "1+" * 1500 + "1": "100 deep",
    "-" * 3000 + "1": "100 deep",
    "[" * 1500 + "]" * 1500: "deep",
    str([0] * 250_001): "250,000",
}
UNWORKABLE = {
    "lamda": "did you mean 'lambda'",
    "sin": "sin(...)",
    "1 / (h - h)": "division by zero",
    "0 / x": "division by zero",
    "1/x if x < 1 else 0": "division by zero",
    "sqrt(x)": "no square root",
    "log(0)": "logarithm",
    "(-8)^(1/3)": "fractional power",
    "acos(2)": "undefined",
    "gamma(0)": "gamma(0) is undefined",
    "x + y": "a vector of 3 and a vector of 4",
    "[x, y]": "sizes do not match",
    "A @ x": "a 2 by 2 matrix and a vector of 3",
    "x[3]": "no item 3",
    "h[0]": "too many indices",
    "unit([0, 0])": "no direction",
    "inv([[0.1, 0.2], [0.3, 0.6]])": "singular",
    "eigenvalues(rotation(30))": "complex",
    "r_squared(X, ones(4))": "constant",
    "mean([])": "empty",
    "9**9**9": "too large",
    "1e308 * 10": "too large",
    "factorial(1e9)": "too large",
    "choose(1e9, 5e8)": "too large",
    "ones(1e9)": "250,000",
    "range(0, 1, 1e-300)": "250,000",
    "outer(ones(1e5), ones(1e5))": "250,000",
    "ones(1e5, 1) + ones(1e5)": "250,000",
    "ones(1e5, 1) @ ones(1, 1e5)": "250,000",
    "ones(1, 1e5)[zeros(1e5)]": "250,000",
    "hat(ones(1e5))": "250,000",
    "eigenvalues(eye(500))": "200 columns",
}


@pytest.mark.parametrize("source", RESULTS)
def test_results(source):
    result, expected = Expression(source)(SCOPE), np.array(RESULTS[source])
    assert type(result) is (np.ndarray if expected.ndim else float)
    assert np.shape(result) == expected.shape
    assert result == approx(expected)


@pytest.mark.parametrize("source", UNREADABLE, ids=lambda source: source[:20])
def test_unreadable_sources_are_refused_with_the_cause(source):
    with pytest.raises(LectureError, match=re.escape(UNREADABLE[source])):
        Expression(source)


@pytest.mark.parametrize("source", UNWORKABLE)
def test_failures_name_the_cause(source):
    expression = Expression(source)
    with pytest.raises(LectureError, match=re.escape(UNWORKABLE[source])):
        expression(SCOPE)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("1 / x", [-1, NAN, 0.25]),
        ("sqrt(x) > 1", [NAN, 0, 1]),
        ("1 if sqrt(x) > 1 else 2", [NAN, 2, 1]),
        ("gamma(x)", [NAN, NAN, 6]),
        ("unit([0, 0])[0]", NAN),
    ],
)
def test_plots_have_gaps_where_undefined(source, expected):
    assert Expression(source).where_defined(SCOPE) == approx(expected, nan_ok=True)


@pytest.mark.parametrize("source", ["x + y", "x + missing"])
def test_plots_still_report_mistakes(source):
    with pytest.raises(LectureError):
        Expression(source).where_defined(SCOPE)


def test_a_variable_hides_a_constant():
    expression = Expression("sin(e) + rank")
    assert expression.names == {"e", "rank"}
    assert expression({"e": 0.0, "rank": 1.0}) == 1


def test_an_expression_is_its_source():
    expression = Expression("h + 1")
    assert expression(SCOPE) == 1.5
    copy = pickle.loads(pickle.dumps(expression))
    assert {copy} == {expression}
    assert (repr(copy), copy(SCOPE)) == ("Expression(source='h + 1')", 1.5)


def test_a_table_of_data_is_read_exactly_and_cannot_be_changed():
    data = np.random.default_rng(0).normal(size=(10_000, 3)) * 1e-5
    value = Expression(str(data.tolist()))({})
    assert np.array_equal(value, data)
    assert not value.flags.writeable


def compound(parts):
    operators = st.sampled_from(["+", "-", "*", "/", "//", "%", "^", "@", "<", "==", "and", "or"])
    calls = st.sampled_from(sorted(FUNCTIONS)).flatmap(
        lambda name: (
            st.sampled_from([n for n in (1, 2, 3) if FUNCTIONS[name].accepts(n)])
            .flatmap(lambda n: st.lists(parts, min_size=n, max_size=n))
            .map(lambda arguments: f"{name}({', '.join(arguments)})")
        )
    )
    forms = st.sampled_from(["[{}, {}]", "({})[{}]", "({})[{}:{}]", "({} if {} else {})"])
    return (
        calls
        | st.builds("({} {} {})".format, parts, operators, parts)
        | st.builds(str.format, forms, parts, parts, parts)
    )


ATOMS = st.sampled_from(
    [*SCOPE, "0", "-1", "1e300", "1e-300", "[]", "[[]]", "[[[1]]]", "cond(0*A)"]
)


@settings(max_examples=400)
@given(
    st.recursive(ATOMS, compound, max_leaves=6)
    | st.text("x1.e+-*^()[],: if", max_size=12)
    | st.text()
)
@pytest.mark.filterwarnings("error")
def test_any_source_gives_floats_or_a_message(source):
    for evaluate in Expression.__call__, Expression.where_defined:
        with contextlib.suppress(LectureError):
            result = evaluate(Expression(source), SCOPE)
            assert type(result) is float or (result.dtype == np.float64 and result.ndim)


@given(st.lists(st.floats(-50, 50), min_size=1, max_size=5))
def test_an_array_gives_what_its_numbers_give_alone(numbers):
    expression = Expression("log(t) if t > 1 and t % 2 < 1 else sqrt(-t) + normal_cdf(t)")
    alone = [expression.where_defined({"t": number}) for number in numbers]
    assert expression.where_defined({"t": np.array(numbers)}) == approx(alone, nan_ok=True)
