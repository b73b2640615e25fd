"""The generated parts of the script reference, which stand between `<!-- generated: NAME -->` and
`<!-- end -->`."""

import inspect
import re
from collections.abc import Collection, Iterator, Mapping
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from regression_geometry import fields, theme
from regression_geometry.fields import Model, example_of
from regression_geometry.objects import KINDS, Child, Figure, Kind, Writing, marks, writing
from regression_geometry.script import format, source
from regression_geometry.script.actions import VERBS, Action
from regression_geometry.values import Expression

_GENERATED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def refreshed(page: str) -> str:
    sections = {
        "lecture": _options(format.LectureEntry),
        "chapter": _options(format.ChapterEntry),
        "beat": _options(format.BeatEntry),
        "objects": _options(Kind),
        "writing": _family(KINDS, Writing, Kind.model_fields),
        "figures": _family(KINDS, Figure, Kind.model_fields),
        "contents": _family(KINDS, Child, Kind.model_fields),
        "actions": _family(VERBS, Action, ()),
        "colours": _colours(),
        "limits": _limits(),
    }
    return _GENERATED.sub(lambda old: f"{old[1]}\n{sections[old[2]]}\n\n{old[3]}", page)


def _family(models: Mapping[str, Any], family: Any, known: Collection[str]) -> str:
    """The options that the family shares, and then each member with its own."""
    parts = [_options(family, known)]
    for key, model in models.items():
        if issubclass(model, family):
            prose = inspect.cleandoc(model.__doc__).partition("Example: ")[0].strip()
            summary, _, details = prose.partition("\n\n")
            parts += [f"#### `{key}`", f"{summary} {_usual(model, family)}".strip(), details]
            parts += [f"```yaml\n{example_of(model)}\n```", _options(model, family.model_fields)]
    return "\n\n".join(filter(None, parts))


def _usual(model: Any, family: Any) -> str:
    if issubclass(model, Action):
        return f"It takes {model.usual_length:g} s."
    color = model.default_color
    return "" if color == family.default_color else f"Its usual colour is {color}."


def _options(model: type[Model], known: Collection[str] = ()) -> str:
    rows = list(_rows(model, known))
    return _table(("Key", "Default", "Meaning"), rows) if rows else ""


def _rows(model: type[Model], known: Collection[str], path: str = "") -> Iterator[tuple[str, ...]]:
    for name, field in model.model_fields.items():
        key = path + (field.alias or name)
        if name in known:
            continue
        if field.description:
            yield f"`{key}`", _default(field), _meaning(field)
        for choice in _choices(field):
            if isinstance(choice, type) and issubclass(choice, Model) and name != "part":
                yield from _rows(choice, (), f"{key}.")


def _choices(field: FieldInfo) -> list[Any]:
    """The field's type or, if it is a union, its members."""
    is_union = get_origin(field.annotation) in (Union, UnionType)
    members = get_args(field.annotation) if is_union else [field.annotation]
    return [get_args(one)[0] if get_origin(one) is Annotated else one for one in members]


def _default(field: FieldInfo) -> str:
    value = field.default
    if field.is_required():
        return "required"
    if isinstance(value, Expression):
        return f"`{value.source}`"
    if isinstance(value, float):
        return f"`{value:g}`"
    return f"`{str(value).lower()}`" if isinstance(value, bool | str) and value != "" else ""


def _meaning(field: FieldInfo) -> str:
    words = " ".join((field.description or "").split())
    if Expression in _choices(field):
        words = f"*Expression.* {words}"
    for choice in _choices(field):
        if get_origin(choice) is Literal and len(names := get_args(choice)) > 1:
            words += f" One of {', '.join(f'`{name}`' for name in names)}."
    return words


def _colours() -> str:
    rows = [
        (f"`{name}`", *(f"`{palette[name]}`" for palette in theme.PALETTES.values()))
        for name in theme.COLOR_NAMES
    ]
    return _table(("Name", *(name.title() for name in theme.PALETTES)), rows)


def _limits() -> str:
    megabyte = 1024**2
    limits = {
        "Megabytes in a script": source.LARGEST_SCRIPT_BYTES // megabyte,
        "Entries in a script, counting each use of an alias": source.MOST_NODES,
        "Levels of nesting": source.DEEPEST_NESTING,
        "Hours in a lecture": fields.LONGEST_LECTURE_SECONDS // 3600,
        "Chapters": format.MOST_CHAPTERS,
        "Beats in a chapter": format.MOST_BEATS,
        "Objects, or variables, in a chapter": format.MOST_OBJECTS,
        "Actions in a beat": format.MOST_ACTIONS,
        "Characters in a `say`": fields.LONGEST_TEXT,
        "Rows in a derivation, table or list": writing.MOST_ROWS,
        "Points, lines or bars in one object": marks.MOST_ELEMENTS,
        "Megabytes in an image or font": fields.LARGEST_ASSET_BYTES // megabyte,
        "Pixels in an image": writing.MOST_IMAGE_PIXELS,
    }
    return _table(("What", "At most"), [(what, f"{most:,}") for what, most in limits.items()])


def _table(header: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])
