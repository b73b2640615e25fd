import pytest

from regression_geometry.typeset import to_typst


@pytest.mark.parametrize("notation", ["typst", "latex"])
@pytest.mark.parametrize(
    ("typed", "meant"),
    [("ŷ_i", "hat(y)_i"), ("Xβ̂", "X hat(β)"), ("x̄ + ȳ", "macron(x) + macron(y)")],
)
def test_an_accented_letter_is_the_letter_under_its_accent(notation, typed, meant):
    assert to_typst(typed, notation).replace(" ", "") == meant.replace(" ", "")


def test_words_keep_their_accents():
    assert to_typst('"côté" = a', "typst") == '"côté" = a'
