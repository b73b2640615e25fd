"""Families of names in Typst's maths notation."""


def names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_LOWER_GREEK = names(
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma tau upsilon phi chi psi omega"
)
GREEK = _LOWER_GREEK | {letter.title() for letter in _LOWER_GREEK}

OPERATORS = names(
    "arccos arcsin arctan arg cos cosh cot coth csc csch deg det dim exp gcd lcm hom inf ker lg "
    "lim liminf limsup ln log max min mod Pr sec sech sin sinc sinh sup tan tanh tr"
)

# Functions that arrange their arguments. The others (accents, alphabets) make a new symbol.
ARRANGING = names(
    "abs binom cancel cases ceil class display floor frac inline limits lr mat norm overbrace "
    "overbracket root round scripts sqrt underbrace underbracket vec"
)

SPACES = names("thin med thick quad wide space space.en")

# Names from older versions of Typst.
RENAMED = {
    "angle.l": "chevron.l",
    "angle.r": "chevron.r",
    "diff": "partial",
    "dot.circle": "dot.o",
    "planck.reduce": "planck",
    "plus.circle": "plus.o",
    "sect": "inter",
    "times.circle": "times.o",
}
