"""From a publication to a script that says the same words at the same times."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

from regression_geometry import markup
from regression_geometry.exchange.draft import Draft, Inline, one_line
from regression_geometry.exchange.json_file import JsonFile
from regression_geometry.exchange.publication import model
from regression_geometry.exchange.publication.actions import ActionReader, Happening, with_headings
from regression_geometry.exchange.publication.descriptions import VARIABLE, Description, kind_name
from regression_geometry.exchange.publication.events import Event
from regression_geometry.exchange.publication.objects import MissingFunctionError, ObjectReader
from regression_geometry.exchange.report import Report, excerpt
from regression_geometry.objects import Child, Kind
from regression_geometry.problems import Findings, LectureError, Place, Problem, suggest
from regression_geometry.timeline.model import clock
from regression_geometry.values import Expression

_SCENES = ("publication", "watch", "scenes")


def read_publication(path: Path, defined: Mapping[str, str], report: Report) -> Draft:
    """`defined` holds expressions by `NAME`, or by `CHAPTER:NAME` for one chapter alone."""
    file = JsonFile(path, model.LARGEST_PUBLICATION_BYTES)
    whole = file.validated(model.PublicationFile, file.tree, "a publication")
    publication, scenes = whole.publication, whole.publication.watch.scenes
    findings = Findings()
    readers = [
        _SceneReader(file, publication.watch, n, report, findings) for n in range(len(scenes))
    ]
    _check_definitions(defined, readers)
    chapters = [reader.chapter(defined) for reader in readers]
    findings.raise_errors()

    _report_unknown_keys(whole, file, report)
    _report_disagreements(publication, file, report)
    about = whole.model_dump(by_alias=True, include={"lecture_id", "attempt"})
    about |= publication.model_dump(
        by_alias=True, include={"slug", "subject", "summary", "meta_description"}
    )
    if about := {key: value for key, value in about.items() if value}:
        message = f"a script has no place for {', '.join(about)}; they are kept as comments"
        report.add(message, file.place("publication"))
    report.add("the file gives no action a length, so each has its usual one", file.place(*_SCENES))
    if not one_line(publication.title):
        report.add("there is no title, so the file's name is used", file.place("publication"))
    script = {
        "title": one_line(publication.title) or path.stem,
        "notation": publication.watch.notation,
    }
    return Draft(script | {"chapters": chapters}, [f"{key}: {text}" for key, text in about.items()])


class _SceneReader:
    def __init__(
        self, file: JsonFile, watch: model.Watch, index: int, report: Report, findings: Findings
    ) -> None:
        self.file, self.index, self.report, self.findings = file, index, report, findings
        self.scene, self.notation = watch.scenes[index], watch.notation
        # A script's chapters follow each other with no gap, from 0.
        self.start = round(self.scene.start, 3) if index else 0.0
        following = watch.scenes[index + 1 : index + 2]
        self.end = round(following[0].start if following else self.scene.end, 3)
        self.described: dict[str, Description] = {}
        for name, text in self.scene.objects.items():
            with self._leaving_out(f"'{name}'", self._place("objects", name)):
                self.described[name] = Description.read(text)

    def chapter(self, defined: Mapping[str, str]) -> dict[str, Any]:
        own = {
            key.removeprefix(f"{self.index + 1}:"): defined[key] for key in sorted(defined)[::-1]
        }
        objects = ObjectReader(self.described, own, self.notation, self._note)
        entries, kinds = self._objects(objects)
        beats = self._beats()
        starts = [round(beat.start, 3) for beat in beats]
        actions: list[list[Inline]] = [[] for _ in beats]
        for time, action in self._actions(ActionReader(objects, kinds, self.report)):
            if action.keys() == {"turn"} and action["turn"] in objects.turned:
                objects.turned.remove(action["turn"])  # its own turn can take it there
                action["to"] = entries[action["turn"]]["space"].pop("view")
            index = max(bisect_right(starts, time) - 1, 0)
            at = round(time - starts[index], 3)
            actions[index].append(Inline(action | {"at": at} if at else action))
        chapter = {
            "title": one_line(self.scene.title) or f"Chapter {self.index + 1}",
            "duration": round(self.end - self.start, 3),
            "vars": objects.variables,
            "objects": entries,
            "beats": [
                {"start": round(start - self.start, 3), **_unless_empty(say=_said(beat), do=do)}
                for beat, start, do in zip(beats, starts, actions, strict=True)
            ],
        }
        return _unless_empty(**chapter)

    def _objects(self, reader: ObjectReader) -> tuple[dict[str, Inline], dict[str, Kind]]:
        entries, kinds = {}, {}
        for name, description in self.described.items():
            with self._leaving_out(f"'{name}'", self._place("objects", name)):
                if description.kind != VARIABLE:
                    entries[name], kinds[name] = reader.entry(name, description)
        for name, kind in list(kinds.items()):
            if isinstance(kind, Child) and kind.figure not in kinds:
                self._note(name, f"'{name}' is left out with its figure")
                del kinds[name]
        arrivals: dict[str, int] = {}
        for _, text in (event for beat in self.scene.beats for event in beat.does or ()):
            arrivals.setdefault(text.partition(" ")[0], len(arrivals))
        ordered = sorted(kinds, key=lambda name: arrivals.get(name, len(arrivals)))
        return {name: Inline(entries[name]) for name in ordered}, kinds

    def _beats(self) -> list[model.Beat]:
        scene = self.scene
        if max(abs(scene.start - self.start), abs(scene.end - self.end)) > 0.001:
            span = f"{clock(self.start)} to {clock(self.end)}"
            message = f"{excerpt(scene.title)} now runs from {span}, to leave no gap or overlap"
            self.report.add(message, self._place("start"))
        if self.end - self.start < 0.1:
            self.findings.add(Problem("this scene ends before it starts", self._place("start")))
        times = [self.start - 0.0005, *(round(beat.start, 3) for beat in scene.beats)]
        for index, (before, start) in enumerate(pairwise(times)):
            if not before < start < self.end:
                fix = "times count from the start of the lecture, and beats are listed in order"
                message = "this beat does not start within its scene, after the beat before"
                self.findings.add(Problem(message, self._place("beats", index, "start"), fix))
        if scene.beats and times[1] == self.start:
            return scene.beats
        return [model.Beat(start=self.start), *scene.beats]

    def _actions(self, reader: ActionReader) -> list[tuple[float, dict[str, Any]]]:
        happenings = with_headings(self._happenings(), reader.kinds, self.report)
        ticks = {h.time for h in happenings if h.event.verb == "set"}
        censuses = [
            (round(b.start, 3), n, b.live) for n, b in enumerate(self.scene.beats) if b.live
        ]
        for happening in [*happenings, None]:
            while censuses and (not happening or censuses[0][0] <= happening.time):
                self._show_the_live(reader, *censuses.pop(0))
            if happening:
                with self._leaving_out(excerpt(str(happening.event)), happening.place):
                    reader.take(happening, happening.time in ticks)
        shown = {name for name, _, _ in reader.spells}
        for name in (name for name in reader.kinds if name not in shown):
            self._note(name, f"no event shows '{name}'; it is declared, but stays off the board")
        return reader.finished()

    def _show_the_live(self, reader: ActionReader, time: float, beat: int, live: list[str]) -> None:
        place = self._place("beats", beat, "live")
        for name in live:
            if name in reader.kinds and name not in reader.board:
                self.report.add(f"'{name}' is live at {clock(time)}, so it is shown then", place)
                reader.take(Happening(time, Event("show", name), place), is_ticking=False)

    def _happenings(self) -> list[Happening]:
        happenings = []
        for number, beat in enumerate(self.scene.beats):
            for index, (time, text) in enumerate(beat.does or ()):
                place = self._place("beats", number, "does", index, 1)
                with self._leaving_out(excerpt(text), place):
                    if not self.start <= round(time, 3) < self.end:
                        raise LectureError.of(f"{clock(time)} is outside its scene")
                    happenings.append(Happening(round(time, 3), Event.read(text), place))
        return sorted(happenings, key=lambda happening: happening.time)

    @contextmanager
    def _leaving_out(self, what: str, place: Place) -> Iterator[None]:
        try:
            yield
        except MissingFunctionError as error:
            if not any(found.message == error.problems[0].message for found in self.findings):
                self.findings.add(Problem(error.problems[0].message, place, error.problems[0].fix))
        except LectureError as error:
            self.report.add(f"{what} is left out: {error.problems[0].message}", place)

    def _note(self, name: str, message: str) -> None:
        self.report.add(message, self._place("objects", name))

    def _place(self, *keys: str | int) -> Place:
        return self.file.place(*_SCENES, self.index, *keys)


def _unless_empty(**entries: Any) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if value}


def _said(beat: model.Beat) -> str:
    """A transcript is plain text, whatever dollar signs it holds."""
    say = one_line(beat.say or "")
    is_plain = markup.runs(say) == [markup.Run(say)] and not markup.slots(say)
    return say if is_plain else say.replace("$", r"\$")


def _check_definitions(defined: Mapping[str, str], readers: list[_SceneReader]) -> None:
    known = {
        name: reader.index + 1
        for reader in readers
        for plain, description in reader.described.items()
        if description.kind in (VARIABLE, kind_name("plot"))
        for name in (plain, f"{reader.index + 1}:{plain}")
    }
    for name, source in defined.items():
        if name not in known:
            fix = suggest(name, (other for other in known if (":" in other) == (":" in name)))
            raise LectureError.of(f"--define names '{name}', which is no plot or variable", fix)
        try:
            Expression(source)
        except LectureError as error:
            problem = error.problems[0]
            raise LectureError.of(f"in --define {name}: {problem.message}", problem.fix) from None


def _report_unknown_keys(entry: Any, file: JsonFile, report: Report, *keys: str | int) -> None:
    if isinstance(entry, list):
        for index, item in enumerate(entry):
            _report_unknown_keys(item, file, report, *keys, index)
    elif isinstance(entry, model.Entry):
        for key in entry.model_extra or ():
            report.add(f"the unknown key {excerpt(key)} is left out", file.place(*keys, key))
        for name in type(entry).model_fields.keys() - {"does", "live"}:
            _report_unknown_keys(getattr(entry, name), file, report, *keys, name)


def _report_disagreements(publication: model.Publication, file: JsonFile, report: Report) -> None:
    """The transcript, chapters and duration only repeat what `watch` holds."""
    scenes = publication.watch.scenes
    words = [" ".join(beat.say or "" for beat in scene.beats).split() for scene in scenes]
    listed = [
        (c.title, round(c.start_seconds), c.narration.split()) for c in publication.chapters or ()
    ]
    own = [(s.title, round(s.start), said) for s, said in zip(scenes, words, strict=True)]
    transcript, duration = publication.transcript, publication.duration_seconds
    differs = {
        "transcript": transcript and transcript.split() != [w for said in words for w in said],
        "chapters": listed and listed != own,
        "durationSeconds": duration and not scenes[-1].end - 1 < duration < scenes[-1].end + 1,
    }
    for key in filter(differs.get, differs):
        message = f"`{key}` does not agree with `watch`, which is followed"
        report.add(message, file.place("publication", key))
