"""From a formula's source to its tree, by way of the reader that the board uses."""

import json
import re
import unicodedata
from functools import lru_cache

from regression_geometry import markup
from regression_geometry.narration.spoken import vocabulary
from regression_geometry.narration.spoken.numbers import GROUPED, NUMBER, SCIENTIFIC
from regression_geometry.narration.spoken.tree import Row
from regression_geometry.narration.spoken.vocabulary import LETTER, SUBSCRIPTS, SUPERSCRIPTS

UNSEEN_OPENER = "⦅"  # stands in for a bracket that was opened in an earlier word

_BRACKETS = {
    f"{name}.{side}": bracket
    for name, pair in {"chevron": "⟨⟩", "floor": "⌊⌋", "ceil": "⌈⌉", "brace": "{}"}.items()
    for side, bracket in zip("lr", pair, strict=True)
}
_STRING = r'"(?:[^"\\]|\\.)*"'
_VALUE = rf"(?<![\w.,^])(?P<value>{SCIENTIFIC}|{GROUPED}|\.\d+)"
# The comma of [1,100] or vec(1,100) parts two numbers. That of 1,100 does not.
_LISTS = r"(?<![}\w])[(\[]\d+,\d{3}[)\]]|\b(?:vec|mat|binom|frac|root)\([^()]*\)"
_LATEX_VALUE = re.compile(rf"\\text\w*\{{[^{{}}]*\}}|{_LISTS}|{_VALUE}")
_UP, _DOWN = "".join(SUPERSCRIPTS.values()), "".join(SUBSCRIPTS.values())
_SHORT_FORM = re.compile(
    rf"{_STRING}|{_LISTS}|{_VALUE}|(?P<raised>[{_UP}]+)|(?P<lowered>[{_DOWN}]+)"
    r"|\^(?P<negative>[-−] ?(?:\d+(?:\.\d+)?|[a-z]\b))|(?P<fraction>[¼-¾⅐-⅞])"
    rf"|(?<![\w.])(?P<bracket>{'|'.join(map(re.escape, _BRACKETS))})(?![\w.])"
)
_BARS = re.compile(r"(?<!\\)(\|\||[|‖])(?=([^|‖]*[^-+=<>,|‖\s\\]\s*)\1)")
_TYPED = re.compile(
    rf"{NUMBER}|(?P<script>[_^](?:\d+|{LETTER}+))|(?P<differential>\bd[a-z]\b)"
    rf"|(?P<letters>{LETTER}+)(?P<index>\d+(?!\.?\d))?"
)
_TYPED_SIGNS = str.maketrans({"’": "'", "′": "'", "″": "''", "–": "-", "⁄": "/"})


@lru_cache(maxsize=1024)
def parse(source: str, notation: str) -> Row:
    """`notation` is "typst", "latex" or, for maths typed in prose without dollar signs, "typed"."""
    # Imported here, since narration without maths need not wait for the typesetter to load.
    from regression_geometry.narration.spoken.meaning import meaning
    from regression_geometry.typeset import limits, syntax, to_typst

    limits.check_length(source)
    if notation == "latex":
        source = to_typst(_protect_latex_values(source), "latex")
        source = re.sub(r'(?<=[\d"]) ?\\/ ?(?=[\d"])', "/", source)  # 1/2 is one half
    elif notation == "typst":
        source = to_typst(source, "typst")
    else:
        source = _from_typed(source)
    source = markup.fill(source, lambda slot: json.dumps(slot.expression, ensure_ascii=False))
    return meaning(syntax.parse(_pair_bars(_SHORT_FORM.sub(_long_form, source))))


def _protect_latex_values(source: str) -> str:
    """LaTeX would take a filled-in value such as 1,200 or 1.2e-05 apart."""
    source = re.sub(r"(?<=\d)\{,\}", ",", source)
    return _LATEX_VALUE.sub(lambda m: rf"\text{{{m[0]}}}" if m["value"] else m[0], source)


def _long_form(match: re.Match[str]) -> str:
    text = match[match.lastgroup or 0]
    match match.lastgroup:
        case "value":
            return f'"{text}"'
        case "raised" | "lowered":
            script = " ".join(re.findall(r"\d+|.", unicodedata.normalize("NFKC", text)))
            return f"{'^' if match['raised'] else '_'}({script})"
        case "bracket":
            return _BRACKETS[text]
        case "negative":
            return f"^({text})"
        case "fraction":
            return " " + unicodedata.normalize("NFKC", text).replace("⁄", "/") + " "
    return text


def _pair_bars(source: str) -> str:
    """Bars around something whole become `abs` or `norm`. Those of P(A|B) stay bars."""
    for _ in range(2):  # once more for bars around bars
        quoted = {i for match in re.finditer(_STRING, source) for i in range(*match.span())}
        paired, position = "", 0
        for match in _BARS.finditer(source):
            bar, inside = match.groups()
            is_free = match.start() >= position and quoted.isdisjoint([match.start(), match.end(2)])
            if is_free and _unmatched(inside) == (0, 0) and not inside.startswith(("->", "_")):
                function = "abs" if bar == "|" else "norm"
                paired += f"{source[position : match.start()]} {function}({inside})"
                position = match.end(2) + len(bar)
        source = paired + source[position:]
    return source


def _unmatched(text: str) -> tuple[int, int]:
    """How many brackets close without opening, and how many open without closing."""
    closers = openers = 0
    for bracket in re.findall(r"[][(){}]", text):
        if bracket in "([{":
            openers += 1
        elif openers:
            openers -= 1
        else:
            closers += 1
    return closers, openers


def _from_typed(text: str) -> str:
    """In prose, `xy` is a product, `x1` has an index and `SSE` is a name."""

    def spelled(letters: str) -> str:
        if letters in vocabulary.TYPED_NAMES or letters.lower() in vocabulary.FUNCTIONS:
            return letters
        return f'"{letters}"' if len(letters) > 2 else " ".join(letters)

    def converted(match: re.Match[str]) -> str:
        if match["script"]:
            return (
                f"{match[0][0]}({spelled(match[0][1:]) if match[0][1].isalpha() else match[0][1:]})"
            )
        if match["differential"]:
            is_derivative = re.fullmatch("d[a-z]?/d[a-z]", text)
            return f"(d {match[0][1]})" if is_derivative else f" d {match[0][1]}"
        if match["letters"]:
            return f" {spelled(match['letters'])}" + (f"_{match['index']} " * bool(match["index"]))
        return match[0]

    text = text.translate(_TYPED_SIGNS).replace("+/-", "±").replace("**", "^")
    return UNSEEN_OPENER * _unmatched(text)[0] + _TYPED.sub(converted, text)
