"""The actions a beat can take. Each has one key, its verb."""

import re
from collections.abc import Container
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from regression_geometry.fields import Color, Expr, Model, Names, Seconds, Text, by_key, invalid
from regression_geometry.objects.figures import View
from regression_geometry.objects.marks import Scope, numbers
from regression_geometry.problems import LectureError
from regression_geometry.values import Expression


class Action(Model):
    key: ClassVar[str]
    usual_length: ClassVar[float] = 1.0

    cue: Text | None = None
    """Words quoted from `say`. The action starts on the first of them."""
    nth: int | None = Field(None, ge=1)
    """Which repeat of the cue's words is meant."""
    at: float = Field(0.0, ge=-60, le=12 * 3600)
    """Seconds after the cue, or after the start of the beat."""
    length: Seconds | None = Field(None, alias="for")
    """How many seconds it takes."""

    @property
    def targets(self) -> tuple[str, ...]:
        """The objects it acts on."""
        named = getattr(self, self.key)
        return named if isinstance(named, tuple) else (named,)

    def only(self, names: Container[str]) -> Self | None:
        """The action on just those of its targets. None if that leaves nothing to do."""
        kept = tuple(name for name in self.targets if name in names)
        if kept == self.targets:
            return self
        return self.model_copy(update={self.key: kept}) if kept else None

    @property
    def seconds(self) -> float:
        return self.usual_length if self.length is None else self.length


class Part(Model):
    quote: Text | None = None
    """A piece of the source."""
    nth: int | None = Field(None, ge=1)
    """Which repeat of it. All of them if left out."""
    row: int | None = Field(None, ge=1)
    """A row, counting a table's header as 1."""
    column: Text | None = None
    """A table's column, by number or header."""


def _part(raw: object) -> object:
    if isinstance(raw, dict | None):
        return raw
    named = re.fullmatch(r"(row|column)[ =](\d+)", str(raw))
    return {named[1]: named[2]} if named else {"quote": raw}


class PartAction(Action):
    part: Annotated[Part | None, BeforeValidator(_part, json_schema_input_type=Text | Part)] = None
    """A quoted piece, a `{row: 2}` or `{column: 1}`, or one element of many by its number."""


class Highlighting(PartAction):
    color: Color | None = None
    """The colour of the highlight."""


class Eased(Action):
    usual_length = 2.0
    ease: Literal["smooth", "linear"] = "smooth"
    """Whether it starts and stops gently."""


class Show(Action):
    """Bring objects on, with the figure they are in. Again: add the next row.

    A derivation, table or list that a chapter shows only once arrives whole.

    Example: `{show: [graph, curve]}`
    """

    key = "show"
    show: Names
    rows: Annotated[int, Field(ge=1)] | Literal["all"] | None = None
    """How many rows to add, or `all`."""


class Hide(Action):
    """Fade objects out. A figure takes its contents with it.

    Example: `{hide: curve}`
    """

    key = "hide"
    usual_length = 0.5
    hide: Names


class Clear(Action):
    """Fade out everything, or everything but the objects in `keep`.

    Example: `{clear: all, keep: graph}`
    """

    key = "clear"
    usual_length = 0.5
    clear: Literal["all", "true", "yes", True] | None
    keep: Names = ()
    """Objects to leave. A figure keeps its contents."""

    @property
    def targets(self) -> tuple[str, ...]:
        return self.keep

    def only(self, names: Container[str]) -> Self:
        return self.model_copy(update={"keep": tuple(name for name in self.keep if name in names)})


class Indicate(Highlighting):
    """Make objects, or a part, glow for a moment. Nothing moves.

    Example: `{indicate: curve}`
    """

    key = "indicate"
    usual_length = 1.2
    indicate: Names


class Emphasize(Highlighting):
    """Highlight objects, or a part, until `unemphasize`.

    Example: `{emphasize: formula, part: x^2}`
    """

    key = "emphasize"
    usual_length = 0.4
    emphasize: Names


class Unemphasize(PartAction):
    """Remove the highlights and boxes from objects, or from one part.

    Example: `{unemphasize: formula}`
    """

    key = "unemphasize"
    usual_length = 0.4
    unemphasize: Names


class Box(Highlighting):
    """Draw a box round objects, or a part, until `unemphasize`.

    Example: `{box: formula}`
    """

    key = "box"
    usual_length = 0.8
    box: Names


class Set(Eased):
    """Move variables to new values. Whatever depends on them follows.

    Example: `{set: {a: 2}, for: 3}`
    """

    key = "set"
    set: dict[str, Expr] = Field(min_length=1)

    @property
    def targets(self) -> tuple[str, ...]:
        return ()


class Become(Action):
    """Change an object in place. What stays the same stays put.

    Example: `{become: formula, to: 'y = x^3'}`
    """

    key = "become"
    become: str
    to: Any
    """Its new content, or a mapping of new options, such as `{math: x^3, color: red}`."""


class Move(Eased):
    """Send writing or a figure to another side of the board, or shift something in a figure.

    Example: `{move: formula, to: left}`
    """

    key = "move"
    usual_length = 1.0
    move: Names
    to: Expr | None = None
    """`left`, `right`, `top`, `bottom` or `auto`; in a figure, where its first point is to go."""
    by: Expr | None = None
    """In a figure: how far to shift it."""

    @model_validator(mode="after")
    def _has_one_goal(self) -> Self:
        if (self.to is None) == (self.by is None):
            raise invalid("`move` needs either `to` or `by`")
        return self


class Turn(Eased):
    """Turn a `space`.

    Example: `{turn: room, to: {azimuth: 40, elevation: 10}}`
    """

    key = "turn"
    usual_length = 3.0
    turn: str
    to: View = View()
    """The new view. What is left out stays as it is."""
    by: Expr | None = None
    """Degrees round the vertical. 45 if neither this nor `to` is given."""


class Zoom(Eased):
    """Magnify a figure. `by: 1` goes back to the whole.

    Example: `{zoom: graph, to: [1, 1], by: 4}`
    """

    key = "zoom"
    zoom: str
    to: Expr | None = None
    """The point to bring to the middle."""
    factor: Expr = Field(Expression("2"), alias="by")
    """The magnification, counted from the whole figure."""

    @property
    def by(self) -> float:
        """The factor, once `fixed` has worked it out."""
        return float(self.factor.source)

    def fixed(self, scope: Scope) -> Self:
        factor = float(numbers(self.factor, scope))
        if not 0.01 <= factor <= 1e6:
            raise LectureError.of(f"`by` is {factor:g}, but should be from 0.01 to 1,000,000")
        return self.model_copy(update={"factor": Expression(repr(factor))})


VERBS = by_key(Action)
