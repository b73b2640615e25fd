"""What was repaired or left out on the way from one format to another."""

from collections import Counter
from dataclasses import replace

from regression_geometry.exchange.draft import one_line
from regression_geometry.problems import Place, Problem


class Report:
    """Gathers warnings. One that recurs is given once, with its first place and a count."""

    def __init__(self) -> None:
        self._first: dict[str, Problem] = {}
        self._counts: Counter[str] = Counter()

    def add(self, message: str, place: Place | None, fix: str | None = None) -> None:
        self._first.setdefault(message, Problem(message, place, fix, "warning"))
        self._counts[message] += 1

    @property
    def problems(self) -> list[Problem]:
        counted = (
            replace(problem, message=f"{message} ({count} times)") if count > 1 else problem
            for message, problem in self._first.items()
            for count in [self._counts[message]]
        )
        return sorted(counted, key=lambda problem: problem.place or Place(""))


def excerpt(text: str) -> str:
    """A user's text, short enough and safe to quote in a message."""
    line = one_line(text[:1000])
    return f"'{line[:57]}...'" if len(line) > 60 else f"'{line}'"
