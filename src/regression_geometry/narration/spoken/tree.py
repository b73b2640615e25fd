"""A formula's structure, which both its spoken and its written form are made from."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from regression_geometry.narration.spoken import vocabulary
from regression_geometry.narration.spoken.lexemes import BARS, Atom, lexemes, named
from regression_geometry.narration.spoken.numbers import GROUPED, SCIENTIFIC
from regression_geometry.problems import LectureError

MAX_LENGTH = 2000
MAX_DEPTH = 24


class Group(NamedTuple):
    """A bracket is "" when it is missing, as in the word `b)/2` of the prose `(a + b)/2`."""

    opener: str
    body: "Row"
    closer: str


class Script(NamedTuple):
    base: "Node"
    below: "Row" = ()
    above: "Row" = ()


class Fraction(NamedTuple):
    top: "Row"
    bottom: "Row"


class Marked(NamedTuple):
    """Something with an accent, primes or a suffix such as `!`."""

    body: "Row"
    mark: str


class Root(NamedTuple):
    degree: "Row"
    body: "Row"


class Table(NamedTuple):
    kind: str  # vec, mat, cases or binom
    rows: tuple[tuple["Row", ...], ...]


Node: TypeAlias = Atom | Group | Script | Fraction | Marked | Root | Table
Row: TypeAlias = tuple[Node, ...]

_FENCES = {"abs": "||", "norm": "‖‖", "floor": "⌊⌋", "ceil": "⌈⌉", "round": "⌊⌉"}
_WORDS = {"op", "upright", "mono", "sans", "text"}
_STYLES = re.compile(
    "bold|italic|serif|scr|cal|frak|bb|display|inline|s?script|lr|mid|stretch|scripts|limits"
    "|cancel|underline|(under|over)(brace|bracket|paren|shell)"
)
_ROOTS: dict[str, Row] = {"√": (), "sqrt": (), "∛": (Atom("number", "3"),)}
_END = Atom("close", "")


def parse(source: str, notation: str) -> Row:
    """`notation` is "typst", "latex" or, for maths typed without dollar signs, "bare"."""
    if len(source) > MAX_LENGTH:
        message = f"a formula in narration has more than {MAX_LENGTH:,} characters"
        raise LectureError.of(message, "show it on the board, and describe it in words")
    # In [1,100] the comma parts two numbers. In 1,200 it does not.
    source = re.sub(r"(?<![}\w])([(\[]\d+,)(?=\d{3}[)\]])|(binom\(\d+,)", r"\g<0> ", source)
    if notation == "latex":
        source = _from_latex(source)
    row = _Parser(lexemes(source, bare=notation == "bare")).whole()
    level = list(row)
    for depth in range(MAX_DEPTH + 1):
        level = [child for node in level for child in _children(node)]
        _check_depth(depth + bool(level))
    return row


def split(row: Row, *separators: str) -> list[Row]:
    parts: list[list[Node]] = [[]]
    for node in row:
        if symbol(node) in separators:
            parts.append([])
        else:
            parts[-1].append(node)
    return [tuple(part) for part in parts]


def rewritten(row: Row, change: Callable[[Node], Node | None]) -> Row:
    """The row with each node that `change` has a replacement for replaced, outermost first."""

    def inside(node: Node) -> Node:
        match node:
            case Group(opener, body, closer):
                return Group(opener, rewritten(body, change), closer)
            case Script(base, below, above):
                [base] = rewritten((base,), change)
                return Script(base, rewritten(below, change), rewritten(above, change))
            case Marked(body, mark):
                return Marked(rewritten(body, change), mark)
            case Fraction(first, second) | Root(first, second):
                return type(node)(rewritten(first, change), rewritten(second, change))
            case Table(kind, rows):
                return Table(kind, tuple(tuple(rewritten(c, change) for c in r) for r in rows))
        return node

    return tuple(change(node) or inside(node) for node in row)


def symbol(node: Node | None) -> str:
    return node.text if isinstance(node, Atom) and node.kind in {"symbol", "syntax"} else ""


def _from_latex(source: str) -> str:
    from regression_geometry.typeset.notation import to_typst

    # LaTeX would take a value such as 1,200 or 1.2e-05 apart.
    value = rf"\\text\w*\{{[^{{}}]*\}}|(?<![\d.,^_])({SCIENTIFIC}|{GROUPED})"
    source = re.sub(r"(?<=\d)\{,\}", ",", source)
    source = re.sub(value, lambda match: rf"\text{{{match[1]}}}" if match[1] else match[0], source)
    return to_typst(re.sub(r"(?<=\d)%", r"\\%", source), "latex")


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        message = f"a formula in narration is nested more than {MAX_DEPTH} deep"
        raise LectureError.of(message, "show it on the board, and describe it in words")


def _children(node: Node) -> Iterator[Node]:
    match node:
        case Script(base, below, above):
            yield from (base, *below, *above)
        case Group(_, body, _) | Marked(body, _):
            yield from body
        case Fraction(first, second) | Root(first, second):
            yield from first + second
        case Table(_, rows):
            yield from (child for row in rows for cell in row for child in cell)


class _Parser:
    def __init__(self, atoms: Sequence[Atom]) -> None:
        self.ahead = list(reversed(atoms))
        self.depth = 0

    @property
    def next(self) -> Atom:
        return self.ahead[-1] if self.ahead else _END

    def take(self) -> Atom:
        return self.ahead.pop() if self.ahead else _END

    def at(self, kind: str, text: str) -> bool:
        return self.next[:2] == (kind, text)

    def whole(self) -> Row:
        row = self.row()
        while self.ahead:
            row = self.row(Group("", row, self.take().text))
        return row

    def row(self, first: Node | None = None) -> Row:
        nodes: list[Node] = []
        while first or self.next.kind != "close":
            operand, first = self.operand(first), None
            while self.at("syntax", "/") and len(self.ahead) > 1 and self.ahead[-2].kind != "close":
                self.take()
                operand = (Fraction(_unbracketed(operand), _unbracketed(self.operand())),)
            nodes += operand
        return tuple(nodes)

    def operand(self, first: Node | None = None) -> Row:
        """What a slash binds to: `f(x)` is all of a numerator."""
        node = self.scripted(first or self.primary())
        is_name = not isinstance(node, Atom) or node.kind in {"letter", "name", "text"}
        if is_name and self.next.kind == "open" and not self.next.spaced:
            return node, self.scripted(self.primary())
        return (node,)

    def scripted(self, node: Node) -> Node:
        while True:
            mark = symbol(self.next)
            if self.at("syntax", "_") or self.at("syntax", "^"):
                self.take()
                node = _attach(node, mark, self.script())
            elif mark and (mark[0] in "′!%°" or unicodedata.combining(mark[0])):
                self.take()
                node = _marked((node,), mark)
            else:
                return node

    def script(self) -> Row:
        if self.next.kind == "close":
            return ()
        node = self.primary()
        if symbol(node) == "−" and self.next.kind in {"number", "letter"} and not self.next.spaced:
            return node, self.primary()
        return _unbracketed((node,))

    def primary(self) -> Node:
        atom = self.take()
        self.depth += 1
        _check_depth(self.depth - 1)
        node: Node = atom
        if atom.kind == "open":
            node = Group(atom.text, self.row(), self.take().text)
        elif atom.kind == "call" or (atom.kind == "name" and atom.text in _FENCES):
            node = self.call(atom.text) if self.at("open", "(") else atom
        elif atom.kind != "text" and atom.text in _ROOTS and self.next.kind != "close":
            node = Root(_ROOTS[atom.text], _unbracketed((self.primary(),)))
        self.depth -= 1
        return node

    def call(self, name: str) -> Node:
        is_known = name in {*_FENCES, *_WORDS, *vocabulary.ACCENT_FUNCTIONS} or re.fullmatch(
            f"{_STYLES.pattern}|sqrt|root|frac|binom|vec|mat|cases|attach|accent|class", name
        )
        if not is_known:
            return _single(tuple(named(name)))
        self.take()
        body = self.row()
        self.take()
        return _called(name, body)


def _called(name: str, body: Row) -> Node:
    if name in {"vec", "mat", "cases", "binom"}:
        rows = (tuple(_positional(split(row, ","))) for row in split(body, ";"))
        return Table(name, tuple(row for row in rows if row))
    arguments = split(body, ",")
    first, second, *_ = [*_positional(arguments), (), ()]
    match name:
        case "frac":
            return Fraction(first, second)
        case "sqrt":
            return Root((), body)
        case "root":
            return Root(first, second)
        case "class":
            return _single(second)
        case "accent":
            return _marked(first, _combining(second))
        case "attach":
            scripts = {_argument_name(argument): argument[2:] for argument in arguments}
            below, above = (scripts.get(side) or scripts.get(f"{side}r", ()) for side in "bt")
            before = tuple(node for side in ("tl", "bl") for node in scripts.get(side, ()))
            return _single((*before, Script(_single(first), below, above)))
        case "lr":
            return _single(_joined(list(_positional(arguments))))
        case "bb" if len(first) == 1 and isinstance(first[0], Atom):
            return _single(tuple(named(first[0].text * 2))) if first[0].text.isupper() else first[0]
    if name in _FENCES:
        return Group(_FENCES[name][0], first, _FENCES[name][1])
    if name in vocabulary.ACCENT_FUNCTIONS:
        return _marked(first, vocabulary.ACCENT_FUNCTIONS[name])
    words = [node.text for node in first if isinstance(node, Atom) and node.text.isalpha()]
    if name in _WORDS and len(words) == len(first) and len("".join(words)) > 1:
        return Atom("name", "".join(words))
    return _single(first)


def _combining(accent: Row) -> str:
    text = "".join(node.text for node in accent if isinstance(node, Atom))
    spacing = {"^": "hat", "∼": "tilde", "→": "arrow", "⋅": "dot", "¯": "macron", "−": "macron"}
    return vocabulary.ACCENT_FUNCTIONS.get(spacing.get(text, ""), text)


def _argument_name(argument: Row) -> str | None:
    match argument:
        case (Atom("name" | "letter", name), Atom("symbol", ":", False), *_):
            return name
    return None


def _positional(arguments: list[Row]) -> Iterator[Row]:
    return (argument for argument in arguments if argument and not _argument_name(argument))


def _joined(arguments: list[Row]) -> Row:
    return tuple(node for argument in arguments for node in (Atom("symbol", ","), *argument))[1:]


def _single(row: Row) -> Node:
    return row[0] if len(row) == 1 else Group("", row, "")


def _unbracketed(row: Row) -> Row:
    match row:
        case (Group("(", body, ")") | Group("", body, ""),):
            return body
    return row


def _marked(body: Row, mark: str) -> Node:
    """An accent belongs to the letter, whether it was written over the subscript or not."""
    match body:
        case (Script(base, below, ()),) if mark in vocabulary.ACCENTS:
            return Script(Marked((base,), mark), below)
        case (Marked(inner, primes),) if primes[:1] == mark[:1] == "′":
            return Marked(inner, primes + mark)
    return Marked(body, mark)


def _attach(base: Node, side: str, script: Row) -> Node:
    if side == "^" and len(script) == 1 and symbol(script[0]) in {"∘", "⚬", "°", "′"}:
        return _marked((base,), "′" if symbol(script[0]) == "′" else "°")
    match base:
        case Group("", (*body, Atom("symbol", bar)), "") if bar in BARS:
            base = Group("", tuple(body), bar)
        case Script(inner, (), above) if side == "_":
            return Script(inner, script, above)
        case Script(inner, below, ()) if side == "^":
            return Script(inner, below, script)
    return Script(base, script) if side == "_" else Script(base, (), script)
