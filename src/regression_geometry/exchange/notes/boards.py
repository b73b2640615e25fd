"""Lays a chapter's pieces out in time: a beat for each, and a fresh board before one overfills."""

from collections import Counter
from typing import Any

from regression_geometry.exchange.draft import Inline
from regression_geometry.exchange.notes.fitting import BOARD_HEIGHT, Entry, Piece

_GAP = 30.0  # pixels between pieces
_THINKING_SECONDS = 4.0
_LEAD_IN_HEIGHT = 130.0  # two lines of prose


class ChapterWriter:
    def __init__(self, title: str) -> None:
        self.title = title
        self.objects: dict[str, Entry] = {}
        self.beats: list[dict[str, Any]] = []
        self._counts: Counter[str] = Counter()
        self._heading: str | None = None
        self._board: list[tuple[str, Piece]] = []

    def entry(self) -> dict[str, Any]:
        chapter = {"title": self.title, "objects": self.objects, "beats": self.beats}
        return {key: value for key, value in chapter.items() if value}

    def head(self, heading: str, say: str) -> None:
        clearing = [Inline(clear="all")] if self._board else []
        self._heading, self._board = self._declare({"heading": heading}), []
        self._beat(say, [*clearing, Inline(show=self._heading)], None if say else 1)

    def add(self, piece: Piece) -> None:
        name, actions = self._declare(piece.entry), []
        if not _has_room([old for _, old in self._board], piece):
            # The words that lead into a formula, list or picture stay with it.
            last = self._board[-1][1]
            leads_in = "text" in last.entry and "text" not in piece.entry
            stays = leads_in and last.height <= _LEAD_IN_HEIGHT and _has_room([last], piece)
            self._board = self._board[-1:] if stays else []
            keep = [*filter(None, [self._heading]), *(kept for kept, _ in self._board)]
            actions.append(Inline(clear="all", keep=keep) if keep else Inline(clear="all"))
        self._board.append((name, piece))
        for line in piece.lines:
            self._beat(line, [*actions, Inline(show=name)], piece.pause or (None if line else 2))
            actions = []

    def pause(self) -> None:
        if self.beats:
            self.beats[-1]["pause"] = max(self.beats[-1].get("pause", 0), _THINKING_SECONDS)

    def _declare(self, entry: Entry) -> str:
        key = next(iter(entry))
        self._counts[key] += 1
        name = f"{key}_{self._counts[key]}"
        self.objects[name] = Inline(entry) if len(str(entry)) < 80 else entry
        return name

    def _beat(self, say: str, actions: list[Inline], pause: float | None) -> None:
        beat = {"say": say, "do": actions, "pause": pause}
        self.beats.append({key: value for key, value in beat.items() if value})


def _has_room(board: list[Piece], piece: Piece) -> bool:
    return not board or sum(old.height + _GAP for old in board) + piece.height <= BOARD_HEIGHT
