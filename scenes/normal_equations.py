"""The residual's right angle with each column of X."""

from typing import Any

from regression_geometry.scene import Data
from regression_geometry.scene.observation import ObservationScene, right_angle
from regression_geometry.scene.scatter import inside, scatter_parts


class NormalEquations(ObservationScene):
    """`ObservationScene`, seen with its plane as the floor, and with e set beside the columns.

    More parts in `space`: a `copy` of e, which goes from the foot to the origin as `slide` goes
    from 0 to 1, and its right angles with the columns, `angle_0` and `angle_1`.

    `graph` plots e against x: `points`, `residuals`, and the level `line` that fits them best.

    More values: `slide`, `dots` (Xᵀe), `gram` (XᵀX) and `moments` (Xᵀy).
    """

    @classmethod
    def values(cls, given: Data) -> dict[str, Any]:
        return super().values(given) | {
            "axes_opacity": 0,
            "slide": 0,
            "base": "(1 - slide) * foot",
            # With data in the millions, rounding error alone would show as a number.
            "dots": "where(abs(e @ X) > 1e-12 * abs(y) @ abs(X), e @ X, 0)",
            "gram": "transpose(X) @ X",
            "moments": "y @ X",
            "trend": "fitted(X, e)",
        }

    @classmethod
    def parts(cls, given: Data) -> dict[str, Any]:
        parts = super().parts(given) | scatter_parts(given, fit="trend", y="e")
        parts["space"]["space"]["view"] = cls.floor_view
        parts["graph"]["axes"]["titles"][1] = "$e$"
        parts["points"]["color"] = "red"
        return parts | inside(
            "space",
            copy={"vector": {"from": "base", "to": "base + gap"}, "color": "red", "label": "$e$"},
            angle_0=right_angle("base", "base + c0", "base + gap")
            | {"color": "orange", "radius": 1.3},
            angle_1=right_angle("base", "base + c1", "base + gap")
            | {"color": "purple", "radius": 1.3},
        )
