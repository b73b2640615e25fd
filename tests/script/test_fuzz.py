"""Mutated scripts give findings and pictures, never a traceback. FUZZ_CASES sets how many."""

import os
from copy import deepcopy

import pytest
import yaml
from hypothesis import HealthCheck, given, note, settings
from hypothesis import strategies as st
from scripting import one_chapter, picture, problems, staged, write

from regression_geometry.fields import example_of
from regression_geometry.objects import KINDS, Child, Figure
from regression_geometry.problems import LectureError
from regression_geometry.reference.schema import script_schema
from regression_geometry.script.actions import VERBS

fuzz = settings(
    max_examples=int(os.environ.get("FUZZ_CASES", 80)), suppress_health_check=list(HealthCheck)
)
DEFINITIONS = script_schema()["definitions"]

NUMBERS = [0, 1, -1, 2, 0.25, 4, 10, 1e-9, 1e-300, 1e6, 1e15, 1e99, 1e308, "a", "1 / a", "a * 1e20"]
ARRAYS = [
    *("[]", "[[]]", "zeros(0, 2)", "zeros(0, 3)", "zeros(1, 2)", "zeros(2, 2)", "zeros(2, 3)"),
    *("zeros(2, 0)", "[zeros(0, 2)]", "eye(2) * a", "eye(3)", "ones(300, 2)", "range(a)", "[a, a]"),
    *("[x, x]", "[x, x, a]", "1 / x", "sqrt(-x)", "exp(x^4)", "sin(1 / x)", "cond(zeros(2, 2))"),
]
TEXTS = [
    *(
        "",
        " ",
        "\n",
        "$",
        "$$",
        "$ $",
        "$x$",
        "${a}",
        "${a:.2f}",
        "${a:x}",
        "${[a, a]}",
        "${}",
        "&",
    ),
    *("\\", "x^", "é²", "漢", "\u200b", "word " * 90, "W" * 150, "row 0", "all", "top", "it", "f"),
]
numbers = st.sampled_from(NUMBERS)
values = st.one_of(
    numbers,
    st.lists(numbers, max_size=3),
    st.lists(st.lists(numbers, min_size=2, max_size=3), max_size=3),
    st.sampled_from(ARRAYS),
    st.sampled_from(TEXTS),
    st.lists(st.sampled_from(TEXTS), max_size=3),
    st.sampled_from([None, True, {}, {"row": 1}, {"to": [0, 0]}, {"nth": 2}, {"azimuth": 90}]),
)


def entries(tree):
    """Every (container, key) below."""
    for key in list(tree) if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from entries(tree[key])


def mutate(draw, tree, model=None):
    """Replace one value at any depth, or give one of the model's options."""
    options = [(tree, key) for key in DEFINITIONS[model.__name__]["properties"]] if model else []
    container, key = draw(st.sampled_from([*entries(tree), *options]))
    old = container[key] if isinstance(container, list) or key in container else 1
    alike = {str: st.sampled_from(TEXTS + ARRAYS), list: st.sampled_from(ARRAYS)}
    is_gentle = draw(st.integers(0, 3)) < 3  # or nearly every script would stop at validation
    container[key] = deepcopy(draw(alike.get(type(old), numbers) if is_gentle else values))


@st.composite
def scripts(draw):
    kind = KINDS[draw(st.sampled_from(sorted(KINDS.keys() - {"image"})))]
    verb = VERBS[draw(st.sampled_from(sorted(VERBS)))]
    figure = draw(st.sampled_from(["axes", "figure", "axes", "space"]))
    figure = "space" if kind.key == "plane" or verb.key == "turn" else figure
    it, action = yaml.safe_load(example_of(kind)), yaml.safe_load(example_of(verb))
    objects = {"it": it}
    if issubclass(kind, Child):
        objects["f"] = {figure: {}}
        for container, key in entries(it) if figure == "space" and kind.key != "plane" else ():
            point = container[key]
            if isinstance(point, list) and key != "over" and isinstance(point[0], int | float):
                container[key] = [*point, 1]
    elif issubclass(kind, Figure):
        objects["f"] = {"vector": ["a"] * kind.dimensions, "label": "v"}
    if verb.key not in ("set", "clear"):
        action[verb.key] = draw(st.sampled_from(sorted(objects)))
    if verb.key in ("turn", "zoom") and issubclass(kind, Child):
        action[verb.key] = "f"
    if verb.key == "move" and issubclass(kind, Child) and action["move"] == "it":
        action["to"] = [1] * (2 + (figure == "space"))
    for key in action.keys() & {"keep", "part"}:
        del action[key]
    if verb.key == "become":
        action["to"] = deepcopy(objects[action["become"]])
    moves = {"set": {"a": draw(st.sampled_from([0, -1, 3, 1e9]))}, "for": 0.4}
    beats = [{"do": [{"show": list(objects)}]}, {"say": "Go on.", "do": [action, moves]}]
    script = one_chapter(objects, beats, vars={"a": 1})
    places = [*[(it, kind)] * 5, *[(action, verb)] * 2, (script, None)]
    for tree, model in (draw(st.sampled_from(places)) for _ in range(draw(st.integers(1, 2)))):
        mutate(draw, tree, model)
    return script


def survives(script, folder):
    path = write(folder, script)
    note(path.read_text(encoding="utf-8"))
    found = problems(path)
    assert all(problem.place for problem in found)
    if not any(problem.severity == "error" for problem in found):
        for board, _ in staged(path):
            for frame in sorted(board.plan.changing())[::-5][:12]:
                try:
                    picture(board, min(frame, board.plan.frames - 1))
                except LectureError:
                    assert found, "`check` passed a script that cannot be drawn"


@pytest.mark.filterwarnings("error::RuntimeWarning")
@fuzz
@given(scripts())
def test_mutated_scripts(tmp_path, script):
    survives(script, tmp_path)


SOURCES = [
    ("typst", {"math": "(a + b)/2 + sqrt(x_i^2) + mat(1, ${a}; 3, 4)"}),
    ("latex", {"derivation": [r"\frac{a+b}{2} &= \hat y_i", r"&= \sum_{i=1}^n ${a:.1f}"]}),
    ("typst", {"table": [["$n$", "name"], ["${a}", ""], [2, "two words"]]}),
    ("typst", {"bullets": ["Some $x^2$ words,", "and ${a} more"], "label": "A caption"}),
    ("typst", {"code": "def f(x):\n    return x", "language": "python"}),
]


@st.composite
def parts(draw):
    notation, written = draw(st.sampled_from(SOURCES))
    source = " ".join(str(c[k]) for c, k in entries(written) if isinstance(c[k], str))
    start = draw(st.integers(0, len(source)))
    quote = st.one_of(st.integers(0, 12).map(lambda n: source[start : start + n]), values)
    counts = dict.fromkeys(["nth", "row", "column"], st.integers(0, 4))
    part = draw(quote | st.fixed_dictionaries({}, optional={"quote": quote, **counts}))
    verb = draw(st.sampled_from(["indicate", "emphasize", "box", "unemphasize"]))
    actions = [{"show": "it"}, {verb: "it", "part": part}, {"set": {"a": -20}, "for": 0.4}]
    return one_chapter({"it": written}, [{"do": actions}], vars={"a": 1}) | {"notation": notation}


@fuzz
@given(parts())
def test_any_part(tmp_path, script):
    survives(script, tmp_path)
