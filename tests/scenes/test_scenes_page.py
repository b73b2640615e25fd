import re
from pathlib import Path

from scripting import problems, write

from regression_geometry.reference.scenes import refreshed

PAGE = (Path(__file__).parents[2] / "docs/scenes.md").read_text(encoding="utf-8")


def test_the_page_is_current():
    assert refreshed(PAGE) == PAGE, (
        "run: python -m regression_geometry.reference.scenes docs/scenes.md"
    )


def test_its_example_is_clean(tmp_path):
    assert problems(write(tmp_path, re.search("```yaml\n(.*?)```", PAGE, re.DOTALL)[1])) == []
