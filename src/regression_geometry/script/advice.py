"""The likely fix for a key that is unknown where it stands, or a value of the wrong shape."""

from collections.abc import Collection, Mapping, Sequence

from pydantic import BaseModel

from regression_geometry.fields import example_of, inner_model, option_names
from regression_geometry.problems import suggest
from regression_geometry.script.actions import VERBS
from regression_geometry.script.format import BeatEntry

# What people, and other tools, call things. Spelling would not find these.
_OTHER_NAMES = {
    "axes": "axis chart graph",
    "become": "change morph replace transform",
    "bullets": "items list",
    "do": "action actions animations",
    "emphasize": "highlight",
    "for": "duration length run_time seconds time",
    "heading": "header",
    "hide": "erase fade_out fadeout remove",
    "math": "eq equation formula latex tex",
    "pause": "delay sleep wait",
    "plot": "curve function",
    "point": "dot",
    "row": "line",
    "say": "narration speak text voiceover",
    "set": "animate",
    "show": "add create draw fade_in fadein reveal write",
    "titles": "labels x_label xlabel y_label ylabel",
    "vars": "variables",
    "vector": "arrow",
}
_OUR_NAME = {other: ours for ours, others in _OTHER_NAMES.items() for other in others.split()}


def for_unknown_key(key: str, model: type[BaseModel], path: Sequence[str]) -> str | None:
    """`path` leads from `model` to the mapping that holds `key`."""
    known, meant = option_names(inner_model(model, path)), _OUR_NAME.get(key, key)
    if meant in known:
        return f"did you mean '{meant}'?"
    if model is BeatEntry and meant in VERBS:
        return f"actions go under `do`, as in do: [{example_of(VERBS[meant])}]"
    if path and key in option_names(model):
        return f"`{key}` goes beside `{path[0]}`, not inside it"
    own = getattr(model, "key", None)
    if own and not path and meant in option_names(inner_model(model, [own])):
        return f"`{meant}` goes inside `{own}`, as in {{{own}: {{{meant}: ...}}}}"
    return suggest(key, known)


def for_unknown_model(key: str, models: Mapping[str, object]) -> str | None:
    """For a key that should have named a kind of object, or an action."""
    meant = _OUR_NAME.get(key, key)
    if meant in models:
        return f"did you mean '{meant}'?"
    if models is VERBS and meant in option_names(BeatEntry):
        return f"`{meant}` belongs to the beat, beside `do`"
    return suggest(key, models)


def for_unknown_object(name: str, known: Collection[str]) -> str:
    if "," in name:
        return f"put a list in brackets: [{name}]"
    if name == "all":
        return "name the objects, or empty the board with `clear: all`"
    return suggest(name, known) or "declare it under `objects`"


def for_wrong_shape(model: type[BaseModel], key: str) -> str | None:
    """An example, if it is the model's own key whose value is wrong."""
    example = example_of(model) if key == getattr(model, "key", None) else ""
    return f"write it as in {example}" if example else None
