"""Writing prose out for the compiler. The words travel as strings, never as markup."""

import re
import unicodedata

from regression_geometry import markup
from regression_geometry.typeset import values
from regression_geometry.typeset.draft import Draft, fill
from regression_geometry.typeset.maths import write_maths
from regression_geometry.typeset.notation import Notation, read_formula
from regression_geometry.typeset.slots import SLOT
from regression_geometry.typeset.syntax import Node

_IDEOGRAPHS = "\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_SIGNS = rf"!-/:-@\[-`{{-~\xa1-\xbf×÷\u2010-\u2bff\u060c\u061b\u061f\uff01-\uff20{SLOT}"
# Anything else is a letter, so that combining marks and joiners stay with their word.
_LETTERS = rf"[^\s{_SIGNS}{_IDEOGRAPHS}]+"
WORD = re.compile(rf"[0-9]+(?:[.,][0-9]+)+|{_LETTERS}|\S")
_PIECE = re.compile(rf"\n|[ \t]+|{WORD.pattern}|.")
_TOUCHING = re.compile(rf"{SLOT}[^\s{_IDEOGRAPHS}]|[^-/\u2010-\u2014\s{_IDEOGRAPHS}]{SLOT}")


def write_prose(text: str, notation: Notation, draft: Draft) -> str:
    """`text` has its slots hidden."""
    written, before = [], " "
    for run in markup.runs(unicodedata.normalize("NFC", text).strip()):
        if run.is_maths:
            written += [_join(before, SLOT), _inline(read_formula(run.text, notation), draft)]
            before = SLOT
            continue
        pieces = _PIECE.findall(re.sub(r"[ \t]*(?:\r\n?|\n)[ \t]*", "\n", run.text))
        for piece, after in zip(pieces, [*pieces[1:], ""], strict=True):
            written += [_join(before, piece), _piece(piece, before[-1], after, draft)]
            before = piece
    return "".join(written)


def is_one_word(left: str, right: str) -> bool:
    """Whether a formula or value, given as `SLOT`, must stay on a line with the text it touches.

    Typst would break on either side of it, even in `$x$-axis` and `${share}%`.
    """
    return _TOUCHING.fullmatch(left[-1:] + right[:1]) is not None


def runs_right_to_left(text: str) -> bool:
    kinds = map(unicodedata.bidirectional, text.replace(SLOT, ""))
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), False)


def coloured(mark: int, text: str, draft: Draft) -> str:
    return f"#text(fill: {fill(mark)}, {draft.string(text)})"


def _join(left: str, right: str) -> str:
    return "#sym.wj;" * is_one_word(left, right)


def _piece(piece: str, before: str, after: str, draft: Draft) -> str:
    if piece == "\n":
        return "#linebreak()"
    if piece == SLOT:
        return _value(draft)
    if piece.isspace():
        return "#" + draft.string(" " if piece[0] in " \t" else piece)
    draft.token(piece)
    return coloured(draft.mark(), typographic(piece, before, after), draft)


def typographic(piece: str, before: str, after: str) -> str:
    """A typed quotation mark or minus sign as it is printed, judged by its neighbours."""
    opens = before.isspace() or before in "([{–—"
    if piece == '"':
        return "“" if opens else "”"
    if piece == "'":
        return "‘" if opens else "’"
    return "−" if piece == "-" and opens and after[:1].isdigit() else piece


def _inline(nodes: tuple[Node, ...], draft: Draft) -> str:
    """The box keeps a formula on one line, and makes room for its full height."""
    return f"#box(${write_maths(nodes, draft).strip()}#none$)"


def _value(draft: Draft) -> str:
    if values.needs_maths(draft.next_value[1]):
        return _inline((Node("slot"),), draft)
    with draft.value() as pattern:
        if not values.is_numeric(pattern):
            return coloured(draft.mark(), pattern, draft)
        parts = [
            coloured(draft.mark(digits=part), draft.live(part), draft)
            if part[0] == "0"
            else coloured(draft.mark(), part.replace("-", "−"), draft)
            for part in re.findall("0+|[^0]+", pattern)
        ]
    return f"#box(text(dir: ltr)[{''.join(parts)}])"
