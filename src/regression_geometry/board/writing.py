"""Draws writing: as it is written on, as it changes, and with its highlights."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from regression_geometry.board import highlights
from regression_geometry.board.box import Box
from regression_geometry.board.drawing import SURFACE, TEXT, Drawing, TextBlock
from regression_geometry.board.lettering import Letter, Lettered, lines_of
from regression_geometry.board.plan import Highlight, Pose
from regression_geometry.board.shapes import Bitmap, Rounded, Shape
from regression_geometry.board.track import clamp, mix
from regression_geometry.problems import LectureError

_LEAST_ALIKE = 0.35  # below this, letters that happen to recur are not worth following


class _Hand(NamedTuple):
    x: float
    y: float
    scale: float
    opacity: float
    reveal: float


def draw_writing(
    text: Lettered, pose: Pose, old: Lettered | None = None, share: float = 1
) -> Drawing:
    """`old` is what it is changing from, and `share` how far it has got."""
    x, y, scale = pose["slot"]
    hand = _Hand(x, y, scale, pose["opacity"], pose["reveal"])
    if old is None or old is text:
        shapes = [*_furniture(text, hand), *_written(text, hand)]
    else:
        shapes = [
            *_furniture(old, hand._replace(opacity=hand.opacity * (1 - share))),
            *_furniture(text, hand._replace(opacity=hand.opacity * share)),
            *_changing(old, text, share, hand),
        ]
    for highlight, strength in highlights.lit(pose):
        color = text.style.theme.rgb(highlight.color or highlights.USUAL_COLOR)
        shapes += [
            highlights.marker(highlight, box.placed(x, y, scale), color, strength, hand.opacity)
            for box in _marked(old if old and share < 0.5 else text, highlight, hand.reveal)
        ]
    is_fading = old is not None and old.box != text.box
    block = TextBlock(
        _shown_box(old if old and share < 0.5 else text, hand.reveal).placed(x, y, scale),
        text.passage.size * scale,
        frozenset(letter.color for letter in text.letters),
        hand.opacity * clamp(2 * hand.reveal) * (abs(2 * share - 1) if is_fading else 1),
    )
    return Drawing(tuple(shapes), (block,))


def _written(text: Lettered, hand: _Hand) -> Iterator[Shape]:
    """Each row from left to right: a letter's edge is traced, and then it fills."""
    x, y, scale, opacity, reveal = hand
    counts = Counter(letter.row for letter in text.letters) if reveal % 1 else {}
    order = 0
    for outline, left, down, color, row, _, _ in text.letters:
        at = x + left * scale, y + down * scale, scale
        done = reveal - row
        if 0 < done < 1:
            each = max(0.22, min(1.0, 2 / counts[row]))
            done = (done - (1 - each) * order / max(counts[row] - 1, 1)) / each
            order += 1
        if done >= 1:
            yield Shape(outline, TEXT, (*color, opacity), None, 0.0, *at)
        elif done > 0:
            filled = clamp((done - 0.35) / 0.65)
            edge, dash = (*color, opacity * (1 - filled)), (outline.length * done * 1.8, 1e4)
            yield Shape(outline, TEXT, (*color, opacity * filled), edge, 1.5, *at, dash)


def _changing(old: Lettered, new: Lettered, share: float, hand: _Hand) -> Iterator[Shape]:
    """Letters that stay slide to their new places. The rest give way to what replaces them."""

    def shape(letter: Letter, opacity: float, dx: float = 0, dy: float = 0) -> Shape:
        x, y = hand.x + (letter.x + dx) * hand.scale, hand.y + (letter.y + dy) * hand.scale
        fill = (*letter.color, opacity * hand.opacity * clamp(hand.reveal - letter.row))
        return Shape(letter.outline, TEXT, fill, None, 0.0, x, y, hand.scale)

    for is_kept, before, after in _edits(old, new):
        if is_kept:
            for first, second in zip(before, after, strict=True):
                x, y, color = mix(first[1:4], second[1:4], share)
                yield shape(second._replace(x=x, y=y, color=color), 1)
            continue
        dx = dy = 0.0
        if before and after:
            (x0, y0), (x1, y1) = (Box.union(k.box for k in run).centre for run in (before, after))
            dx, dy = x1 - x0, y1 - y0
        yield from (shape(k, clamp(1 - 1.8 * share), dx * share, dy * share) for k in before)
        rest = share - 1
        yield from (shape(k, clamp(1 + 1.8 * rest), dx * rest, dy * rest) for k in after)


@lru_cache(maxsize=16)
def _edits(old: Lettered, new: Lettered) -> list[tuple[bool, list[Letter], list[Letter]]]:
    before, after = ([letter.outline for letter in text.letters] for text in (old, new))
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    shared = sum(block.size for block in matcher.get_matching_blocks())
    # Words that changed lines would fly across each other.
    is_rewrapped = old.kind is new.kind and old.box != new.box
    if is_rewrapped or shared < _LEAST_ALIKE * min(len(old.letters), len(new.letters)):
        return [(False, old.letters, []), (False, [], new.letters)]
    return [
        (tag == "equal", old.letters[a:b], new.letters[c:d])
        for tag, a, b, c, d in matcher.get_opcodes()
    ]


def _furniture(text: Lettered, hand: _Hand) -> Iterator[Shape]:
    """Its frame, rules and image."""
    passage, box = text.passage, text.box.placed(hand.x, hand.y, hand.scale)
    grey = text.style.theme.rgb("grey")
    if passage.framed:
        color, opacity = (
            text.color if text.kind.color else grey,
            hand.opacity * clamp(3 * hand.reveal),
        )
        yield Shape(
            Rounded(box, 14), SURFACE, (*color, 0.08 * opacity), (*color, 0.8 * opacity), 2.5
        )
    for rule in passage.rules:
        if drawn := clamp(hand.reveal - rule.row):
            y = box.top + rule.y * hand.scale
            line = Box(box.left, y - 1, box.left + box.width * drawn, y + 1)
            yield Shape(Rounded(line, 1), SURFACE, (*grey, 0.8 * hand.opacity))
    if passage.image:
        width, height = passage.image_size
        x, y = box.centre[0] - width * hand.scale / 2, box.bottom - height * hand.scale
        fill = (0.0, 0.0, 0.0, hand.opacity * clamp(hand.reveal))
        yield Shape(Bitmap(passage.image, width, height), SURFACE, fill, None, 0, x, y, hand.scale)


def _shown_box(text: Lettered, reveal: float) -> Box:
    if text.passage.framed or text.passage.image:
        return text.box
    return _ink_box(text, -int(-reveal // 1))


@lru_cache(maxsize=64)
def _ink_box(text: Lettered, rows: int) -> Box:
    boxes = [letter.box for letter in text.letters if letter.row < rows]
    return Box.union(boxes) if boxes else Box(0, 0, 0, 0)


def _marked(text: Lettered, highlight: Highlight, reveal: float) -> list[Box]:
    if highlight.part is None:
        return [_shown_box(text, reveal)]
    boxes: list[Box] = []
    with suppress(LectureError):  # the text has changed under it
        for occurrence in text.find(highlight.part):
            if letters := [letter for letter in occurrence if letter.row < reveal]:
                wraps = highlight.part.quote and (text.kind.is_prose or text.passage.framed)
                whole = [Box.union(letter.box for letter in letters)]
                boxes += lines_of(letters, text.passage.size) if wraps else whole
    return boxes
