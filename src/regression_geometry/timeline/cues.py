"""Finds the words that a cue quotes."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches

from regression_geometry.narration.model import Word
from regression_geometry.problems import LectureError

# Decimals stay whole, so that "1.2" is not found in "1.25". Chinese and Japanese have no spaces,
# so there each character counts.
_TERM = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]|\d+(?:\.\d+)?|[^\W\d_\u3040-\u9fff]+")


def cue_word(cue: str, nth: int | None, words: Sequence[Word]) -> Word:
    """The word on which `cue` starts, ignoring case and punctuation."""
    wanted = _terms(cue)
    said = [(term, word) for word in words for term in _terms(word.source)]
    terms = [term for term, _ in said]
    phrases = [terms[start : start + len(wanted)] for start in range(len(terms))]
    found = [said[start][1] for start, phrase in enumerate(phrases) if wanted and phrase == wanted]
    if not found:
        near = get_close_matches(" ".join(wanted), map(" ".join, phrases), n=1, cutoff=0.3)
        fix = f"the nearest words are '{near[0]}'" if near else "quote words from this beat's `say`"
        raise LectureError.of(f"the cue '{cue}' is not in what this beat says", fix)
    if nth is None and len(found) > 1:
        raise LectureError.of(
            f"the cue '{cue}' is said {len(found)} times", "quote more words, or add `nth: 1`"
        )
    if nth and nth > len(found):
        raise LectureError.of(f"`nth` is {nth}, but there are only {len(found)} of '{cue}'")
    return found[(nth or 1) - 1]


def _terms(text: str) -> list[str]:
    return _TERM.findall(re.sub("['’]", "", unicodedata.normalize("NFKC", text).casefold()))
