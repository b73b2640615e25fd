"""A formula as one line of Unicode text."""

import re
import unicodedata
from collections.abc import Mapping

from regression_geometry.narration.spoken import vocabulary
from regression_geometry.narration.spoken.shapes import head_of, kind_of, text_of
from regression_geometry.narration.spoken.tree import (
    Atom,
    Fraction,
    Group,
    Marked,
    Node,
    Root,
    Row,
    Script,
    Table,
    symbol,
)

_INFIX = {*vocabulary.RELATIONS, *vocabulary.OPERATORS, "|"} - {"/"}
_TABLE_BRACKETS = {"binom": ("C(", ")"), "mat": ("[", "]"), "cases": ("{", "}"), "vec": ("(", ")")}
_SEPARATORS = {",", ";", ":"}


def written(row: Row) -> str:
    parts: list[str] = []
    for before, node in zip((None, *row), row, strict=False):
        text = _node(node)
        awaits_operand = before is None or symbol(before) in _INFIX | _SEPARATORS
        if _is_infix(node) and not awaits_operand:
            text = f" {text} "
        elif symbol(node) in _SEPARATORS or symbol(node) in vocabulary.RELATIONS:
            text += " "
        elif before is not None and not symbol(before) and _stand_apart(before, parts[-1], node):
            text = f" {text}"
        parts.append(text)
    return unicodedata.normalize("NFC", " ".join("".join(parts).split()))


def _is_infix(node: Node) -> bool:
    sign = symbol(node)
    if sign in vocabulary.SYMBOLS or len(sign) != 1:
        return sign in _INFIX
    return unicodedata.category(sign) == "Sm" and sign not in "⊤⋮⋱"


def _stand_apart(before: Node, left: str, node: Node) -> bool:
    """Whether two neighbouring factors would be misread without a space."""
    if symbol(node) in {"/", ".", ")", "]", "}"}:
        return False
    if (
        isinstance(group := head_of(node), Group)
        and group.opener
        and not isinstance(before, Fraction)
    ):
        return False
    if kind_of(head_of(node)) == "number" or isinstance(before, Root):
        return True
    if node == Atom("letter", "d") and text_of(before) not in {"a", "b", "c"}:  # a differential
        return True
    return bool(re.search(r"[_^]\w+$", left[-20:])) or any(
        isinstance(head, Fraction)
        or symbol(head) in vocabulary.BIG_OPERATORS
        or kind_of(head) in {"name", "text"}
        for head in (head_of(before), head_of(node))
    )


def _node(node: Node) -> str:
    match node:
        case Atom("number", text):
            return _number(text)
        case Atom("syntax", "&" | "\\" as text):
            return " " if text == "&" else "; "
        case Atom(_, text):
            return {"⋅": "·", "∗": "*", "∣": "|"}.get(text, text)
        case Group(opener, body, closer):
            return opener + written(body) + closer
        case Fraction(top, bottom):
            return f"{_factor(top, is_top=True)}/{_factor(bottom)}"
        case Marked(body, mark):
            is_accent = mark in vocabulary.ACCENT_FUNCTIONS.values()
            return (written(body) if is_accent and len(body) < 3 else _factor(body)) + mark
        case Root(degree, body):
            return f"{_script(degree, vocabulary.SUPERSCRIPTS, '')}√{_factor(body)}"
        case Script(base, below, above):
            return (
                _factor((base,))
                + _script(below, vocabulary.SUBSCRIPTS, "" if _is_limit(base) else "_")
                + _script(above, vocabulary.SUPERSCRIPTS, "^")
            )
        case Table(kind, rows):
            cells = "; ".join(
                ("; " if kind == "cases" else ", ").join(map(written, row)) for row in rows
            )
            opener, closer = _TABLE_BRACKETS[kind]
            return opener + cells + closer


def _number(text: str) -> str:
    mantissa, _, exponent = text.lower().partition("e")
    if not exponent:
        return text
    sign = "−" if exponent[0] in "-−" else ""
    power = sign + (exponent.lstrip("-+−0") or "0")
    return f"{mantissa} × 10" + "".join(vocabulary.SUPERSCRIPTS.get(c, c) for c in power)


def _is_limit(base: Node) -> bool:
    return isinstance(base, Atom) and base.kind == "name" and base.text.startswith("lim")


def _factor(row: Row, *, is_top: bool = False) -> str:
    """In brackets, unless it reads as one thing without them."""
    text = written(row)
    match row:
        case (Fraction(),):
            is_whole = False
        case (Group("", _, ""),):
            is_whole = " " not in text
        case (Atom("number", _),):
            is_whole = " " not in text
        case (_,) | (Atom("letter" | "name" | "text", _), Group()) | (Atom(_, "d" | "∂"), _):
            is_whole = True
        case _:
            is_whole = is_top and " " not in text
    return text if is_whole else f"({text})"


def _script(row: Row, small: Mapping[str, str], sign: str) -> str:
    """Unicode has small forms of only some characters. The rest are written `x^∞` or `e^(x²)`."""
    text = written(row).replace("⊤", "T")
    tight = text.replace(" ", "")
    if all(character in small or character in "*†," for character in tight):
        return "".join(small.get(character, character) for character in tight)
    return sign + text if sign and len(row) == 1 and text.isalnum() else _loose(sign, text)


def _loose(sign: str, text: str) -> str:
    return sign + text if sign and len(text) == 1 else f"{sign}({text})"
