"""Prose, maths and code as glyph outlines, set by Typst.

A source is split into tokens, each token is given a fill colour that stands for its number, and
Typst compiles the result once. Every glyph in the SVG then knows which token drew it.
"""

from regression_geometry.typeset.notation import Notation, to_typst

__all__ = ["Notation", "to_typst"]
