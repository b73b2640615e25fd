"""What is on the board at each beat, in words. Workers find it, once for each changed chapter."""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import NamedTuple

from regression_geometry.cache import Cache, code_key, content_key
from regression_geometry.video.orders import ChapterOrder

_CODE = ("page/description.py", "page/wording.py", "script/saying.py", "narration/spoken")


class Item(NamedTuple):
    text: str
    is_new: bool  # or changed, since the beat before
    is_child: bool  # of the figure above it


class BoardNote(NamedTuple):
    """The board as a beat leaves it."""

    items: Sequence[Item]
    frame: int  # of its chapter, in the middle of the rest after the beat's actions
    rest: int  # frames


Notes = list[list[BoardNote]]  # for each chapter and beat


def request_notes(
    orders: Sequence[ChapterOrder], cache: Cache, executor: Executor
) -> Callable[[], Notes]:
    """Start on what the cache lacks, and return the function that waits for it."""
    keys = [content_key(code_key(*_CODE), order.key) for order in orders]
    found = {key: stored for key in keys if (stored := cache.get(key))}
    started = {
        key: executor.submit(_describe, order)
        for key, order in zip(keys, orders, strict=True)
        if key not in found
    }

    def collect() -> Notes:
        for key, outcome in started.items():
            found[key] = outcome.result()
            cache.put(key, found[key])
        return [
            [BoardNote([Item(*item) for item in items], *rest) for items, *rest in chapter]
            for chapter in (json.loads(found[key]) for key in keys)
        ]

    return collect


def _describe(order: ChapterOrder) -> bytes:
    from regression_geometry.page.description import describe_chapter

    return json.dumps(describe_chapter(order)).encode()
