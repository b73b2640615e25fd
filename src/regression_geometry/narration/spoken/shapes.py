"""What part a piece of a formula plays: operand, function, sum, derivative."""

from regression_geometry.narration.spoken import vocabulary
from regression_geometry.narration.spoken.tree import (
    Atom,
    Fraction,
    Group,
    Marked,
    Node,
    Row,
    Script,
    symbol,
)

BREAKS = {*vocabulary.RELATIONS, ",", ";", ":", "|", "&", "\\"}
INFIX = {*BREAKS, *vocabulary.OPERATORS}
USUALLY_FUNCTIONS = frozenset("fgFGHLTφϕψΓΦℓ")


def head_of(node: Node) -> Node:
    """A node without its scripts and marks."""
    match node:
        case Script(inner, _, _) | Marked((inner,), _):
            return head_of(inner)
    return node


def text_of(node: Node | None) -> str:
    return node.text if isinstance(node, Atom) else ""


def kind_of(node: Node | None) -> str:
    return node.kind if isinstance(node, Atom) else ""


def is_operand(node: Node | None) -> bool:
    return node is not None and symbol(head_of(node)) not in {*INFIX, *".?…⋯()[]{}"}


def is_prefix(node: Node | None) -> bool:
    """A function or a sum, which acts on what follows it."""
    head = None if node is None else head_of(node)
    if kind_of(head) in {"name", "text"}:
        return text_of(head).lower() in vocabulary.FUNCTIONS and text_of(head) != "mod"
    return symbol(head) in vocabulary.BIG_OPERATORS or text_of(head) in {"𝔼", "ℙ", "ℜ", "ℑ"}


def is_sum(row: Row) -> bool:
    return any(symbol(node) in vocabulary.SIGNS or symbol(node) in {"∪", "∩"} for node in row[1:])


def is_short(row: Row) -> bool:
    """One thing, whose end needs no marking."""
    return len(row) == 1 and isinstance(head_of(row[0]), Atom)


def is_scalar(node: Node) -> bool:
    return (
        isinstance(node, Group)
        and not any(
            text_of(head_of(part)).isupper() or text_of(part) in USUALLY_FUNCTIONS
            for part in node.body
        )
    ) or (text_of(node).islower() and text_of(node) not in {"f", "g", "h"})


def is_vector(node: Node | None) -> bool:
    return node is not None and kind_of(head_of(node)) == "letter" and not has_power(node)


def is_primed(node: Node) -> bool:
    return isinstance(node, Marked) and node.mark.startswith("′")


def has_power(node: Node) -> bool:
    return (isinstance(node, Script) and bool(node.above)) or isinstance(node, Fraction)


def is_numeric(fraction: Fraction) -> bool:
    return all(len(side) == 1 and kind_of(side[0]) == "number" for side in fraction)


def is_derivative(fraction: Fraction) -> bool:
    top, bottom = fraction
    starts = {text_of(head_of(side[0])) if side else "" for side in (top, bottom)}
    return len(bottom) > 1 and starts in ({"d"}, {"∂"})
