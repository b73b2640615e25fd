"""Fits each figure to all that it will hold while it is on the board."""

import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from regression_geometry.board.board import Board
from regression_geometry.board.box import Box
from regression_geometry.board.plan import Channel, Stay
from regression_geometry.board.sketch import sketch
from regression_geometry.board.track import Change, Track, latest, mix, samples
from regression_geometry.board.viewport import LABEL_ROOM, ranges_of, view_axes
from regression_geometry.objects import Figure, Kind
from regression_geometry.objects.figures import DIGIT_WIDTH, Axes
from regression_geometry.objects.functions import Sampled
from regression_geometry.objects.geometry import Square
from regression_geometry.objects.marks import Array, Note, Patches, Strokes, Tag, Window
from regression_geometry.problems import LectureError
from regression_geometry.script.chapters import plain

_NOMINAL_SIZE = 800.0  # pixels, before the layout is known
_CAPTION_ROOM = 60.0
_SLACK = 0.03, 0.06  # of an outline, across and down: within `LABEL_ROOM` in the largest slot


def frame_figure(board: Board, stay: Stay) -> float | None:
    """Add the figure's ranges, gutter and outline. Returns its width over its height, if fixed."""
    tracks = board.plan.actors[stay.name].tracks
    figure: Figure = tracks["form"].initial
    scope = board.scope(stay.start)
    fitted = Window.nominal(figure.dimensions).ranges
    # Some marks depend on the window in turn. A square's width does so wholly, so it waits.
    for waiting in () if all(figure.spans) else (Square, ()):
        window = _window(figure, ranges_of(figure, scope, fitted))
        contents = _contents(board, stay.name, stay.start, stay.gone, window)
        fitted = _fitted(figure, [p for kind, p in contents if not isinstance(kind, waiting)])
    ranges = ranges_of(figure, scope, fitted)

    def hold(channel: Channel, value: object) -> None:
        tracks[channel] = tracks.get(channel, Track()).jump(stay.start, value)

    hold("ranges", plain(fitted))
    hold("gutter", _gutter(board, stay, figure, fitted))
    if figure.dimensions == 3:
        outlines = _follow_turns(board, stay, _window(figure, ranges))
        return float(np.exp(np.mean([math.log(box.width / box.height) for box in outlines])))
    width, height = np.ptp(ranges, axis=1)
    return float(width / height) if figure.equal_scale else None


def _window(figure: Figure, ranges: Array) -> Window:
    spans = np.ptp(ranges, axis=1)
    spans = np.full_like(spans, spans.max()) if figure.equal_scale else spans
    return Window(ranges, _NOMINAL_SIZE / spans)


def _contents(
    board: Board, figure: str, start: int, end: int, window: Window, with_axes: bool = False
) -> Iterator[tuple[Kind, Array]]:
    """Points that should be in view, with their object. A NaN coordinate asks for nothing."""
    plan = board.plan
    for stay in plan.stays:
        actor = plan.actors[stay.name]
        is_held = actor.figure == figure or (with_axes and stay.name == figure)
        if not is_held or stay.start >= end or stay.leaves <= start:
            continue
        changes = plan.changes(stay.name, "form", "offset")
        for frame in samples(changes, max(stay.start, start), min(stay.gone, end)):
            form, offset = (
                actor.tracks["form"].at(frame),
                actor.tracks.get("offset", Track()).at(frame),
            )
            with suppress(LectureError):  # reported when it is drawn
                marks = sketch(form, offset, board.scope(frame), window, plan.style.theme)
                for mark, _, opacity, _ in marks:
                    is_endless = isinstance(mark, Strokes) and mark.endless
                    # A plane is kept in view, but the axes need not reach its corners.
                    if isinstance(mark, Patches) and mark.is_surface and window.dimensions == 3:
                        is_endless = not with_axes
                    if opacity and not is_endless and not isinstance(mark, Tag | Note):
                        kind, points = latest(form), mark.points.reshape(-1, window.dimensions)
                        yield kind, _framed(points, kind, window)


def _framed(points: Array, kind: object, window: Window) -> Array:
    if not isinstance(kind, Sampled) or window.dimensions == 3:
        return points
    points = points[~np.isnan(points).any(axis=1)]
    if len(points):
        low, high = np.percentile(points[:, 1], (8, 92))
        if np.ptp(points[:, 1]) > 12 * (high - low) > 0.05 * abs(high):  # it has a pole
            points[:, 1] = points[:, 1].clip(2 * low - high, 2 * high - low)
    if not kind.over:  # it is as wide as the figure, whatever that is
        points[:, 0] = np.nan
    return points


def _fitted(figure: Figure, contents: list[Array]) -> Array:
    ranges = Window.nominal(figure.dimensions).ranges
    points = np.concatenate([*contents, np.zeros((figure.dimensions - 2, figure.dimensions))])
    for axis, column in enumerate(points.T):
        if len(values := column[~np.isnan(column)]):
            low, high = values.min(), values.max()
            if high - low <= 1e-9 * max(abs(low), abs(high), 1e-50):
                room = max(abs(low) / 10, 1.0)
                low, high = low - room, high + room
            margin = (high - low) * (0.07 if isinstance(figure, Axes) else 0.0)
            if figure.dimensions == 3:
                ranges[axis] = low * 1.1, high * 1.1
            else:
                ranges[axis] = low - margin * (low != 0 or axis == 0), high + margin
    return ranges


def _gutter(board: Board, stay: Stay, figure: Figure, fitted: Array) -> tuple[float, ...]:
    caption = _CAPTION_ROOM if figure.label else 0.0
    if not isinstance(figure, Axes):
        return LABEL_ROOM, LABEL_ROOM + caption, LABEL_ROOM, LABEL_ROOM
    widest = [1, 1]
    for frame in samples(board.plan.changes(stay.name, "form"), stay.start, stay.gone):
        scope = board.scope(frame)
        window = _window(figure, ranges_of(figure, scope, fitted))
        for axis in (0, 1):
            widest[axis] = max([widest[axis], *map(len, figure.numbered(axis, scope, window)[1])])
    zooms = board.plan.actors[stay.name].changes("zoom")
    digits = max((math.ceil(zoom.goal[0] / math.log(10)) + 1 for zoom in zooms), default=0)
    x_title, y_title = figure.axes.titles
    return (
        DIGIT_WIDTH * (widest[1] + digits) + 24,
        caption + (72.0 if y_title else 20.0),
        24.0 if figure.axes.names else max(DIGIT_WIDTH * (widest[0] + digits) / 2, 24.0),
        108.0 if x_title else 48.0,
    )


def _follow_turns(board: Board, stay: Stay, window: Window) -> list[Box]:
    """Fit each view, and draw back during a turn that would otherwise leave the slot."""
    tracks = board.plan.actors[stay.name].tracks
    turns = [turn for turn in tracks["view"].changes if stay.start <= turn.start < stay.gone]

    def held(start: int, end: int) -> Array:
        contents = _contents(board, stay.name, start, max(end, start + 1), window, with_axes=True)
        points = np.concatenate([np.empty((0, 3)), *(points for _, points in contents)])
        points = points[~np.isnan(points).any(axis=1)]
        return points if len(points) else window.ranges.T

    def outline(points: Array, frame: int) -> Box:
        axes = view_axes(tracks["view"].at(frame), tracks["floor"].at(frame))
        box = Box.around(points @ axes[:2].T * (1, -1))
        least = max(box.width, box.height) / 4 or 1.0
        return Box.centred(box.centre, max(box.width, least), max(box.height, least))

    ends = [*(turn.start for turn in turns), stay.gone]
    outlines = [outline(held(stay.start, ends[0]), stay.start - 1)]
    track = tracks.get("outline", Track()).jump(stay.start, tuple(outlines[0]))
    for turn, next_start in zip(turns, ends[1:], strict=True):
        views = np.linspace(turn.start, turn.end - 1, 24).astype(int).tolist()
        after = held(min(turn.end, next_start, stay.gone) - 1, next_start)
        outlines.append(outline(after, views[-1]))
        turning = held(turn.start, turn.end)
        passing = {frame: outline(turning, frame) for frame in views}
        if _glide_holds(turn, outlines[-2], outlines[-1], passing):
            track = track.then(turn.start, turn.end, tuple(outlines[-1]), turn.linear)
            continue
        throughout = Box.union([*passing.values(), *outlines[-2:]])
        ramp = (turn.end - turn.start) // (8 if turn.linear else 3)
        track = track.then(turn.start, turn.start + ramp, tuple(throughout))
        track = track.then(turn.end - ramp, turn.end, tuple(outlines[-1]))
    tracks["outline"] = track
    return outlines


def _glide_holds(turn: Change, first: Box, last: Box, passing: dict[int, Box]) -> bool:
    """Whether an outline that goes straight from one view's to the next holds those between."""
    for frame, needed in passing.items():
        box = Box(*mix(tuple(first), tuple(last), turn.progress(frame)))
        if not box.grown(_SLACK[0] * box.width, _SLACK[1] * box.height).holds(needed):
            return False
    return True
