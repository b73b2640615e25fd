"""The example lecture, pointed at other files: right numbers and clean boards."""

import re
import statistics

import numpy as np
import pytest
from pytest import approx
from scripting import loaded, problems, write

from regression_geometry.bundled import LECTURES

SCRIPT = (LECTURES / "examples/your-data.yaml").read_text(encoding="utf-8")
NUMBER = r"(-?[\d.,]*\d(?:e[-+]?\d+)?)"

# F. J. Anscombe (1973), "Graphs in Statistical Analysis", The American Statistician 27, 17-21.
_X = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
ANSCOMBE = {
    "anscombe-1": (_X, [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68]),
    "anscombe-2": (_X, [9.14, 8.14, 8.74, 8.77, 9.26, 8.10, 6.13, 3.10, 9.13, 7.26, 4.74]),
    "anscombe-3": (_X, [7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73]),
    "anscombe-4": (
        [8, 8, 8, 8, 8, 8, 8, 19, 8, 8, 8],
        [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.5, 5.56, 7.91, 6.89],
    ),
}
_RANDOM = np.random.default_rng(1)
_BUDGETS = _RANDOM.uniform(1e6, 9e6, 500).round()
_SALES = (4e6 + 2.5 * _BUDGETS + _RANDOM.normal(0, 3e6, 500)).round()
DATA = ANSCOMBE | {
    "millions": (_BUDGETS.tolist(), _SALES.tolist()),
    "perfect-and-falling": ([0.1, 0.2, 0.3, 0.7], [0.9, 0.6, 0.3, -0.9]),
    "no-slope": ([1, 2, 3, 4, 5], [0.3, 0.1, 0.7, 0.1, 0.3]),
    "two-rows": ([1, 3], [5, 2]),
    "tiny": ([2001, 2002, 2003, 2004, 2006], [3e-7, 2e-7, 5e-7, 4e-7, 9e-7]),
}


def pointed_at(name, folder):
    rows = "".join(f"{x},{y}\n" for x, y in zip(*DATA[name], strict=True))
    write(folder, f"budget,sales\n{rows}", "mine.csv")
    source = "{csv: seedlings.csv, x: light, y: height}"
    return write(folder, SCRIPT.replace(source, "{csv: mine.csv, x: budget, y: sales}"))


def spoken_numbers(path):
    text = " ".join(beat.line.say for chapter in loaded(path).chapters for beat in chapter.beats)
    patterns = {
        "rows": f"your {NUMBER} observations",
        "slope": f"slope is {NUMBER}",
        "miss": f"residual, is {NUMBER}",
        "r2": f"your data it is {NUMBER}%",
        "angle": f"about {NUMBER} degree",
        "leverage": f"by about {NUMBER}%",
        "mean leverage": f"each is about {NUMBER}",
    }
    return {
        name: float(re.search(pattern, text)[1].replace(",", ""))
        for name, pattern in patterns.items()
    }


def test_the_file_is_named_once():
    assert SCRIPT.count(".csv") == 1


@pytest.mark.parametrize("name", DATA)
def test_the_spoken_numbers_agree_with_the_standard_library(name, tmp_path):
    x, y = DATA[name]
    slope, intercept = statistics.linear_regression(x, y)
    squares = [(b - intercept - slope * a) ** 2 for a, b in zip(x, y, strict=True)]
    correlation = min(abs(statistics.correlation(x, y)), 1)
    farthest = max(abs(a - statistics.fmean(x)) for a in x) / statistics.pstdev(x)
    assert spoken_numbers(pointed_at(name, tmp_path)) == {
        "rows": len(x),
        "slope": approx(slope, rel=5e-3, abs=1e-14),
        "miss": approx(statistics.fmean(squares) ** 0.5, rel=5e-3, abs=1e-14),
        "r2": approx(100 * correlation**2, abs=0.05),
        "angle": approx(np.degrees(np.arccos(correlation)), abs=0.5),
        "leverage": approx(100 * (1 + farthest**2) / len(x), rel=5e-3),
        "mean leverage": approx(2 / len(x), rel=5e-2),
    }


@pytest.mark.parametrize("name", ANSCOMBE)
def test_anscombes_sets_sound_alike(name, tmp_path):
    said = spoken_numbers(pointed_at(name, tmp_path))
    assert (said["slope"], said["r2"]) == (0.5, approx(66.7, abs=0.11))


def test_rounding_error_is_not_read_out(tmp_path):
    assert spoken_numbers(pointed_at("perfect-and-falling", tmp_path))["miss"] == 0
    assert spoken_numbers(pointed_at("no-slope", tmp_path))["slope"] == 0


@pytest.mark.parametrize("name", [*ANSCOMBE, "millions", "perfect-and-falling"])
def test_the_boards_are_clean(name, tmp_path):
    assert problems(pointed_at(name, tmp_path)) == []
