"""Reads one chapter: its scene, values and objects, and then its beats in order."""

import keyword
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from regression_geometry import markup
from regression_geometry.fields import Expr, Model, option_names
from regression_geometry.narration.model import Line
from regression_geometry.objects import KINDS, Child, Figure, Kind
from regression_geometry.objects.drawn import Drawn, Recipe
from regression_geometry.objects.passage import slot_value
from regression_geometry.problems import LectureError, Problem, suggest
from regression_geometry.script import advice, slips
from regression_geometry.script.actions import VERBS, Action, Become, Set, Zoom
from regression_geometry.script.format import BeatEntry, ChapterEntry, LectureEntry
from regression_geometry.script.model import Beat, Chapter, Numbers, Step
from regression_geometry.script.saying import with_values
from regression_geometry.script.scenes import Offer, find_scene, users_code
from regression_geometry.script.source import Keys
from regression_geometry.script.validation import Validator
from regression_geometry.values import Expression, Value, Variables


class _Variable(Model):
    value: Expr


def read_chapter(index: int, lecture: LectureEntry, validator: Validator) -> Chapter | None:
    keys = ("chapters", index)
    entry = validator.salvaged(ChapterEntry, lecture.chapters[index], keys)
    offer = entry and _offer(entry, keys, validator)
    if not entry or not offer:
        return None
    return _ChapterReader(lecture, entry, offer, keys, validator).read(index + 1)


def plain(value: Value) -> Numbers:
    """A value as floats and nested tuples."""
    return float(value) if np.ndim(value) == 0 else tuple(map(plain, value))  # type: ignore[arg-type]


def _offer(entry: ChapterEntry, keys: Keys, validator: Validator) -> Offer | None:
    if entry.scene is None:
        if entry.parameters:
            validator.report((*keys, "with"), "`with` needs a `scene`")
        return Offer()
    with validator.findings.at(validator.source.place((*keys, "scene"))):
        scene = find_scene(entry.scene, validator.folder)
        with users_code():
            given = validator.whole(scene.Parameters, entry.parameters, (*keys, "with"))
            return scene.offer(given) if given else None
    return None


def _with_words(raw: Any, words: Mapping[str, str]) -> Any:
    """Put in the scene's `${words}`, such as a column's name, as plain text."""
    if not words:
        return raw
    if isinstance(raw, dict):
        return {key: _with_words(value, words) for key, value in raw.items()}
    if isinstance(raw, list | tuple):
        return [_with_words(item, words) for item in raw]
    if isinstance(raw, str):
        for name, text in words.items():
            raw = raw.replace(f"${{{name}}}", text.replace("$", r"\$"))
    return raw


def _texts(raw: Any) -> list[str]:
    """Every string that may hold a slot, which code may not."""
    if isinstance(raw, dict):
        raw = [value for key, value in raw.items() if key != "code"]
    if isinstance(raw, list | tuple):
        return [text for item in raw for text in _texts(item)]
    return [raw] if isinstance(raw, str) else []


class _ChapterReader:
    def __init__(
        self,
        lecture: LectureEntry,
        entry: ChapterEntry,
        offer: Offer,
        keys: Keys,
        validator: Validator,
    ) -> None:
        self.lecture, self.entry, self.offer = lecture, entry, offer
        self.keys, self.validator = keys, validator
        self.unsound: set[str] = set()  # variables already reported, which excuse what uses them
        self.latent: dict[str, Problem] = {}  # faults in a scene's values, which matter if used
        self.definitions = self._definitions()
        self.variables = Variables(self.definitions)
        self.settled: dict[str, Value] = {}
        self.written = self._written_objects()
        self.objects: dict[str, Kind] = {}
        self.reads: dict[str, frozenset[str]] = {}  # of each object, sound or not

    def read(self, number: int) -> Chapter:
        for name, raw in self.entry.objects.items():
            self._warn(slips.in_object(raw, self.definitions), self._keys_of(name))
        for name, raw in self.written.items():
            if kind := self._object(name, raw, self._keys_of(name)):
                self.objects[name] = kind
        self.objects = {n: kind for n, kind in self.objects.items() if self._has_figure(kind)}
        beats = (self._beat(index) for index in range(len(self.entry.beats)))
        place = self.validator.source.place
        return Chapter(
            number=number,
            title=self.entry.title,
            variables=self.definitions,
            objects=self.objects,
            beats=self._with_slots([beat for beat in beats if beat]),
            duration=self.entry.duration,
            scene=self.entry.scene,
            place=place(self.keys),
            places={name: place(self._keys_of(name)) for name in self.objects},
            own_objects=frozenset(self.entry.objects.keys() - self.offer.parts.keys()),
        )

    def _definitions(self) -> dict[str, Expression]:
        written: dict[str, tuple[Any, Keys]] = {
            **{name: (raw, ("vars", name)) for name, raw in self.lecture.vars.items()},
            **{name: (raw, (*self.keys, "scene")) for name, raw in self.offer.values.items()},
            **{name: (raw, (*self.keys, "vars", name)) for name, raw in self.entry.vars.items()},
        }
        definitions = {}
        for name, (raw, keys) in written.items():
            if not name.isidentifier() or (keyword.iskeyword(name) and name != "lambda"):
                fix = "use letters, digits and underscores"
                fix += "; a script cannot define functions" if "(" in name else ""
                self.validator.report(keys, f"'{name}' cannot be a variable's name", fix)
            elif variable := self.validator.whole(_Variable, {"value": raw}, keys):
                definitions[name] = variable.value
        self.unsound = written.keys() - definitions.keys()
        variables = Variables(definitions)
        for name, problem in variables.problems():
            problem = replace(problem, place=self.validator.source.place(written[name][1]))
            if name in self.offer.values and name not in self.entry.vars:
                self.latent[name] = problem
            elif not variables.inputs(definitions[name].names) & (
                written.keys() - definitions.keys()
            ):
                self.validator.findings.add(problem)
            self.unsound.add(name)
        for name in (self.lecture.vars.keys() | self.entry.vars.keys()) & definitions.keys():
            self._report_latent(variables.inputs([name]))
        return definitions

    def _is_unsound(self, names: frozenset[str]) -> bool:
        return bool(self.unsound and self.unsound & (names | self.variables.inputs(names)))

    def _needs_unsound(self, names: frozenset[str]) -> bool:
        self._report_latent(self.variables.inputs(names) if self.latent else frozenset())
        return self._is_unsound(names)

    def _report_latent(self, names: frozenset[str]) -> None:
        self.validator.findings.add(*(self.latent[name] for name in names & self.latent.keys()))

    def _written_objects(self) -> dict[str, Any]:
        written = dict(self.offer.parts)
        for name, raw in self.entry.objects.items():
            restyles = name in written and isinstance(raw, dict) and not raw.keys() & KINDS.keys()
            written[name] = written[name] | raw if restyles else raw
        return _with_words(written, self.offer.words)  # type: ignore[no-any-return]

    def _keys_of(self, name: str) -> Keys:
        return (
            (*self.keys, "objects", name) if name in self.entry.objects else (*self.keys, "scene")
        )

    def _object(self, name: str, raw: Any, keys: Keys) -> Kind | None:
        kind: Kind | None
        if isinstance(raw, dict) and isinstance(raw.get(Drawn.key), Recipe):
            kind = self.validator.whole(Drawn, raw, keys)
        else:
            kind = self.validator.keyed(KINDS, "a kind of object", raw, keys)
        with self.validator.findings.at(self.validator.source.place(keys)):
            if kind is None:
                return None
            self._refuse_sets(raw)
            self.reads[name] = kind.reads
            if self._is_unsound(kind.reads):
                return None
            if isinstance(kind, Child):
                return kind.model_copy(update={"figure": self._figure_of(kind)})
            return kind
        return None

    def _has_figure(self, kind: Kind) -> bool:
        if isinstance(kind, Child) and kind.figure not in self.objects:
            self._needs_unsound(self.reads.get(kind.figure or "", frozenset()))
            return False
        return True

    def _figure_of(self, child: Child) -> str:
        kinds = {key for key, kind in KINDS.items() if issubclass(kind, Figure)}
        figures = [
            n for n, raw in self.written.items() if isinstance(raw, dict) and kinds & set(raw)
        ]
        if child.figure in figures or (child.figure is None and len(figures) == 1):
            return child.figure or figures[0]
        fix = suggest(child.figure or "", figures) or "add `axes`, a `figure` or a `space`"
        if child.figure is None:
            raise LectureError.of(f"this {child.key} needs `in:` to name its figure", fix)
        raise LectureError.of(f"there is no figure '{child.figure}'", fix)

    def _beat(self, index: int) -> Beat | None:
        keys = (*self.keys, "beats", index)
        raw = _with_words(self.entry.beats[index], self.offer.words)
        entry = self.validator.salvaged(
            BeatEntry, {"say": raw} if isinstance(raw, str) else raw, keys
        )
        if entry is None:
            return None
        steps = (self._step(raw, (*keys, "do", n)) for n, raw in enumerate(entry.do))
        sound_steps = [step for step in steps if step]
        place = self.validator.source.place((*keys, "say"))
        self._warn(slips.in_narration(entry.say, self.definitions), (*keys, "say"))
        say = None
        with self.validator.findings.at(place):
            say = self._filled(entry.say)
        cued = []
        for step in sound_steps:
            with self.validator.findings.at(step.place):
                cue = self._filled(step.action.cue) if step.action.cue and say is not None else None
                cued.append(replace(step, cue=cue))
        line = Line(
            say=say or "",
            place=place,
            speed=entry.speed or self.lecture.speed,
            recording=entry.audio or self.entry.audio,
            shares_recording=bool(self.entry.audio and not entry.audio),
            word_times=tuple(entry.words.items()),
        )
        pause = self.lecture.pause if entry.pause is None else entry.pause
        return Beat(line, tuple(cued), entry.start, pause, self.validator.source.place(keys))

    def _warn(self, problems: Iterable[Problem], keys: Keys) -> None:
        place = self.validator.source.place(keys)
        self.validator.findings.add(*(replace(problem, place=place) for problem in problems))

    def _filled(self, text: str) -> str | None:
        self._refuse_sets(text)
        if any(
            self._needs_unsound(Expression(slot.expression).names) for slot in markup.slots(text)
        ):
            return None
        scope = self.variables.scope(self.settled)
        return with_values(text, self.lecture.notation, lambda slot: slot_value(slot, scope))

    def _refuse_sets(self, raw: Any) -> None:
        """`${1, 2}$` is a faulty value, but was meant as maths."""
        for members, slot in chain.from_iterable(map(markup.possible_sets, _texts(raw))):
            try:
                if not self._is_unsound(Expression(slot.expression).names):
                    slot_value(slot, self.variables.scope(self.settled))
            except LectureError as error:
                problem = error.problems[0]
                fix = rf"${{ starts a live value, so write a set as $\{{{members}\}}$"
                fix += f"; for a value, {problem.fix}" if problem.fix else ""
                raise LectureError(replace(problem, fix=fix)) from None

    def _step(self, raw: Any, keys: Keys) -> Step | None:
        raw = {"clear": None} if raw == "clear" else raw
        action = self.validator.keyed(VERBS, "an action", raw, keys)
        if action is None or not (action := self._on_sound_targets(action, keys)):
            return None
        step = Step(action, self.validator.source.place(keys))
        with self.validator.findings.at(step.place):
            if isinstance(action, Set):
                return replace(step, values=self._settle(action))
            if isinstance(action, Become):
                form = self._new_form(action, (*keys, "to"))
                return replace(step, form=form) if form else None
            if isinstance(action, Zoom):
                if self._needs_unsound(action.factor.names):
                    return None
                return replace(step, action=action.fixed(self.variables.scope(self.settled)))
            return step
        return None

    def _on_sound_targets(self, action: Action, keys: Keys) -> Action | None:
        """A faulty target is left out, so that the others are still checked."""
        for name in (name for name in action.targets if name not in self.written):
            fix = advice.for_unknown_object(name, self.written)
            self.validator.report((*keys, action.key), f"there is no object '{name}'", fix)
        self._needs_unsound(frozenset().union(*(self.reads.get(n, ()) for n in action.targets)))
        return action.only(self.objects)

    def _settle(self, action: Set) -> tuple[tuple[str, Numbers], ...]:
        before = self.variables.scope(dict(self.settled))
        values = {}
        for name, expression in action.set.items():
            if self._needs_unsound(expression.names | {name}):
                continue
            if name not in self.definitions:
                fix = suggest(name, self.definitions) or "declare it under `vars`"
                raise LectureError.of(f"there is no variable '{name}'", fix)
            values[name] = expression(before)
            if np.shape(values[name]) != np.shape(before[name]):
                raise LectureError.of(f"the new value of '{name}' is not the same size as the old")
            if not (np.isfinite(values[name]) & np.isfinite(before[name])).all():
                raise LectureError.of(f"'{name}' cannot move to or from an infinite value")
        self.settled = self.settled | values
        return tuple((name, plain(value)) for name, value in values.items())

    def _new_form(self, action: Become, keys: Keys) -> Kind | None:
        if (old := self.objects.get(action.become)) is None:
            return None
        is_options = isinstance(action.to, dict) and action.to.keys() <= option_names(type(old))
        changes = action.to if is_options else {old.key: action.to}
        if isinstance(old, Figure) or changes.keys() & {"in", "place"}:
            raise LectureError.of(
                "`become` cannot change a figure, or where an object is",
                "use `move`, or let the figure's ranges follow a variable",
            )
        raw = self.written[action.become] | changes
        if form := self._object(action.become, raw, keys):
            self.written[action.become] = raw
        self._needs_unsound(self.reads[action.become])
        return form

    def _with_slots(self, beats: list[Beat]) -> tuple[Beat, ...]:
        """Tell each beat that lies between two pins how long it has."""
        pins = [*(beat.start for beat in beats), self.entry.duration]
        pins[0] = pins[0] or 0.0
        return tuple(
            replace(beat, line=replace(beat.line, slot=round(end - start, 6)))
            if start is not None and end is not None and end > start
            else beat
            for beat, start, end in zip(beats, pins, pins[1:], strict=False)
        )
