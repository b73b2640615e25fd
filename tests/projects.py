"""A lecturer's folder, in which tests run the real command line."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent
from unittest import mock

import numpy as np
import PIL.Image
from click.testing import CliRunner

from regression_geometry.board import memo
from regression_geometry.cli import lecture
from regression_geometry.files import digest_of
from regression_geometry.narration import jobs
from regression_geometry.video import orders

QUICK = ("--quality", "low", "--voice", "none")

THREE_CHAPTERS = """
title: Three Shapes
chapters:
  - title: A Line
    vars: {m: 1}
    objects:
      graph: {axes: {x: [0, 3], y: [0, 3]}}
      line: {plot: m * x, in: graph, color: blue}
    beats:
      - {say: Here is a line., do: {show: line, for: 0.4}}
      - {say: Now watch it tilt., do: {set: {m: 0.5}, cue: watch, for: 0.4}}
  - title: A Square
    objects: {area: {math: A = s^2}}
    beats:
      - {say: A square has sides., do: {show: area, for: 0.4}}
      - {say: Mind the power., do: {box: area, cue: power, for: 0.4}}
  - title: A Circle
    objects: {rim: {math: C = 2 pi r}}
    beats:
      - {say: Last comes the circle., do: {show: rim, for: 0.4}}
"""


@dataclass(frozen=True)
class Outcome:
    stdout: str
    stderr: str
    drawn: int  # segments
    spoken: list[str]  # by the synthetic voice


@dataclass(frozen=True)
class Project:
    folder: Path
    name: str = "talk"

    @property
    def script(self):
        return f"{self.name}.yaml"

    @property
    def output(self):
        return self.folder / "media" / self.name

    @property
    def video(self):
        return self.output / f"{self.name}.mp4"

    @property
    def chapters(self):
        return sorted(self.output.glob("chapters/*.mp4"))

    @property
    def entries(self):
        return sorted(self.folder.glob("media/.cache/entries/[!.]*"))

    @property
    def timeline(self):
        return json.loads((self.output / "timeline.json").read_bytes())

    @property
    def beats(self):
        return [beat for chapter in self.timeline["chapters"] for beat in chapter["beats"]]

    def write(self, content, name=None):
        text = dedent(content) if isinstance(content, str) else json.dumps(content)
        (self.folder / (name or self.script)).write_text(text, encoding="utf-8")
        return self

    def edit(self, old, new, name=None):
        text = (self.folder / (name or self.script)).read_text(encoding="utf-8")
        assert old in text
        self.write(text.replace(old, new), name)

    def copy(self, folder):
        return Project(shutil.copytree(self.folder, folder), self.name)

    def lecture(self, *arguments, status=0):
        """Run in this process, and count the slow jobs."""
        with (
            chdir(self.folder),
            mock.patch.object(orders, "draw", wraps=orders.draw) as draw,
            mock.patch.object(jobs, "synthesise", wraps=jobs.synthesise) as synthesise,
        ):
            result = CliRunner().invoke(lecture, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        spoken = [" ".join(call.args[1].tokens) for call in synthesise.call_args_list]
        return Outcome(result.stdout, result.stderr, draw.call_count, spoken)

    def run(self, command, *options, status=0):
        return self.lecture(command, self.script, "--jobs", 1, *options, status=status)

    def start(self, *arguments, environment=None, **options):
        """Run as a process that leads a group of its own, as under a shell."""
        return subprocess.Popen(
            [sys.executable, "-m", "regression_geometry", *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | (environment or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
            **options,
        )

    def still(self, seconds, *options):
        self.run("still", "--at", seconds, *options)
        return picture(self.folder / "still.png")

    def published(self, out="media"):
        """The digest of every output file that is not hidden."""
        folder = self.folder / out / self.name
        files = (path for path in folder.rglob("[!.]*") if path.is_file())
        return {path.relative_to(folder).as_posix(): digest_of(path) for path in files}

    def cold(self, *options):
        """What a render into an empty folder publishes."""
        shutil.rmtree(self.folder / "cold", ignore_errors=True)
        memo._kept.clear()
        self.run("render", "--out", "cold", *options)
        return self.published("cold")


def picture(path):
    with PIL.Image.open(path) as image:
        return np.asarray(image.convert("RGB")).astype(int)


def one_chapter(beats, objects=None, **more):
    chapter = {"title": "Only", "objects": objects or {}, "beats": beats, **more}
    return {"title": "Talk", "chapters": [chapter]}
