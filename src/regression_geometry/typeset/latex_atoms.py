"""Converted pieces of LaTeX, and how to join them so that Typst reads what TeX would."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from regression_geometry.problems import LectureError
from regression_geometry.typeset.latex_names import PAIRS
from regression_geometry.typeset.syntax import bracket_side

_BARS = ("|", "‖")
_BREAKS = ("&", "\\")


@dataclass(frozen=True)
class Atom:
    base: str
    primes: str = ""
    scripts: tuple[str, ...] = ()  # in the order written, which is the order of their slots
    side: Literal["left", "right"] | None = None  # after \left or \right
    size: str | None = None  # after \big and its kin

    def __str__(self) -> str:
        return self.base + self.primes + "".join(self.scripts)


EMPTY = Atom('""')
RULE = Atom("")  # \hline, which only a matrix draws


def line(atoms: list[Atom]) -> str:
    return _join(_paired(atoms))


def argument(atoms: list[Atom]) -> str:
    """As `line`, inside a call, where a comma would end it."""
    return _join([_escaped(atom, (",", ";")) for atom in _paired(atoms)]) or '""'


def script(atoms: list[Atom]) -> str:
    text = line(atoms)
    return text if re.fullmatch(r"[^\W_]+", text) else f"({text})"


def _escaped(atom: Atom, bases: tuple[str, ...]) -> Atom:
    return replace(atom, base="\\" + atom.base) if atom.base in bases else atom


def _paired(atoms: list[Atom]) -> list[Atom]:
    """Make one atom of each pair of brackets. TeX allows strays, so those are escaped."""
    done: list[Atom] = []
    opened: list[int] = []
    for atom in atoms:
        if atom.base in _BREAKS:
            opened = [index for index in opened if done[index].side]
        start = _partner(atom, done, opened)
        if start is None:
            if atom.side or atom.base in _BARS or bracket_side(atom.base) == "open":
                opened.append(len(done))
            done.append(atom)
        else:
            opened = [index for index in opened if index < start]
            done[start:] = [_enclose(done[start], done[start + 1 :], atom)]
    if any(atom.side for atom in done):
        raise LectureError.of("\\left and \\right do not pair up", "write \\right. for no bracket")
    return [_stray(atom) for atom in done]


def _partner(closing: Atom, done: list[Atom], opened: list[int]) -> int | None:
    for index in reversed(opened):
        opening = done[index]
        if closing.side == "right":
            if opening.side == "left":
                return index
        elif opening.side or closing.side:
            break
        elif closing.base in _BARS:
            return index if opening == Atom(closing.base, size=closing.size) else None
        elif bracket_side(closing.base) == "close" and opening.base not in _BARS:
            return index
    return None


def _enclose(opening: Atom, contents: list[Atom], closing: Atom) -> Atom:
    inside = [_stray(atom) for atom in contents]
    listed = [_escaped(atom, (",", ";")) for atom in inside]
    size = f", size: #{opening.size}" if opening.size else ""
    if function := PAIRS.get((opening.base, closing.base)):
        base = f"{function}({_join(listed) or EMPTY}{size})"
    elif (bracket_side(opening.base), bracket_side(closing.base)) == ("open", "close"):
        base = _join([Atom(opening.base), *inside, Atom(closing.base)])
        base = f"lr({base}{size})" if size else base
    else:
        ends = [EMPTY if end.base == "." else _stray(Atom(end.base)) for end in (opening, closing)]
        base = f"lr({_join([ends[0], *listed, ends[1]])})"
    return Atom(base, closing.primes, closing.scripts)


def _stray(atom: Atom) -> Atom:
    base = "\\" + atom.base if bracket_side(atom.base) else atom.base
    base = f"stretch({base}, size: #{atom.size})" if atom.size else base
    return replace(atom, base=base, size=None)


def _join(atoms: list[Atom]) -> str:
    text = ""
    for piece in filter(None, map(str, atoms)):
        text += piece if not text or _touches(text, piece) else " " + piece
    return text


def _touches(before: str, after: str) -> bool:
    """Typst draws a space beside a string or a bar, and ignores it elsewhere."""
    left, right = before[-1], after[0]
    if left == "\\" or left + right in ("[|", "|]", "||", "|-", "|="):
        return False
    if bracket_side(right) == "open" and re.search(r"[_^]\w+$", before):
        return False
    return left in '"|‖([{' or right in '"|‖)]},;' or (right == "!" and after[:2] != "!=")
