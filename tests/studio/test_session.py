"""The order of a session's work, with the slow parts held up at will."""

import asyncio
import json
import threading
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import asynccontextmanager

from projects import THREE_CHAPTERS

from regression_geometry.board import planning
from regression_geometry.pipeline.settings import QUALITIES, Settings
from regression_geometry.studio import drafts
from regression_geometry.studio.session import Session


class Stalled(Executor):
    def submit(self, *_):
        return Future()


@asynccontextmanager
async def session_of(project, voice):
    settings = Settings(project.folder / "media", QUALITIES["low"], voice)
    session = Session(project.folder / project.script, settings, Stalled())
    watching = asyncio.create_task(session.run())
    try:
        async with asyncio.timeout(60):
            yield session
    finally:
        watching.cancel()


async def until_title(session, wanted):
    """Every title that is published until then."""
    titles = []
    async for kind, content in session.messages():
        if kind == "lecture":
            titles.append(json.loads(content)["title"])
            if titles[-1] == wanted:
                break
    return titles


def run(coroutine):
    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop in this one
        return thread.submit(asyncio.run, coroutine).result()


def test_the_picture_waits_for_no_worker_and_only_its_chapter_is_planned(project, monkeypatch):
    planned, plan_chapter = [], planning.plan_chapter

    def counted(chapter, *rest):
        planned.append(chapter.title)
        return plan_chapter(chapter, *rest)

    monkeypatch.setattr(planning, "plan_chapter", counted)

    async def scenario():
        async with session_of(project.write(THREE_CHAPTERS), voice=None) as session:
            await until_title(session, "Three Shapes")
            before = [await session.shot(chapter, 25) for chapter in (1, 3, 2)]
            planned.clear()
            project.write(THREE_CHAPTERS.replace("Three", "New").replace("s^2", "t^3"))
            await until_title(session, "New Shapes")
            after = [await session.shot(chapter, 25) for chapter in (1, 3, 2)]
        assert [old == new for old, new in zip(before, after, strict=True)] == [True, True, False]
        assert planned == ["A Square"]

    run(scenario())


def test_of_several_quick_saves_only_the_newest_is_finished(project, monkeypatch):
    read, is_reading, may_finish = drafts.read, threading.Event(), threading.Event()

    def held_up(*arguments):
        reading = read(*arguments)
        is_reading.set()
        may_finish.wait()
        return reading

    monkeypatch.setattr(drafts, "read", held_up)

    async def scenario():
        async with session_of(project.write(THREE_CHAPTERS), "none") as session:
            await asyncio.to_thread(is_reading.wait)
            for title in ("Second", "Third"):
                project.write(THREE_CHAPTERS.replace("Three Shapes", title))
                await asyncio.sleep(0.6)  # the watcher looks at least once a second
            may_finish.set()
            assert await until_title(session, "Third") == ["Third"]

    run(scenario())
