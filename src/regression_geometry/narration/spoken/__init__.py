"""How narration is read aloud, and how it is written in captions."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from regression_geometry.markup import runs
from regression_geometry.narration.spoken import english, foreign, lexicon
from regression_geometry.narration.spoken.formula import parse
from regression_geometry.narration.spoken.respellings import respellings
from regression_geometry.narration.spoken.vocabulary import UnspeakableError
from regression_geometry.narration.spoken.words import Word, words_of
from regression_geometry.narration.spoken.written import written
from regression_geometry.problems import Findings, LectureError, Problem

MAX_LENGTH = 20_000
# Control and private-use characters have no sound, and the latter serve as marks in spoken text.
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\uf8ff]")


@dataclass(frozen=True)
class Token:
    """One word of the narration. A `$formula$` counts as one."""

    source: str  # as written, which is what a cue quotes
    text: str  # as read in a caption
    spoken: str  # plain words
    voiced: str  # what the voice is given, which may hold [[ipa]]


def read_aloud(
    say: str, *, notation: str, language: str, pronounce: Mapping[str, str]
) -> list[Token]:
    """`$R^2$` is written "R²" and spoken "R squared". What has no spoken form is an error."""
    if len(say) > MAX_LENGTH:
        message = f"the beat says more than {MAX_LENGTH:,} characters"
        raise LectureError.of(message, "split it into several beats")
    given = respellings(tuple(pronounce.items()), notation)
    words = words_of(say, notation)
    if stray := _NOT_TEXT.search(say):
        raise LectureError(_not_text(stray[0]))
    is_english = language == "en"
    reader = english.Reader(words, given) if is_english else foreign.Reader(words, given, language)
    phrases = given.phrases_in(words)
    tokens, findings = [], Findings()
    for index, word in enumerate(words):
        try:
            said = phrases[index] if index in phrases else reader.read(index)
        except UnspeakableError as error:
            findings.add(_how_to_say(str(error), word))
        else:
            voiced = lexicon.voiced(said, in_english=is_english)
            tokens.append(Token(word.source, word.caption, lexicon.spoken(said), voiced))
    findings.raise_errors()
    return tokens


def plain_text(prose: str, notation: str) -> str:
    """Prose with its maths in Unicode. Maths that cannot be read is left as it was typed."""
    return "".join(_plain(run.text, notation) if run.is_maths else run.text for run in runs(prose))


def _plain(formula: str, notation: str) -> str:
    try:
        return written(parse(formula, notation))
    except LectureError:
        return " ".join(formula.split())


def _how_to_say(what: str, word: Word) -> Problem:
    """The key offered is the symbol if it stands in prose, or else the formula around it."""
    formulas = sorted((p for p in word.parts if p.formula), key=lambda p: what not in p.text)
    if formulas and not any(what in part.text for part in word.parts if not part.formula):
        key = formulas[0].source
    else:
        key = what if what in word.core + word.caption else word.core
    key = " ".join(key.split()).replace("'", "''")
    if strays := [character for character in what + key if not character.isprintable()]:
        return _not_text(strays[0])
    return Problem(
        f"there is no spoken form for '{what}' in {' '.join(word.source.split())}",
        fix=f"give one at the top of the script, as in pronounce: {{'{key}': the words to say}}",
    )


def _not_text(character: str) -> Problem:
    message = f"the narration holds U+{ord(character):04X}, which is not text"
    return Problem(message, fix="delete it; if it was a backslash, put the text in single quotes")
