"""Named numeric columns of a CSV file, as people and spreadsheets save it."""

import csv
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regression_geometry.problems import LectureError, Place, Problem, suggest
from regression_geometry.text import read_text

MAX_BYTES = 10_000_000
MAX_ROWS = 10_000
MAX_LINES = 100_000
HEADER_WITHIN_LINES = 100
_MAX_REPORTED = 10
_MAX_SUMMARIES = 8
_DISPLAY_ROUNDING = 0.005
_MAX_NUMBER_LENGTH = 64

_DELIMITERS = ",;\t| "
_NO_DELIMITER = "\0"  # for a lone column, whose commas belong to its numbers
_DECLARED_DELIMITER = re.compile(r'"?sep=([^"\w])"?[,;\t ]*', re.IGNORECASE)
_TIDY = str.maketrans(
    dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\x1a", "")
    | dict.fromkeys("\xa0\u2009\u202f", " ")
    | dict.fromkeys("−–‐‑", "-")
    | dict(zip("’０１２３４５６７８９．－％", "'0123456789.-%", strict=True))
)
_UNIT = r"[A-Z]{0,2}\$|[%£€¥₹₩₽₺₪₦]|USD|EUR|GBP|CHF|JPY|INR|kr\.?|zł|Kč"
_NUMBER = re.compile(
    rf"(?P<before>(?:[-+( ]|{_UNIT})*)(?P<digits>[0-9.,](?:[0-9.,' ]*[0-9.,])?)"
    rf"(?P<exponent>[eE][-+]?[0-9]{{1,4}})?(?P<after>(?:[-) ]|{_UNIT})*)"
)
_SIGNS = {("", ""): "", ("+", ""): "", ("-", ""): "-", ("", "-"): "-", ("(", ")"): "-"}
_DIGITS = {
    mark: re.compile(
        rf"(?=.*[0-9])(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?P<gap>[{group}' ])"
        rf"(?:(?:[0-9]{{3}}(?P=gap))*|(?:[0-9]{{2}}(?P=gap))+)[0-9]{{3}})"  # pairs are Indian
        rf"(?:[{mark}](?P<fraction>[0-9]*))?"
    )
    for mark, group in (".,", ",.")
}
_Statistic = Callable[[list[float]], float]
_TOTAL = re.compile(r"\b(sub)?totals?\b")
_SURE_SUMMARIES: dict[str, _Statistic] = {
    **dict.fromkeys(("total", "sum", "summe", "gesamt", "totaal", "totale"), sum),
    **dict.fromkeys(("mean", "average", "avg"), lambda parts: sum(parts) / len(parts)),
}
# These may also be names, such as Max, or SD for South Dakota.
_STATISTICS: dict[str, _Statistic] = {
    **_SURE_SUMMARIES,
    **dict.fromkeys(("all", "overall", "σ"), sum),
    **dict.fromkeys(("sd", "std", "stdev", "std dev"), lambda parts: float(np.std(parts, ddof=1))),
    "median": lambda parts: float(np.median(parts)),
    "min": min,
    "max": max,
    "count": len,
}
_NOTE = re.compile(r"(sources?|notes?|generated|exported)\b|[*†©`]")


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class _Number(NamedTuple):
    """A cell's value under each decimal mark that could be meant, and its unit sign."""

    readings: dict[str, float]
    unit: str


@dataclass(frozen=True)
class _Sheet:
    file: str
    lines: list[str]
    delimiter: str
    header: _Row

    def problem(self, row: _Row, column: int, fault: str, fix: str) -> Problem:
        pieces = re.finditer(f'"[^"]*"|({re.escape(self.delimiter)})', self.lines[row.line - 1])
        starts = [0, *(piece.end() for piece in pieces if piece[1])]
        place = Place(self.file, row.line, starts[min(column, len(starts) - 1)] + 1)
        name = self.header.cell(column)
        where = f"row {row.line}, column '{name}'" if name else f"row {row.line}"
        return Problem(f"{where}: {fault}", place, fix)

    def error(self, row: _Row, column: int, fault: str, fix: str) -> LectureError:
        return LectureError(self.problem(row, column, fault, fix))


def read_columns(path: Path, names: Sequence[str]) -> list[NDArray[np.float64]]:
    """The columns with these headers, in this order. Whatever is ambiguous is a `LectureError`."""
    lines = read_text(path, MAX_BYTES).translate(_TIDY).split("\n")
    if len(lines) > MAX_LINES:
        raise LectureError.of(f"{path} has more than the limit of {MAX_LINES:,} lines")
    sheet = _find_header(str(path), lines, names)
    columns = [_find_column(sheet, name) for name in names]
    rows = _without_summaries(sheet, _data_rows(sheet, columns), columns)
    if len(rows) > MAX_ROWS:
        raise LectureError.of(f"{path} has more than the limit of {MAX_ROWS:,} rows")
    if not rows:
        raise LectureError.of("there are no rows under the header", place=_header_place(sheet))
    faults = list(islice(_cell_problems(sheet, rows, columns), _MAX_REPORTED))
    if faults:
        raise LectureError(*faults)
    return [_values(sheet, rows, column) for column in columns]


def _key(name: str) -> str:
    """A header, without what varies in typing it: case, spacing, accents' encoding, a '#'."""
    plain = unicodedata.normalize("NFKC", name.translate(_TIDY)).casefold()
    return " ".join(plain.replace("_", " ").strip("#'\" ").split())


def _header_place(sheet: _Sheet) -> Place:
    return Place(sheet.file, sheet.header.line)


def _rows(lines: list[str], delimiter: str, start: int, strict: bool) -> Iterator[_Row]:
    """The rows from line `start`. Broken quotes raise `csv.Error` with the row's line."""
    padding = re.compile(f'" +(?={re.escape(delimiter)}|$)')
    trimmed = (line.strip() if delimiter == " " else padding.sub('"', line) for line in lines)
    source = (f"{line}\n" for line in islice(trimmed, start - 1, None))
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = start
    try:
        for cells in reader:
            yield _Row(line, [cell.strip(" \t") for cell in cells])
            line = start + reader.line_num
    except csv.Error:
        if strict:
            raise csv.Error(line) from None


def _find_header(file: str, lines: list[str], names: Sequence[str]) -> _Sheet:
    """The row and delimiter that give the most of `names` and then the most columns."""
    declared = _DECLARED_DELIMITER.fullmatch(lines[0])
    wanted = {_key(name) for name in names}
    top = lines[:HEADER_WITHIN_LINES]
    candidates = []
    for delimiter in declared[1] if declared else _NO_DELIMITER + _DELIMITERS:
        rows = [row for row in _rows(top, delimiter, 2 if declared else 1, False) if any(row.cells)]
        for row, below in zip(rows, [*rows[1:], None], strict=False):
            words = [cell for cell in row.cells if cell]
            found = len(wanted & {_key(word) for word in words})
            heads_numbers = below is not None and any(map(_number, below.cells))
            # Any title splits at its spaces, so those count only if the row below agrees.
            if delimiter != " " or (below and heads_numbers and len(below.cells) == len(words)):
                merit = (found, heads_numbers, delimiter != " ", len(words))
                candidates.append((merit, _Sheet(file, lines, delimiter, row)))
    if not candidates:
        raise LectureError.of(f"{file} holds no table", "it needs a header row and rows of numbers")
    return max(candidates, key=lambda candidate: candidate[0])[1]


def _find_column(sheet: _Sheet, name: str) -> int:
    headers = sheet.header.cells
    exact = [index for index, header in enumerate(headers) if header == name.strip()]
    found = exact or [index for index, header in enumerate(headers) if _key(header) == _key(name)]
    if len(found) > 1:
        raise sheet.error(sheet.header, found[1], "two columns have this name", "rename one")
    if not found:
        known = [header[:60] for header in headers if header and not _number(header)]
        fix = suggest(name, known[:1000]) or "the first row must name the columns"
        raise LectureError.of(f"there is no column '{name}'", fix, _header_place(sheet))
    return found[0]


def _data_rows(sheet: _Sheet, columns: list[int]) -> list[_Row]:
    """The rows under the header, less blanks, comments, repeats of the header and closing notes."""
    try:
        _, *rows = _rows(sheet.lines, sheet.delimiter, sheet.header.line, strict=True)
    except csv.Error as error:
        place, fix = Place(sheet.file, error.args[0]), "close it or remove it"
        raise LectureError.of("a quotation mark in this row has no partner", fix, place) from None
    rows = [
        row for row in rows if row.cells != sheet.header.cells and not _is_comment(row, columns)
    ]
    kept = [row for row in rows[: _start_of_notes(sheet, rows)] if any(row.cells)]
    _check_widths(sheet, kept)
    return kept


def _start_of_notes(sheet: _Sheet, rows: list[_Row]) -> int:
    """Closing text is a row with its numbers missing, unless marked or set apart as a note."""
    end = len(rows)
    while end and not any(map(_number, rows[end - 1].cells)):
        end -= 1
    for index in range(end, len(rows)):
        filled = sum(map(bool, rows[index].cells))
        is_apart = index > 0 and not any(rows[index - 1].cells)
        is_short = 0 < filled < sum(map(bool, sheet.header.cells))
        if (is_apart and is_short) or _NOTE.match(_key(rows[index].cell(0))):
            return index
    return len(rows)


def _is_comment(row: _Row, columns: list[int]) -> bool:
    """Only a '#' and a space make one: #N/A is a missing value, and #3 a label."""
    first = row.cell(0)
    has_data = 0 not in columns and any(_number(row.cell(column)) for column in columns)
    return (first == "#" or first.startswith("# ")) and not has_data


def _check_widths(sheet: _Sheet, rows: list[_Row]) -> None:
    """Refuse rows whose cells may have slid into the wrong columns."""
    width = len(sheet.header.cells)
    named = max(index for index, header in enumerate(sheet.header.cells) if header) + 1
    for row in rows:
        if len(row.cells) > width and any(row.cells[named:]):
            fix = f"put quotation marks round any cell that holds '{sheet.delimiter}'"
            fault = f"there are {len(row.cells)} cells under {width} headers"
            raise sheet.error(row, width, fault, fix)
        if sheet.delimiter == " " and len(row.cells) < width:
            fault = f"there are {len(row.cells)} cells under {width} headers"
            raise sheet.error(row, width, fault, "separate the columns with commas")
        for column, cell in enumerate(row.cells):
            pieces = cell.replace("\n", sheet.delimiter).split(sheet.delimiter)
            if "\n" in cell and sum(_number(piece) is not None for piece in pieces) > 1:
                fault = "a quotation mark runs on into the rows below"
                raise sheet.error(row, column, fault, "close it or remove it")


def _without_summaries(sheet: _Sheet, rows: list[_Row], columns: list[int]) -> list[_Row]:
    """Drop closing totals and averages that the arithmetic bears out. Refuse other summaries."""
    labels = [_summary_label(row) for row in rows]
    uses = Counter(labels)
    # A label that recurs is a category, such as the rating Average.
    labels = [label if uses[label] == 1 else "" for label in labels]
    closing = max(1, len(rows) - _MAX_SUMMARIES)
    end = len(rows)
    while end > closing and labels[end - 1] in _SURE_SUMMARIES:
        end -= 1
    data = rows[:end]
    for row, label in zip(rows[end:], labels[end:], strict=True):
        agreements = _agreements(row, data, columns, _STATISTICS[label], _DISPLAY_ROUNDING)
        if agreements and not any(agreements):
            fault = "it looks like a summary, but does not match the rows above"
            raise sheet.error(row, len(row.cells), fault, "delete the row, or rename it")
    for index, (row, label) in enumerate(zip(data, labels, strict=False)):
        is_summary = bool(_TOTAL.search(row.cell(0).casefold()))
        if label and index >= max(closing, 2):
            statistic = _STATISTICS[label]
            is_summary |= all(_agreements(row, data[:index], columns, statistic, _DISPLAY_ROUNDING))
        elif index == end - 1 >= 3:
            agreements = _agreements(row, data[:index], range(len(row.cells)), sum, 1e-9)
            is_summary |= len(agreements) > 1 and all(agreements)
        if is_summary:
            fix = "delete it or, if it is an observation, rename it and move it up"
            raise sheet.error(row, len(row.cells), "it seems to summarise other rows", fix)
    return data


def _summary_label(row: _Row) -> str:
    words = [cell.casefold().rstrip(":. ") for cell in row.cells if cell]
    if _TOTAL.search(row.cell(0).casefold()):
        return "total"
    return next((word for word in words if word in _STATISTICS), "")


def _agreements(
    row: _Row, above: list[_Row], columns: Iterable[int], statistic: _Statistic, tolerance: float
) -> list[bool]:
    """For each number of `row` in `columns`, whether it is that statistic of those above it."""

    def agrees(column: int, mark: str) -> bool:
        numbers = (_number(other.cell(column)) for other in (*above, row))
        *parts, stated = [n.readings.get(mark, math.nan) if n else math.nan for n in numbers]
        with np.errstate(all="ignore"):
            return bool(stated) and math.isclose(stated, statistic(parts), rel_tol=tolerance)

    given = [column for column in columns if _number(row.cell(column))]
    return [agrees(column, ".") or agrees(column, ",") for column in given]


def _number(cell: str) -> _Number | None:
    text = cell.lstrip("'=").strip('"')  # how spreadsheets mark a number kept as text
    match = _NUMBER.fullmatch(text) if len(text) <= _MAX_NUMBER_LENGTH else None
    if not match:
        return None
    before, after = match["before"], match["after"]
    units = re.findall(_UNIT, f"{before} {after}") if before or after else []
    marks = [re.sub(f"{_UNIT}| ", "", side) if side else "" for side in (before, after)]
    sign = _SIGNS.get((marks[0], marks[1]))
    if sign is None or len(units) > 1:
        return None
    exponent = int((match["exponent"] or "e0")[1:]) - 2 * (units == ["%"])
    readings = {}
    for mark, pattern in _DIGITS.items():
        if parts := pattern.fullmatch(match["digits"]):
            whole = parts["whole"].replace(parts["gap"] or " ", "")
            value = float(f"{sign}0{whole}.{parts['fraction'] or 0}e{exponent}")
            if math.isfinite(value):
                readings[mark] = value + 0.0
    return _Number(readings, "".join(units)) if readings else None


def _cell_problems(sheet: _Sheet, rows: list[_Row], columns: list[int]) -> Iterator[Problem]:
    for row in rows:
        for column in dict.fromkeys(columns):
            if not (cell := row.cell(column)):
                yield sheet.problem(row, column, "the cell is empty", "fill it or delete the row")
            elif not _number(cell):
                fault = f"{cell[:40]!r} is not a number"
                yield sheet.problem(row, column, fault, "correct it or delete the row")


def _values(sheet: _Sheet, rows: list[_Row], column: int) -> NDArray[np.float64]:
    numbers = [(row, number) for row in rows if (number := _number(row.cell(column)))]
    _check_units(sheet, numbers, column)
    mark = _decimal_mark(sheet, numbers, column)
    return np.array([number.readings[mark] for _, number in numbers])


def _check_units(sheet: _Sheet, numbers: list[tuple[_Row, _Number]], column: int) -> None:
    """A currency may be left off some cells. A percent sign may not, as it changes the value."""
    first, unit = next(((row, n.unit) for row, n in numbers if n.unit), (sheet.header, ""))
    for row, number in numbers:
        is_bare = not number.unit and (unit != "%" or not any(number.readings.values()))
        if number.unit != unit and not is_bare:
            fault = f"'{row.cell(column)}' is not in {unit}, as row {first.line} is"
            raise sheet.error(row, column, fault, "use one unit throughout the column")


def _decimal_mark(sheet: _Sheet, numbers: list[tuple[_Row, _Number]], column: int) -> str:
    """Point or comma: by this column's cells, else the other columns', else the delimiter."""
    needed: dict[str, _Row] = {}
    for row, number in numbers:
        if len(number.readings) == 1:
            needed.setdefault(next(iter(number.readings)), row)
    if len(needed) > 1:
        first, second = needed.values()
        fault = f"'{second.cell(column)}' and '{first.cell(column)}' differ in their decimal mark"
        raise sheet.error(second, column, fault, "use a point or a comma throughout the column")
    if needed:
        return next(iter(needed))
    doubtful = [row for row, number in numbers if number.readings["."] != number.readings[","]]
    if not doubtful:
        return "."
    cell = doubtful[0].cell(column)
    others = (_number(other) for row, _ in numbers for other in row.cells)
    marks = {next(iter(n.readings)) for n in others if n and len(n.readings) == 1}
    if len(marks) == 1:
        return marks.pop()
    seen = {mark for row in doubtful for mark in ".," if mark in row.cell(column)}
    # A spreadsheet separates cells by commas or semicolons according to its decimal mark.
    if not marks and (sheet.delimiter == "," or (seen == {"."} and sheet.delimiter not in ";\t")):
        return "."
    if not marks and sheet.delimiter == ";" and seen == {","}:
        return ","
    fault = f"'{cell}' could hold a decimal mark or a thousands separator"
    fix = "remove the thousands separators, or give one number a fourth decimal place"
    raise sheet.error(doubtful[0], column, fault, fix)
