"""From a timed lecture to a publication."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator

from regression_geometry.board.staging import stage
from regression_geometry.exchange.publication import model
from regression_geometry.exchange.publication.describing import describe, given
from regression_geometry.exchange.publication.descriptions import VARIABLE, Description
from regression_geometry.exchange.publication.events import (
    FLASH,
    LEFT_THE_BOARD,
    WRITTEN_OUT,
    Event,
)
from regression_geometry.exchange.publication.options import (
    read_value,
    write_options,
    write_value,
)
from regression_geometry.exchange.report import Report
from regression_geometry.narration.model import DEFAULT_VOICE, NO_VOICE, Word
from regression_geometry.objects import KINDS, Kind
from regression_geometry.problems import Findings, Place
from regression_geometry.script import actions as verbs
from regression_geometry.script.model import Chapter, Lecture
from regression_geometry.theme import PALETTES
from regression_geometry.timeline.model import TimedAction, TimedChapter, Timeline, frame_at

_TICKS = 1000  # a second, as times are written to the millisecond
_TOLD_OPTIONS = {"rows", "to", "by"}
_UNTOLD_OPTIONS = {"length": "for", "ease": "ease", "color": "color"}


def publication_json(lecture: Lecture, timeline: Timeline, report: Report) -> str:
    _report_settings(lecture, report)
    pairs = zip(lecture.chapters, timeline.chapters, strict=True)
    scenes = [_SceneWriter(lecture, chapter, timed, report).scene() for chapter, timed in pairs]
    chapters = [
        model.Chapter(
            title=scene.title,
            start_seconds=scene.start,
            narration=" ".join(beat.say for beat in scene.beats if beat.say),
        )
        for scene in scenes
    ]
    slug = "-".join(re.findall(r"\w+", lecture.title.lower())) or "lecture"
    publication = model.Publication(
        slug=slug,
        title=lecture.title,
        subject="",
        summary="",
        meta_description="",
        transcript=" ".join(chapter.narration for chapter in chapters if chapter.narration),
        watch=model.Watch(notation=lecture.speaker.notation, scenes=scenes),
        duration_seconds=round(timeline.duration),
        chapters=chapters,
    )
    tree = model.PublicationFile(lecture_id=slug, attempt=1, publication=publication).model_dump(
        by_alias=True
    )
    if lecture.speaker.notation == "typst":  # the format's own
        del tree["publication"]["watch"]["notation"]
    return json.dumps(tree, ensure_ascii=False, indent=1) + "\n"


def _report_settings(lecture: Lecture, report: Report) -> None:
    style, lines = lecture.style, [b.line for chapter in lecture.chapters for b in chapter.beats]
    is_set = {
        "theme": style.theme.palette != PALETTES["dark"],
        "colors": style.symbol_colors,
        "fonts": style.typesetter.fonts,
        "voice": lecture.speaker.voice not in (DEFAULT_VOICE, NO_VOICE),
        "pronounce": lecture.speaker.pronounce,
        "speed": any(line.speed != 1 for line in lines),
        "audio": any(line.recording for line in lines),
    }
    if lost := ", ".join(f"`{key}`" for key, value in is_set.items() if value):
        report.add(f"the format has no place for {lost}", Place(str(lecture.path)))


class _SceneWriter:
    def __init__(
        self, lecture: Lecture, chapter: Chapter, timed: TimedChapter, report: Report
    ) -> None:
        self.chapter, self.timed, self.report = chapter, timed, report
        self.notation = lecture.speaker.notation
        findings = Findings()
        staged = stage(chapter, timed, lecture.style, _TICKS, findings)
        findings.raise_errors()
        self.plan, self.entrances = staged.plan, staged.entrances
        self.actions = [action for beat in timed.beats for action in beat.actions]
        used = chapter.own_objects | {stay.name for stay in self.plan.stays}
        used |= {name for action in self.actions for name in action.step.action.targets}
        used |= {actor.figure or "" for name, actor in self.plan.actors.items() if name in used}
        self.forms = {name: kind for name, kind in chapter.objects.items() if name in used}
        inputs = self.plan.inputs(self.plan.actors[name] for name in self.forms)
        self.variables = inputs | self.plan.variables.inputs(self._read_by_actions())
        self.variables &= chapter.variables.keys()
        self.names = {name: self._free_name(name) for name in self.forms}

    def scene(self) -> model.Scene:
        objects = {self.names[name]: str(self._describe(name)) for name in self.forms}
        for name in self.variables:
            first = read_value(self.chapter.variables[name].source)
            objects[name] = str(Description(VARIABLE, options={"initial_value": first}))
        starts = [self._tick(beat.start) for beat in self.timed.beats]
        events = [*self._exits()]
        events += [(self._tick(a.start), e) for a in self.actions for e in self._events(a)]
        does: list[list[tuple[float, str]]] = [[] for _ in starts]
        for tick, event in sorted(events, key=lambda timed: timed[0]):
            does[max(bisect_right(starts, tick) - 1, 0)].append((self._time(tick), str(event)))
        lives = [[self.names[name] for name in self._live(start)] for start in starts]
        beats = [
            model.Beat.model_construct(
                start=self._time(starts[index]),
                say=" ".join(filter(None, map(_in_words, beat.clip.words))),
                live=None if index and lives[index] == lives[index - 1] else lives[index],
                does=does[index],
            )
            for index, beat in enumerate(self.timed.beats)
        ]
        return model.Scene.model_construct(
            title=self.chapter.title,
            start=self._time(0),
            end=self._time(self.plan.frames),
            objects=dict(sorted(objects.items())),
            beats=beats,
        )

    def _read_by_actions(self) -> Iterator[str]:
        for timed in self.actions:
            yield from (name for name, _ in timed.step.values)
            if isinstance(action := timed.step.action, verbs.Move | verbs.Turn | verbs.Zoom):
                yield from re.findall(r"\w+", write_value(given(action)))

    def _free_name(self, name: str) -> str:
        """Objects and variables share one list of names in the format."""
        free = name
        while free in self.variables or (free != name and free in self.forms):
            free += "_object"
        return free

    def _describe(self, name: str, form: Kind | None = None) -> Description:
        form, figure = form or self.chapter.objects[name], self.plan.actors[name].figure
        if form.key == "image" or form.key not in KINDS:
            message = f"the format names '{name}', but cannot hold its picture"
            self.report.add(message, self.chapter.places[name])
        return describe(form, figure and self.names[figure], self.notation)

    def _exits(self) -> Iterator[tuple[int, Event]]:
        left = [stay for stay in self.plan.stays if stay.leaves < self.plan.frames]
        exits = {(stay.name, stay.leaves) for stay in left}
        for stay in left:
            figure = self.plan.actors[stay.name].figure
            cause = f"{self.names[figure]} " if figure and (figure, stay.leaves) in exits else ""
            detail = "" if figure and not cause else f" — {cause}{LEFT_THE_BOARD}"
            yield stay.leaves, Event("hide", self.names[stay.name], detail=detail)

    def _events(self, timed: TimedAction) -> Iterator[Event]:
        step, action = timed.step, timed.step.action
        for field in _UNTOLD_OPTIONS.keys() & action.model_fields_set:
            message = f"the format has no place for an action's `{_UNTOLD_OPTIONS[field]}`"
            self.report.add(message, step.place)
        if isinstance(action, verbs.Set):
            for name in self._live(self._tick(timed.start) + 1):
                if self.plan.inputs([self.plan.actors[name]]) & action.set.keys():
                    yield Event("redraw", self.names[name])
            yield from (Event("set", n, detail=f" {write_value(v)}") for n, v in step.values)
        elif isinstance(action, verbs.Become):
            yield self._becoming(action.become, step.form)
        elif not isinstance(action, verbs.Hide | verbs.Clear):
            options = {key: value for key, value in given(action).items() if key in _TOLD_OPTIONS}
            detail = {"show": WRITTEN_OUT, "indicate": FLASH}.get(action.key, "")
            detail += write_options({} if options == {"to": "auto"} else options)
            figures = {self.plan.actors[name].figure for name in action.targets}
            brought = [
                name
                for (name, _), place in self.entrances.items()
                if place == step.place and name in figures and name not in action.targets
            ]
            for name in (*brought, *action.targets):
                yield Event(action.key, self.names[name], self._part(timed), detail)

    def _becoming(self, name: str, form: Kind | None) -> Event:
        old, new = self._describe(name, self.forms[name]), self._describe(name, form)
        self.forms[name] = form or self.forms[name]
        old.says = new.says
        is_rewording = new.says is not None and old == new and "rows" not in new.options
        return Event(
            "become", self.names[name], None, f' "{new.says}"' if is_rewording else f" {new}"
        )

    def _part(self, timed: TimedAction) -> str | None:
        if not (part := getattr(timed.step.action, "part", None)):
            return None
        if part.nth or (part.quote and (part.row or part.column)):
            self.report.add(
                "the format cannot say which repeat of a part is meant", timed.step.place
            )
        cell = (f"{key}={value}" for key, value in given(part).items() if key in ("row", "column"))
        return part.quote or ", ".join(cell)

    def _live(self, tick: int) -> list[str]:
        return [stay.name for stay in self.plan.stays if stay.start < tick <= stay.leaves]

    def _tick(self, seconds: float) -> int:
        return frame_at(seconds, _TICKS) - frame_at(self.timed.start, _TICKS)

    def _time(self, tick: int) -> float:
        return (frame_at(self.timed.start, _TICKS) + tick) / _TICKS


def _in_words(word: Word) -> str:
    """A transcript gives maths as it is said."""
    return word.spoken if word.source.count("$") > word.text.count("$") else word.text
