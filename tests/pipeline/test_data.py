"""Degenerate data give the right answer where there is one, and otherwise the cause."""

import json

import pytest
from projects import QUICK, one_chapter

COLLINEAR = [[1, 2, 3, 4], [2, 4, 6, 8]]


def fitting(scene, x, y):
    beats = [{"say": "${rss:.2f} and ${r2:.2f}"}]
    return one_chapter(beats, scene=scene, **{"with": {"x": x, "y": y}})


@pytest.mark.parametrize(
    ("scene", "x", "y", "said"),
    [
        ("Residuals", [1, 2], [2, 5], "0.00 and 1.00"),
        ("RSquared", [2, 2, 2, 2], [1, 2, 3, 5], "8.75 and 0.00"),
        ("RSquared", COLLINEAR, [1, 2, 3, 5], "0.30 and 0.97"),
    ],
)
def test_an_answer_that_exists_is_given(project, scene, x, y, said):
    timeline = json.loads(project.write(fitting(scene, x, y)).run("timeline", *QUICK).stdout)
    assert timeline["chapters"][0]["beats"][0]["say"] == said


@pytest.mark.parametrize(
    ("scene", "x", "y", "cause"),
    [
        ("Residuals", [2, 2, 2, 2], [1, 2, 3, 5], "'x' is constant"),
        ("Residuals", [1, 2, 3, 4], [3, 3, 3, 3], "y is constant"),
        ("Residuals", [1], [2], "one row"),
    ],
)
def test_otherwise_the_cause_is_named(project, scene, x, y, cause):
    assert cause in project.write(fitting(scene, x, y)).run("render", *QUICK, status=1).stderr
