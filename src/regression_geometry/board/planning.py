"""From a timed chapter to its plan: stage the actions, fit the figures, lay out, place labels."""

from collections.abc import Sequence
from dataclasses import replace

from regression_geometry.board.board import Board
from regression_geometry.board.figures import element
from regression_geometry.board.framing import frame_figure
from regression_geometry.board.layout import lay_out
from regression_geometry.board.memo import remembered
from regression_geometry.board.placement import place_labels
from regression_geometry.board.plan import HEIGHT, WIDTH, Actor, Plan, Stay
from regression_geometry.board.staging import Staged, stage
from regression_geometry.board.track import Change, Track, latest
from regression_geometry.objects import Figure, Writing
from regression_geometry.objects.marks import Note, Tag, Window, numbers
from regression_geometry.objects.passage import LABEL_SIZE, Press
from regression_geometry.objects.writing import Subtitle
from regression_geometry.problems import Findings, LectureError, Place
from regression_geometry.script.model import Chapter, Style
from regression_geometry.timeline.model import TimedChapter

SUBTITLES = "\0subtitles"  # a name that no script can give an object
_SUBTITLE_ROOM = 120.0
_TRIAL_WRAP = 1300


def plan_chapter(
    chapter: Chapter,
    timed: TimedChapter,
    style: Style,
    fps: int,
    findings: Findings,
    subtitles: Sequence[tuple[int, int, str]] | None = None,
) -> Plan | None:
    """None if it has errors, which are added to `findings`. Subtitles are (start, end, text)."""
    own = Findings()
    staged = stage(chapter, timed, style, fps, own)
    plan, board = staged.plan, Board(staged.plan)
    _try_objects(staged, board, chapter, own)
    figures = [stay for stay in plan.stays if isinstance(chapter.objects[stay.name], Figure)]
    aspects = {}
    for stay in figures:
        with own.at(chapter.places[stay.name]):
            aspects[stay] = remembered(frame_figure, board, stay)
    lay_out(board, aspects, staged.entrances, fps, _SUBTITLE_ROOM * (subtitles is not None), own)
    if subtitles:
        with own.at(chapter.place):
            plan = _with_subtitles(plan, subtitles)
    findings.add(*own)
    if own.errors:
        return None
    for stay in figures:
        remembered(place_labels, Board(staged.plan), stay, fps)
    return plan


def _try_objects(staged: Staged, board: Board, chapter: Chapter, findings: Findings) -> None:
    """Make every object in every state that it rests in, and find every part that is named."""
    plan = staged.plan
    rests: dict[str, set[int]] = {
        name: set() for name in plan.actors if name in chapter.own_objects
    }
    for stay in plan.stays:
        ends = (change.end - 1 for change in plan.changes(stay.name, "form"))
        frames = {stay.start, stay.gone - 1, *(f for f in ends if stay.start < f < stay.gone)}
        rests.setdefault(stay.name, set()).update(frames)
    for name, frames in rests.items():
        for frame in sorted(frames) or [0]:
            with findings.at(_place_of_form(staged, chapter, name, frame)):
                try:
                    _make(board, name, frame)
                except LectureError:
                    if not board.is_passing(frame):
                        raise
    for name, highlight, cue in staged.highlights:
        if highlight.part and not any(p.place == chapter.places[name] for p in findings.errors):
            with findings.at(cue.step.place):
                kind = plan.actors[name].tracks["form"].goal_at(cue.start)
                if isinstance(kind, Writing):
                    board.lettered(name, kind, _TRIAL_WRAP, cue.start).find(highlight.part)
                elif isinstance(kind, Figure):
                    raise LectureError.of("a figure has no parts", "name something in it")
                else:
                    window = Window.nominal(_dimensions(plan, name))
                    for mark in kind.marks(board.scope(cue.start), window)[:1]:
                        element(highlight.part, mark)


def _make(board: Board, name: str, frame: int) -> None:
    kind, scope = latest(board.plan.actors[name].tracks["form"].at(frame)), board.scope(frame)
    if isinstance(kind, Writing):
        board.lettered(name, kind, _TRIAL_WRAP, frame)
        return
    numbers(kind.opacity, scope)
    marks = kind.marks(scope, Window.nominal(_dimensions(board.plan, name)))
    texts = [mark.text for mark in marks if isinstance(mark, Tag | Note)]
    for text in filter(None, [kind.label, *texts]):
        Press(board.plan.style.typesetter, scope).prose(text, LABEL_SIZE)


def _dimensions(plan: Plan, name: str) -> int:
    figure = plan.actors[plan.actors[name].figure or name]
    return int(figure.tracks["form"].initial.dimensions)


def _place_of_form(staged: Staged, chapter: Chapter, name: str, frame: int) -> Place:
    form = staged.plan.actors[name].tracks["form"].goal_at(frame)
    if form is chapter.objects[name]:
        return chapter.places[name]
    return next(step.place for beat in chapter.beats for step in beat.steps if step.form is form)


def _with_subtitles(plan: Plan, subtitles: Sequence[tuple[int, int, str]]) -> Plan:
    forms, opacities = [], []
    for start, end, text in subtitles:
        form = Subtitle(subtitle=text.replace("$", r"\$"))
        form.passage(
            Press(plan.style.typesetter, {}), WIDTH
        )  # so that a missing glyph is found now
        forms.append(Change(start, start + 1, form))
        opacities += [Change(start, start + 1, 1.0), Change(end, end + 1, 0.0)]
    actor = Actor(
        None,
        {
            "form": Track(forms[0].goal, tuple(forms)),
            "opacity": Track(0.0, tuple(opacities)),
            "reveal": Track(1.0),
            "slot": Track((WIDTH / 2, HEIGHT - _SUBTITLE_ROOM + 22, 1.0)),
            "wrap": Track(int(WIDTH)),
        },
    )
    stay = Stay(SUBTITLES, 0, plan.frames, plan.frames)
    return replace(plan, actors={**plan.actors, SUBTITLES: actor}, stays=(stay, *plan.stays))
