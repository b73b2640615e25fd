"""What the projection matrices P and M do to the whole of observation space."""

from typing import Any

import numpy as np

from regression_geometry.problems import LectureError
from regression_geometry.scene import Data, DataScene, DataSource
from regression_geometry.scene.scatter import inside

CLOUD_SIZE = 60


class HatMatrix(DataScene):
    """P and M for three observations, where the column space is a plane in ordinary space.

    Parts:

    - `room`, with the `plane` as its floor: `ones_arrow`, `x_arrow`, `y_arrow`, `y_hat_arrow`,
      `e_arrow`, their `right_angle`, and the plane's `normal` line.
    - `ones_leg` and `x_leg` leave the fit along each column, and meet e at `ones_angle` and
      `x_angle`.
    - `swarm`: the points of `cloud`, with `trails` from where they began. Setting it to `cloud @ P`
      or `cloud @ M` applies that matrix.
    - `trial`: the point `X @ b`, its `gap` to y, its `slide` from the fit, and their `trial_angle`.
    - `board`: P as `tiles` and `negative_tiles`, with areas in proportion to its entries, and the
      `mirror` line along its diagonal.
    - `ledger`: the diagonals as stacked bars, `p_bars` under `m_bars`.

    Values:

    - `cloud`, first equal to `ball`; the trial coefficients `b`; and `flip`, which transposes the
      tiles as it goes from 0 to 1.
    - `P` and `M`.
    """

    example = DataSource(x=(-1, 0, 1), y=(1, -1, 3))

    @classmethod
    def values(cls, given: Data) -> dict[str, Any]:
        if len(given.y) != 3:
            fix = "`Projection` draws any number"
            raise LectureError.of(f"HatMatrix draws 3 observations, not {len(given.y)}", fix)
        return {
            "P": "hat(X)",
            "M": "eye(3) - P",
            "ball": _ball() * 0.7 * (np.linalg.norm(given.y) or 1),
            "cloud": "ball",
            "b": "beta",
            "flip": 0,
        }

    @classmethod
    def parts(cls, given: Data) -> dict[str, Any]:
        return {
            "room": {"space": {"view": {"floor": ["ones(3)", "x"]}}, "opacity": 0},
            **inside("room", **_room(given)),
            "board": {"figure": {"x": [-0.5, 2.5], "y": [-2.5, 0.5]}},
            **inside("board", **_board()),
            "ledger": {"axes": {"names": ["1", "2", "3"], "y": [0, 1.1, 0.5]}},
            "p_bars": {"bars": "diag(P)", "color": "green", "in": "ledger"},
            "m_bars": {"bars": "diag(M)", "base": "diag(P)", "color": "red", "in": "ledger"},
        }


def _room(given: Data) -> dict[str, Any]:
    reach = 0.72 * float(np.linalg.norm(given.y)) or 1.0
    floor = ["unit(ones(3))", "unit(x - mean(x))"]
    normal = f"{reach} * unit(cross(ones(3), x))"
    return {
        "plane": {
            "plane": {"span": floor, "over": [[-reach, reach], [-reach, reach]]},
            "color": "grey",
        },
        "normal": {"line": {"from": f"-{normal}", "to": normal}, "color": "red", "size": 0.4},
        "ones_arrow": {"vector": "ones(3)", "color": "orange"},
        "x_arrow": {"vector": "x", "color": "purple", "label": "$x$"},
        "y_arrow": {"vector": "y", "color": "blue", "label": "$y$"},
        "y_hat_arrow": {"vector": "y_hat", "color": "green"},
        "e_arrow": {"vector": {"from": "y_hat", "to": "y"}, "color": "red", "label": "$e$"},
        "right_angle": {"angle": {"at": "y_hat", "from": [0, 0, 0], "to": "y"}},
        **_leg("ones", "y_hat - beta[0] * ones(3)", "orange"),
        **_leg("x", "y_hat - beta[1] * x", "purple"),
        "trails": {"line": {"from": "ball", "to": "cloud"}, "color": "blue", "size": 0.25},
        "swarm": {"points": "cloud", "color": "blue"},
        "trial": {"point": "X @ b", "color": "yellow"},
        "gap": {"line": {"from": "X @ b", "to": "y"}, "color": "yellow"},
        "slide": {"line": {"from": "X @ b", "to": "y_hat"}, "color": "text", "dashed": True},
        "trial_angle": {"angle": {"at": "y_hat", "from": "X @ b", "to": "y"}},
    }


def _leg(name: str, end: str, color: str) -> dict[str, Any]:
    line = {"from": "y_hat", "to": end}
    return {
        f"{name}_leg": {"line": line, "color": color, "dashed": True, "size": 0.6},
        f"{name}_angle": {"angle": {"at": "y_hat", "from": end, "to": "y"}},
    }


def _board() -> dict[str, Any]:
    # From the identity to the reflection in the diagonal.
    fold = "[[1 - flip, -flip], [-flip, 1 - flip]]"
    middles = f"columns(range(9) % 3, -(range(9) // 3)) @ {fold}"
    entries = "join(P[0], P[1], P[2])"
    halves = f"outer(sqrt(abs({entries})), [0.5, 0.5])"

    def tiles(test: str, color: str) -> dict[str, Any]:
        start, end = (f"keep({middles} {sign} {halves}, {entries} {test})" for sign in "-+")
        return {"rectangle": {"from": start, "to": end}, "color": color}

    return {
        "tiles": tiles("> 1e-9", "green"),
        "negative_tiles": tiles("< -1e-9", "grey"),
        "mirror": {
            "line": {"from": [-0.5, 0.5], "to": [2.5, -2.5]},
            "color": "yellow",
            "dashed": True,
            "size": 0.5,
        },
    }


def _ball() -> Any:
    """Points spread evenly through the unit ball, the same on every run."""
    steps = np.arange(CLOUD_SIZE) + 0.5
    heights, turns = 1 - 2 * steps / CLOUD_SIZE, np.pi * (1 + np.sqrt(5)) * steps
    rings = np.sqrt(1 - heights**2)
    radii = np.cbrt(steps * np.sqrt(2) % 1)
    return np.column_stack([rings * np.cos(turns), rings * np.sin(turns), heights]) * radii[:, None]
