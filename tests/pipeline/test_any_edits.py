"""Any sequence of edits leaves the files that a cold render of the last script writes."""

from copy import deepcopy

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from projects import QUICK, Project

SENTENCES = ["One two.", "One, then two.", "One is ${a:.1f}, not two."]
FORMULAS = ["x^2", "x^3", "y = ${a:.1f}", "y = ${a:.2f}"]
ACTIONS = [
    {"set": {"a": 2}},
    {"set": {"a": "a / 2"}},
    {"indicate": "dot"},
    {"box": "formula"},
    {"become": "formula", "to": "z"},
    {"emphasize": "dot"},
]


def beat(action):
    return {"say": SENTENCES[0], "do": {**action, "cue": "one", "for": 0.2}}


def chapter(title):
    return {
        "title": title,
        "vars": {"a": 1},
        "objects": {
            "plane": {"figure": {"x": [0, 4], "y": [0, 3]}},
            "dot": {"point": ["a", 1], "color": "blue"},
            "formula": {"math": FORMULAS[2]},
        },
        "beats": [{"do": {"show": ["dot", "formula"], "for": 0}}, beat(ACTIONS[0])],
    }


def edit(script, kind, random):
    """Every script stays sound, since a chapter's first beat shows what the others act on."""
    chapters = script["chapters"]
    one = random.choice(chapters)
    beats = one["beats"]
    index = random.randrange(1, len(beats))

    def change(entries, key, choices):
        entries[key] = random.choice([c for c in choices if c != entries.get(key)])

    {
        "formula": lambda: change(one["objects"]["formula"], "math", FORMULAS),
        "value": lambda: change(one["vars"], "a", [1, 1.04, 3]),
        "colour": lambda: change(one["objects"]["dot"], "color", ["blue", "red", "#123456"]),
        "symbol colour": lambda: change(script, "colors", [{"y": "green"}, {"x": "red"}]),
        "theme": lambda: change(script, "theme", ["dark", "light"]),
        "cue": lambda: change(beats[index]["do"], "cue", ["one", "two"]),
        "sentence": lambda: change(beats[index], "say", SENTENCES),
        "pause": lambda: change(beats[index], "pause", [0, 0.21]),
        "pin": lambda: change(beats[0], "start", [0.02, 0.31]),
        "title": lambda: change(one, "title", ["First", "Second", "Third"]),
        "add beat": lambda: beats.insert(index, beat(random.choice(ACTIONS))),
        "remove beat": lambda: len(beats) > 2 and beats.pop(index),
        "move beat": lambda: beats.append(beats.pop(1)),
        "add chapter": lambda: chapters.insert(0, deepcopy(one)),
        "remove chapter": lambda: len(chapters) > 1 and chapters.remove(one),
        "move chapter": lambda: chapters.append(chapters.pop(0)),
    }[kind]()


KINDS = [
    *("formula", "value", "colour", "symbol colour", "theme", "cue", "sentence", "pause", "pin"),
    *("title", "add beat", "remove beat", "move beat"),
    *("add chapter", "remove chapter", "move chapter"),
]


@settings(max_examples=3, phases=[Phase.generate])
@given(st.permutations(KINDS), st.randoms(use_true_random=True))
def test_any_edits_give_what_a_cold_render_gives(tmp_path_factory, kinds, random):
    project = Project(tmp_path_factory.mktemp("edits"))
    script = {"title": "Edits", "theme": "dark", "pause": 0.1}
    script["chapters"] = [chapter("First"), chapter("Second")]
    project.write(script).run("render", *QUICK)
    for count, kind in enumerate(kinds, 1):
        edit(script, kind, random)
        project.write(script)
        if count % 2:
            project.run("render", *QUICK, *random.choice([(), ("--chapter", 1)]))
        else:
            project.run("render", *QUICK)
            assert project.published() == project.cold(*QUICK)
