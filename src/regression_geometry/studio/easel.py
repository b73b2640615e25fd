"""Frames on demand, from the plans and the canvas that `render` uses. One thread at a time."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from io import BytesIO

from PIL import Image

from regression_geometry.board.board import Board
from regression_geometry.board.canvas import Canvas
from regression_geometry.problems import Findings
from regression_geometry.video.format import Format
from regression_geometry.video.orders import ChapterOrder


@dataclass(frozen=True)
class Shot:
    jpeg: bytes
    key: str  # of its chapter
    frames: range  # those that look the same


class Easel:
    def __init__(self, format: Format) -> None:
        self._size = format.width, format.height
        self._canvas = Canvas(*self._size)
        self._boards: dict[str, tuple[Board, list[int]]] = {}  # with the frames that change

    def prepare(self, order: ChapterOrder) -> None:
        """Plan a chapter, unless it is unchanged. Raises its errors."""
        if order.key not in self._boards:
            plan = order.plan(Findings())
            self._boards[order.key] = Board(plan), sorted({0, *plan.changing(), plan.frames})

    def keep_only(self, orders: Iterable[ChapterOrder]) -> None:
        keys = {order.key for order in orders}
        self._boards = {key: kept for key, kept in self._boards.items() if key in keys}

    def shoot(self, order: ChapterOrder, frame: int) -> Shot:
        self.prepare(order)
        board, changes = self._boards[order.key]
        frame = min(frame, board.plan.frames - 1)
        self._canvas.show(board.drawings(frame), board.background)
        content, following = BytesIO(), bisect_right(changes, frame)
        image = Image.frombuffer("RGB", self._size, self._canvas.pixels, "raw", "BGRX", 0, 1)
        # PNG would be too slow to play. This loses less than the video's encoder does.
        image.save(content, "jpeg", quality=95, subsampling=0)
        return Shot(
            content.getvalue(), order.key, range(changes[following - 1], changes[following])
        )
