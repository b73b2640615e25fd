"""Limits on what is typeset. Typst cannot be interrupted, so its work is bounded beforehand."""

from regression_geometry.problems import LectureError

MAX_CHARACTERS = 4000  # in one text, formula, derivation or listing, its values included
MAX_DEPTH = 16  # of brackets, fractions and scripts inside each other
MAX_ENTRIES = 50  # in a row or a column of a matrix
MAX_EMS = 5000  # either way


def check_length(*texts: str) -> None:
    if (length := sum(map(len, texts))) > MAX_CHARACTERS:
        raise LectureError.of(
            f"{length:,} characters are too many to set at once; the limit is {MAX_CHARACTERS:,}",
            "split it into several objects",
        )


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise LectureError.of(
            f"the formula is nested more than {MAX_DEPTH} levels deep",
            "give an inner part a name of its own",
        )


def check_entries(count: int) -> None:
    if count > MAX_ENTRIES:
        raise LectureError.of(
            f"a matrix has more than {MAX_ENTRIES} rows or columns",
            "show its corners, with dots between",
        )


def check_extent(*ems: float) -> None:
    if max(ems) > MAX_EMS:
        raise LectureError.of(
            f"this is more than {MAX_EMS:,} times the size of its type", "make it smaller"
        )
