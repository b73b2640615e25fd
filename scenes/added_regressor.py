"""Why one more column can never lower R²."""

from typing import Any

from regression_geometry.problems import LectureError
from regression_geometry.regression import ColumnSpace
from regression_geometry.scene import Data, DataScene, DataSource
from regression_geometry.scene.data import MOST_PREDICTORS
from regression_geometry.scene.scatter import inside

_OLD_RESIDUAL = {"color": "red", "dashed": True, "size": 0.7}


class AddedRegressor(DataScene):
    """The old model as a line, and the model with one more column as a plane hinged on that line.

    `x` lists two or more columns, and the last is the added one. The picture is of centred
    vectors, at one scale with y of length 1. Its lengths and angles are exact for any data.

    Parts:

    - `room`: `y_arrow`; the `old_space`, `old_fit`, `old_residual` and `old_angle`; `z_arrow`,
      along the part of the added column that is new; the `new_space`, `new_fit`, `new_residual`,
      the `shift` between the fits and its `right_angle`; the `orbit` that the new fit follows as
      the plane swings; and the `tilt_angle`, from an `upright` copy of the old residual.
    - `graph`: the new R² against the tilt as a `curve` with its `marker`, over the `old_level`.

    Values:

    - `tilt`: the angle in degrees from the old residual to `z_arrow`, first equal to `data_tilt`.
    - `r2_old`, without the column, and `r2_new`, at the present tilt. At first that is `r2`.
    """

    example = DataSource(x=((1, 1, 0, 0), (7, 4, 2, 9)), y=(5, 7, 1, 3))
    most_predictors = MOST_PREDICTORS

    @classmethod
    def values(cls, given: Data) -> dict[str, Any]:
        if len(given.x_names) < 2:
            raise LectureError.of("`x` needs a second column, to be the added one")
        if ColumnSpace([[1, *row[:-1]] for row in given.x]).contains(given.y):
            raise LectureError.of(f"the fit is already perfect without '{given.x_names[-1]}'")
        return {
            "X_old": "X[:, :-1]",
            "r2_old": "r_squared(X_old, y)",
            "data_tilt": "angle(residuals(X_old, y), residuals(X_old, X[:, -1]))",
            "tilt": "data_tilt",
            "y_point": "[sqrt(r2_old), 0, sqrt(1 - r2_old)]",
            "old_point": "y_point * [1, 0, 0]",
            "z_way": "[0, sin(radians(tilt)), cos(radians(tilt))]",
            "new_point": "old_point + dot(y_point, z_way) * z_way",
            "r2_new": "dot(new_point, new_point)",
        }

    @classmethod
    def parts(cls, given: Data) -> dict[str, Any]:
        orbit = ["old_point[0]", "y_point[2] * sin(t) / 2", "y_point[2] * (1 + cos(t)) / 2"]
        room: dict[str, Any] = {
            "old_space": {"line": {"from": [-0.05, 0, 0], "to": [1.1, 0, 0]}, "color": "purple"},
            "y_arrow": {"vector": "y_point", "color": "blue", "label": "$y$"},
            "old_fit": {"point": "old_point", "color": "green", "hollow": True},
            "old_residual": {"line": {"from": "old_point", "to": "y_point"}, **_OLD_RESIDUAL},
            "old_angle": {"angle": {"at": "old_point", "from": [0, 0, 0], "to": "y_point"}},
            "z_arrow": {"vector": "0.5 * z_way", "color": "yellow", "label": "$z$"},
            "upright": {"line": {"to": "y_point - old_point"}, **_OLD_RESIDUAL},
            "tilt_angle": {"angle": {"from": [0, 0, 1], "to": "z_way"}, "color": "yellow"},
            "new_space": {
                "plane": {"span": [[1, 0, 0], "z_way"], "over": [[-0.05, 1.1], [-0.5, 0.5]]},
                "color": "grey",
            },
            "shift": {"line": {"from": "old_point", "to": "new_point"}, "color": "green"},
            "new_fit": {"point": "new_point", "color": "green"},
            "new_residual": {"vector": {"from": "new_point", "to": "y_point"}, "color": "red"},
            "right_angle": {"angle": {"at": "new_point", "from": "old_point", "to": "y_point"}},
            "orbit": {"plot": orbit, "of": "t", "over": "[0, tau]", "color": "green", "size": 0.4},
        }
        graph: dict[str, Any] = {
            "old_level": {
                "line": {"from": [0, "r2_old"], "to": [180, "r2_old"]},
                "color": "grey",
                "dashed": True,
            },
            "curve": {
                "plot": "r2_old + (1 - r2_old) * cos(radians(t))^2",
                "of": "t",
                "over": [0, 180],
                "color": "green",
            },
            "marker": {"point": ["tilt", "r2_new"], "color": "yellow"},
        }
        return {
            "room": {"space": {"view": {"azimuth": -48, "elevation": 14}}, "opacity": 0},
            **inside("room", **room),
            "graph": {"axes": {"x": [0, 180, 45], "titles": ["tilt in degrees", "$R^2$"]}},
            **inside("graph", **graph),
        }
