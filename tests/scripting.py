"""Writes small scripts, and takes them through checking and drawing."""

import yaml

from regression_geometry.board.board import Board
from regression_geometry.pipeline import checking, timing, viewing
from regression_geometry.pipeline.settings import Settings
from regression_geometry.problems import Findings
from regression_geometry.script.load import load
from regression_geometry.video.format import Format

SMALL = Format(480, 270, 15)


def one_chapter(objects=None, beats=None, **more):
    """By default its one beat shows everything."""
    beats = beats or [{"do": {"show": list(objects)}}]
    chapter = {"title": "C", "objects": objects or {}, "beats": beats, **more}
    return {"title": "T", "chapters": [chapter]}


def write(folder, script, name="script.yaml"):
    text = script if isinstance(script, str) else yaml.safe_dump(script, sort_keys=False)
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def settings_for(path):
    return Settings(path.parent / "out", SMALL, voice="none")


def problems(path):
    return list(checking.check(path, Settings(path.parent / "out", SMALL)))


def loaded(path):
    findings = Findings()
    lecture = load(path, findings)
    findings.raise_errors()
    return lecture


def staged(path):
    """Each chapter's board, with its timing."""
    settings = settings_for(path)
    lecture, findings = timing.sound_lecture(path, settings), Findings()
    clips = {c.number: timing.estimated(lecture, c, settings, findings) for c in lecture.chapters}
    timeline = timing.timeline_of(lecture, clips, settings, findings)
    findings.raise_errors()
    return [(Board(viewing.sound_plan(lecture, c, settings)), c) for c in timeline.chapters]


def picture(board, frame=None):
    """Red, green and blue; by default, of the last frame."""
    frame = board.plan.frames - 1 if frame is None else frame
    return viewing.frame_picture(board, frame, SMALL)[..., 2::-1].astype(int)


def last_picture(path):
    return picture(staged(path)[0][0])


def inked(pixels):
    return (pixels != pixels[0, 0]).any(axis=2)
