"""The options that end a description, as in `(start=(0.0, 1.0), end=(2.0, (3.0 * m)))`.

They look like Python, and are read as a syntax tree. Nothing is evaluated.
"""

import ast
import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from regression_geometry.exchange.report import excerpt
from regression_geometry.problems import LectureError

_QUOTED = r"""'(?:[^'\\…]|\\.)*+'?|"(?:[^"\\…]|\\.)*+"?"""
_TOKEN = re.compile(rf"{_QUOTED}|(?:^|, ?)(?P<name>\w++)=(?!=)|[()\[\]{{}}…]")
_VARIABLE = re.compile(r"<VariableNumber (\w++) = [^<>]*+>")
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)


class Formula(str):
    """An expression, which is written without quotes."""


@dataclass(frozen=True)
class Omitted:
    """A value that the file cuts short with `…`, or gives only as `<function>`."""

    known: Any = None  # the whole items before the cut


def read_options(text: str) -> dict[str, Any]:
    starts, depth = [], 0
    for token in _TOKEN.finditer(text):
        if token["name"] and not depth:
            starts.append(token)
        depth = 0 if token[0] == "…" else depth + (token[0] in "([{") - (token[0] in ")]}")
    if text and (not starts or starts[0].start()):
        raise LectureError.of(f"the options {excerpt(text)} cannot be read")
    ends = [*(token.start() for token in starts[1:]), len(text)]
    return {t["name"]: read_value(text[t.end() : e]) for t, e in zip(starts, ends, strict=False)}


def read_value(text: str) -> Any:
    """Numbers, text, lists and mappings of them; anything else is a `Formula`."""
    text = text.strip()
    if text.endswith("…"):
        head, is_cut, _ = text.rpartition("),")
        return Omitted(read_value(f"{head}),)") if is_cut and text.startswith("((") else None)
    if not re.search("['\"]", text):
        text = _VARIABLE.sub(r"\1", text).replace("^", "**")
    if re.fullmatch("<.*>", text):
        return Omitted()
    try:
        with warnings.catch_warnings(action="ignore"):
            return _data(_Tidy().visit(ast.parse(text, mode="eval").body))
    except _UNREADABLE:
        return Formula(text)


def write_options(options: Mapping[str, Any]) -> str:
    listed = ", ".join(f"{name}={write_value(value)}" for name, value in options.items())
    return f" ({listed})" if listed else ""


def write_value(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"({', '.join(map(write_value, value))}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key!r}: {write_value(item)}' for key, item in value.items())}}}"
    return str(value) if isinstance(value, Formula) else repr(value).replace("…", r"\u2026")


def as_yaml(value: Any) -> Any:
    if isinstance(value, list):
        return [as_yaml(item) for item in value]
    if isinstance(value, dict):
        return {key: as_yaml(item) for key, item in value.items()}
    return str(value) if isinstance(value, Formula) else value


class _Tidy(ast.NodeTransformer):
    def visit_Constant(self, node: ast.Constant) -> ast.Constant:
        value = node.value
        is_whole = isinstance(value, float) and value.is_integer() and value < 1e15
        return ast.Constant(int(value)) if isinstance(value, float) and is_whole else node


def _data(node: ast.expr) -> Any:
    match node:
        case ast.Tuple(elts=items) | ast.List(elts=items):
            return [_data(item) for item in items]
        case ast.Dict(keys=keys, values=values):
            return {str(key and _data(key)): _data(v) for key, v in zip(keys, values, strict=True)}
        case ast.Constant(value=str() | int() | float() | None as value):
            repr(value)  # refuses a number too long to write
            return value
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as value)):
            return -_data(ast.Constant(value))
    return Formula(ast.unparse(node))
