"""Properties that hold whatever is typed."""

import re

import yaml
from hypothesis import example, given
from hypothesis import strategies as st

from regression_geometry.narration.spoken import plain_text, read_aloud
from regression_geometry.problems import LectureError
from regression_geometry.values.formatting import format_value

SHARED = [*"xyaAIXTdefn012 ()[]{}|^_/+-=<>!',.;:%*&~²₁β½√∑⊛ŷ\u0304°\"", " ", "1,200", "1e-05", "||"]
TYPST = (  # noqa: SIM905
    "hat( frac( sqrt( root( vec( mat( cases( binom( norm( abs( lr( bb( op( attach( accent( class( "
    'cancel( sum integral lim log sin dif -> dot top oo "SSE" "" t: delim: \\ \\( \\| thin'
).split()
LATEX = (  # noqa: SIM905
    r"\hat \frac \sqrt \sum \int \lim \left( \right) \left. \right| \| \text{a} \mathbb \beta \to "
    r"\cdot \not \\ \begin{pmatrix} \end{pmatrix} \binom \, \{ \} \operatorname{Var}"
).split()
PROSE = [
    *"$$#@\\£€—–…’“☃好é\0\ue000\n",
    "-->",
    "[[",
    "]]",
    " a ",
    " in ",
    "1805",
    "th",
    "'s",
    "e.g.",
]
PROSE += ["million", "sin", "dy", "Cauchy", "axis", "cm", "SSE", "${x}", "\\$"]


def strings(pieces, size=12):
    return st.lists(st.sampled_from(pieces), min_size=1, max_size=size).map("".join)


def formulas(pieces):
    return strings(SHARED + [f" {piece} " for piece in pieces]).map(lambda s: f"${s.strip()}$")


WELL_FORMED = st.recursive(
    st.sampled_from(
        [*"xyaAXfd2+=,|", "1.5", "-1", "beta", "sum", "sin", "lim", '"SSE"', '""', "oo"]
    ),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                "{} {}",
                "{} - {}",
                "({})/({})",
                "({})^({})",
                "{}_({})",
                "hat({}) {}",
                "root({}, {})",
                "norm({})_({})",
                "f({}){}",
                "mat({}; {})",
                "[{}, {})",
                "({})' {}!",
                "cases({}, {})",
                "{{{} | {}}}",
            ]
        ),
        inner,
        inner,
    ),
    max_leaves=8,
).map(lambda source: f"${source}$")
NARRATION = st.one_of(
    st.tuples(st.text(max_size=30) | strings(SHARED + PROSE), st.sampled_from(["typst", "latex"])),
    st.tuples(formulas(TYPST) | WELL_FORMED, st.just("typst")),
    st.tuples(formulas(LATEX), st.just("latex")),
)


@example(("Aa‐‐0 \\!= ${xβ$", "typst"), "en")
@given(NARRATION, st.sampled_from(["en", "en", "en", "de"]))
def test_any_narration_is_read_or_refused(narration, language):
    say, notation = narration
    assert isinstance(plain_text(say, notation), str)
    try:
        tokens = read_aloud(say, notation=notation, language=language, pronounce={})
    except LectureError as error:
        assert all(problem.message for problem in error.problems)
        return
    assert "".join("".join(token.source for token in tokens).split()).replace("\\", "") == "".join(
        say.split()
    ).replace("\\", "")
    for token in tokens:
        outside_blocks = re.sub(r"\[\[[^\[\]]+\]\]", "", token.voiced)
        assert not re.search("[\\[\\]\ue000-\ue003]", outside_blocks + token.spoken)
        if language == "en":
            assert not re.search(r"[0-9=+<>^_|*/\\$%#&@~²₁β√∑−]", outside_blocks + token.spoken)


@given(NARRATION, st.sampled_from(["en", "de"]))
def test_following_the_advice_mends_the_error(narration, language):
    say, notation = narration
    pronounce = {}
    while True:
        try:
            read_aloud(say, notation=notation, language=language, pronounce=pronounce)
            return
        except LectureError as error:
            advice = re.search("pronounce: {.*}$", error.problems[0].fix or "")
            if not advice:
                return
            entry = yaml.safe_load(advice[0])["pronounce"]
            assert not entry.keys() <= pronounce.keys(), "the same advice was given twice"
            pronounce |= entry


@given(
    st.floats(allow_nan=False),
    st.sampled_from(["", ".2f", "+.1f", ",.1f", ".0%", ".2e", ".3g", "d", "frac"]),
    st.sampled_from(["typst", "latex"]),
)
def test_a_value_is_said_alike_in_prose_and_in_maths(value, form, notation):
    text = format_value(value, form)
    prose, maths = (
        read_aloud(say, notation=notation, language="en", pronounce={})[0]
        for say in (text, f"${text}$")
    )
    assert (prose.spoken, prose.text) == (maths.spoken, maths.text)
    assert prose.spoken.startswith("minus") == text.startswith("-")
