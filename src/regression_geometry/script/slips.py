"""Text that would be shown or said just as it is typed, which its writer cannot have meant."""

import re
from collections.abc import Container, Iterator

from regression_geometry import markup
from regression_geometry.problems import Problem

_PROSE_KEYS = {"heading", "text", "panel", "title", "titles", "bullets", "table", "label", "labels"}
_VALUE = re.compile(r"\{([^\W\d]\w*)(?::[^{}\s]+)?\}")
_MATHS = re.compile(r"(?<!\S)(?:\\[a-zA-Z]{2,}|[a-zA-Z][_^](?:\w\b|\{[^{}]*\}))")
_BOLD = re.compile(r"(?<!\S)\*\*\w[^*]*\*\*")


def in_narration(text: str, variables: Container[str]) -> Iterator[Problem]:
    for found in _VALUE.finditer(_without_marks(text)):
        if found[1] in variables:
            yield _slip(found[0], f"for the value, write ${found[0]}")


def in_object(raw: object, variables: Container[str], is_prose: bool = False) -> Iterator[Problem]:
    if isinstance(raw, dict):
        for key, value in raw.items():
            yield from in_object(value, variables, key in _PROSE_KEYS)
    elif isinstance(raw, list):
        for item in raw:
            yield from in_object(item, variables, is_prose)
    elif isinstance(raw, str) and is_prose:
        yield from in_narration(raw, variables)
        words = _without_marks(raw)
        if found := _MATHS.search(words):
            yield _slip(found[0], "put maths between dollar signs")
        if found := _BOLD.search(words):
            yield _slip(found[0], "there is no bold; an `emphasize` action highlights words")


def _without_marks(prose: str) -> str:
    text = " ".join(run.text for run in markup.runs(prose) if not run.is_maths)
    return markup.fill(text, lambda _: "0")


def _slip(text: str, fix: str) -> Problem:
    return Problem(f"'{text}' is taken as plain text", fix=fix, severity="warning")
