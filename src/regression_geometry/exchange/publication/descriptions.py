"""The sentence that describes an object, and the format's names for kinds and options."""

import re
from dataclasses import dataclass, field
from typing import Any, Self

from regression_geometry.exchange.draft import printable
from regression_geometry.exchange.publication.options import read_options, write_options
from regression_geometry.exchange.report import excerpt
from regression_geometry.problems import LectureError

VARIABLE = "VariableNumber"
ROW_BREAKS = {"typst": " \\ ", "latex": " \\\\ "}

# Any other kind goes by its own name, capitalised, and any other option by its own.
_KIND_NAMES = {"space": "Axes3D", "plot": "FunctionPlot"}
_RANGES = {"x": "x_range", "y": "y_range", "z": "z_range"}
_ENDS = {"from": "start", "to": "end"}
OPTION_NAMES = {
    **dict.fromkeys(("axes", "figure", "space"), _RANGES),
    **dict.fromkeys(("line", "vector", "square", "brace"), _ENDS),
    "point": {"point": "location"},
    "plot": {"plot": "function", "over": "x_range"},
    "angle": {"at": "vertex", "radius": "radius_scale"},
    "table": {"table": "rows"},
    "derivation": {"derivation": "rows"},
    "bullets": {"bullets": "rows"},
}

_HEAD = re.compile(r"an? (?P<kind>\w++)(?: \[(?P<color>[^\]]*+)\])?")
# Quotes within a text are not escaped, so it ends at the first one that the next clause follows.
_TEXT = r' "(.*?)"(?=\Z| that says "| drawn in | \(\w++=)'
_CLAUSES = re.compile(
    rf"(?> labelled{_TEXT})?(?> that says{_TEXT})?"
    r"(?> drawn in (.+?)(?=\Z| \(\w++=))?(?: \((.*)\))?",
    re.DOTALL,
)


def kind_name(key: str) -> str:
    return _KIND_NAMES.get(key, key.capitalize())


@dataclass
class Description:
    """`a Vector [red] labelled "e" drawn in space (end=(1, 2, 4))`"""

    kind: str
    color: str | None = None
    label: str | None = None
    says: str | None = None
    figure: str | None = None
    options: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def read(cls, text: str) -> Self:
        text = printable(text).strip()
        head = _HEAD.match(text)
        clauses = head and _CLAUSES.fullmatch(text, head.end())
        if not head or not clauses:
            raise LectureError.of(f"{excerpt(text)} is not a description of an object")
        label, says, figure, options = clauses.groups()
        return cls(head["kind"], head["color"], label, says, figure, read_options(options or ""))

    def __str__(self) -> str:
        clauses = (
            f"{'an' if self.kind[0] in 'AEIOU' else 'a'} {self.kind}",
            self.color and f" [{self.color}]",
            self.label and f' labelled "{self.label}"',
            None if self.says is None else f' that says "{self.says}"',
            self.figure and f" drawn in {self.figure}",
            write_options(self.options),
        )
        return "".join(filter(None, clauses))
