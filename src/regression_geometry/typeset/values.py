"""Formatted values as patterns, which are compiled once, and digits, which change every frame."""

import re

from regression_geometry.typeset.draft import quoted

_SCALAR = r"[-+]?(?:∞|[0-9]+(?:,[0-9]{3})*(?:\.[0-9]*)?(?:e[-+]?[0-9]+|/[0-9]+|%)?)"
_ENTRIES = rf"(?:{_SCALAR}|undefined)(?:[,;] (?:{_SCALAR}|undefined))*"
_NUMERIC = re.compile(rf"{_SCALAR}|\({_ENTRIES}\)|\[{_ENTRIES}\]")
_EXPONENT = re.compile(r"(?<=[0-9.])[eE]\+?(-?)0*(?=[0-9])")
_NOT_DIGITS = re.compile(r"[^0-9]+")
_ZEROS = str.maketrans("123456789", "000000000")


def split_value(value: str) -> tuple[str, str]:
    """ "-1.25" gives ("-0.00", "125"). Words are their own pattern, and have no digits."""
    number = _EXPONENT.sub(r"e\1", value.strip().replace("−", "-"))
    if not is_numeric(number):
        return value, ""
    return number.translate(_ZEROS), _NOT_DIGITS.sub("", number)


def is_numeric(pattern: str) -> bool:
    return _NUMERIC.fullmatch(pattern) is not None


def is_scalar(pattern: str) -> bool:
    return re.fullmatch(_SCALAR, pattern) is not None


def is_compound(pattern: str) -> bool:
    """Whether a power of this number needs brackets, even without a sign."""
    return is_scalar(pattern) and ("/" in pattern or "e" in pattern)


def needs_maths(pattern: str) -> bool:
    """Whether prose cannot show this value as a plain run of characters."""
    return is_numeric(pattern) and re.search(r"^\[|[0.]e|∞", pattern) is not None


def as_maths(pattern: str) -> str:
    """A pattern in Typst's notation."""
    if not is_numeric(pattern):
        return quoted(pattern.replace("\n", " "))
    if pattern[0] not in "([":
        return _scalar(pattern)
    body = re.sub(r"[^ ]+?(?=[,;] |$)", lambda entry: _scalar(entry[0]), pattern[1:-1])
    return f"({body})" if pattern[0] == "(" else f"mat(align: #right, {body})"


def _scalar(pattern: str) -> str:
    if pattern[0] in "+-":
        return f'class("unary", {pattern[0]}) {_scalar(pattern[1:])}'
    if pattern == "undefined":
        return quoted(pattern)
    if "/" in pattern:
        return "frac({}, {})".format(*map(_scalar, pattern.split("/")))
    if "e" in pattern:
        return "{} times 10^({})".format(*map(_scalar, pattern.split("e")))
    return pattern.replace(",", ' class("normal", \\,) ')
