"""Objects in words, with their values as they stand."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import numpy as np

from regression_geometry import markup
from regression_geometry.narration.spoken import plain_text
from regression_geometry.objects import Child, Kind, Writing, figures, functions, geometry, writing
from regression_geometry.objects.marks import Array, Scope, Window, numbers
from regression_geometry.objects.passage import slot_value
from regression_geometry.problems import LectureError
from regression_geometry.script.actions import Part
from regression_geometry.script.saying import with_values
from regression_geometry.typeset import Notation, to_typst
from regression_geometry.values import Expression, format_value

_MOST_LISTED = 8  # coordinates or heights
_NOUNS = {"points": "point", "plot": "curve", "area": "shaded area", "bars": "bar"}
_NOUNS |= {"vector": "arrow", "mobject": "drawing"}
_DOLLAR = re.compile(r"(?<!\\)\$(?!\{)")
_WORDS = re.compile(r"[a-z]{4,}(?:[_ -][a-z]+)*")

_plain = lru_cache(maxsize=4096)(plain_text)


@dataclass(frozen=True)
class Wording:
    scope: Scope
    notation: Notation

    def block(self, kind: Kind, rows: int) -> str:
        """Writing, as far as it has been shown, or a figure without its contents."""
        body = self._writing(kind, rows) if isinstance(kind, Writing) else self._figure(kind)
        return f"{body}, captioned “{self.prose(kind.label)}”" if kind.label else body

    def child(self, name: str, kind: Child, dimensions: int, offset: Any) -> str:
        """Such as `A red arrow labelled e, from (0, 0) to (1, 2)`."""
        count, detail = self._geometry(kind, Window.nominal(dimensions))
        color = kind.color or kind.default_color
        noun = _NOUNS.get(kind.key, kind.key)
        words = ["dashed"] * kind.dashed + [color] * (color.isalpha() and color != "text") + [noun]
        phrase = " ".join(words)
        article = "An" if phrase[0] in "aeiou" else "A"
        phrase = f"{article} {phrase}" if count == 1 else f"{count} {phrase}s"
        if kind.label and not kind.size and isinstance(kind, geometry.Point):
            phrase = f"The label {self.prose(kind.label)}"
        elif kind.label:
            phrase += f" labelled {self.prose(kind.label)}"
        elif _WORDS.fullmatch(name) and name.rstrip("s") not in (noun, kind.key):
            phrase += f" ({re.sub('[_-]', ' ', name)})"
        moved = f"moved by {_number(offset)}" if offset and any(offset) else ""
        return ", ".join(filter(None, [phrase, detail, moved]))

    def part(self, kind: Kind, part: Part) -> str:
        if part.quote and isinstance(kind, writing.Math | writing.Derivation):
            with suppress(LectureError):  # a piece of a formula need not be one
                return self.maths(part.quote)
        if part.quote:
            return f"number {part.quote}" if isinstance(kind, Child) else self.prose(part.quote)
        named = (("row", part.row), ("column", part.column))
        return ", ".join(f"{what} {self.prose(str(which))}" for what, which in named if which)

    def prose(self, text: str) -> str:
        return "".join(
            self.maths(run.text) if run.is_maths else markup.fill(run.text, self._value)
            for run in markup.runs(text)
        )

    def maths(self, source: str) -> str:
        value_of = partial(slot_value, scope=self.scope)
        inline = _DOLLAR.sub(r"\\$", to_typst(source, self.notation).strip().rstrip("\\ "))
        return _plain(with_values(f"${inline}$", "typst", value_of), "typst")

    def _value(self, slot: markup.Slot) -> str:
        return slot_value(slot, self.scope).replace("-", "−")

    def _writing(self, kind: Writing, rows: int) -> str:
        match kind:
            case writing.Math():
                return f"Formula: {self.maths(kind.math)}"
            case writing.Derivation():
                return f"Derivation: {'; '.join(map(self.maths, kind.derivation[:rows]))}"
            case writing.Bullets():
                return f"List: {'; '.join(map(self.prose, kind.bullets[:rows]))}"
            case writing.Table():
                lines = (", ".join(map(self.prose, row)) for row in kind.table[:rows])
                return f"Table, row by row: {'; '.join(lines)}"
            case writing.Panel():
                return f"{self.prose(kind.title or 'Panel')}: {self.prose(kind.panel)}"
            case writing.Code():
                return f"Code: {kind.code.rstrip()}"
            case writing.Image():
                return "A picture"
        content = getattr(kind, kind.key)
        title = kind.key.capitalize()
        return f"{title}: {self.prose(content)}" if isinstance(content, str) else title

    def _figure(self, kind: Kind) -> str:
        match kind:
            case figures.Axes():
                x, y = map(self.prose, kind.axes.titles)
                names = ", ".join(map(self.prose, kind.axes.names))
                graph = f"A graph of {y} against {x}" if x and y else "A graph"
                return f"{graph}, for {names}" if names else graph
            case figures.Space():
                titles = ", ".join(self.prose(title) for title in kind.space.titles if title)
                return "A figure in three dimensions" + (f", with axes {titles}" if titles else "")
        return "A figure"

    def _geometry(self, kind: Child, window: Window) -> tuple[int, str]:
        """How many elements an object has, and where they are."""
        scope = self.scope
        match kind:
            case geometry.Point() | geometry.Points():
                spots = window.points(getattr(kind, kind.key), scope, 1, 2)
                labels = [*map(self.prose, getattr(kind, "labels", ())), *[""] * len(spots)]
                named = (f"{a} {_number(b)}".strip() for a, b in zip(labels, spots, strict=False))
                return len(spots), _listed("at", named)
            case _ if isinstance(getattr(kind, kind.key), geometry.Ends):
                pairs = getattr(kind, kind.key).pairs(scope, window)
                form = "through {} and {}" if getattr(kind, "extend", False) else "from {} to {}"
                lead = "on the side" if isinstance(kind, geometry.Square) else ""
                return len(pairs), _listed(lead, (form.format(*map(_number, p)) for p in pairs))
            case geometry.Polygon():
                shapes = window.points(kind.polygon, scope, 2, 3)
                corners = _listed("with corners", map(_number, shapes[0]))
                return len(shapes), corners if len(shapes) == 1 else ""
            case geometry.Circle():
                disc = kind.circle
                return 1, f"of radius {self._of(disc.radius)} round {self._of(disc.center)}"
            case geometry.Grid():
                return 1, f"carried by the matrix {self._of(kind.grid)}"
            case geometry.Angle():
                return 1, self._angle(kind.angle)
            case geometry.Plane() if kind.plane.span:
                return 1, _listed("spanned by", map(_number, np.array(kind.plane.span(scope))))
            case geometry.Plane() if kind.plane.normal:
                return 1, f"perpendicular to {self._of(kind.plane.normal)}"
            case functions.Plot() | functions.Area():
                over = numbers(kind.over, scope, (2,)) if kind.over else None
                span = "" if over is None else " from {} to {}".format(*map(_number, over))
                return 1, f"given by {self._function(getattr(kind, kind.key), kind.of)}{span}"
            case functions.Bars():
                heights = np.ravel(kind.bars(scope))
                return len(heights), _listed("of height", map(_number, heights))
        return 1, ""

    def _angle(self, corner: geometry.Corner) -> str:
        vertex = np.asarray(corner.at(self.scope)) if corner.at else 0.0
        first, second = (np.asarray(end(self.scope)) - vertex for end in (corner.start, corner.to))
        if not (lengths := np.linalg.norm(first) * np.linalg.norm(second)):
            return ""
        return f"of {np.degrees(np.arccos(np.clip(first @ second / lengths, -1, 1))):.3g}°"

    def _function(self, function: Expression, variable: str) -> str:
        values = {name: self.scope.get(name) for name in sorted(function.names - {variable})}
        given = (
            f"{n} = {_number(v)}" for n, v in values.items() if v is not None and not np.ndim(v)
        )
        formula = function.source.replace("**", "^").replace("*", "·").replace("-", "−")
        return " ".join(filter(None, [formula, _listed("with", given)]))

    def _of(self, expression: Expression) -> str:
        return _number(expression(self.scope))


def _number(value: Array | float) -> str:
    return format_value(np.asarray(value, float), "").replace("-", "−")


def _listed(lead: str, phrases: Iterable[str]) -> str:
    """Nothing if there are too many to take in."""
    some = [phrase for _, phrase in zip(range(_MOST_LISTED + 1), phrases, strict=False)]
    return f"{lead} {', '.join(some)}".strip() if 0 < len(some) <= _MOST_LISTED else ""
