import pytest

SAID = """
x = -7 ; x equals minus seven
x - y, x < y ; x minus y, x is less than y
n! and f'(x) ; n factorial and f prime of x
So 5! = 120, and it is 5! ; So five factorial equals one hundred twenty, and it is five!
R² and ŷ and β̂₁ ; R squared and y hat and beta hat one
dy/dx, sin x, e^-x ; d y by d x, sine x, e to the minus x
(a + b)/2 ; a plus b, all over two
||e|| and X'X ; the length of e and X prime X
SSE/SST, and/or ; S S E over S S T, and or
n-1 on the x-axis ; n minus one on the x-axis
It fits - just - here ; It fits , just , here
error = observed - fitted ; error equals observed minus fitted
1, 2, ..., n ; one, two, and so on, n
0.98, +2.0, -∞ ; zero point nine eight, plus two point zero, minus infinity
-3.5% or 10-20% ; minus three point five percent or ten to twenty percent
-1/2, ¾, 27/28 ; minus one half, three quarters, twenty-seven over twenty-eight
(1, 2, -4) ; one, two, minus four
1,234,567.8 ; one million two hundred thirty-four thousand five hundred sixty-seven point eight
1.2e+06 ; one point two times ten to the six
the 21st and i-th ; the twenty-first and ith
in 1805, in 1900 trials ; in eighteen oh five, in one thousand nine hundred trials
costs $10 or $1.50 ; costs ten dollars or one dollar fifty
\\$3 million, £0.50 ; three million dollars, fifty pence
1 cm, 5 cm, 20°C ; one centimetre, five centimetres, twenty degrees Celsius
a type I or type II error ; a type one or type two error
e.g. OLS vs. ANOVA ; for example O L S versus ANOVA
# * _ @ & --> \\ ; hash star underscore at and arrow backslash
a line (an aside) goes on ; a line, an aside, goes on
"""


@pytest.mark.parametrize("row", SAID.strip().splitlines())
def test_prose_is_said_as_a_lecturer_would(read, row):
    say, words = row.split(" ; ")
    assert read(say).spoken == words


@pytest.mark.parametrize(
    "say",
    [
        "I am to go by my own way, or do as we did; it's so-so, isn't it? A naïve café.",
        "It is a squared error, with a minus sign and a prime number.",
        "Привет, мир. 你好。 नमस्ते दुनिया।",
    ],
)
def test_ordinary_words_reach_the_voice_untouched(read, say):
    assert read(say).voiced == say


@pytest.mark.parametrize(
    "say", ["Let a be small", "call it a.", "if a > 0", "a minus b", "the matrix A maps", "$a$ x"]
)
def test_the_variable_a_is_not_the_article(read, say):
    assert "[[ˈeɪ]]" in read(say).voiced


def test_signs_in_prose_stay_text(read):
    say = "It costs $10 or $20: # * _ @ < & --> \\ [[ x ]] [[y]] <b>bold</b> snake_case *so*"
    said = read(say)
    assert said.text == say
    assert [token.source for token in said.tokens] == say.split()
    assert "[" not in said.voiced


def test_values_are_tidied_in_captions(read):
    assert read("(-7, 1.2e+06) and R^2, 3-4").text == "(−7, 1.2 × 10⁶) and R², 3-4"


def test_nothing_to_say(read):
    assert read(" \n").tokens == []
