import pytest

from regression_geometry.typeset import Typesetter

TYPST, LATEX = Typesetter("typst"), Typesetter("latex")


def spans(found):
    """Each occurrence as its first glyph and its number of glyphs."""
    return [(min(glyphs), len(glyphs)) for glyphs in found]


@pytest.mark.parametrize(
    ("source", "quote", "expected"),
    [
        ("x^2 + 2 + h + x_(2+h)", "2+h", [(3, 3), (8, 3)]),
        ("x^2 + h", "2 + h", []),
        ("2x + 12 + 2.5", "2", [(0, 1)]),
        ("a a a", "a a", [(0, 2)]),
        ("(a+b)/(a+b+c)", "a + b", [(0, 3), (4, 3)]),
        ("1 + (a+b)/c", "(a+b)/c", [(2, 5)]),
        ("1 + (a+b)/c", "(a+b)", [(2, 3)]),
        ("(a+b)/c", "b/c", []),
        ("x_i^2 + x_j", "x_i", [(0, 2)]),
        ("f'(x) + f(x)", "f(x)", [(6, 4)]),
        ("y + hat(y)_1", "hat(y)", [(2, 2)]),
        ("mat(1, 2; 3, 4)", "3, 4", [(3, 2)]),
        ("A mat(1, 2; 3, 4)", "mat(1,2;3,4)", [(1, 6)]),
        ('1 - "SSE"', "SSE", [(2, 3)]),
        ("x + y", "z", []),
        ("x + y", "#(", []),
        ("x + y", "", []),
    ],
)
def test_quotes_in_typst(source, quote, expected):
    assert spans(TYPST.maths((source,), 40).find(quote)) == expected


@pytest.mark.parametrize(
    ("source", "quote", "expected"),
    [
        (r"\hat y + \hat{y}", r"\hat{y}", [(0, 2), (3, 2)]),
        (r"2X^\top X", r"X^{\top}X", [(1, 3)]),
        (r"2\left(a+b\right)", "(a+b)", [(1, 5)]),
        (r"2\sum_{i=1}^n x", r"\sum_{i=1}^n", [(1, 5)]),
        (r"\int f\,dx", "f dx", [(1, 3)]),
        (r"\frac{f(x+h)-f(x)}{h}", "h", [(4, 1), (12, 1)]),
        (r"\begin{bmatrix}1&2\\3&4\end{bmatrix}", "3 & 4", [(3, 2)]),
        (r"2\operatorname{Var}(X)", "Var", [(1, 3)]),
    ],
)
def test_quotes_in_latex(source, quote, expected):
    assert spans(LATEX.maths((source,), 40).find(quote)) == expected


def test_the_glyphs_found_are_the_ones_quoted():
    setting = TYPST.maths(("a + mat(b, c; d, e) + f/g",), 40)
    for letter in "abcdefg":
        ((index,),) = setting.find(letter)
        assert setting.glyphs[index].identity == TYPST.maths((letter,), 40).glyphs[0].identity


def test_quotes_pass_over_alignment_and_rows():
    setting = TYPST.maths(("y &= x + 1", "&= x + 1"), 40)
    assert spans(setting.find("y = x")) == [(0, 3)]
    assert [{setting.glyphs[n].row for n in found} for found in setting.find("x+1")] == [{0}, {1}]


@pytest.mark.parametrize("quote", ["${m:.2f} x", "${m} x"])
def test_a_slot_is_quoted_with_or_without_its_format(quote):
    setting = TYPST.maths(("y = ${m:.2f} x",), 40, values=("1.25",))
    assert spans(setting.find(quote)) == [(2, 5)]


def test_quotes_in_prose_are_whole_words_or_maths():
    setting = TYPST.prose("a cat, a scatter and $x^2 + 1$", 40, width=150)
    assert spans(setting.find("cat")) == [(1, 3)]
    assert spans(setting.find("a  scatter")) == [(5, 8)]
    assert spans(setting.find("x^2")) == [(16, 2)]
    assert spans(setting.find("and $x^2 + 1$")) == [(13, 7)]


def test_quotes_in_code():
    setting = TYPST.code("def f(x):\n    return f(x)", 40, "python")
    assert spans(setting.find("f(x)")) == [(3, 4), (14, 4)]


def test_a_symbol_is_not_found_under_an_accent_or_in_a_script():
    setting = TYPST.maths(("y_i + hat(y) + e^y + y/2",), 40)
    assert len(setting.find("y")) == 4
    assert spans(setting.find_symbol("y")) == [(0, 1), (9, 1)]
    assert spans(setting.find_symbol("hat(y)")) == [(3, 2)]


def test_a_word_is_not_a_symbol():
    assert spans(TYPST.prose("a line $a$", 40).find_symbol("a")) == [(5, 1)]
