"""A reader for Typst's maths notation, without its code.

It groups as Typst does. The compiler is only ever given text written afresh from this tree, so
whatever the tree cannot hold (code, comments, spreads) cannot reach it.
"""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Literal

from regression_geometry.problems import LectureError
from regression_geometry.typeset.limits import check_depth
from regression_geometry.typeset.slots import SLOT
from regression_geometry.typeset.typst_names import GREEK, OPERATORS

Kind = Literal[
    "symbol",  # one character
    "shorthand",
    "number",
    "name",
    "string",
    "slot",
    "break",  # & or \
    "primes",
    "literal",  # the value of an option
    "group",  # opening bracket, contents, closing bracket
    "run",  # things that bind as one: f(x), n!
    "fraction",
    "attach",  # a base, then its scripts and primes
    "script",
    "call",
    "argument",  # `text` is its name, if it has one
    "separator",
]


@dataclass(frozen=True)
class Node:
    kind: Kind
    text: str = ""
    children: tuple["Node", ...] = ()
    spaced: bool = False  # follows white space, which Typst keeps beside strings and bars

    def is_symbol(self, characters: str) -> bool:
        return self.kind in ("symbol", "shorthand") and self.text in tuple(characters)


_SHORTHANDS = (
    "<==> <--> ==> <== <=> --> <-- <-> ->> <<- >-> <-< |-> |=> ~~> <~~ ::= <<< >>> ... "
    "-> <- => <= >= != := =: << >> ~> <~ || [| |] - * ~"
)
_LETTER = r"[^\W\d_²³¹⁰-₟¼-¾]"
_WORD = rf"{_LETTER}(?:{_LETTER}|\d)"
_RULES = r"[hv]line:\s?(?:-?\d+|\([-\d, ]+\))"
_LITERAL = (
    r"none|true|false|left|right|center|-?\d(?:\.\d+)?em|[1-4]?\d?\d%|-?\d{1,3}deg|-?\d\d?"
    rf"|\(-\d\)|\({_RULES}(?:,\s?{_RULES})?\)"
)
_TOKEN = re.compile(
    rf"""(?P<space>\s*)(?:
      (?P<string>"(?:[^"\\]|\\.)*")
    | (?P<escape>\\u\{{[0-9A-Fa-f]{{1,5}}\}}|\\[^\s{SLOT}])
    | (?P<break>[\\&])
    | (?P<name>{_WORD}+(?:\.{_WORD}*)*)
    | (?P<number>\d+(?:\.\d+)?)
    | (?P<primes>'+)
    | (?P<literal>\#(?:{_LITERAL})(?=\s*[,;)]))
    | (?P<shorthand>{"|".join(map(re.escape, _SHORTHANDS.split()))})
    | (?P<symbol>\S[\u0300-\u036f\u20d0-\u20ff\ufe00-\ufe0f]*)
    )""",
    re.VERBOSE | re.DOTALL,
)
_STRING_ESCAPE = re.compile(r'\\(u\{[0-9A-Fa-f]{1,5}\}|["\\n])')
_NOT_FUNCTIONS = (
    GREEK | OPERATORS | {"dif", "partial", "nabla", "ell", "sum", "product", "integral"}
)
_ROOTS = {"√": "2", "∛": "3", "∜": "4"}
_FRACTION, _ATTACH, _FACTORIAL = 1, 2, 3


@dataclass(frozen=True)
class _Token:
    kind: str
    text: str
    spaced: bool = False


_END = _Token("end", "")


def parse(source: str) -> tuple[Node, ...]:
    return _Parser(source).sequence(0)


def bracket_side(text: str) -> Literal["open", "close"] | None:
    category = unicodedata.category(text) if len(text) == 1 else ""
    if category == "Ps" or text == "[|":
        return "open"
    return "close" if category == "Pe" or text == "|]" else None


def _unescape(escape: str) -> str:
    if not escape.startswith("u{"):
        return escape
    character = chr(int(escape[2:-1], 16))
    if character == SLOT or unicodedata.category(character) == "Cs":
        raise LectureError.of(f"'\\{escape}' is not a character")
    return character


def _tokens(source: str) -> list[_Token]:
    found = []
    for match in _TOKEN.finditer(source.rstrip()):
        kind = match.lastgroup or ""
        text = match[kind]
        if (kind, text) == ("symbol", "#") or (kind, text.split(".")[0]) == ("name", "std"):
            raise LectureError.of(
                f"'{text}' starts Typst code, which a formula may not hold",
                "write \\# for the sign itself",
            )
        if (kind, text) == ("symbol", '"'):
            raise LectureError.of("a quotation mark in the formula is never closed", 'add a "')
        if (kind, text) == ("symbol", "$"):
            raise LectureError.of("'$' inside a formula", "remove it, or write \\$ for a dollar")
        found.append(_Token(kind, text, bool(match["space"])))
    return found


class _Parser:
    def __init__(self, source: str) -> None:
        self._remaining = [_END, _END, *reversed(_tokens(source))]

    @property
    def _next(self) -> _Token:
        return self._remaining[-1]

    def _at(self, characters: str) -> bool:
        return self._next.kind == "symbol" and self._next.text in tuple(characters)

    def _side(self) -> str | None:
        return bracket_side(self._next.text)

    def sequence(self, depth: int, until: str = "", bracketed: bool = False) -> tuple[Node, ...]:
        nodes = []
        while not (
            self._next is _END or self._at(until) or (bracketed and self._side() == "close")
        ):
            spaced = self._next.spaced
            nodes.append(replace(self._expression(depth), spaced=spaced))
        return tuple(nodes)

    def _expression(self, depth: int, least: int = 0, until: str = "") -> Node:
        check_depth(depth)
        node = self._primary(depth)
        while not self._at(until):
            touching = not self._next.spaced
            if self._at("/") and least <= _FRACTION:
                denominator = self._operand(depth, _FRACTION + 1)
                node = Node("fraction", children=(node, denominator))
            elif least <= _ATTACH and (
                self._at("^_") or (self._next.kind == "primes" and touching)
            ):
                node = Node("attach", children=(node, *self._scripts(depth, until)))
            elif self._at("!") and touching:
                node = Node("run", children=(node, Node("symbol", self._remaining.pop().text)))
            else:
                break
            check_depth(depth + _height(node))
        return node

    def _scripts(self, depth: int, until: str) -> list[Node]:
        scripts, allowed = [], "^_"
        if self._next.kind == "primes":
            scripts.append(Node("primes", self._remaining.pop().text))
            if self._at(until):
                return scripts
        while self._at(allowed):
            operator = self._next.text
            allowed = allowed.replace(operator, "")
            scripts.append(Node("script", operator, (self._operand(depth, _ATTACH, allowed),)))
        return scripts

    def _operand(self, depth: int, least: int, until: str = "") -> Node:
        operator = self._remaining.pop().text
        if self._next is _END or self._next.kind == "break" or self._at("/^_),;"):
            raise LectureError.of(f"nothing follows '{operator}' in the formula")
        return self._expression(depth + 1, least, until)

    def _primary(self, depth: int) -> Node:
        if self._side() == "open":
            return self._group(depth)
        if self._at("".join(_ROOTS)):
            index = _ROOTS[self._next.text]
            radicand = Node("argument", children=bare(self._operand(depth, _ATTACH)))
            if index == "2":
                return Node("call", "sqrt", (radicand,))
            degree = Node("argument", children=(Node("number", index),))
            return Node("call", "root", (degree, Node("separator", ","), radicand))
        if self._at("/^_"):
            raise LectureError.of(
                f"nothing comes before '{self._next.text}' in the formula",
                f'write ""{self._next.text} to leave that place empty',
            )
        token = self._remaining.pop()
        node = _leaf(token)
        if self._next.spaced or self._side() != "open":
            return node
        if (
            token.kind == "name"
            and self._at("(")
            and token.text.split(".")[0] not in _NOT_FUNCTIONS
        ):
            return self._call(token.text, depth)
        if token.kind in ("name", "string", "escape", "primes") or token.text.isalpha():
            return Node("run", children=(node, self._group(depth)))
        return node

    def _group(self, depth: int) -> Node:
        opening = _leaf(self._remaining.pop())
        contents = self.sequence(depth + 1, bracketed=True)
        if self._next is _END:
            return Node("run", children=(opening, *contents))
        token = self._remaining.pop()
        closing = replace(_leaf(token), spaced=token.spaced)
        return Node("group", children=(opening, *contents, closing))

    def _call(self, name: str, depth: int) -> Node:
        if name == "mid":  # Typst's work doubles with each pair of brackets that holds one
            check_depth(2 * depth)
        self._remaining.pop()
        parts = []
        while True:
            parts.append(self._argument(depth + 1))
            if self._next is _END:
                raise LectureError.of(f"the bracket after '{name}' is never closed", "add a )")
            if (separator := self._remaining.pop().text) == ")":
                return Node("call", name, tuple(parts))
            parts.append(Node("separator", separator))

    def _argument(self, depth: int) -> Node:
        word, colon = self._next, self._remaining[-2]
        name = ""
        if word.text.isascii() and word.text.isalpha() and colon == _Token("symbol", ":"):
            name = word.text
            del self._remaining[-2:]
            if self._next.kind == "literal":
                return Node("argument", name, (Node("literal", self._remaining.pop().text),))
        return Node("argument", name, self.sequence(depth, until=",;)"))


def bare(node: Node) -> tuple[Node, ...]:
    """An operand without the round brackets that only group it, as in `x^(n+1)`."""
    if node.kind == "group" and (node.children[0].text, node.children[-1].text) == ("(", ")"):
        return node.children[1:-1]
    return (node,)


def _height(node: Node) -> int:
    """How deep a node's operators nest to the left, which recursion does not count."""
    return 1 + _height(node.children[0]) if node.kind in ("fraction", "attach", "run") else 0


def _leaf(token: _Token) -> Node:
    match token.kind:
        case "string":
            return _string(token.text[1:-1])
        case "escape":
            return Node("symbol", _unescape(token.text[1:]))
        case "symbol" if token.text.startswith(SLOT):
            return Node("slot")
        case "symbol" | "shorthand" | "number" | "name" | "break" | "primes" as kind:
            return Node(kind, token.text)
    raise LectureError.of(f"'{token.text}' starts Typst code, which a formula may not hold")


def _string(quoted: str) -> Node:
    text = _STRING_ESCAPE.sub(lambda match: " " if match[1] == "n" else _unescape(match[1]), quoted)
    if SLOT not in text:
        return Node("string", text)
    pieces = filter(None, re.split(f"({SLOT})", text))
    return Node(
        "run", children=tuple(Node("slot") if p == SLOT else Node("string", p) for p in pieces)
    )
