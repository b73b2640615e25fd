"""Each mistake gives one error, at its place, with its cause and the likely fix."""

import pytest
from scripting import problems, write

SCRIPT = """\
title: T
chapters:
  - title: C
    vars:
      a: 1
      b: a + 1
    objects:
      graph: {axes: {x: [0, 3]}}
      curve: {plot: b * x, color: blue}
      formula: {math: x^2 + 1}
    beats:
      - say: Take the parabola, and the line.
        do:
          - show: [graph, curve, formula]
          - {indicate: formula, part: x^2, cue: parabola}
          - {set: {a: 2}, for: 1}
        pause: 1
"""

# What is replaced, by what, the line and column, and words from the cause and the fix.
MISTAKES = [
    ("b: a + 1", "b: 1\n      b: 2", "7:7", "given twice", "line 6"),
    ("      b: a", "\tb: a", "6:1", "not valid YAML", "not tabs"),
    ("say: Take", "say: Step 1: take", "12:20", "not valid YAML", "single quotes"),
    ("say: Take the parabola,", "say: 'Take the parabola,", "12:14", "not valid", "never closed"),
    ("and the line.", "and line #2.", "12:41", "comment", "single quotes"),
    ("title: T", "title:\xa0T", "2:9", "not valid YAML", "non-breaking"),
    ("title: T", "```yaml\ntitle: T", "1:1", "not valid YAML", "backticks"),
    ("pause: 1", "pause: 1\n      - do: {hide: curv}", "18:14", "no object 'curv'", "'curve'"),
    ("pause: 1", "paus: 1", "17:9", "unknown key 'paus'", "'pause'"),
    ("color: blue", "colour: blue", "9:28", "unknown key 'colour'", "'color'"),
    ("color: blue", "color: bleu", "9:28", "unknown colour", "'blue'"),
    ("{x: [0, 3]}", "{x: [0, 3], title: t}", "8:33", "unknown key 'title'", "'titles'"),
    ("{math:", "{maths:", "10:17", "not a kind of object", "'math'"),
    ("{indicate:", "{indicat:", "15:14", "not an action", "'indicate'"),
    ("[graph, curve,", "[graph, curv,", "14:13", "no object 'curv'", "'curve'"),
    ("color: blue", "in: grahp", "9:7", "no figure 'grahp'", "'graph'"),
    ("b * x,", "'sum(x * [1, 2])',", "9:7", "vector of 401", "outer"),
    ("{set: {a:", "{set: {aa:", "16:13", "no variable 'aa'", "'a'"),
    ("{a: 2}", "{a: [2, 3]}", "16:13", "not the same size", ""),
    ("b * x", "c * x", "9:7", "unknown name 'c'", ""),
    ("b * x", "bx", "9:7", "unknown name 'bx'", "b*x"),
    ("b * x", "2x", "9:15", "2x", "*"),
    ("part: x^2", "part: x^3", "15:13", "'x^3' is not in", "quote"),
    ("cue: parabola", "cue: parabole", "15:13", "'parabole' is not in", "'parabola'"),
    ("cue: parabola", "cue: the", "15:13", "said 2 times", "nth"),
    ("x^2 + 1}", r"'x^2 + \frac{1}{2}'}", "10:7", "LaTeX", "notation: latex"),
    ("title: C", r'title: "On \beta"', "3:12", "control character", "single quotes"),
    ("x^2 + 1}", "x^2 + alpah}", "10:7", "alpah", "alpha"),
    ("and the line.", "and ${x | x > 0}$.", "12:9", "cannot read", r"$\{x | x > 0\}$"),
    ("and the line.", "and ${x :x > 0}$.", "12:9", "unknown name", r"$\{x :x > 0\}$"),
    ("and the line.", "and ${a :a > 0}$.", "12:9", "format", r"$\{a :a > 0\}$"),
    ("color: blue", "label: '${1, 2} union B$'", "9:7", "comma", r"$\{1, 2\}$"),
    ("a: 1\n", "a: 9**9**9\n", "5:7", "9**9**9", ""),
    ("a: 1\n", "a: __import__('os')\n", "5:7", "", ""),
    ("pause: 1", "pause: 3600000", "17:9", "`pause`", ""),
    ("for: 1", "for: quickly", "16:27", "`for` should be a number", ""),
    ("pause: 1", "audio: gone.wav", "17:9", "no file 'gone.wav'", "script's folder"),
    ("{set: {a: 2},", "{zoom: graph, by: 0,", "16:13", "`by` is 0", ""),
    ("{set: {a: 2},", "{turn: graph,", "16:13", "not a `space`", ""),
    ("for: 1", "duration: 1", "16:27", "unknown key 'duration'", "did you mean 'for'"),
    ("{indicate:", "{highlight:", "15:14", "not an action", "did you mean 'emphasize'"),
    ("{math:", "{equation:", "10:17", "not a kind of object", "did you mean 'math'"),
    ("{set: {a: 2}, for: 1}", "wait: 2", "16:13", "not an action", "`pause` belongs to the beat"),
    ("pause: 1", "hide: curve", "17:9", "unknown key 'hide'", "under `do`"),
    ("[0, 3]}}", "[0, 3]}, xlabel: t}", "8:34", "unknown key", "`titles` goes inside `axes`"),
    ("[0, 3]}}", "[0, 3], color: red}}", "8:33", "unknown key", "`color` goes beside `axes`"),
    ("{set: {a: 2}, for: 1}", "hide: graph, curve", "16:13", "no object", "[graph, curve]"),
    ("{set: {a: 2},", "{hide: all,", "16:14", "no object 'all'", "`clear: all`"),
    ("{a: 2}", "a = 2", "16:14", "should be a mapping", "as in {set: {a: 2}"),
    ("plot: b * x", "line: [[0, 0], [1, 1]]", "9:15", "should be a mapping", "{line: {from:"),
    ("title: C", "title: 'Newton's way'", "3:20", "not valid YAML", "apostrophe twice"),
    ("title: C", r'''title: "On \beta's"''', "3:12", "control character", "each ' twice"),
    ("b * x", "sin x", "9:15", "operator is missing", "as in sin(x)"),
    ("b * x", "cos^2(x)", "9:15", "operator is missing", "cos(x)^2"),
    ("b * x", "2x^2", "9:15", "operator is missing", "'2*x^2'"),
    ("b * x", r"\pi", "9:15", "'\\' has no meaning", "not LaTeX"),
    ("a: 1\n", "a: 1\n      f(x): x\n", "6:7", "variable's name", "cannot define functions"),
]


@pytest.mark.parametrize(("right", "wrong", "place", "cause", "fix"), MISTAKES)
def test_a_mistake(right, wrong, place, cause, fix, tmp_path):
    assert right in SCRIPT
    path = write(tmp_path, SCRIPT.replace(right, wrong, 1))
    found = problems(path)
    assert [(str(p.place), p.severity) for p in found] == [(f"{path}:{place}", "error")]
    assert cause in found[0].message
    assert fix in (found[0].fix or "")


@pytest.mark.parametrize(
    ("right", "wrong", "line", "fix"),
    [
        ("the line.", "{b:.1f}.", 12, "${b:.1f}"),
        ("color: blue", "label: 'at {a}'", 9, "${a}"),
        ("color: blue", "label: x_2", 9, "dollar signs"),
        ("[0, 3]}", r"[0, 3], titles: [\theta, y]}", 8, "dollar signs"),
        ("math: x^2 + 1", "text: $x^2$ is **never** negative", 10, "no bold"),
    ],
)
def test_markup_that_is_taken_as_plain_text_is_warned_of(right, wrong, line, fix, tmp_path):
    [found] = problems(write(tmp_path, SCRIPT.replace(right, wrong)))
    assert (found.severity, found.place.line) == ("warning", line)
    assert fix in found.fix


@pytest.mark.parametrize("text", ["$x_2$ is ${a}", "the set {z}", "y_hat, 2**3**2", r"C:\data"])
def test_prose_that_only_looks_like_markup_is_clean(text, tmp_path):
    script = SCRIPT.replace("math: x^2 + 1", f"text: '$x^2$ {text}'")
    assert problems(write(tmp_path, script)) == []


def test_the_script_itself_is_clean(tmp_path):
    assert problems(write(tmp_path, SCRIPT)) == []


@pytest.mark.parametrize("notation", ["typst", "latex"])
def test_a_set_written_as_advised_and_a_price_are_clean(notation, tmp_path):
    text = r"$\{x | x > 0\}$ costs ${a}$"
    script = SCRIPT.replace("the line.", text).replace("color: blue", f"label: '{text}'")
    assert problems(write(tmp_path, f"notation: {notation}\n{script}")) == []


def test_a_faulty_value_beside_maths_is_not_taken_for_a_set(tmp_path):
    [found] = problems(write(tmp_path, SCRIPT.replace("the line.", "${ab} ($x$) for $5.")))
    assert found.fix == "to multiply, write a*b"


def test_one_run_finds_the_errors_of_every_stage(tmp_path):
    script = SCRIPT.replace("pause:", "paus:").replace("color: blue", "color: bleu")
    script = script.replace("cue: parabola", "cue: circle").replace("+ 1}", "+ alpah}")
    script = script.replace("{a: 2}", "{c: 2}") + "  - title: D\n    beats: [{do: {show: x}}]\n"
    assert [p.place.line for p in problems(write(tmp_path, script))] == [9, 10, 15, 16, 17, 19]


def test_a_cycle_names_its_members(tmp_path):
    found = problems(write(tmp_path, SCRIPT.replace("a: 1\n", "a: b\n")))
    assert {(p.place.line, p.place.column) for p in found} <= {(5, 7), (6, 7)}
    assert "a -> b -> a" in found[0].message
    assert found[0].fix


def test_an_unknown_macro(tmp_path):
    script = "notation: latex\n" + SCRIPT.replace("x^2 + 1}", r"'x^2 + \alpah'}")
    [found] = problems(write(tmp_path, script))
    assert found.place.line == 11 and "alpah" in found.message and "alpha" in found.fix


def bomb(first, template):
    levels = (f"l{n + 1}: &l{n + 1} {template % ', '.join([f'*l{n}'] * 9)}" for n in range(12))
    return "\n".join([f"l0: &l0 {first}", *levels])


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (bomb("[x]", "[%s]"), "counting aliases"),
        (bomb("{x: 1}", "{<<: [%s]}"), "counting aliases"),
        ("title: &a [*a]", "levels deep"),
        ("title: " + "[" * 100_000, "levels deep"),
        ("title: " + "x" * 3_000_000, "larger than the limit"),
        (SCRIPT + "      - pause: 40000\n" * 90, "12 hours"),
        ("", "needs `title:`"),
        ("- a list", "needs `title:`"),
        ("title: \x07", "control character"),
        (f"{SCRIPT}---\n{SCRIPT}", "not valid YAML"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_script_or_too_large_is_refused(script, cause, tmp_path):
    [found] = problems(write(tmp_path, script))
    assert cause in found.message
