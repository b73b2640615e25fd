"""A function of the language, with the parameters that it takes."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from regression_geometry.values.arrays import Operand, check_broadcast


class Function(NamedTuple):
    """`parameters` is as the user reads it: "x, digits=0" has an option, "a, ..." has no end."""

    parameters: str
    apply: Callable[..., Operand]

    def accepts(self, count: int) -> bool:
        names = self.parameters.split(", ")
        required = sum(name != "..." and "=" not in name for name in names)
        return required <= count and ("..." in names or count <= len(names))


def elementwise(parameters: str, apply: Callable[..., Operand]) -> Function:
    """A function whose arguments are broadcast against each other."""

    def checked(*arguments: Operand) -> Operand:
        check_broadcast(*arguments)
        return apply(*arguments)

    return Function(parameters, checked)


def one_by_one(name: str, parameters: str, apply: Callable[..., float]) -> Function:
    """An elementwise function from one of plain numbers, which raises ValueError off its domain."""

    def run(*arguments: Operand) -> Operand:
        def at(*numbers: float) -> float:
            try:
                return apply(*numbers)
            except (ValueError, OverflowError) as error:
                if np.geterr()["invalid"] != "raise":
                    return math.nan
                fault = "too large" if isinstance(error, OverflowError) else "undefined"
                shown = ", ".join(f"{number:g}" for number in numbers)
                raise ArithmeticError(f"{name}({shown}) is {fault}") from None

        points = np.broadcast(*arguments)
        results = [at(*map(float, point)) for point in points]
        return np.array(results, dtype=np.float64).reshape(points.shape)[()]

    return elementwise(parameters, run)
