"""From a request to its ink: one compile, in Typst's points, whatever the size."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

from regression_geometry import markup
from regression_geometry.problems import LectureError
from regression_geometry.typeset.compiler import CODE_FONT, EM, Compiler
from regression_geometry.typeset.coverage import check_characters, check_symbols
from regression_geometry.typeset.draft import BASELINE, BASELINE_COLOUR, FRAME_COLOUR, Draft, Mark
from regression_geometry.typeset.index import Index
from regression_geometry.typeset.limits import check_extent, check_length
from regression_geometry.typeset.maths import write_maths
from regression_geometry.typeset.notation import Notation, read_formula
from regression_geometry.typeset.prose import runs_right_to_left, write_prose
from regression_geometry.typeset.requests import Code, Maths, Prose, Request
from regression_geometry.typeset.slots import hide_slots
from regression_geometry.typeset.svg import Ink, Shape
from regression_geometry.typeset.syntax import Node

# In ems. A line's box reaches past brackets and descenders, whatever the line holds.
_ASCENT, _DESCENT = 0.8, 0.26
_LINE_GAP = 0.3
_ROW_GAP = 0.6  # between the ink of two rows of maths
_ROW_PITCH = 1.6  # the least from one row's baseline to the next

_DIGITS: dict[str, tuple[Shape, ...]] = {}  # all ten, by the name of their zero


@dataclass(frozen=True)
class Piece:
    shapes: tuple[Shape, ...]  # one, or for a live digit all ten
    at: complex
    mark: Mark


@dataclass(frozen=True)
class Layout:
    pieces: tuple[Piece, ...]
    low: complex  # corners of the box, as x + yj
    high: complex
    baseline: float
    index: Index


@lru_cache(maxsize=2048)
def lay_out(
    request: Request, notation: Notation, compiler: Compiler, patterns: tuple[str, ...]
) -> Layout:
    draft, inks = _compile(request, notation, compiler, patterns)
    marked = _by_mark(inks, draft)
    check_symbols(inks, draft, compiler)
    zeros = _live_digits(marked, draft)
    if any(zero.shape.name not in _DIGITS for zero in zeros):
        _learn_digits(*_compile(request, notation, compiler, patterns, every_digit=True))

    baselines = [ink.at.imag for ink in inks if ink.colour == BASELINE_COLOUR]
    drops = _row_drops(baselines) if isinstance(request, Maths) else [0.0] * (draft.row + 1)
    live = set(zeros)
    pieces = tuple(
        Piece(
            _DIGITS[ink.shape.name] if ink in live else (ink.shape,),
            ink.at + 1j * drops[mark.row],
            mark,
        )
        for mark, group in zip(draft.marks, marked, strict=True)
        for ink in group
    )

    corners = [complex(0, baselines[0] - _ASCENT * EM)]
    corners.append(complex(0, baselines[-1] + drops[-1] + _DESCENT * EM))
    for frame in (ink for ink in inks if ink.colour == FRAME_COLOUR):
        corners += [frame.at + frame.shape.low, frame.at + frame.shape.high + 1j * drops[-1]]
    corners += [p.at + corner for p in pieces for s in p.shapes for corner in (s.low, s.high)]
    across, down = [c.real for c in corners], [c.imag for c in corners]
    low, high = complex(min(across), min(down)), complex(max(across), max(down))
    check_extent((high - low).real / EM, (high - low).imag / EM)

    index = Index(
        None if isinstance(request, Code) else notation,
        tuple(token.key for token in draft.tokens),
        frozenset(n for n, token in enumerate(draft.tokens) if token.is_symbol),
        tuple(draft.units),
        tuple(piece.mark.token for piece in pieces),
    )
    return Layout(pieces, low, high, baselines[0], index)


def _compile(
    request: Request,
    notation: Notation,
    compiler: Compiler,
    patterns: tuple[str, ...],
    every_digit: bool = False,
) -> tuple[Draft, list[Ink]]:
    if isinstance(request, Code):
        from regression_geometry.typeset.listing import write_listing

        check_length(request.source)
        draft = Draft((), ())
        listing = write_listing(request.source, request.language, draft)
        font = f"#set text(font: {compiler.families(CODE_FONT)}, ligatures: false)\n"
        body = font + _paragraph(listing)
    else:
        check_length("\n".join(request.sources), *patterns)
        slots = [slot for source in request.sources for slot in markup.slots(source)]
        draft = Draft(slots, patterns, every_digit)
        if isinstance(request, Prose):
            body = _prose(request, notation, draft)
        else:
            body = _maths(
                [read_formula(hide_slots(row), notation) for row in request.sources], draft
            )
    check_characters(draft.characters, compiler)
    return draft, compiler.draw(body)


def _framed(body: str) -> str:
    """The box shrinks to its contents, and its fill tells their size."""
    return f'#box(fill: rgb("{FRAME_COLOUR:06x}"))[{body}]'


def _paragraph(body: str, alignment: str = "start") -> str:
    return (
        f"#set text(top-edge: {_ASCENT}em, bottom-edge: {-_DESCENT}em, overhang: false)\n"
        f'#set par(leading: {_LINE_GAP}em, linebreaks: "optimized")\n'
    ) + _framed(f"#set align({alignment});#box[{BASELINE}]#sym.wj;{body}")


def _prose(request: Prose, notation: Notation, draft: Draft) -> str:
    text = hide_slots(request.text)
    rules = "#set text(weight: 700)\n" * request.bold
    rules += "#set text(dir: rtl)\n" * runs_right_to_left(text)
    body = _paragraph(write_prose(text, notation, draft), "center" if request.centred else "start")
    if request.width is not None:
        body = f"#block(width: {request.width * EM + 0.001:.3f}pt)[#set align(left);{body}]"
    return rules + body


def _maths(rows: Sequence[tuple[Node, ...]], draft: Draft) -> str:
    written = []
    for draft.row, nodes in enumerate(rows or [()]):
        written.append(f"{BASELINE};{write_maths(nodes, draft)}")
    body = " \\ ".join(written)
    rules = f"#set par(leading: {_ROW_GAP}em)\n#show math.equation: set align(left)\n"
    return rules + _framed(f"$ {body} $")


def _by_mark(inks: list[Ink], draft: Draft) -> list[list[Ink]]:
    marked: list[list[Ink]] = [[] for _ in draft.marks]
    for ink in inks:
        if not ink.colour:
            raise LectureError.of("the formula holds something that cannot be drawn")
        if ink.colour < FRAME_COLOUR:
            marked[ink.colour - 1].append(ink)
    for opening, closing in draft.closers.items():
        both = marked[opening]
        edge = min((ink.at.real for ink in both), default=0) + 1
        marked[opening] = [ink for ink in both if ink.at.real < edge]
        marked[closing] = [ink for ink in both if ink.at.real >= edge]
    return marked


def _live_digits(marked: list[list[Ink]], draft: Draft) -> list[Ink]:
    return [
        ink
        for mark, group in zip(draft.marks, marked, strict=True)
        for character, ink in zip(draft.live(mark.digits), group, strict=False)
        if character.isdigit()
    ]


def _learn_digits(draft: Draft, inks: list[Ink]) -> None:
    shapes = [ink.shape for ink in _live_digits(_by_mark(inks, draft), draft)]
    for start in range(0, len(shapes), 10):
        _DIGITS[shapes[start].name] = tuple(shapes[start : start + 10])


def _row_drops(baselines: list[float]) -> list[float]:
    """How far to lower each row. Typst spaces rows by their ink, which crowds the short ones."""
    lacks = (max(0, _ROW_PITCH * EM - (lower - upper)) for upper, lower in pairwise(baselines))
    return list(accumulate(lacks, initial=0.0))
