"""Typst's errors, which point into text the user never saw, in terms of the user's formula."""

import re
from collections.abc import Callable

import typst

from regression_geometry.problems import LectureError, suggest
from regression_geometry.typeset.typst_names import RENAMED


def explained(error: typst.TypstError, source: str, evaluate: Callable[[str], str]) -> LectureError:
    """`evaluate` gives the text of a Typst expression's value."""
    fault, name = error.message.splitlines()[0], _name_at_fault(error, source)
    unknown = f"'{name}' is not a name in Typst's maths"
    if fault.startswith("unknown") and name in RENAMED:
        return LectureError.of(unknown, f"did you mean '{RENAMED[name]}'?")
    if fault.startswith("unknown variable"):
        fix = f'write {" ".join(name)} for separate letters, or "{name}" for a word'
        close = suggest(name, re.findall(r"\w+", evaluate('dictionary(math).keys().join(" ")')))
        if len(name) > 3 and close and close.startswith("did you mean"):
            fix = f"{close} If not, {fix}"
        return LectureError.of(unknown, fix)
    if fault == "unknown symbol modifier":
        symbol = name.split(".")[0]
        variants = re.findall(r'\(\s*"([a-z.]+)",', evaluate(f"math.{symbol}"))
        return LectureError.of(
            unknown, suggest(name, [symbol, *(f"{symbol}.{v}" for v in variants)])
        )
    if fault == "expected content, found function":
        return LectureError.of(f"'{name}' lacks its brackets", f"write {name}(x)")
    where = f" at '{name}'" if name not in ("", "text") else ""  # `text` is our own wrapping
    return LectureError.of(f"the formula cannot be set{where}: {fault}")


def _name_at_fault(error: typst.TypstError, source: str) -> str:
    if not (place := re.search(r"\.typ:(\d+):(\d+)", error.diagnostic)):
        return ""
    names = re.finditer(r"\w+(?:\.\w+)*", source.splitlines()[int(place[1]) - 1])
    return next((name[0] for name in names if name.start() <= int(place[2]) < name.end()), "")
