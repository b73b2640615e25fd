"""The families of object: writing, figures, and the things in a figure."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import ClassVar, Literal

from pydantic import BaseModel, Field

from regression_geometry import markup
from regression_geometry.fields import Color, Expr, Model, Text
from regression_geometry.objects.marks import Mark, Scope, Window
from regression_geometry.objects.passage import SMALLEST_SIZE, Cell, Passage, Press
from regression_geometry.values import Expression

Region = Literal["left", "right", "top", "bottom"]


class Kind(Model):
    key: ClassVar[str]
    is_internal: ClassVar[bool] = False  # a script cannot declare one
    default_color: ClassVar[str] = "text"

    color: Color | None = None
    """A theme colour, or `"#rrggbb"`."""
    label: Text | None = None
    """Prose beside an object in a figure, or a caption over anything else."""

    @cached_property
    def reads(self) -> frozenset[str]:
        """The variables that the object follows."""
        return names_in(self)

    def __repr__(self) -> str:
        return self._repr

    @cached_property
    def _repr(self) -> str:
        """Kept, since it goes into the cache key of every segment that shows the object."""
        return super().__repr__()

    @property
    def row_count(self) -> int:
        """How many `show` actions it can take."""
        return 1


class Block(Kind):
    """Something that the layout gives a slot."""

    place: Region | None = None
    """The side of the board to use, in place of the automatic one."""


class Writing(Block):
    is_prose: ClassVar[bool] = False  # prose lines up on the left; the rest is centred
    anchor: ClassVar[float] = 0.0  # how far across lies the point that stays put as it changes

    size: float = Field(1.0, ge=0.25, le=4)
    """A multiple of the usual size."""

    @abstractmethod
    def body(self, press: Press, width: float) -> Passage:
        """Typeset the object, wrapping at `width` if it can."""

    def passage(self, press: Press, width: float) -> Passage:
        body = self.body(press, width)
        if not self.label:
            return body
        caption = press.prose(self.label, SMALLEST_SIZE + 3, width)
        drop = caption.height + 16
        whole = max(body.width, caption.width)
        indent = 0 if self.is_prose else (whole - body.width) / 2
        title = Cell(caption, 0 if self.is_prose else (whole - caption.width) / 2, 0, 0, -1, "grey")
        cells = (replace(cell, x=cell.x + indent, y=cell.y + drop) for cell in body.cells)
        rules = tuple(replace(rule, y=rule.y + drop) for rule in body.rules)
        return replace(
            body, width=whole, height=body.height + drop, cells=(title, *cells), rules=rules
        )


class Marked(Kind):
    """Something drawn in a figure's coordinates."""

    opacity: Expr = Expression("1")
    """From 0 to 1."""

    @abstractmethod
    def marks(self, scope: Scope, window: Window) -> list[Mark]: ...


class Figure(Block, Marked):
    default_color = "grey"
    dimensions: ClassVar[int] = 2

    @property
    @abstractmethod
    def spans(self) -> tuple[Expression | None, ...]:
        """The range given for each axis, or None where it is to fit the contents."""

    @property
    def equal_scale(self) -> bool:
        return True


class Child(Marked):
    figure: str | None = Field(None, alias="in")
    """The figure it belongs to. Not needed when the chapter has only one."""
    dashed: bool = False
    """Draw its lines dashed."""
    size: float = Field(1.0, ge=0, le=10)
    """A multiple of the usual line width or dot size."""
    side: Literal["above", "below", "left", "right"] | None = None
    """The side for its label, in place of the automatic one."""


def names_in(options: object) -> frozenset[str]:
    return frozenset(name for found in _expressions(options) for name in found.names)


def _expressions(value: object) -> Iterator[Expression]:
    if isinstance(value, Expression):
        yield value
    elif isinstance(value, str):
        yield from (Expression(slot.expression) for slot in markup.slots(value))
    elif isinstance(value, tuple):
        for item in value:
            yield from _expressions(item)
    elif isinstance(value, BaseModel):
        for name in type(value).model_fields.keys() - {"code"}:  # code is shown verbatim
            yield from _expressions(getattr(value, name))
