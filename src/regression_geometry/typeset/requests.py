"""The three things that can be set, as hashable plain data that does not depend on size."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Prose:
    text: str
    width: float | None  # in ems
    bold: bool
    centred: bool

    @property
    def sources(self) -> tuple[str, ...]:
        return (self.text,)


@dataclass(frozen=True)
class Maths:
    sources: tuple[str, ...]


@dataclass(frozen=True)
class Code:
    source: str
    language: str | None


Request = Prose | Maths | Code
