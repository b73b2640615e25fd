"""A formula over named values, read once and evaluated on every frame."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from regression_geometry.problems import LectureError
from regression_geometry.values.arrays import Operand, Value
from regression_geometry.values.program import Program, compile_source
from regression_geometry.values.syntax import quoted

_compiled = lru_cache(maxsize=4096)(compile_source)


@dataclass(frozen=True)
class Expression:
    """`Expression("a * x^2")({"a": 2, "x": 3})` is 18.0. Faults are `LectureError`s."""

    source: str

    def __post_init__(self) -> None:
        _compiled(self.source)

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.source,)

    @cached_property
    def _program(self) -> Program:
        return _compiled(self.source)

    @property
    def names(self) -> frozenset[str]:
        """The names it reads. Those in `CONSTANTS` need no variable, but yield to one."""
        return self._program.names

    def __call__(self, scope: Mapping[str, Value]) -> Value:
        try:
            result = _run_strictly(self._program, scope)
        except (ArithmeticError, ValueError) as error:
            raise self._failure(error) from None
        return result if result.ndim else float(result)

    def where_defined(self, scope: Mapping[str, Value]) -> Value:
        """The value, with NaN wherever it is undefined or infinite."""
        try:
            with np.errstate(all="ignore"):
                result = self._program.run(scope)
        except ArithmeticError:
            return math.nan
        except ValueError as error:
            raise self._failure(error) from None
        result = np.where(np.isfinite(result), result, np.nan)
        return result if result.ndim else float(result)

    def _failure(self, error: Exception) -> LectureError:
        cause = _in_plain_words(str(error)) if isinstance(error, FloatingPointError) else error
        return LectureError.of(f"cannot work out {quoted(self.source)}: {cause}")


@np.errstate(all="raise", under="ignore")
def _run_strictly(program: Program, scope: Mapping[str, Value]) -> Operand:
    return program.run(scope)


def _in_plain_words(report: str) -> str:
    """Reword numpy's reports, such as "invalid value encountered in scalar divide"."""
    fault, _, operation = report.partition(" encountered in ")
    operation = operation.removeprefix("scalar ")
    if fault == "overflow":
        return "the result is too large"
    if operation in ("divide", "floor_divide", "remainder"):
        return "division by zero"
    if operation == "power":
        is_invalid = fault == "invalid value"
        return "a negative number has no fractional power" if is_invalid else "division by zero"
    if operation == "sqrt":
        return "a negative number has no square root"
    if operation.startswith("log"):
        return "only a positive number has a logarithm"
    return f"{operation} is undefined for that value"
