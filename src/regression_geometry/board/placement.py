"""Chooses a clear spot for each label through time, and changes it as seldom as it can."""

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import product

import numpy as np

from regression_geometry.board import labels, segments
from regression_geometry.board.board import VIEW_CHANNELS, Board
from regression_geometry.board.box import Box
from regression_geometry.board.figures import inscriptions
from regression_geometry.board.pen import TIP_LENGTH, TIP_SHARE, TIP_WING, brace_curves
from regression_geometry.board.plan import Label, Stay
from regression_geometry.board.sketch import Inked
from regression_geometry.board.track import Change, Track, samples
from regression_geometry.board.viewport import Viewport
from regression_geometry.objects import Child
from regression_geometry.objects.geometry import DOT_RADIUS, Plane
from regression_geometry.objects.marks import Array, Arrows, Braces, Dots, Note, Patches, Tag
from regression_geometry.objects.passage import LABEL_SIZE
from regression_geometry.problems import LectureError

_SPACING = 8.0  # pixels between the points that stand for a line
_MOST_POINTS = 3000  # for one mark
_CLEARANCE = 7.0
_BERTH, _NEARBY = 45.0, 0.06  # a wider clearance, and how much a clash within it matters
_OUTWARDS = np.array([-1, -1, 1, 1])
_PASSING = 0.3  # how much a clash matters during a movement, against one at rest
_INWARD = 0.15  # the cost of the side of a line that faces the rest of the figure
_SWITCH = 2.5  # the cost of changing spot; a line through a label costs about 6
_SWITCH_SECONDS = 0.4

Key = tuple[str, int, str | None]  # an object, which of its labels, and the side asked for


@dataclass
class _Option:
    """One label in one sampled frame: its box at each spot, and the cost of the lines under it."""

    boxes: Array
    costs: Array


@dataclass
class _Sample:
    step: int
    weight: float
    options: dict[Key, _Option] = field(default_factory=dict)


def place_labels(board: Board, stay: Stay, fps: int) -> None:
    plan = board.plan
    names = [
        n for n in plan.present(stay.start, stay.gone) if stay.name in (n, plan.actors[n].figure)
    ]
    changes = [
        c for n in names for c in plan.changes(n, "form", "offset", "opacity", *VIEW_CHANNELS)
    ]
    steps = _steps(changes, stay)
    spots: dict[Key, tuple[Array, Array]] = {}
    found = []
    for number, (start, end) in enumerate(steps):
        frames = samples([c for c in changes if c.start < end and c.end > start], start, end)
        frames = frames[1:] or frames
        for frame in frames:
            found.append(_Sample(number, 1.0 if frame == frames[-1] else _PASSING))
            with suppress(LectureError):  # reported when it is drawn
                _survey(board, stay.name, names, frame, spots, found[-1])
    chosen: dict[Key, dict[int, int]] = {}
    for key in [*sorted(spots, key=lambda key: len(spots[key][0]))] * 2:
        chosen[key] = _cheapest(_costs(key, found, chosen), *spots[key])
    timed: dict[tuple[str, int], dict[int, Array]] = defaultdict(dict)
    for key, choices in chosen.items():
        timed[key[:2]] |= {steps[step][0]: spots[key][0][c] for step, c in choices.items()}
    for (name, number), taken in timed.items():
        _add_track(board, name, Label(number), taken, fps)


def _steps(changes: list[Change], stay: Stay) -> list[tuple[int, int]]:
    """The stretches that each begin with a change."""
    starts = sorted({stay.start, *(c.start for c in changes if stay.start < c.start < stay.leaves)})
    return list(zip(starts, [*starts[1:], max(stay.leaves, starts[-1] + 1)], strict=True))


def _survey(
    board: Board,
    figure: str,
    names: list[str],
    frame: int,
    spots: dict[Key, tuple[Array, Array]],
    sample: _Sample,
) -> None:
    actors, view = board.plan.actors, board.viewport(figure, frame)
    sketches = {n: board.sketch(n, frame) for n in names if actors[n].tracks["opacity"].at(frame)}
    tags = [(n, inked) for n, sketch in sketches.items() for inked in sketch if inked.label >= 0]
    if not tags:
        return
    points = np.concatenate([obstacles(i, view) for s in sketches.values() for i in s])
    bulk = points[:, 2] ** 2 @ points[:, :2] / ((points[:, 2] ** 2).sum() or 1.0)
    notes = [
        box
        for name, sketch in sketches.items()
        for _, box, _ in inscriptions(
            sketch,
            {"form": actors[name].tracks["form"].at(frame)},
            view,
            board.inscriber(name, frame),
            board.plan.style.theme,
        )
    ]
    for name, (tag, color, opacity, number) in tags:
        assert isinstance(tag, Tag)
        kind = actors[name].tracks["form"].goal_at(frame)
        side, girth = (kind.side, kind.size) if isinstance(kind, Child) else (None, 1.0)
        candidates, _ = spots.setdefault((name, number, side), _spots(tag.manner, side, girth))
        size = board.inscriber(name, frame)(tag.text, LABEL_SIZE, color).box
        boxes, costs = np.zeros((len(candidates), 4)), np.zeros(len(candidates))
        if opacity and len(course := labels.course(tag, view)):
            middles = labels.centres(course, candidates, size, view.box, side is not None)
            half = np.array([size.width, size.height]) / 2
            boxes = np.hstack([middles - half, middles + half])
            costs = covered(boxes + _CLEARANCE * _OUTWARDS, points)
            costs += sum(_overlaps(boxes, note) for note in notes if note.meets(Box.around(boxes)))
            if isinstance(kind, Plane):  # beside a line, its label would be taken for the line's
                costs += _NEARBY * covered(boxes + _BERTH * _OUTWARDS, points[points[:, 2] > 0.5])
            if tag.manner == "along" and side is None:
                anchors = segments.along(course, candidates[:, 0])[0]
                costs += _INWARD * _faces(middles - anchors, bulk - anchors)
        sample.options[name, number, side] = _Option(boxes, costs)


def _faces(ways: Array, targets: Array) -> Array:
    """1 where a way leads towards its target, and 0 where it leads away."""
    return np.asarray((ways * targets).sum(axis=1) > 0, dtype=float)


def obstacles(inked: Inked, view: Viewport) -> Array:
    """Rows of x, y and how much it matters to cover that point."""
    mark = inked.mark
    if isinstance(mark, Tag | Note) or not inked.opacity or not mark.points.size:
        return np.empty((0, 3))
    points = view.project(mark.points)
    if isinstance(mark, Dots):
        rim = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * mark.radius * 0.6
        spots = (points[:: 1 + len(points) // _MOST_POINTS] + rim).reshape(-1, 2)
        return np.column_stack(
            [spots, np.full(len(spots), 2.0 * inked.opacity * (mark.radius > 0))]
        )
    weight = getattr(mark, "opacity", 1.0) ** 2
    if isinstance(mark, Patches):
        points = np.concatenate([points, points[:, :1]], axis=1)
        weight = 0.45 if mark.is_surface else 0.7 if mark.edge else 0.25
    if isinstance(mark, Braces):
        points = brace_curves(*points[0])
    pieces = segments.inside(segments.segments_of(points), view.area.grown(1))
    if not len(pieces):
        return np.empty((0, 3))
    steps = segments.lengths(pieces).sum() / _SPACING
    count = int(min(steps, _MOST_POINTS)) + 2
    spots = segments.along(pieces, np.linspace(0, 1, count))[0]
    weights = np.full(count, max(steps / count, 1))
    if isinstance(mark, Arrows):
        barbs = _barbs(pieces[:_MOST_POINTS])
        spots, weights = np.concatenate([spots, barbs]), np.r_[weights, np.ones(len(barbs))]
    return np.column_stack([spots, weight * inked.opacity * weights])


def _barbs(arrows: Array) -> Array:
    """The two back corners of each tip."""
    shares = TIP_LENGTH / np.maximum(segments.lengths(arrows), TIP_LENGTH / TIP_SHARE)
    tips = (arrows[:, 1] - arrows[:, 0]) * shares[:, None]
    bases, wings = arrows[:, 1] - tips, tips[:, ::-1] * (TIP_WING, -TIP_WING)
    return np.concatenate([bases + wings, bases - wings])


def covered(boxes: Array, points: Array) -> Array:
    """The weight of the obstacles in each box."""
    reach = Box.around(boxes)
    x, y, weight = points[((points[:, :2] > reach[:2]) & (points[:, :2] < reach[2:])).all(axis=1)].T
    left, top, right, bottom = boxes.T[:, :, None]
    return np.asarray(((x > left) & (x < right) & (y > top) & (y < bottom)) @ weight)


def _overlaps(boxes: Array, other: Box | Array) -> Array:
    sides = np.minimum(boxes[:, 2:], other[2:]) - np.maximum(boxes[:, :2], other[:2]) + _CLEARANCE
    area = sides.clip(0).prod(axis=1) * (boxes[:, 2] > boxes[:, 0])
    return np.asarray(np.where(area > 0, 10 + area / 100, 0))


@cache
def _spots(manner: str, side: str | None, girth: float) -> tuple[Array, Array]:
    """The spots that a label may take, and how much each is disliked."""

    def ring(
        along: float, gaps: tuple[float, ...], degrees: tuple[int, ...]
    ) -> Iterator[list[float]]:
        turns = [labels.SIDES[side]] if side else np.radians(degrees).tolist()
        for (far, gap), (rank, turn) in product(enumerate(gaps), enumerate(turns)):
            yield [along, turn, gap, 1.0, 1.3 * far + 0.06 * rank]

    def beside(shares: tuple[float, ...], dislike: float) -> Iterator[list[float]]:
        for rank, share in enumerate(shares):
            for *spot, cost in ring(share, (13.0, 34.0), (-90, 90)):
                yield [*spot, cost + dislike + 0.14 * rank]

    compass = (-45, -135, 45, 135, -90, 90, 0, 180)
    if manner == "around":
        rim = DOT_RADIUS * max(girth, 1)
        rows = [*ring(0, (rim + 6, rim + 25, rim + 51), compass)]
    elif manner == "tip":
        rows = [*ring(1, (13.0, 36.0), (0, -45, 45, -90, 90)), *beside((0.85, 0.7, 0.5), 0.7)]
        rows += [[*spot, cost + 0.3] for *spot, cost in ring(1, (21.0,), (-90, 90))]  # past a barb
    elif manner == "along":
        rows = [*beside((0.5, 0.62, 0.38, 0.75, 0.25, 0.87, 0.13, 0.95, 0.05), 0)]
        rows += [[*spot, cost + 1.5] for *spot, cost in ring(1, (17.0,), (0, -45, 45))]
    elif manner == "beyond":
        rows = [*ring(1, (9.0, 30.0, 56.0, 90.0), (0, -35, 35, -80, 80))]
    else:
        rows = [
            [*spot, cost + 2] for *spot, cost in ring(0, (12.0, 32.0, 52.0, 80.0), compass[::-1])
        ]
        rows += [] if side else [[0, 0, 0, 0, 0]]
    return np.array(rows)[:, :4], np.array(rows)[:, 4]


def _costs(key: Key, found: list[_Sample], chosen: dict[Key, dict[int, int]]) -> dict[int, Array]:
    """For each step in which the label shows, the cost of each spot."""
    costs: dict[int, Array] = defaultdict(float)  # type: ignore[arg-type]
    for sample in found:
        if own := sample.options.get(key):
            cost, reach = own.costs, Box.around(own.boxes).grown(_CLEARANCE)
            for other, option in sample.options.items():
                if other != key and other in chosen:
                    box = option.boxes[chosen[other][sample.step]]
                    cost = cost + _overlaps(own.boxes, box) if reach.meets(Box(*box)) else cost
            costs[sample.step] = costs[sample.step] + sample.weight * cost
    return costs


def _cheapest(costs: dict[int, Array], spots: Array, dislikes: Array) -> dict[int, int]:
    """The cheapest spot for each step, counting the cost of changing, by dynamic programming."""
    totals, came_from = np.zeros(len(spots)), []
    for step, cost in costs.items():
        best = int(totals.argmin())
        switched = totals[best] + _SWITCH * (step - 1 in costs)  # it is free while out of sight
        came_from.append(np.where(totals <= switched, np.arange(len(spots)), best))
        totals = np.minimum(totals, switched) + cost + dislikes * 0.6
    path = [int(totals.argmin())]
    for earlier in came_from[:0:-1]:
        path.append(int(earlier[path[-1]]))
    return dict(zip(costs, reversed(path), strict=True))


def _add_track(board: Board, name: str, channel: Label, spots: dict[int, Array], fps: int) -> None:
    tracks = board.plan.actors[name].tracks
    track, last = tracks.get(channel, Track()), None
    for frame, spot in sorted(spots.items()):
        along, turn, gap, clear = spot.tolist()
        if last is None:
            track = track.jump(frame, (along, turn, gap, clear))
        elif (spot != last).any():
            before = track.changes[-1].goal[1]
            turn = before + math.remainder(turn - before, math.tau)
            is_new = not tracks["opacity"].at(frame - 1)
            end = (
                frame + 1
                if is_new
                else min(frame + round(_SWITCH_SECONDS * fps), board.plan.frames)
            )
            track = track.then(frame, end, (along, turn, gap, clear))
        last = spot
    tracks[channel] = track
