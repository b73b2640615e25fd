"""Narration in other languages. The voice reads its own numbers, and the script names the rest."""

import re
import unicodedata
from collections.abc import Sequence

from regression_geometry.narration.spoken.respellings import Respellings
from regression_geometry.narration.spoken.vocabulary import UnspeakableError
from regression_geometry.narration.spoken.words import Part, Word

_NAMED_BY_THE_VOICE = "=+%$€£"
_PIECE = re.compile(r"[^\W\d_²³¹⁰-₟]+|\d+|.")


class Reader:
    def __init__(self, words: Sequence[Word], given: Respellings) -> None:
        self._words, self._given = words, given

    def read(self, index: int) -> str:
        word = self._words[index]
        said = self._given.get(word.core) or "".join(map(self._part, word.parts))
        # To the voice, double square brackets would enclose phonemes.
        return " ".join(re.sub(r"[\[\]]", "", word.opening + said + word.closing).split())

    def _part(self, part: Part) -> str:
        if said := self._given.get(part.text):
            return said
        return "".join(
            self._piece(piece, bool(part.formula)) for piece in _PIECE.findall(part.text)
        )

    def _piece(self, piece: str, in_formula: bool) -> str:
        if said := self._given.get(piece):
            return f" {said} "
        for character in unicodedata.normalize("NFD", piece) if in_formula else piece:
            category = unicodedata.category(character)
            if in_formula:
                is_heard = category in {"Lu", "Ll", "Nd"} or character in " .,;()"
            else:
                is_heard = category[0] != "S" and category != "No"
            if not is_heard and character not in _NAMED_BY_THE_VOICE:
                raise UnspeakableError(piece)
        return unicodedata.normalize("NFKC", piece) if in_formula else piece
