from pathlib import Path

import numpy as np
import pytest

from regression_geometry.files import Asset
from regression_geometry.problems import LectureError
from regression_geometry.typeset import Typesetter

TYPST = Typesetter()
WAYS = {
    "prose": lambda typesetter, text: typesetter.prose(text, 40),
    "bold": lambda typesetter, text: typesetter.prose(text, 40, bold=True),
    "symbol": lambda typesetter, text: typesetter.maths((" ".join(text),), 40),
    "script": lambda typesetter, text: typesetter.maths((f'""_"{text}"',), 40),
    "value": lambda typesetter, text: typesetter.prose("${a}", 40, values=(text,)),
    "code": lambda typesetter, text: typesetter.code(text, 40, None),
}
every_way = pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)


def shapes(setting):
    return [glyph.identity for glyph in setting.glyphs]


@pytest.mark.parametrize(
    "text", ["# $ * _ @ < & --> \\", "costs $10 or $20", "#read(x) *a* _b_ <c> // d", "= a ~ b..."]
)
def test_markup_characters_stay_text(text):
    one_by_one = [shapes(TYPST.prose(character, 40))[0] for character in text.replace(" ", "")]
    assert shapes(TYPST.prose(text, 40)) == one_by_one


@every_way
@pytest.mark.parametrize("word", ["Łódźé", "γωνία", "точка", "مرحبا"])
def test_alphabets_are_drawn_with_a_shape_for_each_letter(way, word):
    assert len(set(shapes(way(TYPST, word)))) >= 5


@every_way
def test_a_character_that_no_font_has_is_named(way):
    with pytest.raises(LectureError, match=r"'最' \(U\+6700\).*`fonts:`"):
        way(TYPST, "é最小")


def test_a_named_symbol_that_no_font_has_is_named():
    with pytest.raises(LectureError, match=r"'earth'.*`fonts:`"):
        TYPST.maths(("m_earth",), 40)


@every_way
def test_a_listed_font_supplies_what_is_missing(way):
    path = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
    if not path.exists():
        pytest.skip("needs DejaVu Sans")
    with_font, tifinagh = Typesetter(fonts=(Asset.read(path),)), "ⴰⴱⴳ"
    with pytest.raises(LectureError, match="no font has"):
        way(TYPST, tifinagh)
    assert len(set(shapes(way(with_font, tifinagh)))) == 3
    assert shapes(way(with_font, "aя")) == shapes(way(TYPST, "aя"))
    with pytest.raises(LectureError, match="no font has"):
        way(with_font, "最")


def test_a_file_that_is_no_font_is_refused():
    with pytest.raises(LectureError, match=r"'notes\.txt' is not a font"):
        Typesetter(fonts=(Asset("notes.txt", "0", b"notes"),)).prose("a", 40)


def test_prose_wraps_within_its_width_and_its_box_holds_the_ink():
    text = "The gap $y - hat(y)$ is (just) what the plane cannot reach."
    line, wrapped = TYPST.prose(text, 40), TYPST.prose(text, 40, width=400)
    assert wrapped.width <= 400 < line.width
    assert wrapped.height > 2 * line.height
    points = np.concatenate(
        [g.outline.reshape(-1, 2) + np.array([g.x, g.y]) for g in wrapped.glyphs]
    )
    assert (points > -1e-6).all()
    assert (points < np.array([wrapped.width, wrapped.height]) + 1e-6).all()


def test_a_line_is_as_high_whatever_it_holds():
    short, tall = TYPST.prose("a", 40), TYPST.prose("(Ag)", 40)
    assert (short.height, short.baseline) == pytest.approx((tall.height, tall.baseline))


def test_code_keeps_its_lines_indents_and_colours():
    setting = TYPST.code("if x:\n    x = 1", 40, "python")
    first, second = (setting.glyphs[min(found)] for found in setting.find("x"))
    assert (first.row, second.row) == (0, 1)
    assert second.x - first.x == pytest.approx(setting.glyphs[1].x - setting.glyphs[0].x)
    assert [setting.glyphs[n].color for n in (0, 2, -1)] == ["purple", None, "orange"]


def test_an_unknown_language_has_a_suggestion():
    with pytest.raises(LectureError, match="did you mean 'python'"):
        TYPST.code("x", 40, "pyhton")


@pytest.mark.parametrize(
    ("word", "breaks"),
    [
        ("$x$-axis", {2}),
        ("non-$x$", {4}),
        ("$n$th", set()),
        ("($x$),", set()),
        ("${a}%", set()),
        (r"\$${a}", set()),
    ],
)
def test_a_formula_or_value_wraps_as_a_letter_would(word, breaks):
    found = set()
    for width in range(90, 220, 8):
        values = ("12",) * word.count("${")
        glyphs = TYPST.prose(f"aaaa {word}", 40, width=width, values=values).glyphs[4:]
        found |= {n for n in range(1, len(glyphs)) if glyphs[n].y > glyphs[n - 1].y + 30}
    assert found == breaks
