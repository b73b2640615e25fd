"""Gets chapters' segments into the cache, planning and drawing only what it lacks."""

import json
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace

from regression_geometry.cache import Cache
from regression_geometry.pipeline.settings import Settings
from regression_geometry.problems import Findings, LectureError
from regression_geometry.publish.captions import captions
from regression_geometry.script.model import Chapter, Lecture
from regression_geometry.timeline.model import TimedChapter
from regression_geometry.video import orders
from regression_geometry.video.orders import ChapterOrder, Segment
from regression_geometry.workers import in_order

_DRAWN_AHEAD = 64


def order_for(
    lecture: Lecture, chapter: Chapter, timed: TimedChapter, settings: Settings
) -> ChapterOrder:
    order = ChapterOrder(chapter, timed, lecture.style, settings.format)
    if not settings.burn_captions:
        return order
    spans = (
        (order.frame(c.start), order.frame(c.end), "\n".join(c.lines))
        for c in captions(timed.beats)
    )
    return replace(order, subtitles=tuple(span for span in spans if span[0] < span[1]))


def segments_of(
    wanted: Sequence[ChapterOrder],
    cache: Cache,
    executor: Executor,
    findings: Findings,
    to_draw: bool = True,
) -> list[list[Segment]]:
    """A chapter is planned again if it has changed or, with `to_draw`, has lost a segment."""
    found = [_remembered(order, cache, to_draw) for order in wanted]
    planning = {n: executor.submit(orders.cut, wanted[n]) for n, old in enumerate(found) if not old}
    for index, outcome in planning.items():
        with findings.at(wanted[index].chapter.place):
            found[index] = outcome.result()
            cache.put(wanted[index].key, json.dumps([part[:3] for part in found[index]]).encode())
    return found


def draw(segments: Iterable[Segment], settings: Settings, executor: Executor) -> None:
    cache = settings.cache
    missing = {s.key: s.work for s in segments if s.work and not cache.get(s.key)}
    drawn = in_order(executor, orders.draw, missing.values(), _DRAWN_AHEAD)
    for done, (key, video) in enumerate(zip(missing, drawn, strict=True), 1):
        cache.put(key, video)
        settings.progress("Drawing", done, len(missing))


def are_drawn(segments: Iterable[Segment], cache: Cache) -> bool:
    return all(cache.get(segment.key) for segment in segments)


def videos(segments: Iterable[Segment], cache: Cache) -> Iterator[bytes]:
    for segment in segments:
        if (video := cache.get(segment.key)) is None:
            raise LectureError.of("some video was removed from the cache while in use", "run again")
        yield video


def _remembered(order: ChapterOrder, cache: Cache, must_be_drawn: bool) -> list[Segment]:
    segments = [Segment(*fields) for fields in json.loads(cache.get(order.key) or "[]")]
    return segments if not must_be_drawn or are_drawn(segments, cache) else []
