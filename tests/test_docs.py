import re
import shutil
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner
from PIL import Image
from scripting import inked, one_chapter, picture, problems, staged, write

from regression_geometry.bundled import LECTURES
from regression_geometry.cli import lecture
from regression_geometry.fields import example_of
from regression_geometry.objects import KINDS, Child, Figure
from regression_geometry.reference.manual import refreshed
from regression_geometry.script.actions import VERBS

DOCS = Path(__file__).parents[1] / "docs"
PAGES = ("reference.md", "tutorial.md", "own-scenes.md", "../README.md")


def text_of(page):
    return (DOCS / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text_of(page), re.DOTALL)


SCRIPTS = {
    f"{page}-{number}": block
    for page in (*PAGES, "values.md", "scenes.md")
    for number, block in enumerate(b for b in blocks(page, "yaml") if b.startswith("title:"))
}


def test_the_reference_is_current():
    page = text_of("reference.md")
    assert refreshed(page) == page, "run: python -m regression_geometry.reference docs/reference.md"


def test_every_example_on_the_pages_is_run_here():
    examples = {f"{example_of(model)}\n" for model in (KINDS | VERBS).values()}
    whole = {block for name, block in SCRIPTS.items() if name.startswith(PAGES)}
    assert {b for page in PAGES for b in blocks(page, "yaml")} == examples | whole


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_whole_example_is_clean_and_draws(name, tmp_path):
    write(tmp_path, blocks("own-scenes.md", "python")[0], "wheel.py")
    path = write(tmp_path, SCRIPTS[name])
    assert problems(path) == []
    assert all(inked(picture(board)).any() for board, _ in staged(path))


@pytest.mark.parametrize("key", KINDS)
def test_a_kinds_example_draws_something(key, tmp_path):
    Image.new("RGB", (30, 40), "red").save(tmp_path / "portrait.png")
    objects = {"it": "EXAMPLE"}
    if issubclass(KINDS[key], Child):
        objects["in"] = {"space" if key == "plane" else "figure": {}, "opacity": 0}
    elif issubclass(KINDS[key], Figure):
        objects["dot"] = {"point": [1] * KINDS[key].dimensions}
    script = yaml.safe_dump(one_chapter(objects)).replace("EXAMPLE", example_of(KINDS[key]))
    path = write(tmp_path, script)
    assert problems(path) == []
    assert inked(picture(staged(path)[0][0])).any()


@pytest.mark.parametrize("verb", VERBS)
def test_an_actions_example_changes_the_picture(verb, tmp_path):
    objects = {
        "graph": {"axes": {"x": [0, 2], "y": [0, 8]}},
        "curve": {"plot": "a * x^2", "in": "graph"},
        "formula": {"math": "y = x^2"},
        "room": {"space": {}},
    }
    first = [{"show": ["formula", "room"] + ["curve"] * (verb != "show")}]
    first += [{"emphasize": "formula"}] * (verb == "unemphasize")
    script = one_chapter(objects, [{"do": first}, {"do": "EXAMPLE"}], vars={"a": 1})
    path = write(tmp_path, yaml.safe_dump(script).replace("EXAMPLE", example_of(VERBS[verb])))
    [(board, timed)] = staged(path)
    [action] = timed.beats[1].actions
    start, middle = int(action.start * 15), int((action.start + action.end) * 7.5)
    assert (picture(board, start - 1) != picture(board, middle)).any()


@pytest.mark.parametrize("page", ["../README.md", *sorted(p.name for p in DOCS.glob("*.md"))])
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", text_of(page)):
        target = Path(page).parent / file if file else page
        assert (DOCS / target).is_file()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_tutorial_quotes_the_real_error(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = blocks("tutorial.md", "yaml")[-1].replace("cue: simplifies", "cue: simplify")
    write(tmp_path, script, "throw.yaml")
    result = CliRunner().invoke(lecture, ["check", "throw.yaml"])
    assert result.output.startswith(blocks("tutorial.md", "text")[0])


@pytest.mark.parametrize("name", ["eigenvectors", "bayes-rule", "riemann-sums"])
def test_an_example_lecture_is_clean(name, tmp_path):
    assert problems(Path(shutil.copy(LECTURES / "examples" / f"{name}.yaml", tmp_path))) == []
