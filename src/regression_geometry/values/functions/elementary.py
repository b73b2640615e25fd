"""Functions of a number, which apply to each element of an array."""

import math

import numpy as np

from regression_geometry.values.arrays import Operand, nearest, whole
from regression_geometry.values.functions.function import Function, elementwise, one_by_one

_NUMPY_NAMES = (
    *("sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh"),
    *("asinh", "acosh", "atanh", "arcsin", "arccos", "arctan", "radians", "degrees"),
    *("sqrt", "cbrt", "exp", "log2", "log10", "abs", "sign", "floor", "ceil"),
)


def _log(x: Operand, base: Operand = None) -> Operand:
    return np.log(x) if base is None else np.log(x) / np.log(base)


def _round(x: Operand, digits: Operand = None) -> Operand:
    places = 0 if digits is None else whole(digits, "the number of digits")
    scale = np.float64(10) ** min(abs(places), 300)
    scaled = x * scale if places >= 0 else x / scale
    # 1.005 * 100 falls a hair short of the half that it stands for.
    rounded = nearest(scaled + np.clip(scaled * 1e-15, -1e-6, 1e-6)) + 0.0
    return rounded / scale if places >= 0 else rounded * scale


FUNCTIONS = {
    **{name: Function("x", getattr(np, name)) for name in _NUMPY_NAMES},
    "sec": Function("x", lambda x: 1 / np.cos(x)),
    "csc": Function("x", lambda x: 1 / np.sin(x)),
    "cot": Function("x", lambda x: np.cos(x) / np.sin(x)),
    "ln": Function("x", np.log),
    "log": elementwise("x, base=e", _log),
    "atan2": elementwise("y, x", np.atan2),
    "hypot": elementwise("x, y", np.hypot),
    "round": Function("x, digits=0", _round),
    "clip": elementwise("x, low, high", np.clip),
    "gamma": one_by_one("gamma", "x", math.gamma),
    "erf": one_by_one("erf", "x", math.erf),
}
