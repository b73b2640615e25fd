import contextlib
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regression_geometry.problems import LectureError
from regression_geometry.values import format_value


@pytest.mark.parametrize(
    ("value", "spec", "text"),
    [
        (100.0, "", "100"),
        (0.1 + 0.2, "", "0.3"),
        (9.99996, "", "10"),
        (-1e-16, "", "0"),
        (0.000012345, "", "0.00001235"),
        (2.5e-9, "", "2.5e-09"),
        (6.02214e23, "", "6.022e+23"),
        (25e6, ",", "25,000,000"),
        (-0.001, ".2f", "0.00"),
        (-0.0, ".1e", "0.0e+00"),
        (-0.4, "d", "0"),
        (-2.5, ".0f", "-3"),
        (2.675, ".2f", "2.68"),
        (1.15 * 3, ".1f", "3.5"),
        (0.285, ".0%", "29%"),
        (1.25, ".2g", "1.3"),
        (math.pi, ".15f", "3.141592653589793"),
        (7.0, "03d", "007"),
        (7.0, "0.1f", "7.0"),
        (7.0, ">5.1f", "  7.0"),
        (-14 / 3, "frac", "-14/3"),
        (0.5, "+frac", "+1/2"),
        (3.0000000000000004, "frac", "3"),
        (math.pi, "frac", "3.142"),
        (-math.inf, ".2f", "-∞"),
        (math.nan, "frac", "undefined"),
        (np.array([1.0, 2, 4]), "", "(1, 2, 4)"),
        (np.array([[1.0, 0.5], [3, 4]]), "frac", "[1, 1/2; 3, 4]"),
    ],
)
def test_text(value, spec, text):
    assert format_value(value, spec) == text


@pytest.mark.parametrize("spec", ["x", "s", ".f", ".2d", ".99f", "999999999f", ".2frac", "{}"])
def test_bad_formats_are_refused(spec):
    with pytest.raises(LectureError, match="format"):
        format_value(1.0, spec)


def test_a_huge_array_is_not_written_out():
    with pytest.raises(LectureError, match="1,000"):
        format_value(np.zeros(1001), "")


@given(st.fractions(-1000, 1000, max_denominator=1000))
def test_small_fractions_are_recovered(fraction):
    assert Fraction(format_value(float(fraction), "frac")) == fraction


@given(st.floats(-1e300, 1e300))
def test_the_default_is_right_to_four_digits(value):
    assert float(format_value(value, "")) == pytest.approx(value, rel=5.1e-4, abs=1e-12)


@settings(max_examples=300)
@given(
    st.floats(),
    st.from_regex(r"(.?[<=^])?[-+ ]?0?\d?[,_]?(\.\d\d?)?([defg%]|frac)?", fullmatch=True),
)
def test_any_format_gives_text_or_a_message(value, spec):
    with contextlib.suppress(LectureError):
        assert format_value(value, spec).strip()
