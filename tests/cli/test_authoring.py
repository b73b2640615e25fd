import json

import numpy as np
import pytest
from projects import QUICK, THREE_CHAPTERS, one_chapter, picture

STILL_FOR_LONG = one_chapter([{"do": {"show": "x"}, "pause": 40}], {"x": {"math": "x"}})


def sheets(project):
    return sorted(path.name for path in project.output.glob("sheets/*.png"))


@pytest.mark.parametrize(
    ("script", "severities", "plain", "strict"),
    [
        (THREE_CHAPTERS, [], 0, 0),
        (STILL_FOR_LONG, ["warning"], 0, 1),
        (
            THREE_CHAPTERS.replace("show: rim", "show: rin").replace("s^2", "s^"),
            ["error"] * 2,
            1,
            1,
        ),
        ("title: [", ["error"], 1, 1),
        ("", ["error"], 1, 1),
    ],
    ids=["sound", "warning", "errors", "not YAML", "empty"],
)
def test_check_exits_by_severity_and_writes_nothing(project, script, severities, plain, strict):
    text = project.write(script).run("check", status=plain).stdout
    project.run("check", "--strict", status=strict)
    problems = json.loads(project.run("check", "--json", status=plain).stdout)
    assert [problem["severity"] for problem in problems] == severities
    for problem in problems:
        assert "{file}:{line}:{column}: {severity}: {message}".format(**problem) in text
    assert [path.name for path in project.folder.iterdir()] == ["talk.yaml"]


def test_a_problem_is_shown_under_its_line(project):
    project.write(THREE_CHAPTERS.replace("{show: rim, for: 0.4}", "[show: rin]"))
    _, line, pointer, fix, _ = project.run("check", status=1).stdout.splitlines()
    assert line[pointer.index("^") :].startswith("show: rin")
    assert fix == "  fix: did you mean 'rim'?"


@pytest.mark.parametrize("command", ["render", "preview", "check", "sheet", "timeline"])
def test_a_missing_script_is_named(project, command):
    assert "there is no script 'talk.yaml'" in project.run(command, status=1).stderr


def test_still_takes_any_time_in_the_lecture_and_no_other(rendered):
    end = rendered.timeline["duration"]
    assert np.array_equal(rendered.still(end, *QUICK), rendered.still(f"0:{end - 0.1}", *QUICK))
    assert rendered.still(0, "--voice", "none").shape == (1080, 1920, 3)
    assert "ends at" in rendered.run("still", "--at", end + 1, *QUICK, status=1).stderr
    for time in "-1", "soon", "nan":
        assert "--at" in rendered.run("still", "--at", time, status=2).stderr
    assert ".png" in rendered.run("still", "--at", 1, "-o", "talk.yaml", status=2).stderr


def test_a_file_that_cannot_be_written_is_named(rendered):
    outcome = rendered.run("still", "--at", 1, *QUICK, "-o", "talk.yaml/a.png", status=1)
    assert "cannot write talk.yaml/a.png" in outcome.stderr


def test_a_sheet_shows_each_beats_settled_board_above_its_words(project):
    colors = [f"#{20 * n + 40:02x}8040" for n in range(10)]
    objects = {
        "plane": {"figure": {"x": [0, 1], "y": [0, 1]}},
        "dot": {"point": [0.5, 0.5], "size": 4},
    }
    beats = [{"say": "Hello.", "do": {"show": "dot"}}]
    beats += [{"say": "A $x^2$.", "do": {"become": "dot", "to": {"color": c}}} for c in colors]
    project.write(one_chapter(beats, objects)).run("sheet", *QUICK)
    assert sheets(project) == ["01-only-1.png", "01-only-2.png"]
    pages = [picture(project.output / "sheets" / name) for name in sheets(project)]
    for n, color in enumerate(colors, 1):
        page = pages[n // 9]
        rows, columns = np.nonzero((page == list(bytes.fromhex(color[1:]))).all(axis=2))
        row = int(np.median(rows)) * (3, 1)[n // 9] // len(page)
        assert (row, int(np.median(columns)) * 3 // page.shape[1]) == divmod(n % 9, 3)
    assert pages[1][370:, :600].min() < 60


def test_sheets_of_chapters_that_are_gone_are_removed(rendered):
    rendered.run("sheet", *QUICK)
    rendered.edit("A Square", "A Box")
    rendered.run("sheet", *QUICK, "--chapter", 2)
    assert sheets(rendered) == ["01-a-line-1.png", "02-a-box-1.png", "03-a-circle-1.png"]


@pytest.mark.parametrize(
    "say", ["word $x$ " * 500, "Costs $10 & #1 *each*."], ids=["long", "signs"]
)
def test_whatever_can_be_rendered_has_a_sheet(project, say):
    project.write(one_chapter([{"say": say}])).run("sheet", *QUICK)
    assert sheets(project) == ["01-only-1.png"]


def test_words_that_no_font_has_are_named_at_their_beat(project):
    project.write(THREE_CHAPTERS.replace("Last comes", "\U00013000"))
    errors = project.run("sheet", *QUICK, status=1).stderr
    assert "talk.yaml:20:10: error: no font has the character" in errors


def test_output_to_a_stream_without_greek_is_escaped(project):
    project.write(THREE_CHAPTERS.replace("show: rim", "show: β"))
    with project.start("check", project.script, environment={"PYTHONIOENCODING": "cp1252"}) as run:
        printed, errors = run.communicate(timeout=60)
    assert (r"there is no object '\u03b2'" in printed, errors) == (True, "")
