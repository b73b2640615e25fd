"""Narration in other languages. The voice reads its own numbers, and the script names the rest."""

import re
import unicodedata
from collections.abc import Sequence

from regression_geometry.narration.spoken.respellings import Respellings
from regression_geometry.narration.spoken.vocabulary import LETTER, UnspeakableError
from regression_geometry.narration.spoken.words import Part, Word

# In French, for one, espeak passes over = and the minus of -7, and calls β "vita".
_NAMED_BY_THE_VOICE = "+%$"
_PIECE = re.compile(rf"{LETTER}+|\d+|.")
_TERM = re.compile(r".|.*\d.*")


class Reader:
    def __init__(self, words: Sequence[Word], given: Respellings, language: str) -> None:
        self._words, self._given, self._is_greek = words, given, language == "el"

    def read(self, index: int) -> str:
        word = self._words[index]
        said = self._given.get(word.core)
        if not said and word.core in {"-", "*", "/"} and self._is_between_terms(index):
            raise UnspeakableError(word.core)
        said = said or "".join(map(self._part, word.parts))
        # To the voice, double square brackets would enclose phonemes.
        return " ".join(re.sub(r"[\[\]]", "", word.opening + said + word.closing).split())

    def _is_between_terms(self, index: int) -> bool:
        neighbours = self._words[max(0, index - 1) : index + 2 : 2]
        return all(word.has_formula or _TERM.fullmatch(word.core) for word in neighbours)

    def _part(self, part: Part) -> str:
        if said := self._given.get(part.text):
            return said
        pieces = _PIECE.findall(re.sub(r"^-(?=\d)", "−", part.text))
        return "".join(self._piece(piece, bool(part.formula)) for piece in pieces)

    def _piece(self, piece: str, in_formula: bool) -> str:
        if said := self._given.get(piece):
            return f" {said} "
        if not self._is_greek and re.search("[Α-Ωα-ω]", piece):
            raise UnspeakableError(piece)
        for character in unicodedata.normalize("NFD", piece) if in_formula else piece:
            category = unicodedata.category(character)
            if in_formula:
                is_heard = category in {"Lu", "Ll", "Nd"} or character in " .,;()"
            else:
                is_heard = category[0] != "S" and category != "No"
            if not is_heard and character not in _NAMED_BY_THE_VOICE:
                raise UnspeakableError(piece)
        return unicodedata.normalize("NFKC", piece) if in_formula else piece
