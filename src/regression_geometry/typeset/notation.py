"""From either notation to Typst's. Nothing here loads the compiler."""

import re
import unicodedata
from typing import Literal

from regression_geometry import markup
from regression_geometry.problems import LectureError
from regression_geometry.typeset.latex import latex_to_typst
from regression_geometry.typeset.limits import check_length
from regression_geometry.typeset.slots import hide_slots, restore_slots
from regression_geometry.typeset.syntax import Node, parse

Notation = Literal["typst", "latex"]

_IN_DOLLARS = re.compile(r"(\$\$?)([^$]*)\1")
# What YAML makes of "\alpha", "\beta", "\frac", "\rho", "\theta" and so on in double quotes.
_SWALLOWED_MACRO = re.compile(r"[\a\b\f\v\x1b]|\r(?=[a-z])|\t(?=heta|imes|ext|ilde|op\b|au\b|o\b)")


def to_typst(source: str, notation: Notation) -> str:
    r"""A formula in Typst's notation: `\hat\beta_1` gives `hat(beta)_1`. Slots are kept.

    Raises `LectureError` for bad syntax, an unknown macro, code, or LaTeX declared as Typst.
    """
    check_length(source)
    converted = _convert(hide_slots(source), notation)
    parse(converted)
    return restore_slots(converted, markup.slots(source))


def read_formula(source: str, notation: Notation) -> tuple[Node, ...]:
    """The tree of a formula whose slots are hidden."""
    return parse(_convert(source, notation))


def _convert(source: str, notation: Notation) -> str:
    if _SWALLOWED_MACRO.search(source):
        raise LectureError.of(
            "a backslash in this formula was read as a YAML escape",
            "put the text in single quotes, not double quotes",
        )
    source = unicodedata.normalize("NFC", source).strip()
    if enclosed := _IN_DOLLARS.fullmatch(source):
        source = enclosed[2].strip()
    return latex_to_typst(source) if notation == "latex" else source
