"""The expression language: numbers and arrays, named variables, and how values are written."""

from regression_geometry.values.arrays import Value
from regression_geometry.values.expression import Expression
from regression_geometry.values.formatting import format_value
from regression_geometry.values.program import CONSTANTS
from regression_geometry.values.variables import Variables

__all__ = ["CONSTANTS", "Expression", "Value", "Variables", "format_value"]
