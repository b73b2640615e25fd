"""The two jobs behind a video: cutting a chapter into segments, and drawing one."""

import math
import pickle
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from regression_geometry.board.board import Board
from regression_geometry.board.canvas import Canvas
from regression_geometry.board.plan import Plan
from regression_geometry.cache import content_key
from regression_geometry.problems import Findings
from regression_geometry.video.encoder import SegmentEncoder
from regression_geometry.video.format import Format
from regression_geometry.video.orders import ChapterOrder, Segment

KEYFRAME_SECONDS = 10

_canvas = lru_cache(maxsize=1)(Canvas)


def cut_chapter(order: ChapterOrder) -> list[Segment]:
    """Segments start with beats, so a beat that only moves in time keeps its segments' keys."""
    plan, fps = order.plan(Findings()), order.format.fps
    segments = []
    for start, end in pairwise([*_starts(order.beat_frames, plan.frames, fps), plan.frames]):
        part = plan.cut(start, end)
        key = content_key(order.code, order.format, part)
        segments.append(Segment(start, end, key, pickle.dumps((part, order.format))))
    return segments


def draw_segment(work: bytes) -> bytes:
    plan: Plan
    format: Format
    plan, format = pickle.loads(work)
    board, encoder = Board(plan), SegmentEncoder(format)
    canvas = _canvas(format.width, format.height)
    canvas.restart()
    for frame, following in pairwise([*sorted({0, *plan.changing()}), plan.frames]):
        encoder.add(canvas.pixels, canvas.show(board.drawings(frame), board.background))
        encoder.hold(following - frame - 1)
    return encoder.finish()


def _starts(beats: list[int], frames: int, fps: int) -> Iterator[int]:
    for start, end in pairwise(sorted({0, *beats, frames})):
        count = math.ceil((end - start) / (KEYFRAME_SECONDS * fps))
        yield from (start + (end - start) * n // count for n in range(count))
