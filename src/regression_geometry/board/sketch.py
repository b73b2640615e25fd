"""An object's marks in one frame: shifted by `move`, and part way through a `become`."""

from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np

from regression_geometry.board.track import Blend, clamp, mix
from regression_geometry.objects.base import Marked
from regression_geometry.objects.marks import Mark, Note, Patches, Scope, Tag, Window, numbers
from regression_geometry.theme import Rgb, Theme


class Inked(NamedTuple):
    mark: Mark
    color: Rgb
    opacity: float
    label: int  # which of the object's labels it is, if it is one


def sketch(
    form: Marked | Blend, offset: object, scope: Scope, window: Window, theme: Theme
) -> list[Inked]:
    def inked(kind: Marked) -> list[Inked]:
        color = theme.rgb(kind.color or kind.default_color)
        opacity, labels = clamp(float(numbers(kind.opacity, scope))), count()
        marks = kind.marks(scope, window)
        if offset:
            marks = [replace(mark, points=mark.points + np.array(offset)) for mark in marks]
        # On a wash of its own colour, a label would lack contrast.
        is_washed = any(isinstance(mark, Patches) for mark in marks)
        inside = theme.rgb("text") if is_washed else color
        return [
            Inked(mark, inside if mark.manner == "inside" else color, opacity, next(labels))
            if isinstance(mark, Tag)
            else Inked(mark, color, opacity, -1)
            for mark in marks
        ]

    if not isinstance(form, Blend):
        return inked(form)
    old, new, share = inked(form.old), inked(form.new), form.share
    blended = []
    while old and new and _is_alike(old[0].mark, new[0].mark):
        first, second = old.pop(0), new.pop(0)
        points = first.mark.points + (second.mark.points - first.mark.points) * share
        color, opacity = mix(first[1:3], second[1:3], share)
        first, second = (
            Inked(replace(one.mark, points=points), color, opacity, one.label)
            for one in (first, second)
        )
        is_reworded = _text(first.mark) != _text(second.mark)
        blended += _faded([first], [second], share) if is_reworded else [second]
    return blended + _faded(old, new, share)


def _is_alike(first: Mark, second: Mark) -> bool:
    return (
        type(first) is type(second)
        and first.points.shape == second.points.shape
        and bool((np.isnan(first.points) == np.isnan(second.points)).all())
    )


def _text(mark: Mark) -> str | None:
    return mark.text if isinstance(mark, Tag | Note) else None


def _faded(old: list[Inked], new: list[Inked], share: float) -> list[Inked]:
    return [
        *(one._replace(opacity=one.opacity * clamp(1 - 1.5 * share)) for one in old),
        *(one._replace(opacity=one.opacity * clamp(1.5 * share - 0.5)) for one in new),
    ]
