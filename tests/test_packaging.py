import tomllib
from pathlib import Path

import pytest
import yaml

from regression_geometry.bundled import bundled_lectures

ROOT = Path(__file__).parents[1]
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]


@pytest.mark.parametrize(("package", "folder"), SETUP["package-dir"].items())
def test_a_wheel_would_hold_every_file(package, folder):
    patterns = ["*.py", "py.typed", *SETUP["package-data"]["*"]]
    for path in (ROOT / folder).rglob("[!.]*"):
        if path.is_file() and "__pycache__" not in path.parts:
            inner = path.parent.relative_to(ROOT / folder).parts
            assert ".".join([package, *inner]) in SETUP["packages"]
            assert any(map(path.match, patterns)), path


@pytest.mark.parametrize("name", bundled_lectures())
def test_other_tools_can_read_a_bundled_lecture(name):
    assert yaml.safe_load(bundled_lectures()[name].read_bytes())["chapters"]
