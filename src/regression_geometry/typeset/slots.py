"""Slots as single characters, so that no reader mistakes their insides for maths or prose."""

import re
from collections.abc import Iterable

from regression_geometry import markup
from regression_geometry.problems import LectureError

SLOT = "\ufdd0"  # Unicode reserves it for a program's internal use


def hide_slots(text: str) -> str:
    if SLOT in text:
        raise LectureError.of("U+FDD0 is not a character", "delete it")
    return markup.fill(text, lambda _: SLOT)


def restore_slots(text: str, slots: Iterable[markup.Slot]) -> str:
    remaining = iter(slots)
    return re.sub(SLOT, lambda _: spell(next(remaining)), text)


def spell(slot: markup.Slot) -> str:
    return f"${{{slot.expression}:{slot.format}}}" if slot.format else f"${{{slot.expression}}}"
