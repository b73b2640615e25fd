"""The two marks that users' text may hold: `$maths$` and `${expression:format}`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

_VALUE = r"\$\{[^{}$]+\}"
# Pandoc's rule, which keeps "costs $10 or $20" as text: no space inside either dollar sign, and
# no digit after the closing one.
_MATHS = rf"\$(?![\s{{])(?:{_VALUE}|\\.|[^$\\])+?(?<!\s)\$(?![\d{{])"
_PIECE = re.compile(rf"(?P<dollar>\\\$)|(?P<value>{_VALUE})|(?P<maths>{_MATHS})", re.DOTALL)
_SLOT = re.compile(rf"(?:(?<!\\)|(?<=\\\\)){_VALUE}")  # \\ ends a row; a lone \ escapes
_CLOSING = re.compile(r"(?<!\s)\$(?!\d)")


@dataclass(frozen=True)
class Run:
    """A stretch of prose or, without its dollar signs, of maths. Slots stay in either."""

    text: str
    is_maths: bool = False


@dataclass(frozen=True)
class Slot:
    """One `${expression:format}`."""

    expression: str
    format: str = ""


def runs(prose: str) -> list[Run]:
    """Split prose at its maths: `a $x$` gives `[Run("a "), Run("x", True)]`."""
    found: list[Run] = []
    text, position = "", 0
    for piece in _PIECE.finditer(prose):
        text += prose[position : piece.start()]
        position = piece.end()
        if piece["maths"]:
            found += [Run(text), Run(piece["maths"][1:-1], is_maths=True)]
            text = ""
        else:
            text += piece["value"] or "$"
    found.append(Run(text + prose[position:]))
    return [run for run in found if run.text]


def slots(text: str) -> list[Slot]:
    return [_slot(match[0]) for match in _SLOT.finditer(text)]


def possible_sets(prose: str) -> list[tuple[str, Slot]]:
    """Slots that a stray dollar sign follows, as in `${1, 2}$`, with what their braces hold."""
    return [
        (piece[0][2:-1], _slot(piece[0]))
        for piece, following in pairwise([*_PIECE.finditer(prose), None])
        if piece and piece["value"]
        if _CLOSING.search(prose, piece.end(), following.start() if following else len(prose))
    ]


def fill(text: str, value_of: Callable[[Slot], str]) -> str:
    """Replace every slot, in prose and maths alike."""
    return _SLOT.sub(lambda match: value_of(_slot(match[0])), text)


def rewrite_maths(prose: str, rewritten: Callable[[str], str]) -> str:
    """Replace what is between each pair of dollar signs, and leave the rest as it is written."""
    return _PIECE.sub(lambda p: f"${rewritten(p[0][1:-1])}$" if p["maths"] else p[0], prose)


def split(text: str) -> tuple[list[str], list[Slot]]:
    """The slots, and the text before, between and after them."""
    return _SLOT.split(text), slots(text)


def _slot(source: str) -> Slot:
    body = source[2:-1]
    expression, colon, format_spec = body.rpartition(":")
    if not colon or "]" in format_spec:  # that colon belongs to a slice
        return Slot(body.strip())
    return Slot(expression.strip(), format_spec.strip())
