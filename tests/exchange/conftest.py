import json
from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from regression_geometry.cli import lecture

SAMPLES = Path(__file__).parent / "samples"


@dataclass
class Imported:
    code: int
    messages: str
    path: Path

    @property
    def script(self):
        return yaml.safe_load(self.path.read_text("utf-8"))

    @property
    def objects(self):
        return [o for c in self.script["chapters"] for o in c.get("objects", {}).values()]

    @property
    def said(self):
        return [b["say"] for c in self.script["chapters"] for b in c["beats"] if "say" in b]

    def of_kind(self, key):
        return [entry[key] for entry in self.objects if key in entry]


class Desk:
    """Runs the real commands in one folder."""

    def __init__(self, folder):
        self.folder = folder

    def sample(self, name):
        return (SAMPLES / name).read_text("utf-8")

    def run(self, *arguments):
        return CliRunner().invoke(lecture, list(map(str, arguments)), catch_exceptions=False)

    def silently(self, *arguments):
        result = self.run(*arguments, "--voice", "none", "--jobs", 1, "--out", self.folder / "out")
        assert result.exit_code == 0, result.output
        return result

    def take(self, name, content, *options):
        source, script = self.folder / name, self.folder / f"{name}.yaml"
        text = content if isinstance(content, str) else json.dumps(content, indent=1)
        source.write_text(text, "utf-8")
        script.unlink(missing_ok=True)
        result = self.run("import", source, "-o", script, *options)
        return Imported(result.exit_code, result.output, script)

    def export(self, script):
        result = self.silently("export", script, "-o", self.folder / "export.json")
        return json.loads((self.folder / "export.json").read_text("utf-8")), result.output


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    return Desk(tmp_path_factory.mktemp("desk"))
