"""Functions that build, rearrange and summarise lists."""

import math
from collections.abc import Callable
from functools import reduce

import numpy as np

from regression_geometry.values import arrays
from regression_geometry.values.arrays import Operand, check_shape, count, filled, vector
from regression_geometry.values.functions.function import Function, elementwise


def _extreme(of_two: np.ufunc) -> Function:
    def apply(*values: Operand) -> Operand:
        if len(values) == 1:
            return of_two.reduce(filled(values[0]), axis=None)
        return reduce(of_two, values)

    return elementwise("a, ...", apply)


def _variance(values: Operand, ddof: Operand = None) -> Operand:
    lost = 0 if ddof is None else count(ddof, "ddof")
    if filled(values).size <= lost:
        raise ArithmeticError(f"more than {lost} numbers are needed")
    return np.var(values, ddof=lost)


def _length(values: Operand) -> Operand:
    if not values.ndim:
        raise ValueError("len needs a list, not a number")
    return np.float64(len(values))


def _full(level: float) -> Callable[..., Operand]:
    def apply(*sizes: Operand) -> Operand:
        shape = [count(size) for size in sizes]
        check_shape(*shape)
        return np.full(shape, level)

    return apply


def _linspace(first: Operand, last: Operand, n: Operand) -> Operand:
    arrays.check_broadcast(first, last)
    check_shape(count(n), *np.broadcast_shapes(first.shape, last.shape))
    return np.linspace(first, last, count(n))


def _range(*limits: Operand) -> Operand:
    given = [arrays.number(limit, "each part of a range") for limit in limits]
    start, stop, step = [*given, 1.0][:3] if len(given) > 1 else (0.0, given[0], 1.0)
    if not step:
        raise ValueError("the step of a range cannot be 0")
    steps = min(max((stop - start) / step, 0), arrays.MAX_NUMBERS + 1)
    # The margin keeps round-off from letting the end in, as with range(1, 1.3, 0.1).
    size = math.ceil(steps - 1e-9) if len(given) == 3 else int(arrays.nearest(steps))
    check_shape(size)
    return start + step * np.arange(size, dtype=np.float64)


def _join(*parts: Operand) -> Operand:
    pieces = [np.atleast_1d(part) for part in parts]
    if len({piece.shape[1:] for piece in pieces}) > 1:
        raise arrays.mismatch(*pieces)
    check_shape(sum(map(len, pieces)), *pieces[0].shape[1:])
    return np.concatenate(pieces)


def _replace(values: Operand, index: Operand, new: Operand) -> Operand:
    if not values.ndim:
        raise ValueError("replace needs a list, not a number")
    shape = (*index.shape, *values.shape[1:])
    check_shape(*shape)
    if new.ndim and new.shape != shape:
        raise ValueError(f"{arrays.describe(new)} does not fit in that place")
    changed = values.copy()
    changed[arrays.positions(index, len(values))] = new
    return changed


def _keep(values: Operand, condition: Operand) -> Operand:
    if values.shape[:1] != vector(condition).shape:
        raise ValueError("keep needs one condition for each item")
    return values[condition != 0]


FUNCTIONS = {
    "min": _extreme(np.minimum),
    "max": _extreme(np.maximum),
    "sum": Function("a", np.sum),
    "prod": Function("a", np.prod),
    "mean": Function("a", lambda a: np.mean(filled(a))),
    "median": Function("a", lambda a: np.median(filled(a))),
    "var": Function("a, ddof=0", _variance),
    "std": Function("a, ddof=0", lambda *arguments: np.sqrt(_variance(*arguments))),
    "len": Function("a", _length),
    "argmin": Function("v", lambda v: np.float64(filled(vector(v)).argmin())),
    "argmax": Function("v", lambda v: np.float64(filled(vector(v)).argmax())),
    "cumsum": Function("v", lambda v: np.cumsum(vector(v))),
    "diff": Function("v", lambda v: np.diff(vector(v))),
    "sort": Function("v", lambda v: np.sort(vector(v))),
    "ones": Function("n, columns=none", _full(1.0)),
    "zeros": Function("n, columns=none", _full(0.0)),
    "linspace": Function("first, last, n", _linspace),
    "range": Function("start=0, stop, step=1", _range),
    "join": Function("a, ...", _join),
    "replace": Function("a, i, value", _replace),
    "keep": Function("a, condition", _keep),
}
