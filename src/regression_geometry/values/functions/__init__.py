"""Every function that an expression may call."""

from collections.abc import Mapping

from regression_geometry.values.functions import elementary, linear, lists, statistics
from regression_geometry.values.functions.function import Function

FUNCTIONS: Mapping[str, Function] = {
    **elementary.FUNCTIONS,
    **lists.FUNCTIONS,
    **linear.FUNCTIONS,
    **statistics.FUNCTIONS,
}
