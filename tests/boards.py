"""Help for tests of the picture: from a script's text to its board."""

from dataclasses import dataclass
from textwrap import dedent, indent

import numpy as np

from regression_geometry.board.board import Board
from regression_geometry.board.box import Box
from regression_geometry.pipeline import checking, timing, viewing
from regression_geometry.pipeline.settings import Settings
from regression_geometry.problems import Findings
from regression_geometry.timeline.model import TimedChapter
from regression_geometry.video.format import Format

FPS = 30


@dataclass
class Shown:
    board: Board
    timed: TimedChapter

    def frame(self, seconds):
        return min(round(seconds * FPS), self.board.plan.frames - 1)

    def shapes(self, name, seconds):
        drawing = self.board.drawings(self.frame(seconds)).get(name)
        return drawing.shapes if drawing else ()

    def box(self, name, seconds):
        return Box.union(shape.box for shape in self.shapes(name, seconds))

    def figure(self, name, seconds):
        return self.board.viewport(name, self.frame(seconds))

    def pixels(self, seconds):
        format = Format(1920, 1080, FPS)
        return viewing.frame_picture(self.board, self.frame(seconds), format).astype(np.int16)


def chapter_script(folder, chapter, top=""):
    path = folder / "script.yaml"
    body = indent(dedent(chapter).strip("\n"), "    ")
    path.write_text(f"title: Test\n{top}\nchapters:\n  - title: Test\n{body}\n", encoding="utf-8")
    return path


def settings_in(folder):
    return Settings(folder / "media", voice="none")


def boards_of(script, folder):
    settings = settings_in(folder)
    lecture = timing.sound_lecture(script, settings)
    timeline = timing.timeline_of(lecture, {}, settings, Findings())
    return [
        Shown(Board(viewing.sound_plan(lecture, timed, settings)), timed)
        for timed in timeline.chapters
    ]


def shown(folder, chapter, top=""):
    return boards_of(chapter_script(folder, chapter, top), folder)[0]


def problems(folder, chapter, top=""):
    return list(checking.check(chapter_script(folder, chapter, top), Settings(folder / "media")))
