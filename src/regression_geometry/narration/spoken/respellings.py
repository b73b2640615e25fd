"""The script's `pronounce:` table."""

import re
from collections.abc import Sequence
from functools import lru_cache

from regression_geometry.narration.spoken import lexicon
from regression_geometry.narration.spoken.tree import Atom, Node, Row, rewritten
from regression_geometry.narration.spoken.words import Word, words_of
from regression_geometry.narration.spoken.written import written
from regression_geometry.problems import LectureError

_IPA = re.compile(r"\[\[\s*([^\[\]\s][^\[\]]*?)\s*\]\]")
# espeak would spell out the stressed syllable of KOH-shee.
_STRESSED = re.compile(r"\b[A-Z]{2,}(?=-[a-z])|(?<=[a-z]-)[A-Z]{2,}\b")


class Respellings:
    """Keys are matched by how they read in a caption, so `R²` also stands for `$R^2$`."""

    def __init__(self, entries: Sequence[tuple[str, str]], notation: str) -> None:
        given = {_key(key, notation): _marked(key, said) for key, said in entries}
        other_case = {
            key[0].swapcase() + key[1:]: said
            for key, said in given.items()
            if len(key) > 2 and key[:3].isalpha() and key[1:3].islower()
        }
        self._said = other_case | given
        self._phrase_lengths = sorted({key.count(" ") + 1 for key in given} - {1}, reverse=True)

    def get(self, text: str) -> str | None:
        if not self._said:
            return None
        text = text.replace("’", "'")
        if text not in self._said and text.endswith("'s") and text[:-2] in self._said:
            return lexicon.with_s(self._said[text[:-2]])
        return self._said.get(text)

    def applied(self, formula: Row) -> Row:
        """The formula, with words in place of it or of any of its terms and symbols."""

        def respelled(node: Node) -> Node | None:
            said = self.get(written((node,)))
            return None if said is None else Atom("said", said)

        if not self._said:
            return formula
        said = self.get(written(formula))
        return rewritten(formula, respelled) if said is None else (Atom("said", said),)

    def phrases_in(self, words: Sequence[Word]) -> dict[int, str]:
        """What is said for each word that belongs to a key of several words."""
        found: dict[int, str] = {}
        for length in self._phrase_lengths:
            for first in range(len(words) - length + 1):
                span = range(first, first + length)
                start, end = words[first], words[span[-1]]
                text = " ".join(words[index].text for index in span)
                said = self.get(text[len(start.opening) : len(text) - len(end.closing)])
                if said and found.keys().isdisjoint(span):
                    found.update(zip(span, _shared(said, length), strict=True))
                    found[span[-1]] += re.sub("[^.,;:?!]", "", end.closing)
        return found


respellings = lru_cache(maxsize=4)(Respellings)


def _key(key: str, notation: str) -> str:
    return " ".join(word.text for word in words_of(key, notation)).replace("’", "'")


def _marked(key: str, said: str) -> str:
    said = " ".join(said.split())
    words = _IPA.sub("x", said)
    if not any(map(str.isalnum, words)) or not said.isprintable() or re.search(r"[$\[\]]", words):
        raise LectureError.of(
            f"pronounce gives {key} as {said!r}, which cannot be said",
            "give words, a respelling such as lybe-nits, or phonemes such as '[[lˈaɪbnɪts]]'",
        )
    name = "-".join(re.findall(r"[^\W_]+", key)) or "symbol"
    said = _STRESSED.sub(lambda match: match[0].lower(), said)
    return _IPA.sub(lambda match: lexicon.sounded(name, match[1].replace(" ", "\xa0")), said)


def _shared(said: str, count: int) -> list[str]:
    """Deal a phrase out among its words, so that each has a time of its own."""
    words = said.split(" ")
    edges = [-(-len(words) * index // count) for index in range(count + 1)]
    return [" ".join(words[edges[index] : edges[index + 1]]) for index in range(count)]
