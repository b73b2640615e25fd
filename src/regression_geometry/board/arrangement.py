"""Shares the board among blocks that are on it together: tries each scheme, and keeps the best."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from regression_geometry.board.box import Box
from regression_geometry.board.viewport import graph_size
from regression_geometry.objects.passage import SMALLEST_SIZE

GAP = 60.0
_ROW_GAPS = (50.0, 28.0)
_COLUMN_WIDTHS = (620.0, 760.0, 900.0, 1060.0)
_LONGEST_LINE = 1300.0  # of prose, at its usual size
_SCALES = (1.0, 0.92, 0.84, 0.76, 0.68, 0.5, 0.3)  # only images reach the last two
_SCALE_ALONE = 1.2  # for writing that has the board to itself
_SMALLEST_FIGURE = (430.0, 300.0)
_LOYALTY = 1.15  # how much better a scheme must be to replace the present one


class Extent(NamedTuple):
    width: float
    above: float  # its first baseline
    below: float
    size: float  # of its type


@dataclass(frozen=True, eq=False)
class Item:
    name: str
    region: str | None
    measure: Callable[[int], Extent] | None = None  # at a wrapping width; None for a figure
    is_prose: bool = False
    aspect: float | None = None


class Scheme(NamedTuple):
    name: str
    groups: Mapping[str, Sequence[Item]]
    merit: float = 1.0
    right_width: float | None = None  # half, if not given


@dataclass
class Arrangement:
    scheme: str
    slots: dict[str, tuple[float, ...]] = field(default_factory=dict)
    wraps: dict[str, int] = field(default_factory=dict)
    figure_sizes: list[float] = field(default_factory=list)
    merit: float = 1.0


class _Set(NamedTuple):
    """An item of writing, set for a column."""

    item: Item
    wrap: int
    scale: float
    width: float
    above: float
    height: float

    @property
    def is_tall(self) -> bool:
        return self.height > 2.5 * self.above


class _TooFullError(Exception):
    pass


def arrange(items: Sequence[Item], area: Box, before: Arrangement | None) -> Arrangement | None:
    """None if they cannot all be shown legibly."""
    is_all_writing = all(item.measure for item in items)
    found = []
    for scheme in _schemes(items, area):
        kept = before if before and before.scheme == scheme.name else None
        for scale in (_SCALE_ALONE, *_SCALES) if is_all_writing and scheme.merit == 1 else _SCALES:
            try:
                found.append(_Filler(scheme, scale, kept).fill(area))
            except _TooFullError:
                continue
            found[-1].merit *= scheme.merit * (_LOYALTY if kept else 1)
            break
    return max(found, key=lambda arrangement: arrangement.merit, default=None)


def _schemes(items: Sequence[Item], area: Box) -> Iterator[Scheme]:
    free = [item for item in items if not item.region]
    figures, writing = _figures(free), [item for item in free if item.measure]
    left, right = ([item for item in items if item.region == side] for side in ("left", "right"))

    def scheme(
        name: str, merit: float = 1, width: float | None = None, **sent: Sequence[Item]
    ) -> Scheme:
        sides = ("top", "bottom", "left", "right", "middle")
        groups = {s: [i for i in items if i.region == s or i in sent.get(s, ())] for s in sides}
        return Scheme(name, groups, merit, width)

    if not left and not right and not (figures and writing):
        yield scheme("whole", middle=free)
        for split in range(1, len(writing)):
            yield scheme(f"split {split}", 0.8, left=writing[:split], right=writing[split:])
        return
    figure_side = "right" if left and not any(item.measure for item in right) else "left"
    on_right = _figures(right) or (figures and figure_side == "right")
    on_left = _figures(left) or (figures and figure_side == "left")
    writing_side = "left" if not on_left and (on_right or (right and not left)) else "right"
    sent: dict[str, list[Item]] = {"left": [], "right": []}
    sent[figure_side] += figures
    sent[writing_side] += writing
    if bool(on_left) == bool(on_right):
        yield scheme("halves", 1, None, **sent)
    else:
        has_prose = any(item.is_prose for item in items)
        for width in _COLUMN_WIDTHS[has_prose:]:
            right_width = width if on_left else area.width - GAP - width
            yield scheme(f"column {right_width}", 1, right_width, **sent)
    if figures and writing and not left and not right:
        yield scheme("strip", 0.8 if len(figures) == 1 else 1, middle=figures, bottom=writing)
        if len(figures) > 1:
            yield scheme("shared", 0.95, left=figures[:-1], right=[figures[-1], *writing])


def _figures(items: Sequence[Item]) -> list[Item]:
    return [item for item in items if not item.measure]


class _Filler:
    def __init__(self, scheme: Scheme, scale: float, before: Arrangement | None) -> None:
        self.scheme, self.scale, self.before = scheme, scale, before
        self.result = Arrangement(scheme.name)
        self.least_scale = _SCALE_ALONE

    def fill(self, area: Box) -> Arrangement:
        groups, whole = self.scheme.groups, area
        for side in ("top", "bottom"):
            if groups[side]:
                used = self._strip(groups[side], area, side, whole.height / 2 - GAP / 4) + GAP / 2
                area = area.inset(0, used * (side == "top"), 0, used * (side == "bottom"))
        right = self.scheme.right_width or (area.width - GAP) / 2
        self._column(groups["middle"], area)
        self._column(groups["left"], area.inset(0, 0, right + GAP, 0))
        self._column(groups["right"], area.inset(area.width - right, 0, 0, 0))
        sizes = self.result.figure_sizes or [1.0]
        self.result.merit = math.sqrt(min(sizes) * max(sizes)) * self.least_scale**1.5
        return self.result

    def _strip(self, items: Sequence[Item], area: Box, side: str, figure_height: float) -> float:
        """Fill a band along the top or bottom, side by side if they fit. Returns its height."""
        sets = [self._set(item, area.width) for item in items if item.measure]
        spare = area.width - sum(one.width for one in sets)
        is_row = len(sets) == len(items) and spare >= 1.5 * GAP * (len(sets) - 1)
        if is_row:
            above = max(one.above for one in sets)
            height = above + max(one.height - one.above for one in sets)
        else:
            height = _height(sets, _ROW_GAPS[-1]) + figure_height * (len(sets) < len(items))
        if height > area.height:
            raise _TooFullError
        top = area.top if side == "top" else area.bottom - height
        if not is_row:
            self._column(items, Box(area.left, top, area.right, top + height))
            return height
        gap = min(spare / max(len(sets) - 1, 1), 2.5 * GAP)
        x = area.left + (spare - gap * (len(sets) - 1)) / 2
        for one in sets:
            self._put(one, x, top + above)
            x += one.width + gap
        return height

    def _column(self, items: Sequence[Item], box: Box) -> None:
        sets = [self._set(item, box.width) for item in items if item.measure]
        if figures := _figures(items):
            height = _height(sets, _ROW_GAPS[-1])
            self._tile(figures, box.inset(0, 0, 0, height + GAP / 2 if sets else 0))
            box = box.inset(0, box.height - height, 0, 0)
        if not sets:
            return
        gaps = _ROW_GAPS[: 1 if self.scale > 1 else None]
        gap = next((gap for gap in gaps if _height(sets, gap) <= box.height + 1e-6), None)
        if gap is None:
            raise _TooFullError
        y = self._top(sets[0], box, box.height - _height(sets, gap))
        prose = [one for one in sets if one.item.is_prose]
        # Paragraphs and lists share a left edge. Short lines on their own are centred.
        is_flush = any(one.width > 0.7 * one.wrap * one.scale or one.is_tall for one in prose)
        for one in sets:
            width = max(p.width for p in prose) if is_flush and one in prose else one.width
            self._put(one, box.centre[0] - width / 2, y + one.above)
            y += one.height + gap

    def _top(self, first: _Set, box: Box, spare: float) -> float:
        """Where the column began before, if it still can; else a little above the middle."""
        if self.before and (slot := self.before.slots.get(first.item.name)):
            top = slot[1] - first.above
            if slot[2] == first.scale and box.top <= top <= box.top + spare:
                return top
        return box.top + 0.42 * spare

    def _tile(self, figures: Sequence[Item], box: Box) -> None:
        def tiling(across: int) -> list[Box]:
            down = math.ceil(len(figures) / across)
            width, height = (box.width + GAP) / across, (box.height + GAP / 2) / down
            tile = Box(0, 0, width - GAP, height - GAP / 2)
            if tile.width < _SMALLEST_FIGURE[0] or tile.height < _SMALLEST_FIGURE[1]:
                return []
            cells = (divmod(n, across) for n in range(len(figures)))
            return [
                tile.placed(box.left + col * width, box.top + row * height) for row, col in cells
            ]

        def sizes(tiles: list[Box]) -> list[float]:
            pairs = zip(tiles, figures, strict=False)
            return [math.sqrt(math.prod(graph_size(t.grown(-50), f.aspect))) for t, f in pairs]

        tilings = map(tiling, range(len(figures), 0, -1))
        if not (best := max(tilings, key=lambda tiles: min(sizes(tiles), default=0))):
            raise _TooFullError
        self.result.figure_sizes += sizes(best)
        self.result.slots |= {f.name: tuple(tile) for f, tile in zip(figures, best, strict=True)}

    def _set(self, item: Item, room: float) -> _Set:
        assert item.measure
        least = min(SMALLEST_SIZE / item.measure(int(_LONGEST_LINE)).size, 1.0)
        scale = max(self.scale, least)
        wrap = int(min(room / scale, _LONGEST_LINE / min(scale, 1)))
        width, above, below, _ = item.measure(wrap)
        scale = min(scale, (room + 1) / max(width, 1))
        if scale < least:
            raise _TooFullError
        self.least_scale = min(self.least_scale, scale if least > 0.5 else scale**0.3)
        return _Set(item, wrap, scale, width * scale, above * scale, (above + below) * scale)

    def _put(self, one: _Set, x: float, baseline: float) -> None:
        self.result.slots[one.item.name] = x, baseline, one.scale
        self.result.wraps[one.item.name] = one.wrap


def _height(sets: Sequence[_Set], gap: float) -> float:
    return sum(one.height for one in sets) + gap * max(len(sets) - 1, 0)
