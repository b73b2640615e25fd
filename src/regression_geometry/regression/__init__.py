"""The mathematics of least squares, in numpy alone."""

from regression_geometry.regression.column_space import ColumnSpace
from regression_geometry.regression.fit import Fit, least_squares
from regression_geometry.regression.frame import ObservationFrame, observation_frame

__all__ = ["ColumnSpace", "Fit", "ObservationFrame", "least_squares", "observation_frame"]
