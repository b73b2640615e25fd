"""LaTeX's environments, once their contents are read."""

import re
from itertools import accumulate

from regression_geometry.typeset.latex_atoms import RULE, Atom, argument
from regression_geometry.typeset.latex_names import CASES, MATRICES


def cases(name: str, atoms: list[Atom]) -> Atom:
    rows = (" & quad ".join(_cells(row)) for row in _split(atoms, "\\"))
    return Atom(f"cases({CASES[name]}{', '.join(rows)})")


def matrix(name: str, columns: str, atoms: list[Atom]) -> Atom:
    """`columns` is as in `cc|c`. Mixed alignments are centred, and outer rules are left out."""
    rows = _split(atoms, "\\")
    if len(rows) > 1 and set(rows[-1]) == {RULE}:
        rows.pop()
    cells = [_cells(row) for row in rows]
    groups = re.sub(r"\{.*?\}|[^lcrp|]", "", columns).split("|")
    edges = list(accumulate(map(len, groups[:-1])))
    rules = {
        "hline": tuple(n for n in range(1, len(rows)) if RULE in rows[n]),
        "vline": tuple(n for n in range(1, max(map(len, cells))) if n in edges),
    }
    options = MATRICES[name]
    if drawn := [f"{direction}: {places}" for direction, places in rules.items() if places]:
        options += f"augment: #({', '.join(drawn)}), "
    for letter, side in {"l": "left", "r": "right"}.items():
        if set("".join(groups)) == {letter}:
            options += f"align: #{side}, "
    return Atom(f"mat({options}{'; '.join(map(', '.join, cells))})")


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
