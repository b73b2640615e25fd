"""What a publication leaves unsaid in three dimensions: a plane's size, and the point of view."""

from collections.abc import Sequence

import numpy as np

from regression_geometry.board.viewport import USUAL_VIEW, view_axes
from regression_geometry.objects.marks import Array

_TOO_SHORT = 0.3  # the share of its length at which a vector is lost to view

Rows = list[list[float]]


def patch_under(points: Sequence[Array], normal: Array, edge: Array) -> tuple[Rows, Rows] | None:
    """The `span` and `over` of a plane that holds the origin and the points' shadows."""
    across = np.cross(normal, edge)
    basis = np.array([np.cross(across, normal), across])
    if not basis.any(axis=1).all():
        return None
    basis /= np.abs(basis).max(axis=1, keepdims=True)
    shadows = np.array([np.zeros(3), *points]) @ np.linalg.pinv(basis)
    margin = np.ptp(shadows, axis=0).max() / 8 or 1
    over = np.column_stack([shadows.min(axis=0) - margin, shadows.max(axis=0) + margin])
    return (basis.round(9) + 0.0).tolist(), over.round(2).tolist()


def clear_azimuth(vectors: Sequence[Array], normals: Sequence[Array]) -> int | None:
    """Where no vector is seen end on and no plane edge on. None if the usual view will do."""
    usual, elevation = USUAL_VIEW

    def facing(directions: Sequence[Array], azimuth: float) -> list[float]:
        towards = view_axes((azimuth, elevation), np.eye(3))[2]
        return [abs(d @ towards) / length for d in directions if (length := np.linalg.norm(d))]

    def shortest(azimuth: float) -> float:
        return float(np.sqrt(max(1 - max(facing(vectors, azimuth), default=0) ** 2, 0)))

    def clarity(azimuth: float) -> float:
        return min([shortest(azimuth), *(2 * cosine for cosine in facing(normals, azimuth))])

    if shortest(usual) > _TOO_SHORT:
        return None
    return max(range(round(usual) - 30, round(usual) + 90, 5), key=clarity)
