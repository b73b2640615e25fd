"""Values as text, rounded the way people round by hand."""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from regression_geometry.problems import LectureError
from regression_geometry.values.arrays import Value, describe
from regression_geometry.values.syntax import quoted

MAX_SHOWN = 1000
MAX_DIGITS = 30
MAX_DENOMINATOR = 10_000
_DEFAULT_DIGITS = 4
_ROUND_OFF = 1e-12
_SPEC = re.compile(
    r"(?P<layout>(?:[<>^](?![-+ ]?0))?[-+ ]?(?P<width>0?[1-9][0-9]?)?,?)0?"
    r"(?:\.(?P<precision>[0-9]{1,2}))?(?P<kind>[deEfFgG%]|frac|)"
)


class _Format(NamedTuple):
    layout: str
    precision: int | None
    kind: str


def format_value(value: Value, spec: str) -> str:
    """A number, vector or matrix in a Python number format, `frac`, or "" for the default."""
    form = _parse(spec)
    if not isinstance(value, np.ndarray) or not value.ndim:
        return _number(float(value), form)
    if value.ndim > 2 or value.size > MAX_SHOWN:
        fix = f"show a vector or matrix of {MAX_SHOWN:,} numbers at most, such as x[:5]"
        raise LectureError.of(f"{describe(value)} is too much to write out", fix)
    rows = [", ".join(_number(item, form) for item in row) for row in np.atleast_2d(value).tolist()]
    return f"({rows[0]})" if value.ndim == 1 else f"[{'; '.join(rows)}]"


@lru_cache(maxsize=256)
def _parse(spec: str) -> _Format:
    match = _SPEC.fullmatch(spec)
    if not match or (match["precision"] and match["kind"] in ("d", "frac")):
        fix = "use one such as .2f, +.1f, ,.0f, .0%, .2e, .3g, d or frac"
        raise LectureError.of(f"unknown number format {quoted(spec)}", fix)
    if max(int(match["precision"] or 0), int(match["width"] or 0)) > MAX_DIGITS:
        raise LectureError.of(f"the format '{spec}' asks for more than {MAX_DIGITS} digits")
    if match["kind"] == "frac" and match["layout"] not in ("", "+"):
        raise LectureError.of(f"unknown number format {quoted(spec)}", "use frac or +frac")
    precision = int(match["precision"]) if match["precision"] else None
    return _Format(match["layout"], precision, match["kind"])


def _number(value: float, form: _Format) -> str:
    if math.isnan(value):
        return "undefined"
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    layout, precision, kind = form
    if kind == "frac":
        return _fraction(value, layout) or _default(value, layout)
    if not kind and precision is None:
        return _default(value, layout)
    digits = 6 if precision is None else precision
    if kind in ("d", "f", "F", "%"):
        digits = 0 if kind == "d" else digits
        rounded = _to_places(value, digits + 2 * (kind == "%"))
        return format(rounded, f"{layout}.{digits}{'%' if kind == '%' else 'f'}")
    significant = digits + 1 if kind in ("e", "E") else max(digits, 1)
    return format(_to_digits(value, significant), f"{layout}.{digits}{kind or 'g'}")


def _default(value: float, layout: str) -> str:
    """Four significant digits, but every digit before the point."""
    if abs(value) < _ROUND_OFF:
        value = 0.0
    if value and not 1e-6 <= abs(value) < 1e15:
        return format(_to_digits(value, _DEFAULT_DIGITS), f"{layout}.{_DEFAULT_DIGITS}g")
    rounded = _to_places(value, max(0, _DEFAULT_DIGITS - 1 - _decimal(value).adjusted()))
    return format(rounded.normalize(Context()), f"{layout}f")


def _fraction(value: float, sign: str) -> str | None:
    near = Fraction(value).limit_denominator(MAX_DENOMINATOR)
    # Fractions lie so densely that a looser match would find one for an irrational number.
    tolerance = min(_ROUND_OFF * max(1.0, abs(value)), 1e-4 / near.denominator**2)
    if near.denominator == 1 or abs(near - Fraction(value)) > tolerance:
        return None
    return f"{near.numerator:{sign}d}/{near.denominator}"


def _decimal(value: float, digits: int = 0) -> Decimal:
    """The decimal that a float stands for: 2.675, although its bits are a little less.

    Unless more are to be shown, 14 digits are kept, so that a half which arithmetic has left a few
    bits short still rounds up.
    """
    return Decimal(f"{value:.13e}" if digits < 13 else repr(value))


def _to_places(value: float, places: int) -> Decimal:
    if value.is_integer():
        return Decimal(int(value)) if abs(value) < 1e22 else Decimal(repr(value))
    exact = _decimal(value, Decimal(value).adjusted() + 1 + places)
    rounded = exact.quantize(Decimal(f"1e-{places}"), ROUND_HALF_UP, Context(prec=100))
    return rounded or rounded.copy_abs()


def _to_digits(value: float, digits: int) -> float:
    rounded = float(Context(digits, ROUND_HALF_UP).plus(_decimal(value, digits)))
    return rounded + 0.0 if math.isfinite(rounded) else value
