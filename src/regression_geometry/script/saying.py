"""Puts values into narration, so that a formula still means what it did with its slots."""

import re
from collections.abc import Callable

from regression_geometry import markup

_EXPONENT = re.compile(r"(?<=[\d.])e\+?(-?)0*(\d+)$")
_BEFORE_A_SIGN = re.compile(
    r"(?:^|[=<>≤≥≈≠(\[{,;:&|]|(?:approx|\\(?:[lgn]eq?|to)|\b[lg]t\.eq|\beq\.not))$"
)


def with_values(prose: str, notation: str, value_of: Callable[[markup.Slot], str]) -> str:
    """With `a` at -3, `$${a}^2$` gives `$(-3)^2$`, and `$1 + ${a} x$` gives `$1 - 3 x$`."""

    def formula(source: str) -> str:
        (text, *rest), slots = markup.split(source)
        for slot, after in zip(slots, rest, strict=True):
            text = _joined(text, value_of(slot), after, "{}" if notation == "latex" else "()")
        return text

    return markup.fill(markup.rewrite_maths(prose, formula), value_of)


def _joined(before: str, value: str, after: str, group: str) -> str:
    value = _EXPONENT.sub(rf" × 10^{group[0]}\1\2{group[1]}", value)
    left, right = before.rstrip(), after.lstrip()
    if left.endswith(("^", "_")):
        return f"{left}{group[0]}{value}{group[1]}{after}"
    if value.startswith(("(", "[")):
        return before + value + after
    is_signed, is_compound = value.startswith(("-", "+")), "/" in value or "×" in value
    is_base = right.startswith(("^", "!")) and (is_signed or is_compound)
    if is_signed and not is_base and left.endswith("+"):
        return f"{left[:-1]}{value[0]} {value[1:]}{after}"
    touches_digit = left[-1:].isdigit() or right[:1].isdigit()
    is_divisor = left.endswith("/") and is_compound
    is_stray_sign = value.startswith("-") and not _BEFORE_A_SIGN.search(left)
    is_bracketed = is_base or touches_digit or is_divisor or is_stray_sign
    return f"{before}({value}){after}" if is_bracketed else before + value + after
