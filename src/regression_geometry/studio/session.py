"""Keeps one lecture current. After a save the picture comes first, then its check and its voice."""

import asyncio
import gc
import json
import threading
import time
import traceback
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from regression_geometry.bundled import SCENES
from regression_geometry.cache import content_key
from regression_geometry.narration.speech import Speech
from regression_geometry.pipeline.checking import check_chapter
from regression_geometry.pipeline.settings import Settings
from regression_geometry.problems import Findings, LectureError, Problem
from regression_geometry.studio import drafts, watching
from regression_geometry.studio.background import in_thread
from regression_geometry.studio.drafts import Draft, Narrator, Reading
from regression_geometry.studio.easel import Easel, Shot
from regression_geometry.studio.messages import lecture_message, problem_message
from regression_geometry.video.orders import ChapterOrder

T = TypeVar("T")

_QUIET_SECONDS = 0.2  # left to the page's frames before other work begins
_RETRY_SECONDS = 2.0  # a script may be broken for want of a file, which cannot be watched
_MOST_PROBLEMS = 200


class Session:
    def __init__(self, script: Path, settings: Settings, executor: Executor) -> None:
        self._script, self._settings, self._executor = script, settings, executor
        self._narrator, self._easel = Narrator(settings), Easel(settings.format)
        self._turn = threading.Lock()  # for the easel, and for scene classes
        self._files = {script, *watching.bundled_scene_files()}
        self._draft: Draft | None = None  # the last good one
        self._faults: tuple[Problem, ...] = ()  # why the script as saved is not the draft
        self._voice_faults: dict[int, tuple[Problem, ...]] = {}  # by chapter, as is the next
        self._checked: dict[int, tuple[str, tuple[Problem, ...]]] = {}
        self._is_read = False  # without errors, so that all its files are known
        self._in_view, self._last_shot = 1, 0.0
        self._refreshing: asyncio.Task[None] | None = None
        self._messages: dict[str, str] = {}
        self._news, self._is_closed = asyncio.Event(), False

    async def run(self) -> None:
        seen, last_try = watching.stamps(self._files), time.monotonic()
        self._restart(scenes_changed=False)
        try:
            async for _ in watching.stirrings(lambda: self._files):
                before, seen = seen, watching.stamps(self._files)
                changed = [path for path in seen if before.get(path, ()) != seen[path]]
                is_stuck = not self._is_read and self._refreshing and self._refreshing.done()
                if changed or (is_stuck and time.monotonic() > last_try + _RETRY_SECONDS):
                    last_try = time.monotonic()
                    self._restart(any(path.parent == SCENES for path in changed))
        finally:
            if self._refreshing:
                self._refreshing.cancel()

    async def messages(self) -> AsyncIterator[tuple[str, str]]:
        """The newest message of each kind, now and whenever it changes."""
        sent: dict[str, str] = {}
        while not self._is_closed:
            news = self._news
            for kind, content in list(self._messages.items()):
                if sent.get(kind) != content:
                    sent[kind] = content
                    yield kind, content
            await news.wait()

    def close(self) -> None:
        self._is_closed = True
        self._news.set()

    async def shot(self, chapter: int, frame: int) -> Shot | None:
        """None if the chapter cannot be drawn, which its check will explain."""
        if self._draft:
            self._in_view, self._last_shot = chapter, time.monotonic()
            with suppress(LectureError):
                order = self._draft.order(chapter)
                return await self._in_turn(partial(self._easel.shoot, order, frame))
        return None

    def speech(self, key: str) -> Speech | None:
        """Only this lecture's, although the cache may be shared with others."""
        orders = self._draft.orders if self._draft else ()
        if not any(beat.clip.sound == key for order in orders for beat in order.timed.beats):
            return None
        if packed := self._settings.cache.get(key):
            return Speech.unpack(packed)
        self._narrator.forget()  # the cache was cleaned
        self._restart(scenes_changed=False)
        return None

    def _restart(self, scenes_changed: bool) -> None:
        if self._refreshing:
            self._refreshing.cancel()
        if scenes_changed:
            watching.forget_bundled_scenes()
        self._refreshing = asyncio.create_task(self._refresh())

    async def _refresh(self) -> None:
        if not self._faults:
            self._report("Reading")
        with self._noting_faults():
            self._is_read = False
            reading = await self._in_turn(partial(drafts.read, self._script, self._settings))
            self._is_read = all(problem.severity != "error" for problem in reading.problems)
            named = reading.lecture.files
            self._files = {self._script, *named, *watching.bundled_scene_files()}
            self._voice_faults = {}
            draft = await self._show(reading)
            await asyncio.sleep(_QUIET_SECONDS)
            queue = self._numbers(draft)
            await self._prepare(map(draft.order, queue))
            for numbers in queue[:1], queue[1:]:
                await self._check(map(draft.order, numbers))
                for number in numbers:
                    if number in draft.unvoiced and await self._speak(draft, number):
                        draft = await self._show(reading)
                        await self._prepare([draft.order(number)])
            await self._check(draft.orders)
        self._report("")

    async def _show(self, reading: Reading) -> Draft:
        draft = await self._in_turn(partial(self._narrator.draft, reading))
        is_first = self._draft is None
        # With no good picture to keep, a chapter that cannot be drawn need not hide the others.
        with suppress(LectureError) if is_first else nullcontext():
            await self._in_turn(partial(self._easel.prepare, draft.order(self._in_view)))
        if is_first:
            gc.freeze()  # or collections would walk all that Manim imported, in mid-edit
        self._draft, self._faults = draft, ()
        self._checked = {n: old for n, old in self._checked.items() if n <= len(draft.orders)}
        self._send("lecture", lecture_message(draft))
        self._report("Checking")
        return draft

    def _numbers(self, draft: Draft) -> list[int]:
        """Of the chapters, from the one in view onwards and then round."""
        return sorted(range(1, len(draft.orders) + 1), key=lambda n: (n < self._in_view, n))

    async def _prepare(self, orders: Iterable[ChapterOrder]) -> None:
        """Plan ahead of need, while the page is not asking for frames."""
        for order in orders:
            for _ in range(10):
                if time.monotonic() > self._last_shot + _QUIET_SECONDS:
                    break
                await asyncio.sleep(_QUIET_SECONDS)
            with suppress(LectureError):
                await self._in_turn(partial(self._easel.prepare, order))
        assert self._draft
        await self._in_turn(partial(self._easel.keep_only, self._draft.orders))

    async def _check(self, orders: Iterable[ChapterOrder]) -> None:
        for order in orders:
            key, number = _check_key(order), order.timed.number
            if self._checked.get(number, ("",))[0] != key:
                self._report("Checking")
                found = await asyncio.wrap_future(self._executor.submit(check_chapter, order))
                self._checked[number] = key, found

    async def _speak(self, draft: Draft, number: int) -> bool:
        self._report(f"Voicing chapter {number}")
        refresh = asyncio.current_task()

        def give_up_if_stale() -> None:
            if refresh is not self._refreshing or self._is_closed:
                raise CancelledError

        lecture, chapter = draft.reading.lecture, draft.order(number).chapter
        try:
            await in_thread(
                lambda: self._narrator.speak(lecture, chapter, self._executor, give_up_if_stale)
            )
        except LectureError as error:
            self._voice_faults[number] = error.problems
        return number not in self._voice_faults

    async def _in_turn(self, work: Callable[[], T]) -> T:
        return await in_thread(work, self._turn)

    @contextmanager
    def _noting_faults(self) -> Iterator[None]:
        try:
            yield
        except LectureError as error:
            self._faults = error.problems
        except Exception as error:  # the studio must outlive it, for the next save to mend it
            faults = (Problem(f"{type(error).__name__}: {error}", fix="see the terminal"),)
            if faults != self._faults:
                traceback.print_exc()
            self._faults = faults

    def _report(self, activity: str) -> None:
        findings = Findings()
        findings.add(*self._faults)
        if self._draft and not self._faults:
            findings.add(*self._draft.warnings)
            for number, (key, found) in self._checked.items():
                is_current = key == _check_key(self._draft.order(number))
                findings.add(*(p for p in found if is_current or p.severity == "warning"))
            findings.add(*(problem for found in self._voice_faults.values() for problem in found))
        problems = sorted(findings, key=lambda problem: problem.severity)[:_MOST_PROBLEMS]
        status = {
            "script": self._script.name,
            "activity": activity,
            "isStale": bool(self._faults and self._draft),
            "unvoiced": sorted(self._draft.unvoiced) if self._draft else [],
            "problems": [problem_message(problem, self._script) for problem in problems],
        }
        self._send("status", status)

    def _send(self, kind: str, message: object) -> None:
        self._messages[kind] = json.dumps(message)
        self._news.set()
        self._news = asyncio.Event()


def _check_key(order: ChapterOrder) -> str:
    """Findings also hold lines and times, which the picture's key leaves out."""
    chapter = order.chapter
    places = [(beat.place, [step.place for step in beat.steps]) for beat in chapter.beats]
    return content_key(order.key, order.timed.start, chapter.places, places)
