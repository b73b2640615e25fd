"""What a value is, how large it may grow, and the checks that operations make on their operands.

Operations raise `ValueError` for an operand of the wrong kind or size, and `ArithmeticError` where
the answer is undefined. Only the second kind is a gap in a plot.
"""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Value = float | Array
# Inside an evaluation a number is an np.float64, which obeys np.errstate as arrays do.
Operand: TypeAlias = Any

MAX_NUMBERS = 250_000
MAX_DIMENSIONS = 3
MAX_COLUMNS = 200  # of a matrix that is factorised, which takes cubic time


def describe(value: Operand) -> str:
    match value.shape:
        case ():
            return "a number"
        case (size,):
            return f"a vector of {size}"
        case (rows, columns):
            return f"a {rows} by {columns} matrix"
    return f"a {' by '.join(map(str, value.shape))} array"


def check_shape(*shape: int) -> None:
    """Refuse an array past the limits, before it is built."""
    if len(shape) > MAX_DIMENSIONS:
        raise ValueError(f"lists may be nested {MAX_DIMENSIONS} deep at most")
    if math.prod(max(size, 1) for size in shape) > MAX_NUMBERS:
        raise ValueError(f"an array may hold {MAX_NUMBERS:,} numbers at most")


def check_broadcast(*values: Operand) -> None:
    """Refuse operands that cannot be combined element by element."""
    shapes = {value.shape for value in values if value.ndim}
    if len(shapes) > 1:
        try:
            shape = np.broadcast_shapes(*shapes)
        except ValueError:
            raise mismatch(*values) from None
        check_shape(*shape)


def mismatch(*values: Operand) -> ValueError:
    kinds = list(dict.fromkeys(describe(value) for value in values if value.ndim))
    return ValueError(f"sizes do not match: {' and '.join(kinds[:3])}")


def stack(items: Sequence[Operand]) -> Operand:
    """The value of a list. A number among arrays is repeated to their size."""
    shapes = {item.shape for item in items if item.ndim}
    if not shapes:
        return np.array(items, dtype=np.float64)
    if len(shapes) > 1:
        raise mismatch(*items)
    shape = (len(items), *shapes.pop())
    check_shape(*shape)
    stacked = np.empty(shape)
    for row, item in enumerate(items):
        stacked[row] = item
    return stacked


def nearest(value: Operand) -> Operand:
    """The nearest whole number, with halves going away from zero."""
    return np.trunc(value + np.copysign(0.5, value))


def number(value: Operand, role: str) -> float:
    if value.ndim:
        raise ValueError(f"{role} must be a number, not {describe(value)}")
    if not math.isfinite(value):
        raise ArithmeticError(f"{role} is not a finite number")
    return float(value)


def whole(value: Operand, role: str) -> int:
    return int(nearest(number(value, role)))


def count(value: Operand, role: str = "the count") -> int:
    found = whole(value, role)
    if found < 0:
        raise ValueError(f"{role} cannot be negative")
    check_shape(found)
    return found


def positions(index: Operand, size: int) -> Operand:
    """An index, or an array of them, rounded and checked against the size of its axis."""
    rounded = nearest(index)
    inside = (rounded >= -size) & (rounded < size)
    if not inside.all():
        outside = np.extract(~inside, rounded)[0]
        raise ValueError(f"there is no item {outside:g} among {size} (the first is item 0)")
    return rounded.astype(np.intp)


def vector(value: Operand) -> Operand:
    if value.ndim != 1:
        raise ValueError(f"a vector is needed, not {describe(value)}")
    return value


def filled(value: Operand) -> Operand:
    if not value.size:
        raise ArithmeticError("the list is empty")
    return value


def matrix(value: Operand) -> Operand:
    """A matrix fit to be factorised. A vector counts as one column."""
    if value.ndim not in (1, 2) or not value.size:
        raise ValueError(f"a matrix is needed, not {describe(value)}")
    columns = value.reshape(len(value), -1)
    if columns.shape[1] > MAX_COLUMNS:
        raise ValueError(f"the matrix may have {MAX_COLUMNS} columns at most")
    if not np.isfinite(columns).all():
        raise ArithmeticError("the matrix holds a number that is not finite")
    return columns


def square(value: Operand) -> Operand:
    if value.ndim != 2 or value.shape[0] != value.shape[1]:
        raise ValueError(f"a square matrix is needed, not {describe(value)}")
    return value
