"""From an expression as it is typed to a Python syntax tree, or straight to its numbers."""

import ast
import json
import math
import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from regression_geometry.problems import LectureError
from regression_geometry.values.arrays import MAX_NUMBERS, Array, check_shape
from regression_geometry.values.functions import FUNCTIONS

MAX_LENGTH = 4000
MAX_DEPTH = 100
_MAX_LITERAL_LENGTH = 32 * MAX_NUMBERS

_LITERAL = re.compile(r"\s*\[[-+0-9.eE,\[\]\s]*")
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+(?:_[0-9]+)*\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<word>(?:and|or|not|if|else)\b)"
    r"|(?P<name>[^\W\d]\w*)"
    r"|(?P<sign>\*\*|//|[<>=!]=|[-+*/%@<>()\[\],:])"
    r"|(?P<stray>\S)"
)
_SPELLINGS = str.maketrans(
    {"^": "**", "−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}
)
_SUPERSCRIPTS = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISED = re.compile(f"[{_SUPERSCRIPTS}]+")
_LOWERED = str.maketrans(_SUPERSCRIPTS, "-0123456789")
_STRAY_FIXES = {
    "=": "give only the right-hand side, or compare with ==",
    "!": "write factorial(n)",
    "|": "write abs(x), norm(v) or 'a or b'",
    "&": "write 'a and b'",
    "°": "write radians(30) for 30°",
    "√": "write sqrt(x)",
    ".": "there are no attributes: write sqrt(x) or transpose(X)",
    "\\": "this is arithmetic, not LaTeX: write sqrt(x) / 2",
    "{": "group with round brackets",
    "$": "name a variable without ${...} here",
}


class _Token(NamedTuple):
    kind: str
    text: str


def quoted(source: str) -> str:
    text = " ".join(source[:200].split())
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def unreadable(source: str, cause: str, fix: str | None = None) -> LectureError:
    return LectureError.of(f"cannot read {quoted(source)}: {cause}", fix)


def literal(source: str) -> Array | None:
    """The value of a list of plain numbers, such as a column of data. None for anything else."""
    if len(source) > _MAX_LITERAL_LENGTH:
        raise unreadable(source, f"an array may hold {MAX_NUMBERS:,} numbers at most")
    if not _LITERAL.fullmatch(source):
        return None
    try:
        rows = json.loads(source, parse_int=float)
    except (ValueError, RecursionError):
        return None
    try:
        numbers = np.array(rows, dtype=np.float64)
    except ValueError:
        raise unreadable(source, "its rows differ in length") from None
    try:
        check_shape(*numbers.shape)
    except ValueError as error:
        raise unreadable(source, str(error)) from None
    if not np.isfinite(numbers).all():
        raise unreadable(source, "a number in it is too large")
    numbers.flags.writeable = False
    return numbers


def parse(source: str) -> ast.expr:
    if len(source) > MAX_LENGTH:
        cause = f"an expression may be {MAX_LENGTH:,} characters long at most"
        raise unreadable(source, cause, "name its parts under vars")
    tokens = _tokens(source)
    # Python sees numbered stand-ins, so that `lambda` and `yield` are names like any other.
    python = " ".join(_as_python(token, index) for index, token in enumerate(tokens))
    try:
        tree = ast.parse(python, mode="eval").body
    except SyntaxError:
        raise unreadable(source, _syntax_fault(tokens)) from None
    except (RecursionError, MemoryError):
        raise _too_deep(source) from None
    _restore_names(tree, tokens, source, depth=0)
    return tree


def _tokens(source: str) -> list[_Token]:
    text = _RAISED.sub(lambda raised: f"**{raised[0].translate(_LOWERED)} ", source)
    matches = _TOKEN.finditer(text.translate(_SPELLINGS))
    tokens = [_Token(match.lastgroup or "", match[0]) for match in matches]
    if not tokens:
        raise LectureError.of("the expression is empty", "give a number or a formula")
    depth = 0
    for kind, text in tokens:
        depth += (text in ("(", "[")) - (text in (")", "]"))
        if depth > MAX_DEPTH:
            raise _too_deep(source)
        if kind == "stray":
            shown = f"'{text}'" if text.isprintable() else repr(text)
            raise unreadable(source, f"{shown} has no meaning here", _STRAY_FIXES.get(text))
        if kind == "number" and math.isinf(float(text)):
            raise unreadable(source, "a number in it is too large")
        if text == "," and depth == 0:  # 1,000 and 2,5 must not pass as pairs
            fix = "write numbers as 1000 or 2.5, and a list as [1, 2]"
            raise unreadable(source, "there is a comma outside any brackets", fix)
    _check_operators(tokens, source)
    return tokens


def _check_operators(tokens: list[_Token], source: str) -> None:
    """Refuse products written without a sign, such as 2x, showing the right form."""
    mended, is_missing, bare = tokens[0].text, False, None
    for left, right in pairwise(tokens):
        ends = left.kind in ("number", "name") or left.text in (")", "]")
        starts = right.kind in ("number", "name") or (right.text == "(" and left.kind != "name")
        if ends and starts:
            mended += "*"
            is_missing = True
        if left.text in FUNCTIONS and (starts or right.text == "**"):
            bare = left.text
        mended += f" {right.text} " if right.kind == "word" else right.text
    if is_missing:
        fix = f"to multiply, write {quoted(mended.replace('**', '^'))}"
        if bare:
            fix = f"a function takes brackets, as in {bare}(x) or {bare}(x)^2; a product needs *"
        raise unreadable(source, "an operator is missing", fix)


def _as_python(token: _Token, index: int) -> str:
    if token.kind == "name":
        return f"_{index}"
    return repr(float(token.text)) if token.kind == "number" else token.text


def _syntax_fault(tokens: list[_Token]) -> str:
    texts = [token.text for token in tokens]
    for opening, closing in ("()", "[]"):
        if unclosed := texts.count(opening) - texts.count(closing):
            return f"a '{closing if unclosed > 0 else opening}' is missing"
    if texts.count("if") != texts.count("else"):
        return "a choice is written 'a if condition else b'"
    if tokens[-1].kind in ("sign", "word") and texts[-1] not in (")", "]"):
        return f"something must follow '{texts[-1]}'"
    return "an operator or a bracket is out of place"


def _restore_names(node: ast.AST, tokens: list[_Token], source: str, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise _too_deep(source)
    if isinstance(node, ast.Name):
        node.id = tokens[int(node.id[1:])].text
    for child in ast.iter_child_nodes(node):
        _restore_names(child, tokens, source, depth + 1)


def _too_deep(source: str) -> LectureError:
    cause = f"operations may be nested {MAX_DEPTH} deep at most"
    return unreadable(source, cause, "name its parts under vars")
