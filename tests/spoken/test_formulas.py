import pytest

from regression_geometry.narration.spoken import plain_text
from regression_geometry.problems import LectureError

# Typst ; LaTeX ; the caption ; the words
FORMULAS = r"""
x = -7 ; x=-7 ; x = −7 ; x equals minus seven
R^2 ; R^2 ; R² ; R squared
hat(beta)_1 ; \hat{\beta_1} ; β̂₁ ; beta hat one
macron(y) ; \bar y ; ȳ ; y bar
arrow(v) ; \vec v ; v⃗ ; vector v
X^T y ; X^\top y ; Xᵀy ; X transpose y
c_1 ; c_1 ; c₁ ; c one
a_12 ; a_{12} ; a₁₂ ; a one two
x_"max" ; x_\text{max} ; xₘₐₓ ; x max
norm(e) ; \|e\| ; ‖e‖ ; the length of e
||e||^2 ; \lVert e\rVert^2 ; ‖e‖² ; the length of e, squared
|x - 1| < 2 ; |x-1|<2 ; |x − 1| < 2 ; the absolute value of x minus one, is less than two
P(A|B) ; P(A \mid B) ; P(A | B) ; P of A given B
A^(-1) ; A^{-1} ; A⁻¹ ; A inverse
x^(-1) ; x^{-1} ; x⁻¹ ; x to the minus one
e^(-x^2) ; e^{-x^2} ; e^(−x²) ; e to the minus x squared
(a + b)^2 ; (a+b)^2 ; (a + b)² ; a plus b, all squared
(a + b)/2 ; \frac{a+b}{2} ; (a + b)/2 ; a plus b, all over two
1/6 ; 1/6 ; 1/6 ; one sixth
27/28 ; \tfrac{27}{28} ; 27/28 ; twenty-seven over twenty-eight
(9/2)/(14/3) ; \frac{9/2}{14/3} ; (9/2)/(14/3) ; nine over two, divided by fourteen over three
n(n - 1) ; n(n-1) ; n(n − 1) ; n times the quantity n minus one
f(x + h) ; f(x+h) ; f(x + h) ; f of x plus h
f'(x) ; f'(x) ; f′(x) ; f prime of x
n! ; n! ; n! ; n factorial
binom(n, k) ; \binom nk ; C(n, k) ; n choose k
sqrt(2) ; \sqrt2 ; √2 ; the square root of two
(dif y)/(dif x) ; \frac{dy}{dx} ; dy/dx ; d y by d x
cos^2 theta ; \cos^2\theta ; cos² θ ; cosine squared theta
u dot v ; u\cdot v ; u · v ; u dot v
2 dot 3 ; 2\cdot 3 ; 2 · 3 ; two times three
chevron.l u, v chevron.r ; \langle u,v\rangle ; ⟨u, v⟩ ; the inner product of u and v
sum_(i=1)^n e_i ; \sum_{i=1}^n e_i ; ∑ᵢ₌₁ⁿ eᵢ ; the sum from i equals one to n of e i
integral_0^1 x dif x ; \int_0^1 x\,dx ; ∫₀¹ x dx ; the integral from zero to one of x d x
lim_(h -> 0) h ; \lim_{h\to0} h ; lim(h → 0) h ; the limit as h tends to zero of h
"Cov"(X, Y) ; \operatorname{Cov}(X,Y) ; Cov(X, Y) ; the covariance of X and Y
"SSE" ; \mathrm{SSE} ; SSE ; S S E
x in RR^3 ; x\in\mathbb{R}^3 ; x ∈ ℝ³ ; x is in R three
[0,100] ; [0,100] ; [0, 100] ; the interval from zero to one hundred
vec(1,200) ; \begin{pmatrix}1&200\end{pmatrix} ; - ; the vector one, two hundred
n = 1,200 ; n = 1{,}200 ; n = 1,200 ; n equals one thousand two hundred
1.2e-05 ; 1.2e-05 ; 1.2 × 10⁻⁵ ; one point two times ten to the minus five
2 x + -3 ; 2x + -3 ; 2x − 3 ; two x minus three
(1, -2) ; (1, -2) ; (1, −2) ; one, minus two
30 degree ; 30^\circ ; 30° ; thirty degrees
\$5 ; \$5 ; $5 ; five dollars
underbrace(a b, "area") ; \underbrace{ab}_\text{area} ; ab (area) ; a b area
"""


@pytest.mark.parametrize("row", FORMULAS.strip().splitlines())
def test_both_notations_are_said_and_written_alike(read, row):
    typst, latex, caption, words = row.split(" ; ")
    for notation, source in ("typst", typst), ("latex", latex):
        [token] = read(f"${source}$", notation).tokens
        assert (token.source, token.spoken) == (f"${source}$", words)
        assert caption in {token.text, "-"}
        assert plain_text(f"${source}$", notation) == token.text


def test_a_formula_is_one_token_with_whatever_touches_it(read):
    tokens = read("The ($x$-axis), the $n$th, $a + b$.").tokens
    assert [(token.source, token.text, token.spoken) for token in tokens[1:]] == [
        ("($x$-axis),", "(x-axis),", "x axis,"),
        ("the", "the", "the"),
        ("$n$th,", "nth,", "nth,"),
        ("$a + b$.", "a + b.", "a plus b."),
    ]


def test_a_stop_inside_the_formula_still_ends_the_sentence(read):
    assert read("So $x = 1.$ Next").voiced == "So x equals one. Next"


def test_every_symbol_without_a_name_is_reported_with_its_fix(read):
    with pytest.raises(LectureError) as caught:
        read("Take $a ⊛ b'$ and ☃.")
    assert [problem.fix.split("as in ")[1] for problem in caught.value.problems] == [
        "pronounce: {'$a ⊛ b''$': the words to say}",
        "pronounce: {'☃': the words to say}",
    ]


@pytest.mark.parametrize(
    ("say", "complaint"),
    [
        (r"$\beta$", "is LaTeX"),
        ("$x^$", r"in \$x\^\$: nothing follows"),
        ('$#read("a")$', "Typst code"),
        (f"${'(' * 500}x{')' * 500}$", "nested"),
        (f"$vec({'1, ' * 17}1)$", "more than 16 entries"),
        ("word " * 5000, "more than 20,000 characters"),
        ("a\bc", r"U\+0008"),
    ],
    ids=range(7),
)
def test_bad_narration_is_refused(read, say, complaint):
    with pytest.raises(LectureError, match=complaint):
        read(say)


@pytest.mark.parametrize(
    ("prose", "plain"),
    [
        ("Why $R^2$ costs $10 or \\$20 - x^2", "Why R² costs $10 or $20 - x^2"),
        ("$a ⊛ b$", "a ⊛ b"),
        ('$mat(delim: "[", 1, 2; 3, 4)$', "[1, 2; 3, 4]"),
        ("$a &= b \\ &= c$", "a = b; = c"),
        ("$m = ${slope:.1f}$", "m = slope"),
        ("$frac(a,  b$", "frac(a, b"),
    ],
)
def test_plain_text_is_readable_even_where_speech_is_not_possible(prose, plain):
    assert plain_text(prose, "typst") == plain
