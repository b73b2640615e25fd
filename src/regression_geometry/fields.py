"""The base of every model that a script is validated against, and the field types they share."""

import inspect
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

import numpy as np
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
)

from regression_geometry.files import Asset, digest_of
from regression_geometry.problems import LectureError, Problem, suggest
from regression_geometry.theme import COLOR_NAMES, HEX_COLOR, SYNONYMS
from regression_geometry.values import Expression

LONGEST_LECTURE_SECONDS = 12 * 3600
LARGEST_ASSET_BYTES = 50 * 1024**2
LONGEST_TEXT = 5000

_CLOCK = r"(?:(\d+):)?(\d+):([0-5]?\d(?:\.\d*)?)"


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        use_attribute_docstrings=True,
        defer_build=True,
    )

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        if "key" in vars(cls) and not getattr(cls, "is_internal", False):
            _KEYED.append(cls)


M = TypeVar("M", bound=Model)
_KEYED: list[type[Model]] = []


def by_key(family: type[M]) -> dict[str, type[M]]:
    """The models of a family that a script can name, in the order they were defined."""
    return {vars(model)["key"]: model for model in _KEYED if issubclass(model, family)}


def example_of(model: type[BaseModel]) -> str:
    return inspect.cleandoc(model.__doc__ or "").partition("Example: ")[2].strip("`")


def option_names(model: type[BaseModel]) -> frozenset[str]:
    return frozenset(_annotations(model))


def inner_model(model: type[BaseModel], keys: Iterable[str]) -> type[BaseModel]:
    """The last model on the way down these keys."""
    for key in keys:
        annotation = _annotations(model).get(key)
        for choice in (annotation, *get_args(annotation)):
            if isinstance(choice, type) and issubclass(choice, BaseModel):
                model = choice
    return model


def _annotations(model: type[BaseModel]) -> dict[str, Any]:
    return {info.alias or name: info.annotation for name, info in model.model_fields.items()}


@dataclass
class Folder:
    """Where a script's files are, and which of them it has named. The validation context."""

    path: Path
    named: dict[Path, str | None] = field(default_factory=dict)  # with its digest before reading

    def file(self, name: str) -> Path:
        path = self.path / name
        try:
            is_file = path.is_file()
        except OSError:  # a name too long to be a file's
            is_file = False
        if not is_file:
            raise LectureError.of(
                f"there is no file '{name}'", "paths start from the script's folder"
            )
        if path not in self.named:
            self.named[path] = digest_of(path)
        return path


def invalid(message: str, fix: str | None = None) -> ValueError:
    """The error for a validator to raise."""
    return ValueError(Problem(message, fix=fix))


@contextmanager
def validating() -> Iterator[None]:
    """Let a validator call code that raises `LectureError`, which pydantic would not catch."""
    try:
        yield
    except LectureError as error:
        raise ValueError(*error.problems) from None


def _source(raw: object) -> str:
    if isinstance(raw, Expression):
        return raw.source
    if isinstance(raw, np.ndarray):
        return repr(raw.tolist())
    if isinstance(raw, list | tuple):
        return f"[{', '.join(map(_source, raw))}]"
    if isinstance(raw, str | int | float):
        return str(raw)
    raise invalid("expected a number, an expression or a list of them")


def _expression(raw: object) -> Expression:
    with validating():
        return Expression(_source(raw))


def _color(name: str) -> str:
    if HEX_COLOR.fullmatch(name):
        return name
    name = SYNONYMS.get(name.lower(), name.lower())
    if name not in COLOR_NAMES:
        raise invalid(f"unknown colour '{name}'", suggest(name, (*COLOR_NAMES, '"#rrggbb"')))
    return name


def _clock_time(raw: object) -> object:
    if isinstance(raw, str) and (time := re.fullmatch(_CLOCK, raw)):
        return float(time[1] or 0) * 3600 + float(time[2]) * 60 + float(time[3])
    return raw


def _file(raw: object, info: ValidationInfo) -> Path:
    if not isinstance(raw, str):
        raise invalid("expected a file's name")
    folder: Folder = info.context or Folder(Path())
    with validating():
        return folder.file(raw)


def _asset(raw: object, info: ValidationInfo) -> Asset:
    path = _file(raw, info)
    if path.stat().st_size > LARGEST_ASSET_BYTES:
        raise invalid(f"'{raw}' is over the limit of {LARGEST_ASSET_BYTES // 1024**2} MB")
    return Asset.read(path)


def one_or_more(raw: object) -> object:
    return raw if isinstance(raw, list | tuple) else [raw]


def typed(*json_types: str, **more: Any) -> WithJsonSchema:
    """What editors are to accept, where that is not what the field's own type says."""
    return WithJsonSchema({"type": list(json_types), **more})


_COLOR_SCHEMA = {
    "type": "string",
    "anyOf": [{"enum": [*COLOR_NAMES, *SYNONYMS]}, {"pattern": f"^{HEX_COLOR.pattern}$"}],
}

Expr = Annotated[Expression, PlainValidator(_expression), typed("number", "string", "array")]
Text = Annotated[str, Field(max_length=LONGEST_TEXT), typed("string", "number", "boolean")]
Color = Annotated[str, AfterValidator(_color), WithJsonSchema(_COLOR_SCHEMA)]
Seconds = Annotated[
    float,
    Field(ge=0, le=LONGEST_LECTURE_SECONDS),
    BeforeValidator(_clock_time),
    typed("number", "string", minimum=0, pattern=rf"^({_CLOCK}|[\d.eE+-]+)$"),
]
File = Annotated[Path, PlainValidator(_file), typed("string")]
FileContent = Annotated[Asset, PlainValidator(_asset), typed("string")]
Names = Annotated[
    tuple[str, ...], Field(min_length=1), BeforeValidator(one_or_more), typed("string", "array")
]
