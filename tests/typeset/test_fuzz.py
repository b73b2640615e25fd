from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regression_geometry import markup
from regression_geometry.problems import LectureError
from regression_geometry.typeset import Typesetter, to_typst

SHARED = [*"xy12+-=^_/'!|()[]{},;:.&\"#$%*<>~ \n\\√é最\u0301", "${a}", "${b:+.1f}", "1.5"]
FRAGMENTS = {
    "typst": SHARED + str.split("""
        alpha sum dot dif quad mat( vec( cases( frac( hat( lr( mid( abs( op( text( attach( root(
        binom( underbrace( class( accent( stretch( cancel( primes( delim: size: t: augment: #none
        #1 #50% "a" -> [| |] \\, \\u{41} .. arrow.r sin.func( mat.with(
    """),
    "latex": SHARED + str.split(r"""
        \alpha \sum \frac \hat \sqrt \left \right \middle \big \text{ \operatorname \mathrm \not
        \over \bf \limits \underbrace \overset \xrightarrow \substack \\ \, \{ \} \| \hline \tag
        \phantom \begin{bmatrix} \end{bmatrix} \begin{array}{c|c} \end{array} \begin{cases}
        \end{cases} \begin{aligned} \end{aligned} \begin \end \( \)
    """),
}  # fmt: skip
FORMS = {
    "typst": [
        "@ + @", "(@)/(@)", "(@)^(@)", "x_(@) @", "sqrt(@) @", "mat(@; @)", "hat(@) = @",
        "cases(@, @)", "underbrace(@, @)", "abs(@) - @", "binom(@, @)", "sum_(@)^(@)",
    ],
    "latex": [
        "@ + @", r"\frac{@}{@}", "(@)^{@}", "x_{@} @", r"\sqrt[{@}]{@}", r"\hat{@} = @",
        r"\begin{pmatrix}@\\ @\end{pmatrix}", r"\begin{cases}@&@\end{cases}", r"\binom{@}{@}",
        r"\underbrace{@}_{@}", r"\left|@\right| - @", r"\sum_{@}^{@}",
    ],
}  # fmt: skip
VALUES = st.sampled_from(["0", "-1.5", "+2", "1/3", "1e-05", "(1, 2)", "[1; -2]", 'a"b', "∞"])
every_notation = pytest.mark.parametrize("notation", FORMS)


def soup(notation):
    pieces = st.sampled_from(FRAGMENTS[notation])
    return st.lists(pieces, max_size=10).map("".join) | st.text(max_size=8)


def formulas(notation):
    """A sound formula, with one of its sub-expressions."""

    def combine(form, first, second, choice):
        before, between, after = form.split("@")
        whole = before + first[0] + between + second[0] + after
        return whole, (whole, first[1], second[1])[choice]

    return st.recursive(
        st.sampled_from(["x", "y", "12", "0.5", "${a}"]).map(lambda leaf: (leaf, leaf)),
        lambda part: st.builds(
            combine, st.sampled_from(FORMS[notation]), part, part, st.integers(0, 2)
        ),
        max_leaves=6,
    )


def values_for(data, *sources):
    return tuple(data.draw(VALUES) for source in sources for _ in markup.slots(source))


def assert_searchable(setting, quote):
    for found in setting.find(quote) + setting.find_symbol(quote):
        assert found
        assert found <= set(range(len(setting.glyphs)))


@every_notation
@given(data=st.data())
def test_any_maths_is_set_or_refused(notation, data):
    form = data.draw(st.sampled_from(["@", "@", *FORMS[notation]]))
    row = (
        "".join(part + data.draw(soup(notation)) for part in form.split("@")[:-1])
        + form.rpartition("@")[2]
    )
    rows = (row, "&= x")[: data.draw(st.integers(1, 2))]
    with suppress(LectureError):
        to_typst(row, notation)
    with suppress(LectureError):
        setting = Typesetter(notation).maths(rows, 40, values=values_for(data, *rows))
        assert_searchable(setting, row)


@every_notation
@given(data=st.data())
def test_any_prose_is_set_or_refused(notation, data):
    text = data.draw(st.lists(soup(notation), max_size=3).map("$".join))
    with suppress(LectureError):
        setting = Typesetter(notation).prose(text, 40, width=200, values=values_for(data, text))
        assert_searchable(setting, text)


@given(st.text(max_size=20), st.sampled_from([None, "python", "r"]))
def test_any_code_is_set_or_refused(source, language):
    with suppress(LectureError):
        assert_searchable(Typesetter().code(source, 40, language), source)


@every_notation
@given(data=st.data())
def test_a_sound_formula_finds_its_parts_and_survives_any_quote(notation, data):
    whole, part = data.draw(formulas(notation))
    setting = Typesetter(notation).maths((whole,), 40, values=values_for(data, whole))
    assert setting.find(whole) == [frozenset(range(len(setting.glyphs)))]
    assert setting.find(part)
    assert_searchable(setting, data.draw(soup(notation)))
