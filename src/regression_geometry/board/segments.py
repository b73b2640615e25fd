"""Polylines as arrays of segments, shaped (segments, 2 ends, columns).

The first two columns are x and y. Any others are carried along and cut in proportion.
"""

import numpy as np

from regression_geometry.board.box import Box
from regression_geometry.objects.marks import Array


def segments_of(polylines: Array) -> Array:
    """Leaves out those with an undefined end."""
    if polylines.shape[1] != 2:
        pairs = np.stack([polylines[:, :-1], polylines[:, 1:]], axis=2)
        polylines = pairs.reshape(-1, 2, polylines.shape[2])
    undefined = np.isnan(polylines)
    return polylines[~undefined.any(axis=(1, 2))] if undefined.any() else polylines


def where_positive(segments: Array, heights: Array) -> Array:
    """The parts where a linear function, given at both ends, is not negative."""
    below = heights < 0
    if not below.any():
        return segments
    kept = ~below.all(axis=1)
    segments, heights, below = segments[kept], heights[kept], below[kept]
    which, end = np.nonzero(below)
    # Measured from the end that stays, which is exact even if the other is vastly far off.
    near, far = segments[which, 1 - end], segments[which, end]
    share = heights[which, 1 - end] / (heights[which, 1 - end] - heights[which, end])
    segments[which, end] = near + (far - near) * share[:, None]
    return segments


def inside(segments: Array, box: Box) -> Array:
    if not len(segments) or box.holds(Box.around(segments[..., :2])):
        return segments
    for axis in (1, 0):
        segments = where_positive(segments, segments[..., axis] - box[axis])
        segments = where_positive(segments, box[axis + 2] - segments[..., axis])
    return segments


def lengths(segments: Array) -> Array:
    return np.asarray(np.hypot(*(segments[:, 1, :2] - segments[:, 0, :2]).T))


def begun(segments: Array, elements: Array, shares: Array) -> Array:
    """The first part of each element's length. `elements` numbers the segments, in order."""
    each, owner = lengths(segments), elements.astype(int)
    totals = np.bincount(owner, each, len(shares))
    reached = each.cumsum() - (totals.cumsum() - totals)[owner]
    left = (totals * shares)[owner] - reached - 1e-9
    return where_positive(segments, np.column_stack([left + each, left]))


def along(segments: Array, shares: Array) -> tuple[Array, Array]:
    """The points at these shares of the whole length, and the unit directions there."""
    each = lengths(segments)
    ends = each.cumsum()
    which = np.searchsorted(ends, shares * ends[-1]).clip(0, len(each) - 1)
    length = each[which, None]
    way = (segments[which, 1] - segments[which, 0]) / np.maximum(length, 1e-9)
    points = segments[which, 1] - way * (ends[which] - shares * ends[-1])[:, None]
    return points, np.where(length > 1e-6, way, (1.0, 0.0))
