"""LaTeX's environments, once their contents are read."""

import re

from regression_geometry.typeset.latex_atoms import RULE, Atom, argument
from regression_geometry.typeset.latex_names import CASES, MATRICES


def cases(name: str, atoms: list[Atom]) -> Atom:
    rows = (" & quad ".join(_cells(row)) for row in _split(atoms, "\\"))
    return Atom(f"cases({CASES[name]}{', '.join(rows)})")


def matrix(name: str, columns: str, atoms: list[Atom]) -> Atom:
    """`columns` is as in `cc|c`. Columns that differ in alignment are all centred."""
    rows = _split(atoms, "\\")
    columns = re.sub(r"\{.*?\}|[^lcrp|]", "", columns)
    rules = {
        "hline": {number for number, row in enumerate(rows) if RULE in row},
        "vline": {
            len(columns[: bar.start()].replace("|", "")) for bar in re.finditer(r"\|", columns)
        },
    }
    options = MATRICES[name]
    if drawn := [f"{way}: {tuple(sorted(places))}" for way, places in rules.items() if places]:
        options += f"augment: #({', '.join(drawn)}), "
    for letter, side in {"l": "left", "r": "right"}.items():
        if set(columns) - {"|"} == {letter}:
            options += f"align: #{side}, "
    if len(rows) > 1 and set(rows[-1]) == {RULE}:
        rows.pop()
    return Atom(f"mat({options}{'; '.join(', '.join(_cells(row)) for row in rows)})")


def aligned(atoms: list[Atom], is_whole_formula: bool) -> list[Atom]:
    rows = [_parted(row) for row in _split(atoms, "\\")]
    if is_whole_formula or len(rows) == 1:
        return [atom for row in rows for atom in (Atom("\\"), *row)][1:]
    body = "; ".join(f"display({argument(row)})" for row in rows)
    return [Atom(f"mat(delim: #none, gap: #0.5em, {body})")]


def _parted(row: list[Atom]) -> list[Atom]:
    """Every second & starts another equation, which needs a gap before it."""
    first, *cells = _split(row, "&")
    for number, cell in enumerate(cells):
        first += [Atom("&"), *[Atom("wide")] * (number % 2), *cell]
    return first


def _cells(row: list[Atom]) -> list[str]:
    return [argument(cell) for cell in _split(row, "&")]


def _split(atoms: list[Atom], separator: str) -> list[list[Atom]]:
    parts: list[list[Atom]] = [[]]
    for atom in atoms:
        if atom.base == separator:
            parts.append([])
        else:
            parts[-1].append(atom)
    return parts
