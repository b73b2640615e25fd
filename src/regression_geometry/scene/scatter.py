"""The scatter plot of a regression, which several scenes offer."""

from typing import Any

from regression_geometry.scene.data import Data


def scatter_parts(data: Data, fit: str, x: str = "x", y: str = "y") -> dict[str, Any]:
    """`graph`, with `points`, the `line` through the heights `fit`, `predictions` and `residuals`.

    Each of `fit`, `x` and `y` names a value with a number for each observation.
    """
    observed, predicted = f"columns({x}, {y})", f"columns({x}, {fit})"
    ends = {"from": f"{predicted}[argmin({x})]", "to": f"{predicted}[argmax({x})]"}
    x_title = "$x$" if data.x_names == ("x",) else "${x_name}"
    y_title = "$y$" if data.y_name == "y" else "${y_name}"
    return {
        "graph": {"axes": {"titles": [x_title if x == "x" else "fitted value", y_title]}},
        **inside(
            "graph",
            line={"line": ends, "extend": True, "color": "green"},
            residuals={"line": {"from": predicted, "to": observed}, "color": "red", "size": 1.3},
            predictions={"points": predicted, "color": "green", "size": 0.75},
            points={"points": observed, "color": "blue", "size": 1.15},
        ),
    }


def inside(figure: str, **parts: dict[str, Any]) -> dict[str, Any]:
    return {name: part | {"in": figure} for name, part in parts.items()}
