import json
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner
from jsonschema import Draft7Validator
from scripting import loaded, one_chapter, problems, write

from regression_geometry.bundled import bundled_lectures
from regression_geometry.cli import lecture
from regression_geometry.fields import example_of
from regression_geometry.objects import KINDS
from regression_geometry.reference.schema import script_schema
from regression_geometry.script.actions import VERBS

SLOPE = Path(__file__).with_name("slope.yaml").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def schema():
    found = script_schema()
    Draft7Validator.check_schema(found)
    return Draft7Validator(found)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(lecture, arguments, catch_exceptions=False)


@pytest.mark.parametrize("name", bundled_lectures())
def test_a_bundled_lecture_validates(name, schema):
    schema.validate(yaml.load(bundled_lectures()[name].read_bytes(), yaml.CSafeLoader))


def test_the_slope_lecture_validates_and_has_no_errors(schema, tmp_path):
    schema.validate(yaml.safe_load(SLOPE))
    assert [p for p in problems(write(tmp_path, SLOPE)) if p.severity == "error"] == []


def test_every_kind_and_action_validates(schema):
    objects = {key: yaml.safe_load(example_of(kind)) for key, kind in KINDS.items()}
    actions = [yaml.safe_load(example_of(action)) for action in VERBS.values()]
    schema.validate(one_chapter(objects, [{"do": actions}]))


def test_short_forms_validate_and_load(schema, tmp_path):
    objects = {
        "f": {"figure": None},
        "g": {"grid": None},
        "c": {"circle": {"centre": [0, 0], "radius": 1}, "color": "gray"},
        "t": {"table": [[None, 1]]},
    }
    script = one_chapter(objects, ["Just words.", {"do": "clear", "start": "1:05.2"}])
    schema.validate(script)
    text = yaml.safe_dump(script).replace("null", "~")
    assert len(loaded(write(tmp_path, text)).chapters[0].objects) == 4


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("notation: latex", "notation: tex"),
        ("chapters:", "chapter:"),
        ("{heading:", "{header:"),
        ("color: blue", "colour: blue"),
        ("color: blue", "color: bleu"),
        ("{plot: x**2,", "{plot: x**2, point: [1, 1],"),
        ("{plot: x**2,", "{"),
        ("{from: [1, 1], to:", "{from: [1, 1], until:"),
        ("{show: curve,", "{reveal: curve,"),
        ("for: 3", "for: -3"),
        ("for: 3", "for: slowly"),
        ("{h: 0.01}", "h"),
        ("- say: Take", "- speak: Take"),
    ],
)
def test_a_mistake_is_refused_by_the_schema_and_the_loader(right, wrong, schema, tmp_path):
    script = SLOPE.replace(right, wrong)
    assert not schema.is_valid(yaml.safe_load(script))
    assert any(problem.severity == "error" for problem in problems(write(tmp_path, script)))


def test_only_a_scenes_part_may_go_without_a_kind(schema):
    assert schema.is_valid(one_chapter({"fit": {"color": "red"}}, scene="Residuals"))
    assert not schema.is_valid(one_chapter({"fit": {"color": "red"}}))


def test_the_starter_is_clean_and_points_to_its_schema(run):
    assert run("new", "my talks/v1.2").exit_code == 0
    text = Path("my talks/v1.2.yaml").read_text(encoding="utf-8")
    named = text.splitlines()[0].removeprefix("# yaml-language-server: $schema=")
    Draft7Validator(json.loads(Path("my talks", named).read_bytes())).validate(yaml.safe_load(text))
    assert run("check", "--strict", "my talks/v1.2.yaml").exit_code == 0
    assert run("schema").stdout_bytes == Path("my talks", named).read_bytes()


@pytest.mark.parametrize("name", bundled_lectures())
def test_a_copy_brings_the_files_that_it_needs(name, run):
    assert run("new", "mine", "--from", name).exit_code == 0
    assert run("new", "another", "--from", name).exit_code == 0
    copy = loaded(Path("mine.yaml").resolve())
    assert copy.chapters
    assert all(path.is_relative_to(Path.cwd()) for path in copy.files)


def test_new_never_overwrites(run):
    Path("mine.yaml").write_text("precious")
    result = run("new", "mine")
    assert (result.exit_code, Path("mine.yaml").read_text()) == (1, "precious")
    assert "already exists" in result.output
    assert not Path("lecture.schema.json").exists()


def test_a_mistyped_lecture_is_named(run):
    assert "did you mean 'eigenvectors'" in run("new", "a", "--from", "eigenvector").output
