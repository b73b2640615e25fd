"""Looks through a finished plan for what a viewer would find wrong."""

from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise

import numpy as np

from regression_geometry.board.board import Board
from regression_geometry.board.box import Box
from regression_geometry.board.drawing import Drawing, TextBlock
from regression_geometry.board.placement import covered, obstacles
from regression_geometry.board.plan import HEIGHT, WIDTH, Plan
from regression_geometry.board.track import Change, samples
from regression_geometry.objects import Child
from regression_geometry.objects.marks import Note, Strokes, Tag
from regression_geometry.objects.passage import SMALLEST_SIZE
from regression_geometry.problems import Findings, LectureError, Place, Problem
from regression_geometry.script.model import Chapter
from regression_geometry.theme import contrast
from regression_geometry.timeline.model import TimedChapter, clock

LONGEST_STILLNESS = 15.0  # seconds
LEAST_CONTRAST = 4.5
_FRAME = Box(0, 0, WIDTH, HEIGHT)
_CROSSING = 2.5  # the weight of obstacles under a label at which a line runs through it
_PASSING_OVERLAP = 0.25  # the share of a text that another may cover for a moment

Fault = tuple[str, str, str | None]  # the object, what is wrong, and the fix


def inspect(
    plan: Plan, chapter: Chapter, timed: TimedChapter, fps: int, findings: Findings
) -> None:
    """Add a warning for each fault, at the first time that it shows."""
    board, seen = Board(plan), set()
    drawings: dict[str, Drawing] = {}
    changes = _visible_changes(plan)
    moving = {frame for change in changes for frame in range(change.start, change.end - 1)}
    for frame in samples(changes, 0, plan.frames, max(fps // 4, 1)):
        for fault in _faults(board, frame, drawings, is_at_rest=frame not in moving):
            name, message, fix = fault
            if fault not in seen and name in chapter.places:
                seen.add(fault)
                when = clock(timed.start + frame / fps)
                findings.add(Problem(f"{message} at {when}", chapter.places[name], fix, "warning"))
    for name, message, fix in _unshown(plan, chapter.own_objects & chapter.places.keys()):
        findings.add(Problem(message, chapter.places[name], fix, "warning"))
    for before, after in pairwise(
        [-1, *sorted(moving | {c.end - 1 for c in changes}), plan.frames]
    ):
        if (seconds := (after - before - 1) / fps) > LONGEST_STILLNESS:
            start = timed.start + (before + 1) / fps
            message = f"nothing changes on the board for {seconds:.0f} s from {clock(start)}"
            fix = "show or `indicate` what is being said"
            findings.add(Problem(message, _beat_at(timed, start + seconds / 2), fix, "warning"))


def _unshown(plan: Plan, names: Iterable[str]) -> Iterator[Fault]:
    for name in names:
        actor = plan.actors[name]
        shown = max((round(change.goal) for change in actor.changes("reveal")), default=0)
        if not shown:
            yield name, f"'{name}' is never shown", None
        elif shown < min(form.row_count for form in actor.forms):
            fix = "each `show` adds one row, and `rows: all` the rest"
            yield name, f"row {shown + 1} of '{name}' is never shown", fix


def _visible_changes(plan: Plan) -> list[Change]:
    return [
        change
        for stay in plan.stays
        if stay.name.isprintable()  # burnt-in captions do not count
        for change in plan.changes(stay.name)
        if change.end > stay.start and change.start < stay.gone
    ]


def _beat_at(timed: TimedChapter, time: float) -> Place | None:
    return next((beat for beat in timed.beats if beat.end > time), timed.beats[-1]).place


def _faults(
    board: Board, frame: int, drawings: dict[str, Drawing], is_at_rest: bool
) -> Iterator[Fault]:
    """`drawings` are the last frame's, and are replaced by this one's."""
    before = dict(drawings)
    drawings.clear()
    for name in board.plan.present(frame, frame + 1):
        try:
            drawings[name] = board.drawing(name, frame)
        except LectureError as error:
            yield name, f"'{name}' vanishes in passing: {error.problems[0].message},", None
    texts = [(name, text) for name, d in drawings.items() for text in d.texts if text.opacity > 0.5]
    for name, text in texts:
        yield from _legibility(name, text, board)
    yield from _overlaps(board, frame, texts, is_at_rest)
    for name in (name for name in drawings if drawings[name] is not before.get(name)):
        if board.plan.actors[name].figure and board.plan.actors[name].tracks["opacity"].at(frame):
            yield from _clipping(board, name, frame)
    if is_at_rest:
        yield from _crossings(board, frame, drawings, texts)


def _legibility(name: str, text: TextBlock, board: Board) -> Iterator[Fault]:
    if not _FRAME.holds(text.box):
        yield name, f"the text of '{name}' leaves the frame", "shorten it"
    if text.size < SMALLEST_SIZE - 0.01:
        yield name, f"the text of '{name}' is under 24 pixels high", "raise its `size`"
    ratio = min((contrast(color, board.background) for color in text.colors), default=21)
    if ratio < LEAST_CONTRAST and len(text.colors) < 4:  # more, and it is changing colour
        yield name, f"the text of '{name}' has a contrast under 4.5:1", "use a theme colour"


def _overlaps(
    board: Board, frame: int, texts: list[tuple[str, TextBlock]], is_at_rest: bool
) -> Iterator[Fault]:
    actors = board.plan.actors
    for (first, one), (second, other) in combinations(texts, 2):
        if one.box.grown(-2).meets(other.box):
            shared = one.box.within(other.box)
            smaller = min(box.width * box.height for box in (one.box, other.box))
            is_fading = min(one.opacity, other.opacity) < 0.9
            if is_at_rest or (
                shared.width * shared.height > _PASSING_OVERLAP * smaller and not is_fading
            ):
                what = "overlaps itself" if first == second else f"overlaps that of '{first}'"
                fix = "give a label a `side`, shorten it, or hide one of them first"
                yield second, f"the text of '{second}' {what}", fix
    figures = {actors[n].figure for n in board.plan.present(frame, frame + 1)} - {None}
    for figure in sorted(f for f in figures if f and actors[f].tracks["opacity"].at(frame) > 0.9):
        for name, text in texts:
            is_writing = "wrap" in actors[name].tracks and text.opacity > 0.9
            if is_writing and board.viewport(figure, frame).area.grown(-30).meets(text.box):
                yield name, f"'{name}' overlaps the figure '{figure}'", "hide one of them first"


def _clipping(board: Board, name: str, frame: int) -> Iterator[Fault]:
    figure = board.plan.actors[name].figure
    assert figure
    zoom = board.plan.actors[figure].tracks.get("zoom")
    if zoom and zoom.at(frame) != (0, 0):
        return
    view = board.viewport(figure, frame)
    for mark, _, opacity, _ in board.sketch(name, frame):
        is_exempt = isinstance(mark, Strokes) and (mark.endless or mark.may_overflow)
        if opacity and not is_exempt and not isinstance(mark, Tag | Note):
            points = view.project(mark.points).reshape(-1, 2)
            points = points[~np.isnan(points).any(axis=1)]
            if len(points) and not view.area.grown(3).holds(Box.around(points)):
                yield name, f"'{name}' is cut off by the edge of '{figure}'", "widen its ranges"


def _crossings(
    board: Board, frame: int, drawings: dict[str, Drawing], texts: list[tuple[str, TextBlock]]
) -> Iterator[Fault]:
    actors = board.plan.actors
    labels = [(name, text) for name, text in texts if isinstance(actors[name].forms[0], Child)]
    for figure in sorted({actors[name].figure or "" for name, _ in labels}):
        own = [(name, text) for name, text in labels if actors[name].figure == figure]
        boxes = np.array([text.box.grown(-4) for _, text in own])
        view = board.viewport(figure, frame)
        for other in (n for n in drawings if actors[n].figure == figure and drawings[n].shapes):
            points = np.concatenate(
                [obstacles(inked, view) for inked in board.sketch(other, frame)]
            )
            for index in np.flatnonzero(covered(boxes, points[points[:, 2] > 0.5]) >= _CROSSING):
                name = own[index][0]
                yield name, f"'{other}' runs through the label of '{name}'", "shorten the label"
