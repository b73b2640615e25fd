"""A least-squares fit and its sums of squares."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regression_geometry.regression.column_space import Array, ColumnSpace, length, round_off


@dataclass(frozen=True, eq=False)
class Fit:
    """y = fitted + residuals, and tss = ess + rss.

    `ess` and `tss` are taken about the mean of y when the columns span the constant vector, and
    otherwise about zero, where alone Pythagoras holds. `r_squared` is None when y does not vary.
    """

    space: ColumnSpace
    coefficients: Array
    fitted: Array
    residuals: Array
    rss: float
    ess: float
    tss: float
    r_squared: float | None


def least_squares(design: ArrayLike, y: ArrayLike) -> Fit:
    """Regress y on the columns of `design`. No intercept is added."""
    space = ColumnSpace(design)
    observed = np.asarray(y, dtype=np.float64)
    residuals = space.residuals(observed)
    varying = observed - observed.mean() if space.contains(np.ones_like(observed)) else observed
    explained = varying - residuals
    varies = length(varying) > round_off(len(observed)) * length(observed)
    return Fit(
        space=space,
        coefficients=space.coefficients(observed),
        fitted=space.project(observed),
        residuals=residuals,
        rss=float(residuals @ residuals),
        ess=float(explained @ explained),
        tss=float(varying @ varying),
        r_squared=min(float(length(explained) / length(varying)) ** 2, 1.0) if varies else None,
    )
