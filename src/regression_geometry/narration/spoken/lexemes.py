"""Maths as a flat list of atoms, with its brackets and bars told apart."""

import json
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from regression_geometry.narration.spoken import vocabulary
from regression_geometry.narration.spoken.numbers import NUMBER

Kind = Literal[
    "number", "letter", "name", "text", "said", "symbol", "open", "close", "call", "syntax"
]


class Atom(NamedTuple):
    kind: Kind
    text: str
    spaced: bool = False  # white space came before it


OPENERS, CLOSERS, BARS = "([{⟨⌊⌈⟦", ")]}⟩⌋⌉⟧", "|‖"

_SHORTHANDS = {
    "<==>": "⟺",
    "<-->": "⟷",
    "|-->": "⟼",
    "<=>": "⇔",
    "==>": "⟹",
    "<==": "⟸",
    "-->": "⟶",
    "<--": "⟵",
    "<->": "↔",
    "|->": "↦",
    "...": "…",
    "+/-": "±",
    "->": "→",
    "<-": "←",
    "=>": "⇒",
    "<=": "≤",
    ">=": "≥",
    "!=": "≠",
    ":=": "≔",
    "<<": "≪",
    ">>": "≫",
    "||": "‖",
    "-": "−",
    "–": "−",
    "*": "∗",
    "~": "∼",
    "'": "′",
    "’": "′",
    "⁄": "/",
}
_NAMES = {"dif": "d", "Dif": "D"} | dict.fromkeys(("thin", "med", "thick", "quad", "wide"), " ")
_RAISED = {raised: plain for plain, raised in vocabulary.SUPERSCRIPTS.items()}
_LOWERED = {lowered: plain for plain, lowered in vocabulary.SUBSCRIPTS.items()}
_UP, _DOWN = "".join(_RAISED), "".join(_LOWERED)
_LETTER = rf"[^\W\d_{_UP}{_DOWN}¼-¾⅐-⅞]"
_LEXEME = re.compile(
    r"(?P<skip>\s+|\#\w*(?:\([^()]*\))?)"
    r'|"(?P<text>(?:\\.|[^"\\])*)"'
    r"|\\u\{(?P<code>[0-9a-fA-F]{1,5})\}|\\(?P<escaped>\S)"
    rf"|(?P<number>{NUMBER})|(?P<raised>[{_UP}]+)|(?P<lowered>[{_DOWN}]+)"
    rf"|(?P<word>{_LETTER}{{2,}}(?:\.[A-Za-z]+)*)"
    rf"|(?P<other>{'|'.join(map(re.escape, _SHORTHANDS))}|.)",
    re.DOTALL,
)


def lexemes(source: str, *, bare: bool) -> list[Atom]:
    """Read Typst maths or, if `bare`, maths as people type it in prose, where `xy` is a product."""
    found: list[Atom] = []
    spaced = False
    source = re.sub("[¼-¾⅐-⅞]", lambda match: unicodedata.normalize("NFKC", f" {match[0]}"), source)
    for match in _LEXEME.finditer(source):
        atoms = list(_atoms(match, bare))
        if atoms:
            found += [atoms[0]._replace(spaced=spaced), *atoms[1:]]
        spaced = not atoms
    return _pair_bars(found)


def symbol_named(name: str) -> str | None:
    """As in Typst, modifiers come in any order, and the variant with the fewest others wins."""
    head, *modifiers = name.split(".")
    variants = _typst_symbols().get(head, {})
    fitting = [key for key in variants if set(modifiers) <= set(key.split("."))]
    if not fitting:
        return _NAMES.get(name)
    return variants[min(fitting, key=lambda key: key.count(".") + bool(key))]


@cache
def _typst_symbols() -> dict[str, dict[str, str]]:
    table: dict[str, dict[str, str]] = json.loads(
        Path(__file__).with_name("typst_symbols.json").read_bytes()
    )
    return table


def _atoms(match: re.Match[str], bare: bool) -> Iterator[Atom]:
    text = match[match.lastgroup or 0]
    match match.lastgroup:
        case "number":
            yield Atom("number", text)
        case "text":
            is_number = re.fullmatch(NUMBER, text.strip())
            yield Atom("number" if is_number else "text", re.sub(r"\\(.)", r"\1", text).strip())
        case "raised" | "lowered":
            script = "".join((_RAISED | _LOWERED)[character] for character in text)
            yield Atom("syntax", "^" if match["raised"] else "_")
            yield from lexemes(f"({script})", bare=True)
        case "word" if bare:
            yield from _bare_word(text)
        case "word" if match.string.startswith("(", match.end()):
            yield Atom("call", text)
        case "word":
            yield from named(text)
        case "code" | "escaped":
            yield from _characters(chr(int(text, 16)) if match["code"] else text)
        case "other" if text in "^_/&\\":
            yield Atom("syntax", text)
        case "other":
            yield from _characters(_SHORTHANDS.get(text, text))


def named(name: str) -> Iterator[Atom]:
    if symbol := symbol_named(name):
        yield from _characters(symbol)
    elif name.isascii():
        yield Atom("name", name)
    else:
        yield from _characters(name)


def _bare_word(word: str) -> Iterator[Atom]:
    greek = symbol_named(word) or ""
    if word.lower() in vocabulary.FUNCTIONS or word in {"sqrt", "abs"}:
        yield Atom("name", word)
    elif len(greek) == 1 and "Α" <= greek <= "ω":
        yield Atom("letter", greek)
    elif len(word) > 2 and word.isascii():
        yield Atom("text", word)
    else:
        yield from _characters(word)


def _characters(text: str) -> Iterator[Atom]:
    for character in text:
        if character in OPENERS + CLOSERS:
            yield Atom("open" if character in OPENERS else "close", character)
        elif character.isalpha() and character not in vocabulary.SYMBOLS:
            base, *marks = unicodedata.normalize("NFD", character)
            yield Atom("letter", base)
            yield from (Atom("symbol", mark) for mark in marks)
        elif not character.isspace() and unicodedata.category(character) != "Cf":
            yield Atom("symbol", {"″": "′′", "‴": "′′′"}.get(character, character))


def _pair_bars(atoms: list[Atom]) -> list[Atom]:
    """Bars that pair up inside the same brackets enclose something. The rest stay symbols."""
    waiting: list[list[int]] = [[]]
    for index, atom in enumerate(atoms):
        bars = waiting[-1]
        if atom.kind == "open":
            waiting.append([])
        elif atom.kind == "close":
            waiting = waiting[:-1] or [[]]
        elif atom.kind == "symbol" and atom.text in BARS:
            before = atoms[index - 1]
            awaits_operand = before.text in vocabulary.RELATIONS | vocabulary.OPERATORS
            if bars and atoms[bars[-1]].text == atom.text and bars[-1] < index - 1:
                if not awaits_operand:
                    opener = bars.pop()
                    atoms[opener] = atoms[opener]._replace(kind="open")
                    atoms[index] = atom._replace(kind="close")
                    continue
            bars.append(index)
    return atoms
