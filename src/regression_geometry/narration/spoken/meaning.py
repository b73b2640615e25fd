"""From Typst's syntax to what it says: names become symbols, and styling is dropped."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from regression_geometry.narration.spoken import vocabulary
from regression_geometry.narration.spoken.formula import UNSEEN_OPENER
from regression_geometry.narration.spoken.numbers import NUMBER
from regression_geometry.narration.spoken.shapes import kind_of, text_of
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
from regression_geometry.narration.spoken.written import written
from regression_geometry.typeset import syntax
from regression_geometry.typeset.typst_names import names

_SHORTHANDS = {
    shorthand[:-1]: shorthand[-1]
    for shorthand in names(
        "<==>⟺ <-->⟷ ==>⟹ <==⟸ <=>⇔ -->⟶ <--⟵ <->↔ |->↦ ...… ->→ <-← =>⇒ <=≤ >=≥ !=≠ :=≔ <<≪ >>≫ "
        "||‖ [|⟦ |]⟧ -− *∗ ~∼"
    )
}
_NAMES = {"dif": "d", "Dif": "D"} | dict.fromkeys(("thin", "med", "thick", "quad", "wide"), " ")
_FENCES = {"abs": "||", "norm": "‖‖", "floor": "⌊⌋", "ceil": "⌈⌉", "round": "⌊⌉"}
_WORDS = {"op", "upright", "mono", "sans", "text"}
_STYLES = re.compile(
    "bold|italic|serif|scr|cal|frak|bb|display|inline|s?script|lr|mid|stretch|scripts|limits"
    "|cancel|underline|(under|over)(brace|bracket|paren|shell)"
)
_SPACING_ACCENTS = {
    "^": "hat",
    "∼": "tilde",
    "→": "arrow",
    "⋅": "dot",
    "¯": "macron",
    "−": "macron",
}
_SUFFIXES = {"!", "%", "‰", "°", "′"}
_COMMA = Atom("symbol", ",")


def meaning(nodes: Iterable[syntax.Node]) -> Row:
    row: list[Node] = []
    for node in (node for source in nodes for node in _node(source)):
        if row and symbol(node) in _SUFFIXES and symbol(row[-1]) == "" and not _has_suffix(row[-1]):
            row[-1] = _marked((row[-1],), symbol(node))
        elif _is_numeric(node) and [symbol(sign) for sign in row[-2:]] == ["+", "−"]:
            row[-2:] = [row[-1], node]  # a negative value was filled in after a plus
        elif kind_of(node) == "number" and row and symbol(row[-1]) in vocabulary.CURRENCIES:
            row[-1] = Atom("text", symbol(row[-1]) + text_of(node))
        else:
            row.append(node)
    return tuple(row)


def _has_suffix(node: Node) -> bool:
    return isinstance(node, Marked) and node.mark in _SUFFIXES


def _is_numeric(node: Node) -> bool:
    top = node.top if isinstance(node, Fraction) else (node,)
    return len(top) == 1 and kind_of(top[0]) == "number"


def _node(node: syntax.Node) -> Row:
    match node.kind:
        case "number":
            return (Atom("number", node.text),)
        case "string":
            text = " ".join(node.text.split())
            return (Atom("number" if re.fullmatch(NUMBER, text) else "text", text),) * bool(text)
        case "name":
            return _named(node.text)
        case "break":
            return (Atom("syntax", node.text),)
        case "primes":
            return (Atom("symbol", "′" * len(node.text)),)
        case "run" if syntax.bracket_side(node.children[0].text) == "open":
            return (Group(_bracket(node.children[0]), meaning(node.children[1:]), ""),)
        case "run":
            return meaning(node.children)
        case "group":
            opener, *body, closer = node.children
            return (Group(_bracket(opener), meaning(body), _bracket(closer)),)
        case "fraction":
            top, bottom = (meaning(syntax.bare(side)) for side in node.children)
            return (Fraction(top, bottom),)
        case "attach":
            return _attached(*node.children)
        case "call":
            return _call(node.text, node.children)
    is_shorthand = node.kind == "shorthand"
    return tuple(_characters(_SHORTHANDS.get(node.text, node.text) if is_shorthand else node.text))


def _bracket(node: syntax.Node) -> str:
    return _SHORTHANDS.get(node.text, node.text).replace(UNSEEN_OPENER, "")


def _named(name: str) -> Row:
    """As in Typst, modifiers come in any order, and the variant with the fewest others wins."""
    head, *modifiers = name.split(".")
    variants = _typst_symbols().get(head, {})
    if fitting := [key for key in variants if set(modifiers) <= set(key.split("."))]:
        return tuple(
            _characters(variants[min(fitting, key=lambda key: key.count(".") + bool(key))])
        )
    if name in _NAMES or not name.isascii():
        return tuple(_characters(_NAMES.get(name, name)))
    return (Atom("name", name),)


@cache
def _typst_symbols() -> dict[str, dict[str, str]]:
    table: dict[str, dict[str, str]] = json.loads(
        Path(__file__).with_name("typst_symbols.json").read_bytes()
    )
    return table


def _characters(text: str) -> Iterator[Node]:
    for cluster in re.findall(".[\u0300-\u036f\u20d0-\u20ff]{0,4}", text):
        first = cluster[0]
        if first.isalpha() and first not in vocabulary.SYMBOLS:
            base, *marks = list(unicodedata.normalize("NFD", cluster))
            node: Node = Atom("letter", base)
            for mark in marks:
                node = Marked((node,), mark)
            yield node
        elif not (
            first.isspace() or unicodedata.category(first) == "Cf" or first in "\ufe0e\ufe0f"
        ):
            yield Atom("symbol", cluster)


def _attached(base: syntax.Node, *scripts: syntax.Node) -> Row:
    """The scripts of `f(x)^2` go on its last piece."""
    *before, node = _node(base) or (_single(()),)
    for script in scripts:
        if script.kind == "primes":
            node = _marked((node,), "′" * len(script.text))
        else:
            node = _scripted(node, script.text, meaning(syntax.bare(script.children[0])))
    return (*before, node)


def _scripted(base: Node, side: str, script: Row) -> Node:
    if side == "^" and len(script) == 1 and symbol(script[0]) in {"∘", "⚬", "°", "′"}:
        return _marked((base,), "′" if symbol(script[0]) == "′" else "°")
    match base:
        case Group("", (*body, Atom("symbol", "|")), ""):
            base = Group("", tuple(body), "|")
        case Script(inner, (), above) if side == "_":
            return Script(inner, script, above)
        case Script(inner, below, ()) if side == "^":
            return Script(inner, below, script)
    return Script(base, script) if side == "_" else Script(base, (), script)


def _marked(body: Row, mark: str) -> Node:
    """An accent belongs to the letter, whether it was written over the subscript or not."""
    match body:
        case (Script(base, below, ()),) if mark in vocabulary.ACCENTS:
            return Script(Marked((base,), mark), below)
    return Marked(body, mark)


def _call(name: str, parts: Sequence[syntax.Node]) -> Row:
    rows: list[list[Row]] = [[]]
    options: dict[str, Row] = {}
    for part in parts:
        if part.kind == "separator":
            rows += [[]] * (part.text == ";")
        elif part.text:
            options[part.text] = meaning(part.children)
        elif part.children:
            rows[-1].append(meaning(part.children))
    arguments = [argument for row in rows for argument in row]
    first, second, *_ = [*arguments, (), ()]
    whole = tuple(node for argument in arguments for node in (_COMMA, *argument))[1:]
    match name:
        case "vec" | "mat" | "cases" | "binom":
            table = Table(name, tuple(tuple(row) for row in rows if row))
            is_determinant = options.get("delim") == (Atom("text", "|"),)
            return (Atom("name", "det"),) * is_determinant + (table,)
        case "frac":
            return (Fraction(first, second),)
        case "sqrt" | "root":
            return (Root(first, second) if name == "root" else Root((), whole),)
        case "class":
            return second
        case "accent":
            sign = "".join(map(text_of, second))
            return (
                _marked(
                    first, vocabulary.ACCENT_FUNCTIONS.get(_SPACING_ACCENTS.get(sign, ""), sign)
                ),
            )
        case "attach":
            below, above = (options.get(side) or options.get(f"{side}r", ()) for side in "bt")
            return (
                *options.get("tl", ()),
                *options.get("bl", ()),
                Script(_single(first), below, above),
            )
        case "bb" if len(first) == 1 and re.fullmatch("[A-Z]", text_of(first[0])):
            return _named(text_of(first[0]) * 2)
        case "cancel" if len(first) == 1 and symbol(first[0]):
            return (Atom("symbol", unicodedata.normalize("NFC", f"{symbol(first[0])}\u0338")),)
        case "lr":
            return (_single(whole),)
    if name in _FENCES:
        return (Group(_FENCES[name][0], whole, _FENCES[name][1]),)
    if name in vocabulary.ACCENT_FUNCTIONS:
        return (_marked(first, vocabulary.ACCENT_FUNCTIONS[name]),)
    letters = "".join(text_of(node) or "?" for node in first)
    if name in _WORDS and letters.isalpha() and len(letters) > 1:
        return (Atom("name", letters),)
    if name.startswith(("under", "over")) and second:  # a labelled brace
        return (_single(first), Atom("text", f"({written(second)})"))
    if name in _WORDS or _STYLES.fullmatch(name):
        return (_single(first),)
    labelled = (
        node for key, value in options.items() for node in (_COMMA, Atom("name", key), *value)
    )
    return (*_named(name), Group("(", (*whole, *labelled), ")"))


def _single(row: Row) -> Node:
    return row[0] if len(row) == 1 else Group("", row, "")
