"""From either notation to Typst's. Nothing here loads the compiler."""

import re
import unicodedata
from typing import Literal

from regression_geometry import markup
from regression_geometry.typeset.latex import latex_to_typst
from regression_geometry.typeset.limits import check_length
from regression_geometry.typeset.mistakes import check_escapes, check_latex, check_typst
from regression_geometry.typeset.slots import hide_slots, restore_slots
from regression_geometry.typeset.syntax import Node, parse

Notation = Literal["typst", "latex"]

_ENCLOSED = re.compile(r"(\$\$?)(?P<maths>[^$]*)\1")
_ENCLOSED_LATEX = re.compile(r"\\[(\[](?P<maths>.*)\\[)\]]", re.DOTALL)
_STRING_OR_LETTER = re.compile(r'"(?:[^"\\]|\\.)*"|\\.|(?P<letter>[^\W\d_] ?[\u0302-\u0304]|[À-ỿ])')
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "macron"}


def to_typst(source: str, notation: Notation) -> str:
    r"""A formula in Typst's notation: `\hat\beta_1` gives `hat(beta)_1`. Slots are kept.

    Raises `LectureError` for bad syntax, an unknown macro, code, or the other notation.
    """
    check_length(source)
    converted = _convert(hide_slots(source), notation)
    parse(converted)
    return restore_slots(converted, markup.slots(source))


def read_formula(source: str, notation: Notation) -> tuple[Node, ...]:
    """The tree of a formula whose slots are hidden."""
    return parse(_convert(source, notation))


def _convert(source: str, notation: Notation) -> str:
    check_escapes(source)
    source = _without(_ENCLOSED, unicodedata.normalize("NFC", source).strip())
    if notation == "typst":
        check_typst(source)
    else:
        check_latex(source)
        source = latex_to_typst(_without(_ENCLOSED_LATEX, source))
    return _STRING_OR_LETTER.sub(_with_accent, source)


def _with_accent(found: re.Match[str]) -> str:
    """ŷ as `hat(y)`. Typst would set the single character upright, as if it were a word."""
    letter, *marks = list(unicodedata.normalize("NFD", found[0]))
    if not found["letter"] or not (accent := _ACCENTS.get("".join(marks).strip())):
        return found[0]
    follows_name = found.string[: found.start()][-1:].isalnum()
    return f"{' ' * follows_name}{accent}({letter})"


def _without(delimiters: re.Pattern[str], source: str) -> str:
    return enclosed["maths"].strip() if (enclosed := delimiters.fullmatch(source)) else source
