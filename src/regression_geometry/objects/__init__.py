"""The kinds of object. Each is one class: its options, its documentation and its geometry.

Defining a class with a `key` adds it to scripts, the schema and the reference.
"""

from regression_geometry.fields import by_key
from regression_geometry.objects import figures, functions, geometry, writing
from regression_geometry.objects.base import Block, Child, Figure, Kind, Writing

KINDS = by_key(Kind)

__all__ = [
    "KINDS",
    "Block",
    "Child",
    "Figure",
    "Kind",
    "Writing",
    "figures",
    "functions",
    "geometry",
    "writing",
]
