import pytest
from hypothesis import given
from hypothesis import strategies as st

from regression_geometry.typeset import Typesetter
from regression_geometry.typeset.compiler import Compiler

TYPST = Typesetter()


def shapes(setting):
    return [glyph.identity for glyph in setting.glyphs]


def frame(setting):
    return setting.width, setting.height, [(glyph.x, glyph.y) for glyph in setting.glyphs]


def both(*values):
    return (
        TYPST.maths(("${a}/2 + x^(${b})",), 40, values=values),
        TYPST.prose("from ${a} to $${b}$ metres", 40, width=200, bold=True, values=values),
    )


@given(st.integers(0, 999), st.integers(10, 99))
def test_new_digits_neither_compile_nor_move_anything(hundredths, power):
    before = both("1.11", "-11")
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(Compiler, "draw")
        after = both(f"{hundredths / 100:.2f}", f"-{power}")
    assert [frame(setting) for setting in after] == [frame(setting) for setting in before]


@given(st.integers(0, 10**10))
def test_live_digits_are_the_digits_of_the_value(number):
    live = TYPST.maths(("${n}^(${n})",), 40, values=(str(number),) * 2)
    assert shapes(live) == shapes(TYPST.maths((f"{number}^{number}",), 40))
    live = TYPST.prose("n is ${n}", 40, values=(str(number),))
    assert shapes(live) == shapes(TYPST.prose(f"n is {number}", 40))


@pytest.mark.parametrize(
    ("source", "values", "reads"),
    [
        ("1 + ${b} x", ["-2"], "1 - 2 x"),
        ("1 - ${b}", ["-2"], "1 + 2"),
        ("y = ${b}", ["-2"], "y = -2"),
        ("x ${b:+.0f}", ["+2"], "x + 2"),
        ("x dot ${b}", ["-2"], "x dot (-2)"),
        ("${b}^2", ["-3"], "(-3)^2"),
        ("${b}^2", ["1/3"], "(1/3)^2"),
        ("2 ${b}", ["4"], "2 (4)"),
        ("2 ${b}^2", ["4"], "2 (4)^2"),
        ("${a} ${b}", ["2", "1/3"], "2 (1/3)"),
        ("${a} 2", ["4"], "(4) 2"),
        ("a_(${i} ${j})", ["1", "2"], "a_(1 2)"),
        ("${a}", ["1.5e-07"], "1.5 times 10^(-7)"),
        ("${a}", ["[1, -2; 3, 4]"], "mat(1, -2; 3, 4)"),
        ("${a}", ["(1, 2)"], "(1, 2)"),
        ("${a}", ["undefined"], '"undefined"'),
        ("${a}", ['" #(1 + 2) "'], r'"\" #(1 + 2) \""'),
    ],
)
def test_a_value_reads_correctly_where_it_stands(source, values, reads):
    live = TYPST.maths((source,), 40, values=tuple(values))
    assert shapes(live) == shapes(TYPST.maths((reads,), 40))
