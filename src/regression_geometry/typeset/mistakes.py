"""Formulas that would be set without complaint, but not as their writer meant."""

import re

from regression_geometry.problems import LectureError
from regression_geometry.typeset.slots import SLOT
from regression_geometry.typeset.typst_names import GREEK

# What YAML makes of "\alpha", "\beta", "\frac", "\rho", "\theta" and so on in double quotes.
_SWALLOWED_MACRO = r"[\a\b\f\v\x1b]|\r(?=[a-z])|\t(?=heta|imes|ext|ilde|op\b|au\b|o\b)"
_TYPST_WORDS = r'"(?:[^"\\]|\\.)*"'
_LATEX_WORDS = r"\\(?:text|mbox|math|operatorname|label|emph)\w*\*?\s*\{[^{}]*\}"
_LONG_GREEK = "|".join(sorted(letter for letter in GREEK if len(letter) > 3))
_LOOSE_MINUS = rf"\^-(?=[^\W_]|{SLOT})"

_IS_TYPST = "'%' is Typst, but this script's maths is read as LaTeX"
_OR_TYPST = ", or set `notation: typst` at the top of the script"

# A pattern, its fault and its fix. Each % stands for the text that matched.
_Mistake = tuple[str, str, str]
_IN_TYPST: tuple[_Mistake, ...] = (
    (
        r"\\[A-Za-z]{2,}|\\[\\|]|(?<!\\)[_^]\{",
        "'%' is LaTeX, but this script's maths is read as Typst",
        "set `notation: latex` at the top of the script",
    ),
    (r"(?<![\w.])bar\(", "'%' draws upright bars in Typst", "write macron(x) for x̄, or abs(x)"),
    (_LOOSE_MINUS, "'%' raises the minus sign alone", "bracket the power, as in x^(-1)"),
    (r"(?<!\\)/[*/]", "'%' starts a comment, which a formula may not hold", "remove it"),
)
_IN_LATEX: tuple[_Mistake, ...] = (
    (
        rf"(?<![\\A-Za-z])(?:(?:{_LONG_GREEK})(?![A-Za-z])|(?:sqrt|frac|hat)\b|sum(?=_))",
        "'%' has no backslash, but this script's maths is read as LaTeX",
        "write \\%" + _OR_TYPST,
    ),
    (
        r"(?<![\\A-Za-z])(?:(?:abs|binom|bold|cases|macron|mat|norm|(?:ov|und)er(?:line|brace)"
        r"|tilde|vec)\(|integral\b|product_)",
        _IS_TYPST,
        "use LaTeX's macro" + _OR_TYPST,
    ),
    (r"(?<!\\)[_^]\(", _IS_TYPST, "group with braces, as in x^{n+1}" + _OR_TYPST),
    (r'"[^"]*[A-Za-z]"', _IS_TYPST, "write words as \\text{words}" + _OR_TYPST),
    # |-> may end a ket, and >= an inner product.
    (r"(?<!\|)->|<=|(?<=\s)>=", _IS_TYPST, "write \\to, \\le or \\ge" + _OR_TYPST),
    (_LOOSE_MINUS, "'%' raises the minus sign alone", "put the power in braces, as in x^{-1}"),
)


def check_escapes(source: str) -> None:
    if re.search(_SWALLOWED_MACRO, source):
        raise LectureError.of(
            "a backslash in this formula was read as a YAML escape",
            "put the text in single quotes, not double quotes",
        )


def check_typst(source: str) -> None:
    _check(re.sub(_TYPST_WORDS, '""', source), _IN_TYPST)


def check_latex(source: str) -> None:
    _check(re.sub(_LATEX_WORDS, "{}", source), _IN_LATEX)


def _check(source: str, mistakes: tuple[_Mistake, ...]) -> None:
    for pattern, fault, fix in mistakes:
        if found := re.search(pattern, source):
            raise LectureError.of(fault.replace("%", found[0]), fix.replace("%", found[0]))
