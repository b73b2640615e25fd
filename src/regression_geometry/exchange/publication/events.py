"""The sentence that tells of an event, such as `curve is indicated — a transient flash.`"""

import re
from dataclasses import dataclass
from typing import Self

from regression_geometry.exchange.draft import printable
from regression_geometry.exchange.report import excerpt
from regression_geometry.problems import LectureError

# Each verb's words, which the subject comes before and the detail after.
_PREDICATES = {
    "show": "is shown on the screen",
    "hide": "is hidden from the screen",
    "indicate": "is indicated",
    "emphasize": "is emphasized",
    "unemphasize": "is no longer emphasized",
    "redraw": "is redrawn as the numbers it depends on change",
    "set": "ticks to",
    "become": "becomes",
    "move": "moves to a new place on the board",
    "turn": "turns in its own slot",
    "zoom": "is magnified",
}
_VERBS = {words: verb for verb, words in _PREDICATES.items()}
_BOX = "A box is drawn around "
_SUBJECT = r'(?P<name>.{1,200}?)(?: \(the "(?P<part>.{0,500}?)" part\))?'
_SENTENCE = re.compile(rf"{_SUBJECT} (?P<words>{'|'.join(_VERBS)})\b(?P<detail>.*)", re.DOTALL)
_BOXING = re.compile(f"{_BOX}{_SUBJECT}", re.DOTALL)

WRITTEN_OUT = ", written out"
FLASH = " — a transient flash"
LEFT_THE_BOARD = "left the board"


@dataclass(frozen=True)
class Event:
    verb: str
    name: str
    part: str | None = None
    detail: str = ""  # the rest of the sentence

    @classmethod
    def read(cls, text: str) -> Self:
        sentence = printable(text).strip().removesuffix(".")
        if found := _BOXING.fullmatch(sentence):
            return cls("box", found["name"], found["part"])
        if found := _SENTENCE.fullmatch(sentence):
            return cls(_VERBS[found["words"]], found["name"], found["part"], found["detail"])
        raise LectureError.of("it is of no known kind")

    def __str__(self) -> str:
        subject = f'{self.name} (the "{self.part}" part)' if self.part else self.name
        if self.verb == "box":
            return f"{_BOX}{subject}."
        return f"{subject} {_PREDICATES[self.verb]}{self.detail}."

    def unreadable(self) -> LectureError:
        return LectureError.of(f"{excerpt(self.detail)} cannot be read")
