"""Validates pieces of a script against the models, in the author's terms and at their place."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from regression_geometry.fields import Folder, option_names
from regression_geometry.problems import Findings, Problem
from regression_geometry.script import advice
from regression_geometry.script.source import Keys, Source

M = TypeVar("M", bound=BaseModel)

_EXPECTED = {
    "string_type": "text",
    "model_type": "a mapping, such as {key: value}",
    "dict_type": "a mapping, such as {key: value}",
    "list_type": "a list",
    "tuple_type": "a list",
    "float_parsing": "a number",
    "float_type": "a number",
    "int_parsing": "a whole number",
    "bool_parsing": "true or false",
}


@dataclass(frozen=True)
class Validator:
    source: Source
    folder: Folder
    findings: Findings

    def report(self, keys: Keys, message: str, fix: str | None = None) -> None:
        self.findings.add(Problem(message, self.source.place(keys), fix))

    def whole(self, model: type[M], raw: object, keys: Keys) -> M | None:
        """The model, or None after reporting why not."""
        try:
            return model.model_validate(raw, context=self.folder)
        except ValidationError as error:
            for detail in error.errors(include_url=False):
                place = self.source.place((*keys, *detail["loc"]))
                for problem in _explain(model, detail):
                    self.findings.add(replace(problem, place=problem.place or place))
            return None

    def salvaged(self, model: type[M], raw: object, keys: Keys) -> M | None:
        """As `whole`, but then without the faulty keys, so that what they sit beside is checked."""
        if not isinstance(raw, dict):
            return self.whole(model, raw, keys)
        known = option_names(model)
        given = {key: value for key, value in raw.items() if value is not None or key not in known}
        if valid := self.whole(model, given, keys):
            return valid
        given = {"title": "?"} | given if "title" in known else given
        for _ in range(2):
            try:
                return model.model_validate(given, context=self.folder)
            except ValidationError as error:
                faulty = {detail["loc"][0] for detail in error.errors() if detail["loc"]}
                given = {key: value for key, value in given.items() if key not in faulty}
        return None

    def keyed(self, models: Mapping[str, type[M]], noun: str, raw: object, keys: Keys) -> M | None:
        """Validate a mapping against the model that one of its keys names."""
        if not isinstance(raw, dict) or not raw:
            example = next(iter(models))
            self.report(keys, f"expected {noun}, such as {{{example}: ...}}")
            return None
        named = [key for key in raw if key in models]
        if len(named) == 1:
            return self.whole(models[named[0]], raw, keys)
        if named:
            message = f"'{named[0]}' and '{named[1]}' cannot share an entry"
            self.report((*keys, named[1]), message, "give each its own")
        else:
            options = {key for model in models.values() for key in option_names(model)}
            unknown = next((key for key in raw if key not in options), next(iter(raw)))
            fix = advice.for_unknown_model(unknown, models)
            self.report((*keys, unknown), f"'{unknown}' is not {noun}", fix)
        return None


def _explain(model: type[BaseModel], detail: Any) -> Iterator[Problem]:
    names = [key for key in detail["loc"] if isinstance(key, str)]
    key, given = (names or ["this"])[-1], detail["input"]
    cause = detail.get("ctx", {}).get("error")
    if isinstance(cause, ValueError) and cause.args and isinstance(cause.args[0], Problem):
        yield from cause.args
    elif detail["type"] == "extra_forbidden":
        fix = advice.for_unknown_key(key, model, names[:-1])
        if given is None:
            fix = "inside {braces}, put text that holds a comma in 'single quotes'"
        yield Problem(f"unknown key '{key}'", fix=fix)
    elif detail["type"] == "missing":
        is_item = isinstance(detail["loc"][-1], int)
        yield Problem(f"`{key}` has too few items" if is_item else f"`{key}` is missing")
    elif given is None:
        yield Problem(f"`{key}` is empty", fix="a value that starts with # needs quotes")
    elif expected := _EXPECTED.get(detail["type"]):
        fix = advice.for_wrong_shape(model, key)
        if expected == "text" and isinstance(given, dict | list):
            fix = "put text that holds `: `, brackets or braces in 'single quotes'"
        yield Problem(f"`{key}` should be {expected}", fix=fix)
    else:
        message = detail["msg"].removeprefix("Value error, ").replace(" after validation", "")
        subject, should, rest = message.partition(" should ")
        is_plain = should and " " not in subject
        message = f"`{key}` should {rest}" if is_plain else f"`{key}`: {message}"
        yield Problem(message, fix=advice.for_wrong_shape(model, key))
