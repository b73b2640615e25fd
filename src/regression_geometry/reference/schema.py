"""The JSON Schema with which editors complete and validate a script."""

from collections.abc import Iterable
from typing import Any

from pydantic import AliasChoices
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

from regression_geometry.fields import Model
from regression_geometry.objects import KINDS
from regression_geometry.script.actions import VERBS
from regression_geometry.script.format import BeatEntry, ChapterEntry, LectureEntry

Schema = dict[str, Any]

_EXPRESSION = {"type": ["number", "string", "array"]}


class _Draft7(GenerateJsonSchema):
    """The newest draft that YAML editors support in full."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        is_plain = isinstance(schema.get("default"), str | float | bool)
        return super().default_schema(schema) if is_plain else self.generate_inner(schema["schema"])

    def tuple_schema(self, schema: core_schema.TupleSchema) -> JsonSchemaValue:
        found = super().tuple_schema(schema)
        if "prefixItems" in found:
            found["items"] = found.pop("prefixItems")
        return found

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        found = super().model_schema(schema)
        for field in schema["cls"].model_fields.values():
            if isinstance(field.validation_alias, AliasChoices):
                first, *others = field.validation_alias.choices
                found["properties"] |= dict.fromkeys(others, found["properties"][first])
        return found


def script_schema() -> Schema:
    keyed: dict[str, type[Model]] = {**KINDS, **VERBS}
    models: list[type[Model]] = [LectureEntry, ChapterEntry, BeatEntry, *keyed.values()]
    definitions = models_json_schema(
        [(model, "validation") for model in models],
        ref_template="#/definitions/{model}",
        schema_generator=_Draft7,
    )[1]["$defs"]
    for key, model in keyed.items():
        definition = definitions[model.__name__]
        definition["properties"][key]["description"] = definition["description"]
    definitions["Object"] = {"anyOf": _references(KINDS.values())}
    definitions["Action"] = {"anyOf": [*_references(VERBS.values()), {"const": "clear"}]}
    lecture = definitions.pop(LectureEntry.__name__)
    _nest(lecture, definitions)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        **lecture,
        "title": "Lecture script",
        "definitions": definitions,
    }


def _nest(lecture: Schema, definitions: Schema) -> None:
    """Join the levels, which the loader validates one at a time."""
    chapter, beat = definitions[ChapterEntry.__name__], definitions[BeatEntry.__name__]
    action, an_object = _reference("Action"), _reference("Object")
    lecture["properties"]["chapters"]["items"] = _reference(ChapterEntry.__name__)
    chapter["properties"]["beats"]["items"] = {
        "anyOf": [_reference(BeatEntry.__name__), {"type": "string"}]
    }
    beat["properties"]["do"] = {
        "description": beat["properties"]["do"]["description"],
        "anyOf": [{"type": "array", "items": action}, action],
    }
    for level in (lecture, chapter):
        level["properties"]["vars"]["additionalProperties"] = _EXPRESSION
    options = {name for kind in KINDS.values() for name in definitions[kind.__name__]["properties"]}
    restyling = {"type": "object", "propertyNames": {"enum": sorted(options - KINDS.keys())}}
    chapter["properties"]["objects"]["additionalProperties"] = {"anyOf": [an_object, restyling]}
    chapter["if"] = {"not": {"required": ["scene"]}}
    chapter["then"] = {"properties": {"objects": {"additionalProperties": an_object}}}


def _references(models: Iterable[type[Model]]) -> list[Schema]:
    return [_reference(model.__name__) for model in models]


def _reference(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}
