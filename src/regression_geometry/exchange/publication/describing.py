"""From a chapter's objects to their descriptions."""

import json
from typing import Any

from pydantic import BaseModel

from regression_geometry import markup
from regression_geometry.board.viewport import USUAL_VIEW
from regression_geometry.exchange.publication.descriptions import (
    OPTION_NAMES,
    ROW_BREAKS,
    Description,
    kind_name,
)
from regression_geometry.exchange.publication.options import read_value
from regression_geometry.files import Asset
from regression_geometry.objects import KINDS, Figure, Kind, Writing
from regression_geometry.values import Expression

_LATEX_ESCAPES = str.maketrans({"{": r"\{", "}": r"\}", "\\": r"}\backslash\text{"})


def describe(kind: Kind, figure: str | None, notation: str) -> Description:
    """`figure` is the name that the object's figure goes by."""
    label = _label(kind.label, notation) if kind.label else None
    if kind.key not in KINDS:  # a scene class draws it, so it has no options to tell of
        return Description(kind_name(kind.key), kind.color, label, figure=figure)
    options = {o: value for o, value in given(kind).items() if o not in ("color", "label", "in")}
    if isinstance(options.get(kind.key), dict):
        options = options.pop(kind.key) | options
    if kind.key == "angle":
        options["sides"] = [options.pop("from"), options.pop("to")]
    if kind.key == "space":
        options.setdefault("view", {"azimuth": USUAL_VIEW[0]})  # or an import would choose one
    says = None
    if isinstance(kind, Writing) and kind.key != "image":
        says = _says(kind.key, options[kind.key], notation)
        is_ambiguous = says[1:-1].split(ROW_BREAKS[notation]) != options[kind.key]
        if isinstance(options[kind.key], str) or not is_ambiguous:
            del options[kind.key]
    names = OPTION_NAMES.get(kind.key, {})
    return Description(
        kind_name(kind.key),
        kind.color if isinstance(kind, Figure) else kind.color or kind.default_color,
        label,
        says,
        figure,
        {names.get(option, option): value for option, value in options.items()},
    )


def _says(key: str, content: Any, notation: str) -> str:
    if key in ("math", "derivation"):
        return f"${content if key == 'math' else ROW_BREAKS[notation].join(content)}$"
    return (
        content if isinstance(content, str) else " ".join(_says("", c, notation) for c in content)
    )


def _label(prose: str, notation: str) -> str:
    """As maths, where it is all maths or all plain."""
    if prose.count("$") == 2 and markup.runs(prose) == [markup.Run(prose[1:-1], is_maths=True)]:
        return prose[1:-1]
    if "$" in prose:
        return prose
    if notation == "typst":
        return f"upright({json.dumps(prose, ensure_ascii=False)})"
    return f"\\text{{{prose.translate(_LATEX_ESCAPES)}}}"


def given(value: Any) -> Any:
    """What the script gave, as the format's values."""
    if isinstance(value, BaseModel):
        return {
            field.alias or name: given(getattr(value, name))
            for name, field in type(value).model_fields.items()
            if name in value.model_fields_set and getattr(value, name) is not None
        }
    if isinstance(value, Expression):
        return read_value(value.source)
    if isinstance(value, tuple):
        return [given(item) for item in value]
    return value.name if isinstance(value, Asset) else value
