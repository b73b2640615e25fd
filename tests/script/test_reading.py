"""Scripts as people write and save them."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scripting import loaded, one_chapter, staged, write

from regression_geometry import markup, theme
from regression_geometry.script.saying import with_values

SLOPE = Path(__file__).with_name("slope.yaml").read_text(encoding="utf-8")
HEAD = "title: T\nchapters:\n- title: C\n"


def chapter(tmp_path, body):
    return loaded(write(tmp_path, HEAD + body)).chapters[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encoding_and_line_ends_change_nothing(encoding, line_end, tmp_path):
    text = SLOPE.replace("a parabola,", "Poincaré’s parabola,")
    path = write(tmp_path, text)
    plain = loaded(path).chapters
    path.write_bytes(text.replace("\n", line_end).encode(encoding))
    assert repr(loaded(path).chapters) == repr(plain)


@pytest.mark.parametrize("word", ["No", "on", "null", "2024", "1.50", "007", "1:30", "2024-01-02"])
def test_text_stays_as_written(word, tmp_path):
    read = loaded(
        write(tmp_path, f"title: {word}\nchapters:\n- title: C\n  beats:\n  - say: {word}")
    )
    assert read.title == read.chapters[0].beats[0].line.say == word


@pytest.mark.parametrize(
    ("written", "seconds"),
    [("1:30", 90), ("'1:05.2'", 65.2), ("1:00:01", 3601), ("1e-3", 0.001), ("010", 10)],
)
def test_times(written, seconds, tmp_path):
    assert chapter(tmp_path, f"  beats:\n  - start: {written}").beats[0].start == seconds


def test_commas_inside_calls_do_not_split_an_expression(tmp_path):
    read = chapter(tmp_path, "  vars: {a: [1e-3, max(2, 3)], b: min(4, 5)}\n  beats: ['${a} ${b}']")
    assert read.beats[0].line.say == "(0.001, 3) 4"


def test_latex_may_be_spelled_as_its_logo_is(tmp_path):
    read = loaded(write(tmp_path, SLOPE.replace("notation: latex", "notation: LaTeX")))
    assert read.style.typesetter.notation == "latex"


def test_merges_and_aliases(tmp_path):
    objects = "  objects:\n    a: &a {text: A, color: red}\n    b: {<<: *a, text: B}\n"
    b = chapter(tmp_path, f"{objects}  beats: [Hi]").objects["b"]
    assert (b.text, b.color) == ("B", "red")


def test_narration_has_the_value_after_its_own_beats_sets(tmp_path):
    beats = [{"say": "${b}"}, {"say": "${b}", "do": {"set": {"a": "a + 4"}}}, {"say": "${b}"}]
    read = loaded(write(tmp_path, one_chapter(beats=beats, vars={"a": 1, "b": "2 * a"})))
    assert [beat.line.say for beat in read.chapters[0].beats] == ["2", "10", "10"]


def test_a_zoom_takes_the_value_that_its_factor_has_then(tmp_path):
    beats = [{"do": [{"set": {"k": 3}}, {"zoom": "f", "by": "2 * k"}]}]
    read = loaded(write(tmp_path, one_chapter({"f": {"axes": {}}}, beats, vars={"k": 1})))
    assert read.chapters[0].beats[0].steps[1].action.by == 6


@pytest.mark.parametrize(
    ("prose", "value", "filled"),
    [
        ("$${a}^2$", "-3", "$(-3)^2$"),
        ("$${a}^2$", "1/2", "$(1/2)^2$"),
        ("$1 + ${a} x$", "-3", "$1 - 3 x$"),
        ("$1 - ${a}$", "-3", "$1 - (-3)$"),
        ("$y = ${a} x$", "-3", "$y = -3 x$"),
        ("$x ${a}$", "-3", "$x (-3)$"),
        ("$2 ${a}$", "4", "$2 (4)$"),
        ("$x^${a}$", "12", "$x^{12}$"),
        ("$k = ${a}$", "1.2e+06", "$k = 1.2 × 10^{6}$"),
        (r"\$5 or ${a}^2", "-3", r"\$5 or -3^2"),
    ],
)
def test_a_value_keeps_a_spoken_formulas_meaning(prose, value, filled):
    assert with_values(prose, "latex", lambda slot: value) == filled


@given(st.text("$ab {}\\:1", max_size=20))
def test_rewriting_maths_touches_nothing_else(prose):
    assert markup.rewrite_maths(prose, str) == prose
    between, slots = markup.split(prose)
    assert markup.fill(prose, lambda slot: "|") == "|".join(between)
    assert len(between) == len(slots) + 1


def test_prices_are_not_maths():
    assert markup.runs("costs $10 or $20") == [markup.Run("costs $10 or $20")]


@pytest.mark.parametrize(
    ("cue", "word"),
    [
        ("first", "First,"),
        ("end", "end."),
        ("QUOTED thing", '"quoted"'),
        ("thing and then", "thing;"),
        ("'${a:.1f}'", "2.5"),
        ("'$x^2$'", "$x^2$"),
    ],
)
def test_cues_find_their_word(cue, word, tmp_path):
    script = HEAD + (
        "  vars: {a: 2.5}\n  objects: {t: {text: T}}\n  beats:\n  - say: >\n"
        '      First, a "quoted" thing;\n      and then ${a:.1f} and $x^2$ at the end.\n'
        f"    do: {{show: t, cue: {cue}}}"
    )
    [beat] = staged(write(tmp_path, script))[0][1].beats
    [start] = [said.start for said in beat.clip.words if said.source == word]
    assert beat.actions[0].start == pytest.approx(start, abs=1e-3)


@pytest.mark.parametrize("palette", theme.PALETTES.values(), ids=theme.PALETTES)
def test_named_colours_are_legible(palette):
    rgb = theme.Theme(palette).rgb
    names = palette.keys() - {"background"}
    assert min(theme.contrast(rgb(name), rgb("background")) for name in names) >= 4.5


@pytest.mark.parametrize("name", ["mine.onnx", "MINE.ONNX"])
def test_a_voices_file_is_found_beside_the_script(name, tmp_path):
    for file in name, f"{name}.json":
        (tmp_path / file).touch()
    read = loaded(write(tmp_path, f"voice: {name}\n{HEAD}  beats: [Hi]"))
    assert read.speaker.voice == str((tmp_path / name).resolve())
