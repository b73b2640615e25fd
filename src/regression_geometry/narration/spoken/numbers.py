"""Numbers in English words."""

import re

from regression_geometry.narration.spoken.lexicon import sounded
from regression_geometry.narration.spoken.vocabulary import AS_LETTER

GROUPED = r"[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)(?:\.\d+)?"
SCIENTIFIC = r"\d+(?:\.\d+)?[eE][-+−]?\d+"
NUMBER = rf"(?:{SCIENTIFIC}|{GROUPED}|\d+(?:\.\d+)?|(?<![\w.])\.\d+)"

_SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = {10**12: "trillion", 10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}
_IRREGULAR = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_LETTER_SOUNDS = {"i": "ˈaɪ", "j": "dʒˈeɪ", "k": "kˈeɪ", "l": "ˈɛl", "m": "ˈɛm", "n": "ˈɛn"} | {
    "p": "pˈiː",
    "q": "kjˈuː",
    "r": "ˈɑː",
    "t": "tˈiː",
}
_MOST_DIGITS = 15


def number(written: str) -> str:
    """Anything that matches `NUMBER`: `1,200.05` is "one thousand two hundred point zero five"."""
    mantissa, _, exponent = written.lower().replace(",", "").partition("e")
    if exponent:
        sign = "minus " if exponent[0] in "-−" else ""
        power = number(exponent.lstrip("-+−0") or "0")
        return f"{number(mantissa)} times ten to the {sign}{power}"
    whole, _, decimals = mantissa.partition(".")
    is_quantity = 0 < len(whole) <= _MOST_DIGITS and not whole.startswith("0")
    words = _cardinal(int(whole)) if is_quantity else _digits(whole)
    return f"{words} point {_digits(decimals)}".strip() if decimals else words


def ordinal(written: str) -> str:
    return nth(number(written))


def nth(words: str) -> str:
    """The ordinal of a number or a letter that is already in words."""
    last = re.split("[ -]", words)[-1]
    start, letter = words.removesuffix(last), last.removesuffix(AS_LETTER).lower()
    if letter in _LETTER_SOUNDS:
        return start + sounded(f"{letter}th", f"{_LETTER_SOUNDS[letter]}θ")
    return start + (_IRREGULAR.get(last) or re.sub("ty$", "tie", last) + "th")


def fraction(top: str, bottom: str) -> str:
    """ "One sixth" for the fractions that have everyday names, or else "seven over twelve"."""
    if not (re.fullmatch("[1-9]", top) and re.fullmatch("[2-9]|10", bottom)) or (
        int(top) >= int(bottom) and (top, bottom) not in {("3", "2"), ("4", "3")}
    ):
        return f"{number(top)} over {number(bottom)}"
    part = {"2": "half", "4": "quarter"}.get(bottom) or ordinal(bottom)
    return f"one {part}" if top == "1" else f"{number(top)} {part.replace('half', 'halve')}s"


def year(written: str) -> str:
    century, rest = divmod(int(written), 100)
    if century % 10 == 0 and rest < 10:
        return number(written)
    ending = "hundred" if rest == 0 else f"oh {_SMALL[rest]}" if rest < 10 else _cardinal(rest)
    return f"{_cardinal(century)} {ending}"


def _cardinal(value: int) -> str:
    for scale, name in _SCALES.items():
        if value >= scale:
            count, rest = divmod(value, scale)
            return f"{_cardinal(count)} {name}" + (f" {_cardinal(rest)}" if rest else "")
    if value < 20:
        return _SMALL[value]
    tens, units = divmod(value, 10)
    return _TENS[tens - 2] + (f"-{_SMALL[units]}" if units else "")


def _digits(digits: str) -> str:
    return " ".join(_SMALL[int(digit)] for digit in digits)
