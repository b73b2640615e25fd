"""What symbols and functions are called in English."""

import re
import unicodedata

# Follows a letter that the voice would take for a word: the variable a, the matrix I.
AS_LETTER = "\ue000"

RELATIONS = {
    "=": "equals",
    "≠": "is not equal to",
    "≈": "is approximately",
    "≃": "is approximately",
    "≅": "is congruent to",
    "≡": "is equivalent to",
    "≔": "is defined as",
    "≝": "is defined as",
    "≜": "is defined as",
    "<": "is less than",
    ">": "is greater than",
    "≤": "is less than or equal to",
    "⩽": "is less than or equal to",
    "≥": "is greater than or equal to",
    "⩾": "is greater than or equal to",
    "≪": "is much less than",
    "≫": "is much greater than",
    "∝": "is proportional to",
    "∼": "is distributed as",
    "∈": "is in",
    "∉": "is not in",
    "∋": "contains",
    "⊂": "is a subset of",
    "⊆": "is a subset of",
    "⊊": "is a proper subset of",
    "⊄": "is not a subset of",
    "⊈": "is not a subset of",
    "⊃": "contains",
    "⊇": "contains",
    "⊥": "is perpendicular to",
    "⟂": "is perpendicular to",
    "⫫": "is independent of",
    "∥": "is parallel to",
    "∣": "divides",
    "∤": "does not divide",
    "→": "goes to",
    "⟶": "goes to",
    "←": "gets",
    "↦": "maps to",
    "⟼": "maps to",
    "⇒": "implies",
    "⟹": "implies",
    "⇐": "is implied by",
    "⟸": "is implied by",
    "↔": "if and only if",
    "⇔": "if and only if",
    "⟺": "if and only if",
    "∴": "therefore",
    "∵": "because",
}
SIGNS = {"+": "plus", "−": "minus", "±": "plus or minus", "∓": "minus or plus"}
OPERATORS = SIGNS | {
    "×": "times",
    "⋅": "times",
    "·": "times",
    "∗": "times",
    "÷": "divided by",
    "/": "over",
    "∘": "composed with",
    "∪": "union",
    "∩": "intersect",
    "∖": "without",
    "∧": "and",
    "∨": "or",
    "⊕": "direct sum",
    "⊗": "tensor",
}
BIG_OPERATORS = {
    "∑": "the sum",
    "∏": "the product",
    "∫": "the integral",
    "∬": "the double integral",
    "∭": "the triple integral",
    "∮": "the contour integral",
    "⋃": "the union",
    "⋂": "the intersection",
}
SUFFIXES = {"%": "percent", "‰": "per thousand", "°": "degrees", "!": "factorial"}
PREFIXES = {
    "∂": "partial",
    "∇": "grad",
    "∀": "for all",
    "∃": "there exists",
    "∄": "there is no",
    "¬": "not",
    "∠": "angle",
    "△": "triangle",
    "∆": "delta",
    "√": "the square root of",
    "∛": "the cube root of",
}
CONSTANTS = {
    "∞": "infinity",
    "∅": "the empty set",
    "…": "and so on",
    "⋯": "and so on",
    "ℏ": "h bar",
    "ħ": "h bar",
    "ℵ": "aleph",
    "א": "aleph",
    "∎": "which ends the proof",
    "⋆": "star",
}
SYMBOLS = RELATIONS | OPERATORS | BIG_OPERATORS | SUFFIXES | PREFIXES | CONSTANTS

CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}
# In prose, where they are not part of any maths.
TYPED_SIGNS = {
    "#": "hash",
    "&": "and",
    "@": "at",
    "*": "star",
    "_": "underscore",
    "\\": "backslash",
    "/": "slash",
    "^": "caret",
    "~": "tilde",
    "|": "bar",
    "§": "section",
    "-->": "arrow",
    "<--": "left arrow",
} | {sign: f"{name}s" for sign, name in CURRENCIES.items()}

# A name that starts with "the" is always followed by "of"; the others only before a bracket.
FUNCTIONS = {
    "sin": "sine",
    "cos": "cosine",
    "tan": "tan",
    "tg": "tan",
    "sec": "secant",
    "csc": "cosecant",
    "cot": "cotangent",
    "ctg": "cotangent",
    "arcsin": "arc sine",
    "arccos": "arc cosine",
    "arctan": "arc tan",
    "sinh": "hyperbolic sine",
    "cosh": "hyperbolic cosine",
    "tanh": "hyperbolic tan",
    "coth": "hyperbolic cotangent",
    "sech": "hyperbolic secant",
    "csch": "hyperbolic cosecant",
    "sinc": "sinc",
    "log": "log",
    "lg": "log",
    "ln": "the natural log",
    "exp": "the exponential",
    "lim": "the limit",
    "liminf": "the limit inferior",
    "limsup": "the limit superior",
    "max": "the maximum",
    "min": "the minimum",
    "sup": "the supremum",
    "inf": "the infimum",
    "arg": "arg",
    "argmax": "the arg max",
    "argmin": "the arg min",
    "det": "the determinant",
    "tr": "the trace",
    "trace": "the trace",
    "rank": "the rank",
    "dim": "the dimension",
    "deg": "the degree",
    "ker": "the kernel",
    "im": "the image",
    "span": "the span",
    "col": "the column space",
    "null": "the null space",
    "proj": "the projection",
    "diag": "diag",
    "hom": "hom",
    "id": "identity",
    "sgn": "the sign",
    "gcd": "the greatest common divisor",
    "lcm": "the least common multiple",
    "mod": "mod",
    "pr": "the probability",
    "var": "the variance",
    "cov": "the covariance",
    "corr": "the correlation",
    "sd": "the standard deviation",
    "se": "the standard error",
}

TYPED_NAMES = frozenset(
    "sin cos tan sinh cosh tanh arcsin arccos arctan log ln exp det sqrt abs pi theta".split()  # noqa: SIM905
)

# Combining marks, and the Typst functions that draw them.
ACCENTS = {
    "\u0302": "hat",
    "\u0304": "bar",
    "\u0303": "tilde",
    "\u0307": "dot",
    "\u0308": "double dot",
    "\u030c": "check",
    "\u20d7": "vector",
}
ACCENT_FUNCTIONS = {
    "hat": "\u0302",
    "macron": "\u0304",
    "overline": "\u0304",
    "dash": "\u0304",
    "tilde": "\u0303",
    "dot": "\u0307",
    "dot.double": "\u0308",
    "diaer": "\u0308",
    "caron": "\u030c",
    "arrow": "\u20d7",
    "arrow.r": "\u20d7",
    "harpoon": "\u20d7",
    "acute": "\u0301",
    "grave": "\u0300",
    "breve": "\u0306",
    "circle": "\u030a",
}

SUPERSCRIPTS = dict(
    zip(
        "0123456789+−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVWβγδθφχ",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵝᵞᵟᶿᵠᵡ",
        strict=True,
    )
)
SUBSCRIPTS = dict(
    zip(
        "0123456789+−=()aehijklmnoprstuvxβγρφχ",
        "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓᵦᵧᵨᵩᵪ",
        strict=True,
    )
)
SMALL = "".join([*SUPERSCRIPTS.values(), *SUBSCRIPTS.values()])
LETTER = rf"[^\W\d_{SMALL}¼-¾⅐-⅞]"


class UnspeakableError(Exception):
    """Holds the part of a word or formula that has no spoken form."""


def letter(character: str) -> str:
    """The name of a Latin or Greek letter, in any mathematical typeface."""
    plain = unicodedata.normalize("NFKC", character)
    if plain.isascii():
        return plain + AS_LETTER if plain in "aAI" else plain
    name = unicodedata.name(plain[0], "")
    if greek := re.fullmatch(r"GREEK (?:SMALL|CAPITAL) LETTER (?:FINAL )?(\w+)", name):
        return greek[1].lower().replace("lamda", "lambda")
    raise UnspeakableError(character)


def spelled(letters: str) -> str:
    return " ".join(map(letter, letters))


def is_initialism(word: str) -> bool:
    """Capitals that are read one by one (SSE), unlike a name (ANOVA) or a stressed word (NOT)."""
    if not re.fullmatch("[A-Z]{2,}", word):
        return False
    if len(word) > 3:
        return bool(re.fullmatch("[^AEIOUY]+|[^AEIOU]{3,}[AEIOU]|ABCDE?F?|EFGH|AUROC", word))
    return not re.fullmatch(
        "ALL|AND|ANY|ARE|BIG|BUT|CAN|DO|END|FAR|FIT|FOR|HAS|HOW|IF|IN|IS|IT|LOT|MAP|NEW|NO|NOR|NOT"
        "|NOW|OF|OFF|ON|ONE|OR|OUR|OUT|SO|SUM|THE|TO|TOO|TWO|UP|WAS|WE|WHY|YES|YOU",
        word,
    )
