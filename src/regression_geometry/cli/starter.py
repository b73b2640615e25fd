"""The commands that start a script: `new` and `schema`."""

import json
import re
from pathlib import Path

import click

from regression_geometry.bundled import bundled_lectures
from regression_geometry.cli.console import list_files
from regression_geometry.problems import Findings, LectureError, suggest

SCHEMA_NAME = "lecture.schema.json"
_STARTER = Path(__file__).with_name("starter.yaml")
_SCHEMA_LINE = re.compile(r"\A# yaml-language-server:.*\n")


@click.command()
@click.argument("name", type=click.Path(path_type=Path))
@click.option("--from", "model", metavar="LECTURE", help="Copy this bundled lecture.")
def new(name: Path, model: str | None) -> None:
    """Write NAME.yaml, a small commented lecture, and a schema for your editor."""
    if name.name in ("", ".."):
        raise LectureError.of(f"'{name}' is a folder", "give a name, such as slopes")
    script = name if name.suffix in (".yaml", ".yml") else name.with_name(f"{name.name}.yaml")
    source = _bundled(model) if model else _STARTER
    text = _SCHEMA_LINE.sub("", source.read_text(encoding="utf-8"))
    files = {script: f"# yaml-language-server: $schema={SCHEMA_NAME}\n{text}".encode()}
    for needed in _files_named_by(source) if model else ():
        copy = script.parent / needed.relative_to(source.parent)
        if not copy.is_file() or copy.read_bytes() != needed.read_bytes():
            files[copy] = needed.read_bytes()
    if not script.with_name(SCHEMA_NAME).exists():
        files[script.with_name(SCHEMA_NAME)] = _schema()
    if taken := [path for path in files if path.exists() or path.is_symlink()]:
        raise LectureError.of(f"{taken[0]} already exists", "choose another name or folder")
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
    list_files("Wrote", files)


@click.command()
def schema() -> None:
    """Print the JSON Schema of a script."""
    click.echo(_schema(), nl=False)


def _schema() -> bytes:
    from regression_geometry.reference.schema import script_schema

    return f"{json.dumps(script_schema(), indent=1)}\n".encode()


def _bundled(name: str) -> Path:
    lectures = bundled_lectures()
    if name not in lectures:
        raise LectureError.of(f"there is no bundled lecture '{name}'", suggest(name, lectures))
    return lectures[name]


def _files_named_by(script: Path) -> list[Path]:
    from regression_geometry.script.load import load

    return [path for path in load(script, Findings()).files if path != script]


COMMANDS = (new, schema)
