import re
from pathlib import Path

import pytest

from regression_geometry.values import Expression, format_value
from regression_geometry.values.functions import FUNCTIONS

PAGE = (Path(__file__).parents[2] / "docs" / "values.md").read_text(encoding="utf-8")


def examples(heading):
    section = PAGE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| (.+) \| `(.+)` \| (.+) \|$", section, re.MULTILINE)
    assert rows
    return rows


def test_the_page_lists_every_function_and_no_other():
    section = PAGE.partition("\n## Functions\n")[2].partition("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\| (.+?) \|", section, re.MULTILINE))
    listed = dict(re.findall(r"`(\w+)\((.*?)\)`", first_cells))
    offered = {name: function.parameters for name, function in FUNCTIONS.items()}
    assert listed == {**offered, "where": "condition, a, b"}


@pytest.mark.parametrize(("form", "source", "text"), examples("Expressions"))
def test_expression_examples(form, source, text):
    assert format_value(Expression(source)({}), "") == text


@pytest.mark.parametrize(("spec", "source", "text"), examples("Formats"))
def test_format_examples(spec, source, text):
    assert format_value(Expression(source)({}), spec.strip("`").replace("none", "")) == text
