import pytest

from regression_geometry.problems import LectureError
from regression_geometry.typeset import Typesetter, to_typst
from regression_geometry.typeset.compiler import EM, compiler_for

TYPST, LATEX = Typesetter("typst"), Typesetter("latex")

# Each LaTeX formula, beside the Typst that a person would write for it.
PAIRS = [
    (
        r"\operatorname{proj}_v w = \frac{v^{\top}w}{v^{\top}v}\,v",
        'op("proj")_v w = (v^top w)/(v^top v) thin v',
    ),
    (r"H = A(A^{\top}A)^{-1}A^{\top}, \qquad a/b", r"H = A(A^top A)^(-1) A^top, wide a\/b"),
    (r"\|\hat z - A\hat\gamma\|^2 \ge 0", "norm(hat(z) - A hat(gamma))^2 >= 0"),
    (r"\frac1m + \frac34 \sum_j(t_j - \bar t)^2", "1/m + 3/4 sum_j (t_j - macron(t))^2"),
    (r"\underbrace{Hz}_{=I} + \overbrace{a+b}^{n}", "underbrace(H z, = I) + overbrace(a+b, n)"),
    (r"\text{AB} = 1 - \frac{\text{CD}}{\text{EF}}", '"AB" = 1 - "CD"/"EF"'),
    (
        r"\mathbf 1^{\top}\boldsymbol\beta \in \mathbb R^n",
        "upright(bold(1))^top bold(beta) in RR^n",
    ),
    (r"\big(g_{kk}\big)^2 \blacksquare", "lr((g_(k k)), size: #1.2em)^2 qed"),
    (r"(0.2, -0.4) \in [0, 1)", "(0.2, -0.4) in [0, 1)"),
    (r"\begin{bmatrix}1&-2\\3&4\end{bmatrix}", "mat(1, -2; 3, 4)"),
    (r"\begin{bmatrix}x\\y\\\end{bmatrix}", "vec(x, y)"),
    (r"\begin{pmatrix}a,b&c\end{pmatrix}", r'mat(delim: "(", a\,b, c)'),
    (r"\begin{vmatrix*}[r]-1\\2\end{vmatrix*}", 'mat(delim: "|", align: #right, -1; 2)'),
    (
        r"\begin{array}{c|c}1&2\\\hline3&4\end{array}",
        "mat(delim: #none, augment: #(hline: 1, vline: 1), 1, 2; 3, 4)",
    ),
    (r"\begin{cases}x&x>0\\0&x\le0\end{cases}", "cases(x & quad x > 0, 0 & quad x <= 0)"),
    (r"\begin{aligned}a&=b+c\\&=d\end{aligned}", r"a &= b + c \ &= d"),
    (r"\begin{align*}a&=b&c&=d\end{align*}", "a &= b & wide c &= d"),
    (r"\binom nk {n\choose2}", "binom(n, k) binom(n, 2)"),
    (r"\lim_{h\to0} f'(h) g''", "lim_(h -> 0) f'(h) g''"),
    (r"\int_0^\infty \sqrt{x}\sqrt[3]{y}\,dx", "integral_0^oo sqrt(x) root(3, y) thin d x"),
    (r"\left(\frac ab\right)^2 \left|\frac cd\right|", "(a/b)^2 abs(c/d)"),
    (r"P(A\mid B) \not\sim \mathcal N", "P(A divides B) tilde.not cal(N)"),
    (
        r"\operatorname*{argmin}_b \overset{d}{=} 90^\circ",
        'limits(op("argmin"))_b limits(=)^d 90 degree',
    ),
    (r"\[ a \leqslant \aleph \]", "$a lt.eq.slant ℵ$"),
]


def picture(setting):
    return [(glyph.identity, round(glyph.x, 2), round(glyph.y, 2)) for glyph in setting.glyphs]


def refusal(typesetter, source):
    with pytest.raises(LectureError) as caught:
        typesetter.maths((source,), 40)
    return str(caught.value)


@pytest.mark.parametrize(("latex", "typst"), PAIRS)
def test_both_notations_draw_the_same_picture(latex, typst):
    drawn = picture(LATEX.maths((latex,), 40))
    assert drawn
    assert drawn == picture(TYPST.maths((typst,), 40))


@pytest.mark.parametrize(
    "source",
    [typst for _, typst in PAIRS[:-1] if "\\ " not in typst]  # rows have our own spacing
    + ["a_i(x) e^f(x) 1/2x a/b/c n!/k! x'_i", '|x| + 5"cm" "if" y'],
)
def test_marking_the_pieces_leaves_typsts_own_layout_alone(source):
    plain = [ink.at for ink in compiler_for(()).draw(f"$ {source} $")]
    marked = [complex(glyph.x, glyph.y) for glyph in TYPST.maths((source,), EM).glyphs]

    def arrangement(points):
        corner = complex(min(p.real for p in points), min(p.imag for p in points))
        offsets = sorted((round((p - corner).real, 1), (p - corner).imag) for p in points)
        return [number for offset in offsets for number in offset]

    assert arrangement(marked) == pytest.approx(arrangement(plain), abs=0.11)


def test_matrices_have_square_brackets_unless_told_otherwise():
    plain, square, round_ = (
        picture(TYPST.maths((f"mat({option}1; 2)",), 40))
        for option in ("", 'delim: "[", ', 'delim: "(", ')
    )
    assert plain == square != round_


def test_rows_align_on_their_ampersands():
    setting = TYPST.maths(("f(x) + 1 &= a", "&= b"), 40)
    upper, lower = (setting.glyphs[min(found)] for found in setting.find("="))
    assert upper.x == pytest.approx(lower.x)
    assert (upper.row, lower.row) == (0, 1)
    assert lower.y - upper.y >= 1.6 * 40 - 1e-6


def test_conversion_keeps_slots():
    assert (
        to_typst(r"\hat\beta_1 = \frac{${a:.2f}}{2}", "latex") == "hat(beta)_1 = frac(${a:.2f}, 2)"
    )


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (r"\frac{a}{b}", "notation: latex"),
        ("x^{2}", "notation: latex"),
        (r"\|x\|", "notation: latex"),
        ("\theta", "single quotes"),
        ("alpah", "did you mean 'alpha'"),
        ("SSE", '"SSE" for a word'),
        ("arrow.r.dubble", "did you mean 'arrow.r.double'"),
        ("angle.l", "chevron.l"),
        ("sqrt x", "write sqrt(x)"),
        ("frac(1)", "at 'frac'"),
        ("bar(x)", "macron(x)"),
        ("x^-1", "x^(-1)"),
        ("hat(x", "never closed"),
    ],
)
def test_faults_in_typst_name_their_fix(source, advice):
    assert advice in refusal(TYPST, source)


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (r"\farc{a}{b}", r"did you mean '\frac'"),
        (r"\Var X", r"\operatorname{Var}"),
        (r"\begin{bmatix}1\end{bmatix}", "did you mean 'bmatrix'"),
        (r"\left( x", r"\right."),
        (r"\frac{a}", "lacks an argument"),
        ("e^-x", "x^{-1}"),
        *[
            (typst, "notation: typst")
            for typst in ["hat(y)", "alpha", "x^(n+1)", "mat(1; 2)", '"SSE"', "x -> 0", "sum_i x"]
        ],
    ],
)
def test_faults_in_latex_name_their_fix(source, advice):
    assert advice in refusal(LATEX, source)


@pytest.mark.parametrize(
    "source", [r"A^\mathrm{T}(x)", r"\text{the beta of (x)}", "n!=6", "x<-1", "e^- + p", r"\vec(x)"]
)
def test_latex_that_only_resembles_typst_is_set(source):
    assert LATEX.maths((source,), 40).glyphs


@pytest.mark.parametrize(
    "source",
    [
        '#read("notes.txt")',
        'std.read("notes.txt")',
        'std.eval("1")',
        '#import "notes.typ"',
        "#for i in range(9) [x]",
        "#while true {}",
        "x$ #(1 + 1) $y",
        "mat(augment: #(1 + 1), 1, 2, 3)",
        "mat(augment: #(vline: calc.abs(1)), 1, 2)",
    ],
)
def test_code_is_refused_before_the_compiler_sees_it(source):
    with pytest.raises(LectureError, match=r"Typst code|inside a formula"):
        to_typst(source, "typst")


@pytest.mark.parametrize("source", ['read("notes.txt")', 'eval("1")', 'text(font: "A", x)'])
def test_functions_outside_maths_are_out_of_reach(source):
    assert "is not a name" in (said := refusal(TYPST, source)) or "cannot take" in said


def test_code_in_latex_is_drawn_as_its_characters():
    assert len(LATEX.maths((r'\text{a" #(1+2) "b}',), 40).glyphs) == len('a"#(1+2)"b')
    assert len(LATEX.maths(("#(1+2)",), 40).glyphs) == len("#(1+2)")


@pytest.mark.parametrize(
    ("typesetter", "source", "limit"),
    [
        (TYPST, "x " * 2001, "4,000"),
        (TYPST, "(" * 17 + "x" + ")" * 17, "16 levels"),
        (TYPST, "a/" * 1000 + "a", "16 levels"),
        (TYPST, "(a mid(|) " * 9 + "x" + ")" * 9, "16 levels"),
        (TYPST, "mat(" + "1," * 50 + "1)", "50 rows or columns"),
        (LATEX, "{" * 1000 + "}" * 1000, "16 levels"),
        (LATEX, r"\hat" * 900 + " x", "16 levels"),
    ],
    ids=range(7),
)
def test_input_past_a_limit_is_refused(typesetter, source, limit):
    assert limit in refusal(typesetter, source)


def test_input_at_the_limits_is_set():
    assert len(TYPST.maths(("(" * 16 + "x" + ")" * 16,), 40).glyphs) == 33
    assert len(TYPST.maths(('mat(delim: "(", ' + "1," * 49 + "1)",), 40).glyphs) == 52
