"""A sentence's phonemes, and which of them belong to each token."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein

from regression_geometry.narration.pacing import has_sound

Phonemise = Callable[[str], list[str]]

_IPA = re.compile(r"\[\[(.*?)\]\]")
_BLOCK_OR_A_WORD = re.compile(rf"{_IPA.pattern}|(?<![\w'’])[A-Za-z]{{2,}}a(?:['’]?s)?(?![\w'’])")
_SILENT = frozenset(" .,;:?!-\"'()")
_VOWELS = frozenset("aeiouæɐɑɒɔəɚɛɜɪʊʌ")


@dataclass(frozen=True)
class Sentence:
    phonemes: list[str]
    tokens: list[range]  # each token's phonemes, without the spaces and stops around them


def transcribe(tokens: Sequence[str], phonemise: Phonemise) -> Sentence:
    """Phonemise tokens, which may hold `[[ipa]]` blocks, as one sentence.

    espeak reads a word by its neighbours, and runs some words together. So it is given the whole
    sentence, with an ordinary word standing in for each block, and the result is matched against
    each piece phonemised alone.
    """
    pieces = [_IPA.split(token) for token in tokens]  # text, ipa, text, ..., text
    texts = [
        [_stand_in(piece) if index % 2 else piece for index, piece in enumerate(token)]
        for token in pieces
    ]
    text = " ".join("".join(token) for token in texts).strip()
    whole = phonemise(re.sub(r" +(?=[.,;:?!](\s|$))", "", text) + "." * text[-1:].isalnum())
    alone = [_sounds(phonemise, piece) for token in texts for piece in token]
    cuts = iter(pairwise(_boundaries(alone, whole)))

    phonemes: list[str] = []
    ranges = []
    for token in pieces:
        first = len(phonemes)
        for index, piece in enumerate(token):
            said = whole[slice(*next(cuts))]
            if index % 2:
                core = _core(said, 0)
                said[core.start : core.stop] = unicodedata.normalize("NFD", piece.strip())
            phonemes += said
        ranges.append(_core(phonemes, first))
    return Sentence(phonemes, ranges)


def with_open_final_a(token: str, phonemise: Phonemise) -> str:
    """Mark words such as "data" and "sigma" to end in ʌ.

    espeak's British dialect ends "beta" and "beater" alike. A voice that learnt those phonemes
    from an American speaker therefore says "beater" for both.
    """

    def opened(found: re.Match[str]) -> str:
        said = "" if found[1] is not None else "".join(_sounds(phonemise, found[0])).strip()
        changed = re.sub("ə(z?)$", r"ʌ\1", said)
        return f"[[{changed}]]" if changed != said else found[0]

    return _BLOCK_OR_A_WORD.sub(opened, token)


def _stand_in(ipa: str) -> str:
    """A word that starts as the block does, since "the" and "to" change before a vowel."""
    return " object " if ipa.lstrip(" ˈˌ")[:1] in _VOWELS else " subject "


def _sounds(phonemise: Phonemise, text: str) -> list[str]:
    said = phonemise(text) if has_sound(text) else []
    core = _core(said, 0)
    return [*said[core.start : core.stop], " "] if core else []


def _core(phonemes: Sequence[str], first: int) -> range:
    sounding = [i for i in range(first, len(phonemes)) if phonemes[i] not in _SILENT]
    return range(sounding[0], sounding[-1] + 1) if sounding else range(first, first)


def _boundaries(alone: Sequence[list[str]], whole: list[str]) -> list[int]:
    """Where each piece starts in the whole sentence, and then where the sentence ends."""
    joined = [phoneme for piece in alone for phoneme in piece]
    # A piece starts just after whatever the space before it was matched with.
    after = [0]
    for edit in Levenshtein.opcodes(joined, whole):
        for offset in range(1, edit.src_end - edit.src_start + 1):
            after.append(min(edit.dest_start + offset, edit.dest_end))
    after[-1] = len(whole)
    return [0, *(after[end] for end in accumulate(map(len, alone[:-1]))), len(whole)]
