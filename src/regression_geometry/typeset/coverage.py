"""Characters that no font has. Typst draws an empty box or nothing for each, and says nothing."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from regression_geometry.problems import LectureError
from regression_geometry.typeset.compiler import Compiler
from regression_geometry.typeset.draft import Draft, quoted
from regression_geometry.typeset.svg import Ink

_NO_SUCH_CHARACTER = "\U0010fffd"
_FIX = "list a font file that has it under `fonts:` at the top of the script"


def check_characters(characters: Iterable[str], compiler: Compiler) -> None:
    for character in characters:
        code = f"U+{ord(character):04X}"
        if unicodedata.category(character) in ("Cc", "Cs"):
            raise LectureError.of(
                f"the text holds the control character {code}",
                "if you meant a backslash, put the text in single quotes, not double quotes",
            )
        if not (character.isascii() or _is_covered(character, compiler)):
            raise LectureError.of(f"no font has the character '{character}' ({code})", _FIX)


def check_symbols(inks: list[Ink], draft: Draft, compiler: Compiler) -> None:
    """A name in maths, such as `earth`, becomes a character only inside Typst."""
    for ink in inks:
        if ink.shape.name in _empty_boxes(compiler):
            symbol = draft.tokens[draft.marks[ink.colour - 1].token].key
            raise LectureError.of(f"no font has the symbol '{symbol}'", _FIX)


@lru_cache(maxsize=20_000)
def _is_covered(character: str, compiler: Compiler) -> bool:
    """Tried in maths, because the box of a bold or added font may be blank."""
    inks = compiler.draw(f"${quoted(character)}$")
    return _empty_boxes(compiler).isdisjoint(ink.shape.name for ink in inks)


@lru_cache(maxsize=4)
def _empty_boxes(compiler: Compiler) -> frozenset[str]:
    """The box's shape at each size of script."""
    inks = compiler.draw("$x_(x_x)$".replace("x", _NO_SUCH_CHARACTER))
    return frozenset(ink.shape.name for ink in inks)
