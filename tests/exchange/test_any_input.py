"""Whatever is imported gives a script or a `LectureError`. Notes give a script with no errors."""

import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from regression_geometry.exchange.importing import import_file
from regression_geometry.exchange.report import Report
from regression_geometry.pipeline import checking
from regression_geometry.pipeline.settings import Settings
from regression_geometry.problems import LectureError


def soup(pieces, most):
    """`pieces` are set apart by spaces."""
    known = st.sampled_from([*pieces.split(), " ", " ", "\n", "\n\n", "\t", "\x85", "\u2028"])
    piece = st.one_of(known, known, known, st.characters(codec="utf-8"))
    return st.lists(
        piece.map(lambda text: text.replace("␣", " ").replace("↵", "\n")),
        min_size=most // 5,
        max_size=most,
    ).map("".join)


MARKDOWN = soup(
    r"""word x 1 ↵#␣ ↵##␣ ↵-␣ ↵1.␣ ↵>␣ $ $ $$ $x^2$ ${a} \ \\ { } & % ^ _ = ~ \( \) \[ \] \frac
    \text{ \left( \tag \def\a{\a} \begin{align} \end{align} ` ↵``` ↵|a|b|↵|-|-|↵ | * <table> <td>
    <ul> <li> <summary> <h2> <sup> <pre> <![ < ![a](b) [^1] [^1]:␣ --- title:␣ &#xe000;0&#xe001;
    é ✓ 🎉 א ' " ( , : """
    + "long" * 30,
    most=60,
)
PHRASES = soup(
    r"""( ) ,␣ = " ' … $ \ ${t} t x 0 1e999 9**9**9 - <function> ((1,␣2),␣ (0,␣0,␣0) {'a':␣1} None
    True rows= end= in= ␣drawn␣in␣ ␣labelled␣ ␣that␣says␣ graph ␣ticks␣to␣ ␣becomes␣ a␣Point""",
    most=4,
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | PHRASES | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(PHRASES, inner, max_size=3),
    max_leaves=4,
)


def entries(tree):
    if isinstance(tree, dict | list):
        for key in tree if isinstance(tree, dict) else range(len(tree)):
            yield tree, key
            yield from entries(tree[key])


def damaged(text, data):
    tree = json.loads(text)
    parent, key = data.draw(st.sampled_from(list(entries(tree))))
    if isinstance(old := parent[key], str) and data.draw(st.integers(0, 3)):
        start = data.draw(st.integers(0, len(old)))
        parent[key] = old[:start] + data.draw(PHRASES) + old[start + data.draw(st.integers(0, 9)) :]
    else:
        parent[key] = data.draw(JSON)
    return json.dumps(tree)


def imported(desk, name, text, defined):
    source, script = desk.folder / name, desk.folder / "any.yaml"
    source.write_text(text, "utf-8")
    with suppress(LectureError):
        import_file(source, script, report := Report(), defined)
        "".join(map(str, report.problems)).encode()
        return script
    return None


def errors_in(script):
    return checking.check(script, Settings(script.parent / "out")).errors if script else []


@given(MARKDOWN)
def test_any_markdown(desk, text):
    assert not errors_in(imported(desk, "any.md", text, {}))


@given(st.data())
def test_any_notebook(desk, data):
    text = damaged(desk.sample("notebook.ipynb"), data)
    assert not errors_in(imported(desk, "any.ipynb", text, {}))


@given(st.data())
def test_any_publication(desk, data):
    text = damaged(desk.sample("publication.json"), data)
    errors = errors_in(imported(desk, "any.json", text, {"path": "x"}))
    assert not [error for error in errors if "YAML" in error.message]
