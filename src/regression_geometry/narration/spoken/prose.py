"""English text typed without dollar signs, as marked words (see `lexicon`)."""

import re
import unicodedata
from functools import lru_cache

from regression_geometry.narration.spoken import lexicon, numbers, vocabulary
from regression_geometry.narration.spoken.formula import parse
from regression_geometry.narration.spoken.numbers import NUMBER
from regression_geometry.narration.spoken.respellings import Respellings
from regression_geometry.narration.spoken.speech import spoken
from regression_geometry.narration.spoken.vocabulary import (
    CURRENCIES,
    LETTER,
    SMALL,
    UnspeakableError,
)
from regression_geometry.problems import LectureError

_TERMS = {
    "sin": "sine",
    "cos": "cosine",
    "ln": "natural log",
    "sqrt": "the square root of",
    "iff": "if and only if",
    "iid": vocabulary.spelled("iid"),
    "and/or": "and or",
    "w/o": "without",
    "N/A": "not applicable",
    "II": "two",
    "III": "three",
    "°C": "degrees Celsius",
    "°F": "degrees Fahrenheit",
    "km/h": "kilometres per hour",
    "m/s": "metres per second",
    "m/s²": "metres per second squared",
} | {
    name: vocabulary.FUNCTIONS[name]
    for name in ("sinh", "cosh", "tanh", "arcsin", "arccos", "arctan", "csc")
}
UNITS = {
    "mm": "millimetre",
    "cm": "centimetre",
    "km": "kilometre",
    "kg": "kilogram",
    "mg": "milligram",
    "ml": "millilitre",
}
_SCALES = {"k": "thousand", "m": "million", "M": "million", "bn": "billion", "B": "billion"}

_GREEK = "[Α-ΡΣ-Ωα-ωµ]"
_LETTERS = re.compile(f"{LETTER}+")
_WORD = re.compile(rf"{LETTER}+(?:['’]{LETTER}+)*")
_PIECE = re.compile(rf"{_WORD.pattern}|{NUMBER}|-->|<--|[<>!]=|->|.", re.DOTALL)
_PRODUCT = re.compile("d[xyztuv]|[abckmn]x|xy|yx|xz|yz|xyz|uv|ab|bc|ac|abc|[AX][bvx]|Xy")
_FORMULA_SIGN = re.compile(r"[-=<>+−^*_/|(]|[^\x00-\x7f]|\d")
_NEVER_IN_FORMULA = re.compile(r"""[#&@\\"$£€§“”‘—]|-->|<--|^[*_^/]|[_^/]$|__|//|\*\*(?!\d)""")
_JOINT = re.compile(r"(?<=[^-–‐‑<])[-–‐‑](?=[^-–‐‑>])")


def phrase(text: str, given: Respellings | None = None) -> str:
    if text.isalpha():
        return _chunk(text, given)
    said = (_chunk(chunk, given) for chunk in re.sub("—|(?<=\\w)--(?=\\w)", " , ", text).split())
    return re.sub(" +,", ",", " ".join(" ".join(said).split()))


def is_maths_name(letters: str) -> bool:
    """Whether letters name a function, a Greek letter or a product, like sin, beta and dx."""
    return bool(_PRODUCT.fullmatch(letters)) or letters in vocabulary.TYPED_NAMES


def _chunk(text: str, given: Respellings | None) -> str:
    if given and (said := given.get(text)):
        return said
    if text.isascii() and text.isalpha():
        return _word(text)
    if said := _TERMS.get(text) or _figure(text):
        return said
    if any(unicodedata.category(c) in {"Lo", "Mc"} for c in text[1:]) and not _has_symbols(text):
        return text  # another script, whose vowel signs must stay with their letters
    if match := re.fullmatch(r"([*_]{1,2})([^\W_][^*_]*)\1", text):  # emphasis
        return _chunk(match[2], given)
    if match := re.fullmatch(rf"(\w|.*[\d){SMALL}])(?:['’]s|(-th))", text):
        stem = vocabulary.letter(match[1]) if match[1] in "aAI" else _chunk(match[1], given)
        return numbers.nth(stem) if match[2] else lexicon.with_s(stem)
    if len(parts := _hyphenated(text)) > 1:
        said = "-".join(_chunk(part, given) for part in parts)
        return said if said.replace("-", "").isalpha() else said.replace("-", " ")
    if _is_formula(text):
        try:
            formula = parse(text, "typed")
            return spoken(given.applied(formula) if given else formula)
        except (LectureError, UnspeakableError):
            pass  # not maths after all, so each sign is named
    pieces = _PIECE.findall(text)
    return " ".join((given and given.get(piece)) or _piece(piece) for piece in pieces)


@lru_cache(maxsize=4096)
def _word(word: str) -> str:
    if word in _TERMS:
        return _TERMS[word]
    if word in UNITS:
        return f"{UNITS[word]}s"
    if word in {"ith", "jth", "kth"}:
        return numbers.nth(word[0])
    if _PRODUCT.fullmatch(word) or vocabulary.is_initialism(word):
        return vocabulary.spelled(word)
    if word.endswith("s") and len(word) > 3 and vocabulary.is_initialism(word[:-1]):
        return lexicon.with_s(vocabulary.spelled(word[:-1]))
    return _TERMS.get(word.lower(), word) if word.istitle() else word


def _figure(text: str) -> str | None:
    """Numbers in their everyday forms: prices, ordinals, decades, ranges and times."""
    if match := re.fullmatch(rf"([-−]?)({NUMBER})(%?)", text):
        return "minus " * bool(match[1]) + numbers.number(match[2]) + " percent" * bool(match[3])
    if match := re.fullmatch(rf"([-−]?)([$£€])([-−]?)({NUMBER})(k|m|M|bn|B)?", text):
        sign = "minus " * bool(match[1] or match[3])
        return sign + _money(match[4], _SCALES.get(match[5]), CURRENCIES[match[2]])
    if match := re.fullmatch(r"(\d+)(?:st|nd|rd|th)", text):
        return numbers.ordinal(match[1])
    if match := re.fullmatch(r"(1[5-9]\d0|20\d0)['’]?s", text):
        return re.sub("y$", "ie", numbers.year(match[1])) + "s"
    if match := re.fullmatch(r"(\d\d?):([0-5]\d)", text):
        minutes = "o'clock" if match[2] == "00" else numbers.number(match[2])
        return f"{numbers.number(match[1])} {minutes.replace('zero', 'oh')}"
    match = re.fullmatch(r"([$£€]?)(\d+(?:\.\d+)?)([-–])([$£€]?(\d+(?:\.\d+)?)%?)", text)
    if match and (match[3] == "–" or float(match[2]) < float(match[5])):
        last = match[4] if match[4][0] in CURRENCIES else match[1] + match[4]
        return f"{numbers.number(match[2])} to {_chunk(last, None)}"
    if re.fullmatch(r"\d+(?:\.\d+){2,}", text):
        return " point ".join(map(numbers.number, text.split(".")))
    if match := re.fullmatch(rf"([#~])({NUMBER}%?)", text):
        return f"{'number' if match[1] == '#' else 'about'} {_chunk(match[2], None)}"
    if match := re.fullmatch(rf"([-−]?{NUMBER})?(°[CF]|{'|'.join(UNITS)})([²³]?)", text):
        power = {"": "", "²": "square ", "³": "cubic "}[match[3]]
        unit = UNITS.get(match[2]) if match[1] == "1" else None
        amount = _chunk(match[1], None) if match[1] else ""
        return f"{amount} {power}{unit or _word(match[2])}".strip()
    return None


def _money(amount: str, scale: str | None, unit: str) -> str:
    whole, _, cents = amount.partition(".")
    if scale:
        return f"{numbers.number(amount)} {scale} {unit}s"
    if len(cents) != 2 or not cents.isdecimal():
        return f"{numbers.number(amount)} {unit}{'s' * (amount != '1')}"
    if whole in {"", "0"} and int(cents) > 1:
        return f"{numbers.number(cents.lstrip('0'))} {'pence' if unit == 'pound' else 'cents'}"
    change = numbers.number(cents).replace("zero", "oh") if cents != "00" else ""
    return f"{_money(whole or '0', None, unit)} {change}".strip()


def _hyphenated(text: str) -> list[str]:
    """Split at the hyphens of `x-axis` and `3-D`, but not at the minus of `n-1`."""
    if re.search("[=(]", text):
        return [text]
    parts = _JOINT.split(text)
    is_compound = any(_WORD.fullmatch(part) and _is_ordinary(part) for part in parts)
    return parts if is_compound or re.fullmatch(r"\d-D|\d{4}-\d\d-\d\d", text) else [text]


def _has_symbols(text: str) -> bool:
    return any(c.isascii() or unicodedata.category(c)[0] not in "LMP" for c in text)


def _is_ordinary(letters: str) -> bool:
    is_symbolic = len(letters) < 3 and (letters.isupper() or re.search(_GREEK, letters))
    return len(letters) > 1 and not is_symbolic and not is_maths_name(letters)


def _is_formula(text: str) -> bool:
    if re.fullmatch("[A-HJ-Zxe]['’][A-Zxye]", text):  # X'X
        return True
    if _NEVER_IN_FORMULA.search(text) or not (_FORMULA_SIGN.search(text) or text[-1] in "!'"):
        return False
    words = [
        w for w in _LETTERS.findall(text) if _is_ordinary(w) and not vocabulary.is_initialism(w)
    ]
    if words and not re.search(r"[=^+]|\w\(\w[),]", text):
        return False
    return not _WORD.fullmatch(text) or not (words or re.search("['’]", text))


def _piece(piece: str) -> str:
    if _WORD.fullmatch(piece):
        if len(piece) > 2 and not re.search("[a-zA-Z]", piece):
            return piece  # a word in another alphabet
        parts = filter(None, re.split(f"({_GREEK})", piece))
        return " ".join(vocabulary.letter(p) if re.match(_GREEK, p) else _word(p) for p in parts)
    if re.fullmatch(NUMBER, piece):
        return numbers.number(piece)
    if said := vocabulary.TYPED_SIGNS.get(piece) or vocabulary.SYMBOLS.get(piece):
        return said
    category = unicodedata.category(piece[0])
    if len(piece) > 1 or (category == "No" and piece not in SMALL):
        return spoken(parse(piece, "typed"))
    if piece in SMALL:
        return spoken(parse(f"x{piece}", "typed")).removeprefix("x")
    if category in {"Pd", "Ps", "Pe", "Pi", "Pf", "Cf"} or piece in "'\"`":
        return ""
    if piece in ".,;:?!":
        return "dot" if piece == "." else ","
    if category[0] == "M" or (category == "Po" and not "\u2000" <= piece <= "\u206f"):
        return piece  # part of another script
    raise UnspeakableError(piece)
