"""Past each stated limit, a script is refused within a cap on memory and processor time."""

import json
import subprocess
import sys
import wave

import PIL.Image
import pytest
from projects import Project, one_chapter

from regression_geometry import datafile, fields
from regression_geometry.narration.readings import LARGEST_RECORDING_BYTES
from regression_geometry.narration.recordings import LONGEST_RECORDING
from regression_geometry.objects.writing import MOST_ROWS
from regression_geometry.script import format, source

pytest.importorskip("resource", reason="the caps are POSIX limits")

# One process for all, since starting costs more than any refusal. Each has ten seconds of its own.
CAPPED = """
import json, resource, sys, time
from click.testing import CliRunner
from regression_geometry.cli import lecture

resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
for script in sys.argv[1:]:
    resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + 10, resource.RLIM_INFINITY))
    options = ["--voice", "none", "--quality", "low", "--jobs", "1"]
    result = CliRunner().invoke(lecture, ["render", "./" + script, *options])
    print(json.dumps([script, repr(result.exception), result.output]), flush=True)
"""


def showing(kind, **more):
    objects = {"it": kind} | ({"graph": {"axes": {}}} if "in" in kind else {})
    return one_chapter([{"do": {"show": "it"}}], objects, **more)


def valued(expression):
    return showing({"math": "${v}"}, vars={"v": expression})


def fitting(csv):
    return one_chapter([{}], scene="Residuals", **{"with": {"csv": csv, "x": "x", "y": "y"}})


BOMB = "a0: &a0 [x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 15)
)
HOURS = fields.LONGEST_LECTURE_SECONDS
CASES = {
    "script size": ("#" * (source.LARGEST_SCRIPT_BYTES + 1), "2,097,152"),
    "alias bomb": (BOMB, "300,000"),
    "nesting": ("a: " + "[" * 500_000, "24 levels"),
    "chapters": (
        {"title": "T", "chapters": one_chapter([{}])["chapters"] * (format.MOST_CHAPTERS + 1)},
        "200",
    ),
    "beats": (one_chapter([{}] * (format.MOST_BEATS + 1)), "2000"),
    "objects": (
        one_chapter([{}], {f"o{n}": {"math": n} for n in range(format.MOST_OBJECTS + 1)}),
        "2000",
    ),
    "actions": (one_chapter([{"do": ["clear"] * (format.MOST_ACTIONS + 1)}]), "200"),
    "one pause": (one_chapter([{"pause": 3_600_000}]), str(HOURS)),
    "many pauses": (one_chapter([{"pause": HOURS}] * 1000), "12 hours"),
    "long movements": (
        one_chapter([{"do": {"set": {"a": 2}, "for": HOURS}}] * 1000, vars={"a": 1}),
        "12 hours",
    ),
    "narration": (one_chapter([{"say": "a " * fields.LONGEST_TEXT}]), "5000"),
    "narration as spoken": (one_chapter([{"say": "777777777 " * 400}]), "10,000"),
    "power": (valued("9**9**9"), "too large"),
    "factorial": (valued("factorial(10**9)"), "too large"),
    "array": (valued("sum(linspace(0, 1, 10**10))"), "250,000"),
    "expression length": (valued("1+" * 3000 + "1"), "4,000"),
    "expression depth": (valued("(" * 500 + "1" + ")" * 500), "deep"),
    "digits": (showing({"math": "${1:.999999999f}"}), "format"),
    "formula length": (showing({"math": "x " * 2400}), "4,000"),
    "formula depth": (showing({"math": "sqrt(" * 300 + "x" + ")" * 300}), "16"),
    "matrix": (showing({"math": f"mat({'1,' * 500}1)"}), "50"),
    "rows": (showing({"bullets": ["a"] * (MOST_ROWS + 1)}), "60"),
    "points": (
        showing({"points": "columns(linspace(0, 1, 50000), linspace(0, 1, 50000))", "in": "graph"}),
        "10,000",
    ),
    "image pixels": (showing({"image": "wide.png"}), "50,000,000"),
    "image size": (showing({"image": "vast.bin"}), "50 MB"),
    "data rows": (fitting("rows.csv"), "10,000"),
    "data size": (fitting("vast.bin"), "10,000,000"),
    "recording size": (one_chapter([{"say": "Hello.", "audio": "vast.bin"}]), "GB"),
    "recording length": (one_chapter([{"say": "Hello.", "audio": "long.wav"}]), "an hour"),
}


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("limits"))
    for name, (script, _) in CASES.items():
        project.write(script, name)
    PIL.Image.new("1", (10_000, 5_001)).save(project.folder / "wide.png")
    project.write("x,y\n" + "1,2\n" * (datafile.MAX_ROWS + 1), "rows.csv")
    with (project.folder / "vast.bin").open("wb") as sparse:
        sparse.truncate(LARGEST_RECORDING_BYTES + 1)
    with wave.open(str(project.folder / "long.wav"), "wb") as file:
        file.setparams((1, 1, 4000, 0, "NONE", ""))
        file.writeframes(bytes(4000 * (LONGEST_RECORDING + 10)))
    command = [sys.executable, "-c", CAPPED, *CASES]
    printed = subprocess.run(command, cwd=project.folder, stdout=subprocess.PIPE, timeout=300)
    (project.folder / "vast.bin").unlink()
    return {name: rest for name, *rest in map(json.loads, printed.stdout.splitlines())}


@pytest.mark.parametrize("name", CASES)
def test_past_a_limit_a_script_is_refused_with_the_limit(outcomes, name):
    ending, output = outcomes[name]
    assert ending == "SystemExit(1)", output
    message = next(line for line in output.splitlines() if "error: " in line)
    assert CASES[name][1] in message
