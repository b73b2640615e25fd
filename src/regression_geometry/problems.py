"""What is wrong with a user's input, and where."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Literal, Self


@dataclass(frozen=True, order=True)
class Place:
    """A position in a user's file. Lines and columns count from 1."""

    file: str
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Problem:
    message: str
    place: Place | None = None
    fix: str | None = None
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        where = f"{self.place}: " if self.place else ""
        fix = f" ({self.fix})" if self.fix else ""
        return f"{where}{self.severity}: {self.message}{fix}"


class LectureError(Exception):
    """Faults the user can mend. The command line prints these without a traceback."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    @classmethod
    def of(cls, message: str, fix: str | None = None, place: Place | None = None) -> Self:
        return cls(Problem(message, place, fix))

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Findings:
    """Gathers problems, so that one run reports them all."""

    def __init__(self) -> None:
        self._found: dict[Problem, None] = {}

    def __iter__(self) -> Iterator[Problem]:
        return iter(sorted(self._found, key=lambda problem: problem.place or Place("")))

    def add(self, *problems: Problem) -> None:
        self._found.update(dict.fromkeys(problems))

    @contextmanager
    def at(self, place: Place | None) -> Iterator[None]:
        """Record a `LectureError` and carry on. Problems without a place are given this one."""
        try:
            yield
        except LectureError as error:
            self.add(*(replace(found, place=found.place or place) for found in error.problems))

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self if problem.severity == "error"]

    def raise_errors(self) -> None:
        if errors := self.errors:
            raise LectureError(*errors)


def suggest(word: str, known: Iterable[str]) -> str | None:
    """The likely fix for a mistyped name: the nearest known one, or else a list of them."""
    names = sorted(known)
    if close := get_close_matches(word, names, n=1):
        return f"did you mean '{close[0]}'?"
    return f"choose from: {', '.join(names[:30])}" if names else None
