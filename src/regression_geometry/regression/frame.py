"""Simple regression on any number of observations, as an exact picture in three dimensions."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regression_geometry.regression.column_space import Array, ColumnSpace, length


@dataclass(frozen=True, eq=False)
class ObservationFrame:
    """Vectors of observation space in three coordinates that keep every length and angle.

    The axes point along the vector of ones, the centred x and the residuals. So col(X) is the
    floor and y stands on or above it. For a constant x, col(X) is the first axis alone.
    """

    ones: Array
    x: Array
    y: Array
    fitted: Array
    residuals: Array


def observation_frame(x: ArrayLike, y: ArrayLike) -> ObservationFrame:
    predictor, observed = np.asarray(x, dtype=np.float64), np.asarray(y, dtype=np.float64)
    if predictor.ndim != 1:
        raise ValueError("x must be a vector")
    space = ColumnSpace(np.column_stack([np.ones_like(predictor), predictor]))
    height = length(space.residuals(observed))
    root_n = math.sqrt(len(predictor))
    spread = along = 0.0
    if space.rank == 2:
        centred = predictor - predictor.mean()
        spread = float(length(centred))
        along = float(centred / spread @ (observed - observed.mean()))
    level = root_n * observed.mean()
    return ObservationFrame(
        ones=np.array([root_n, 0.0, 0.0]),
        x=np.array([root_n * predictor.mean(), spread, 0.0]),
        y=np.array([level, along, height]),
        fitted=np.array([level, along, 0.0]),
        residuals=np.array([0.0, 0.0, height]),
    )
