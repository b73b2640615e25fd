"""What a formula says, without how it looks. Its spoken and written forms are made from this."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias


class Atom(NamedTuple):
    """A "syntax" atom is an alignment point or a line break. A "said" one is already in words."""

    kind: Literal["number", "letter", "name", "text", "said", "symbol", "syntax"]
    text: str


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
