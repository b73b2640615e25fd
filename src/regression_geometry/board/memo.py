"""Remembers the slow steps of planning a figure, which an edit to writing leaves as they were."""

from collections.abc import Callable
from typing import Any, TypeVar

from regression_geometry.board.board import Board
from regression_geometry.board.plan import Stay
from regression_geometry.cache import content_key

T = TypeVar("T")

_MOST_KEPT = 256
_kept: dict[str, tuple[Any, dict[str, Any]]] = {}


def remembered(step: Callable[..., T], board: Board, stay: Stay, *more: object) -> T:
    """`step(board, stay, *more)`, which reads and changes only the figure and what is in it."""
    plan = board.plan
    own = {name: actor for name, actor in plan.actors.items() if stay.name in (name, actor.figure)}
    stays = [each for each in plan.stays if each.name in own]
    key = content_key(
        step.__name__, stay, more, own, stays, plan.style, plan.definitions, plan.sets
    )
    if key not in _kept:
        result = step(board, stay, *more)
        if len(_kept) >= _MOST_KEPT:
            del _kept[next(iter(_kept))]
        _kept[key] = result, {name: dict(actor.tracks) for name, actor in own.items()}
    result, tracks = _kept[key]
    for name, actor in own.items():
        actor.tracks.update(tracks[name])
    return result
