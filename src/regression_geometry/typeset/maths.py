"""Writing a formula's tree out for the compiler, with every piece in its own colour.

Only leaves and whole constructs are wrapped, so Typst spaces and scales them as it would the
plain formula. What a construct draws itself (a bar, an accent, brackets) takes its colour.
"""

from collections.abc import Sequence
from itertools import pairwise

from regression_geometry.problems import LectureError
from regression_geometry.typeset import values
from regression_geometry.typeset.draft import Draft, fill, quoted
from regression_geometry.typeset.limits import check_entries
from regression_geometry.typeset.syntax import Node, bare, parse
from regression_geometry.typeset.typst_names import ARRANGING, GREEK, OPERATORS, SPACES

_BRACKETING = {"abs", "binom", "ceil", "floor", "mat", "norm", "round", "vec"}
_UNQUOTED = {"lr", "display", "inline"}  # a quote need not mention these
_SETTING_ARGUMENT = {"class": 0, "accent": 2}  # a positional argument that is not content
_CORNERS = {"t", "b", "tl", "tr", "bl", "br"}
_FACTOR_NAMES = GREEK | OPERATORS | {"dot", "times", "div"}


def write_maths(nodes: Sequence[Node], draft: Draft) -> str:
    return _Writer(draft).sequence(nodes, exposed=True)


def _coloured(mark: int, body: str) -> str:
    return f"text(fill: #{fill(mark)}, {body})"


def _is_factor(node: Node | None) -> bool:
    """Whether a signed number after this node would be misread as a sum."""
    match node:
        case None | Node("break" | "string"):
            return False
        case Node("name", name):
            return name.split(".")[0] in _FACTOR_NAMES
        case Node("symbol" | "shorthand", text):
            return text.isalpha() or text in ("*", "×", "·", "⋅", "/", "÷")
        case Node("call", name):
            return name not in ("class", "limits", "stretch", "mid")
    return True


def _is_number(node: Node | None) -> bool:
    return node is not None and node.kind in ("number", "slot")


def _leading(node: Node | None) -> str:
    """The kind of a node, or of its base if it has scripts."""
    return "" if node is None else (node.children[0] if node.kind == "attach" else node).kind


class _Writer:
    """`exposed` is true where a piece is a symbol in its own right."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._in_subscript = False

    def sequence(self, nodes: Sequence[Node], exposed: bool) -> str:
        written = ""
        before: Node | None = None
        sign_taken = False
        for node, after in zip(nodes, [*nodes[1:], None], strict=False):
            if node.kind == "slot":
                piece = self._slot(exposed, before, after, sign_taken)
            elif node.kind == "attach":
                piece, sign_taken = self._attach(node, exposed, before), False
            elif sign_taken := self._takes_sign(before, node, after):
                self._draft.token(node.text, exposed)
                piece = _coloured(self._draft.mark(), "-" if node.text == "+" else "+")
            else:
                piece = self._node(node, exposed)
            sign_taken = sign_taken and node.kind != "slot"
            written += " " + piece if node.spaced else piece
            before = before if node.text == "&" and node.kind == "break" else node
        return written

    def _takes_sign(self, before: Node | None, node: Node, after: Node | None) -> bool:
        """Whether this is a + or a binary − that absorbs the sign of the value after it."""
        return (
            after is not None
            and after.kind == "slot"
            and (node.is_symbol("+") or (node.is_symbol("-−") and _is_factor(before)))
            and self._next_is_signed("-")
        )

    def _next_is_signed(self, signs: str) -> bool:
        pattern = self._draft.next_value[1]
        return values.is_numeric(pattern) and pattern[0] in signs

    def _slot(
        self, exposed: bool, before: Node | None, after: Node | None, sign_taken: bool
    ) -> str:
        signed = self._next_is_signed("+-")
        is_term = signed and "+" in self._draft.next_value[0].format and _is_factor(before)
        clashes = _is_factor(before) or (before is not None and before.is_symbol("+-−±"))
        runs_on = self._runs_on(before, after)
        with self._draft.value(exposed) as pattern:
            source = values.as_maths(pattern[1:] if sign_taken or is_term else pattern)
            if is_term:  # `x ${c:+.1f}` asks for the sign as an operator
                source = f"{pattern[0]} {source}"
            elif runs_on or (signed and clashes and not sign_taken):
                source = f"({source})"
            return self.sequence(parse(source), exposed)

    def _runs_on(self, before: Node | None, after: Node | None) -> bool:
        """Whether the next value would merge with a neighbour: `2 ${c}` must not read as 24.

        In a subscript, as in `a_(${i} ${j})`, that is what is wanted.
        """
        return (
            values.is_scalar(self._draft.next_value[1])
            and not self._in_subscript
            and (_is_number(before) or _leading(after) == "number")
        )

    def _whole_value(self, exposed: bool, raised: bool, runs_on: bool) -> str:
        """A slot as one operand. A power applies to its sign and its denominator too."""
        signed = self._next_is_signed("+-")
        with self._draft.value(exposed) as pattern:
            source = values.as_maths(pattern)
            if runs_on or (raised and (signed or values.is_compound(pattern))):
                source = f"({source})"
            return _coloured(self._draft.mark(), self.sequence(parse(source), exposed))

    def _node(self, node: Node, exposed: bool) -> str:
        match node.kind:
            case "break":
                return "&" if node.text == "&" else "\\ "
            case "run":
                return self.sequence(node.children, exposed)
            case "group":
                return _coloured(*self._group(node, exposed))
            case "fraction":
                return self._fraction(node, exposed)
            case "attach":
                return self._attach(node, exposed, None)
            case "call":
                with self._draft.unit():
                    return self._call(node, exposed)
        return self._leaf(node, exposed)

    def _leaf(self, node: Node, exposed: bool) -> str:
        draft, text = self._draft, node.text
        if node.kind == "string":
            if text.strip():
                draft.token(quoted(text.strip()), exposed)
            return _coloured(draft.mark(), draft.string(text))
        if text not in SPACES:
            draft.token(text, exposed)
        draft.characters.extend(text)
        if draft.in_value and node.kind == "number" and text[0] == "0":
            return _coloured(draft.mark(digits=text), draft.live(text))
        return _coloured(draft.mark(), _spelled(node))

    def _group(self, node: Node, exposed: bool) -> tuple[int, str]:
        draft = self._draft
        opening, *contents, closing = node.children
        draft.characters.extend(opening.text + closing.text)
        draft.token(opening.text, exposed)
        mark = draft.mark()
        inside = self.sequence(contents, exposed)
        draft.token(closing.text, exposed)
        draft.closers[mark] = draft.mark()
        return mark, f"{opening.text}{inside}{' ' * closing.spaced}{closing.text}"

    def _fraction(self, node: Node, exposed: bool) -> str:
        with self._draft.unit():
            with self._draft.unit():
                numerator = self.sequence(bare(node.children[0]), exposed)
            self._draft.token("/", exposed)
            bar = self._draft.mark()
            with self._draft.unit():
                denominator = self.sequence(bare(node.children[1]), exposed)
        return _coloured(bar, f"({numerator})/({denominator})")

    def _attach(self, node: Node, exposed: bool, before: Node | None) -> str:
        base, *scripts = node.children
        if base.kind == "slot":
            raised = any(script.text == "^" for script in scripts)
            written = self._whole_value(exposed, raised, self._runs_on(before, None))
        else:
            written = self._node(base, exposed)
        mark = self._draft.mark()
        if base.kind in ("run", "break"):
            written = _coloured(mark, written)
        for script in scripts:
            with self._draft.unit():
                self._draft.token(script.text)
                written += script.text
                if script.kind == "primes":
                    mark = self._draft.mark()
                else:
                    written += f"({self._script(script)})"
        return _coloured(mark, written)

    def _script(self, script: Node) -> str:
        outer, self._in_subscript = self._in_subscript, script.text == "_"
        written = self.sequence(bare(script.children[0]), exposed=False)
        self._in_subscript = outer
        return written

    def _call(self, node: Node, exposed: bool) -> str:
        draft, name = self._draft, node.text
        if name == "mat":
            separators = "".join(
                after.text
                for part, after in pairwise(node.children)
                if after.kind == "separator" and not _is_option(part)
            )
            rows = separators.split(";")
            check_entries(max(len(rows), *(len(commas) + 1 for commas in rows)))
        quotable = name not in _UNQUOTED
        if quotable:
            draft.token(name + "(", exposed)
        mark = draft.mark()
        inner = exposed and name in ARRANGING
        written = ""
        for position, part in enumerate(node.children):
            if part.kind == "separator":
                written += part.text + " "
                if (
                    quotable
                    and not _is_option(node.children[position - 1])
                    and not _is_option(node.children[position + 1])
                ):
                    draft.token(part.text, inner)
                if name == "frac":
                    mark = draft.mark()
            elif _is_option(part) or position == _SETTING_ARGUMENT.get(name):
                written += _option(name, part)
            elif name == "lr" and [child.kind for child in part.children] == ["group"]:
                mark, group = self._group(part.children[0], inner)
                written += group
            else:
                written += f"{part.text}: " * bool(part.text)
                written += self.sequence(part.children, inner)
        if quotable:
            draft.token(")", exposed)
        if name in _BRACKETING:
            draft.closers[mark] = draft.mark()
        return _coloured(mark, f"{name}({written})")


def _spelled(leaf: Node) -> str:
    if leaf.kind == "symbol" and len(leaf.text) > 1:  # a character with combining marks
        return leaf.text if leaf.text[0].isalpha() else quoted(leaf.text)
    text = {"[|": "⟦", "|]": "⟧"}.get(leaf.text, leaf.text)  # unpaired, so they must not group
    return f"\\u{{{ord(text):x}}}" if leaf.kind == "symbol" or text != leaf.text else text


def _is_option(argument: Node) -> bool:
    return bool(argument.text) and argument.text not in _CORNERS


def _option(function: str, argument: Node) -> str:
    label = f"{argument.text}: " if argument.text else ""
    if function not in ("text", "equation"):  # their options reach beyond the formula
        match argument.children:
            case (Node("string", text),):
                return label + quoted(text)
            case (Node("symbol" | "shorthand" | "name" | "literal") as leaf,):
                return label + _spelled(leaf)
    raise LectureError.of(
        f"'{function}' cannot take this {f'value for {argument.text!r}' if label else 'argument'}",
        "write \\: for a colon" if label else None,
    )
