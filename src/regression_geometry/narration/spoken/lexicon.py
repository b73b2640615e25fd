"""From marked words to what is spoken and what the voice is given.

`lexicon.csv` holds the words that espeak gets wrong, in the phonemes of its British dialect, which
the default voice was trained on.
"""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from regression_geometry.narration.spoken.vocabulary import AS_LETTER

_START, _MIDDLE, _END = "\ue001", "\ue002", "\ue003"
_SOUNDED = re.compile(f"{_START}(?P<word>.*?){_MIDDLE}(?P<ipa>.*?){_END}")
_WORD = re.compile(rf"{_SOUNDED.pattern}|(?:[lL]['’])?[^\W\d_]+{AS_LETTER}?(?:['’]s\b)?")
_LETTERS = {f"a{AS_LETTER}": "ˈeɪ", f"i{AS_LETTER}": "ˈaɪ"}


def sounded(word: str, ipa: str) -> str:
    """A word marked with its phonemes."""
    return f"{_START}{word}{_MIDDLE}{ipa}{_END}"


def spoken(marked: str) -> str:
    return _SOUNDED.sub(r"\g<word>", marked).replace(AS_LETTER, "")


@lru_cache(maxsize=4096)
def voiced(marked: str, *, in_english: bool) -> str:
    def voice(match: re.Match[str]) -> str:
        ipa = match["ipa"] or (in_english and _look_up(match[0]))
        return f"[[{ipa}]]" if ipa else match[0]

    return _WORD.sub(voice, marked).replace(AS_LETTER, "")


def with_s(marked: str) -> str:
    """The possessive or plural of marked words."""
    if marked.endswith(_END):
        return f"{_with_s(marked[:-1])}{_END}"
    return f"{marked}'s"


@cache
def entries() -> dict[str, str]:
    lines = Path(__file__).with_name("lexicon.csv").read_text(encoding="utf-8").splitlines()
    return dict(line.split(",") for line in lines[1:])


def _look_up(word: str) -> str | None:
    key = word.lower().replace("’", "'")
    if ipa := _entry(key):
        return ipa
    stem = key.removesuffix("s").removesuffix("'")
    ipa = _entry(stem) if stem != key and (len(stem) > 3 or "'" in key) else None
    return ipa and _with_s(ipa)


def _entry(key: str) -> str | None:
    """Accents are optional, unless the entry has them: Lévy is not levy."""
    if key in _LETTERS or key.isascii():
        return _LETTERS.get(key) or entries().get(key)
    bare = "".join(c for c in unicodedata.normalize("NFD", key) if not unicodedata.combining(c))
    return entries().get(key) or entries().get(bare)


def _with_s(ipa: str) -> str:
    return ipa + ("ɪz" if ipa[-1] in "szʃʒ" else "s" if ipa[-1] in "ptkfθ" else "z")
