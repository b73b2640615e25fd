"""What typesetting gives back, in pixels of a 1920x1080 frame, with y pointing down."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from regression_geometry.typeset.index import Index

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Glyph:
    """A character or a rule, to be filled by non-zero winding.

    `outline` holds (n, 4, 2) cubic Béziers about the origin (`x`, `y`). A subpath starts wherever
    a curve does not begin at the end of the last. One character at one size always has the same
    read-only array and the same `identity`.
    """

    outline: "NDArray[np.float64]" = field(repr=False)
    x: float
    y: float
    identity: str
    row: int = 0  # of a derivation, or the line of code
    color: str | None = None  # a theme colour's name, in code only


@dataclass(frozen=True, eq=False)
class Setting:
    """Glyphs in reading order, in a box whose top left corner is the origin.

    The box holds all the ink and at least a line's full height, so "a" and "Ag" get the same one.
    """

    glyphs: tuple[Glyph, ...]
    width: float
    height: float
    baseline: float  # of the first line
    index: Index = field(default=Index(), repr=False)

    def find(self, quote: str) -> list[frozenset[int]]:
        """The glyph indices of each occurrence of a piece of the source, whatever its spacing.

        A piece is whole tokens, and never straddles the edge of a script, fraction or function:
        `2 + h` is not in `x^2 + h`.
        """
        return self.index.find(quote)

    def find_symbol(self, quote: str) -> list[frozenset[int]]:
        """As `find`, but only in maths, and only where the piece is a symbol in its own right.

        `y` is found in `y_i` and `X^T y`, but not in `hat(y)`, `bold(y)` or `e^y`.
        """
        return self.index.find_symbol(quote)
