"""Writing a code listing out for the compiler, with theme colours from Pygments' lexers."""

import re
import unicodedata

from pygments.lexers import get_all_lexers, get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, Operator, String, _TokenType
from pygments.util import ClassNotFound

from regression_geometry.problems import LectureError, suggest
from regression_geometry.typeset.draft import Draft
from regression_geometry.typeset.prose import WORD, coloured

_COLOURS = (
    (Comment, "grey"),
    (Keyword.Constant, "orange"),
    (Keyword, "purple"),
    (Operator.Word, "purple"),
    (String, "green"),
    (Number, "orange"),
    (Name.Function, "blue"),
    (Name.Class, "yellow"),
    (Name.Decorator, "yellow"),
    (Name.Builtin, "teal"),
    (Name.Tag, "blue"),
)
_PIECE = re.compile(rf"\n|[^\S\n]+|{WORD.pattern}")


def write_listing(source: str, language: str | None, draft: Draft) -> str:
    text = unicodedata.normalize("NFC", "\n".join(source.rstrip().splitlines())).expandtabs(4)
    colours = _colours(text, language or "text")
    written = []
    for piece in _PIECE.finditer(text):
        if piece[0] == "\n":
            draft.row += 1
            written.append("#linebreak()")
        elif piece[0].isspace():
            written.append("#" + draft.string(piece[0]))
        else:
            draft.token(piece[0])
            written.append(coloured(draft.mark(colours.get(piece.start())), piece[0], draft))
    return "".join(written)


def _colours(text: str, language: str) -> dict[int, str]:
    """The colour at each position that has one."""
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        known = [alias for _, aliases, _, _ in get_all_lexers() for alias in aliases]
        raise LectureError.of(f"unknown language '{language}'", suggest(language, known)) from None
    return {
        position: colour
        for start, kind, piece in lexer.get_tokens_unprocessed(text + "\n")
        if (colour := _colour(kind))
        for position in range(start, start + len(piece))
    }


def _colour(kind: _TokenType) -> str | None:
    return next((colour for family, colour in _COLOURS if kind[: len(family)] == family), None)
