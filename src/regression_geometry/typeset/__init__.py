"""Prose, maths and code as glyph outlines, set by Typst.

A source is split into tokens, each token is given a fill colour that stands for its number, and
Typst compiles the result once. Every glyph in the SVG then knows which token drew it.

Importing this package loads neither Typst nor numpy: the first setting does.
"""

from regression_geometry.typeset.notation import Notation, to_typst
from regression_geometry.typeset.setting import Glyph, Setting
from regression_geometry.typeset.typesetter import Typesetter

__all__ = ["Glyph", "Notation", "Setting", "Typesetter", "to_typst"]
