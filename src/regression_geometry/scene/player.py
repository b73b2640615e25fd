"""Plays a chapter inside Manim's own renderer. The only module that touches its camera."""

import inspect
import tempfile
import wave
from pathlib import Path
from typing import Any

import numpy as np
from manim import Mobject, Scene, UpdateFromAlphaFunc, config, linear

from regression_geometry.board.board import Board
from regression_geometry.board.canvas import Canvas
from regression_geometry.bundled import DEFAULT_LECTURE, bundled_lectures
from regression_geometry.narration.soundtrack import SAMPLE_RATE, soundtrack
from regression_geometry.pipeline import timing, viewing
from regression_geometry.pipeline.settings import Settings
from regression_geometry.problems import LectureError
from regression_geometry.script.model import Chapter, Lecture
from regression_geometry.timeline.model import TimedChapter
from regression_geometry.video.format import Format


def play_chapter(scene: Scene) -> None:
    """The board is the camera's background, so mobjects added to the scene are drawn over it."""
    format = Format(config.pixel_width, config.pixel_height, round(config.frame_rate))
    settings = Settings(Path(config.media_dir), format)
    lecture, chapter = _chapter_for(type(scene), settings)
    timed = timing.exact_timeline(lecture, [chapter.number], settings).chapters[chapter.number - 1]
    board = Board(viewing.sound_plan(lecture, timed, settings))
    canvas, frames = Canvas(format.width, format.height), board.plan.frames
    camera: Any = scene.camera

    def show(_: Mobject, alpha: float) -> None:
        drawings = board.drawings(min(round(alpha * frames), frames - 1))
        if canvas.show(drawings, board.background):
            camera.set_background(canvas.pixels[..., [2, 1, 0, 3]])

    _add_narration(scene, timed, settings)
    config.disable_caching = True  # Manim's keys know nothing of the script
    scene.play(UpdateFromAlphaFunc(Mobject(), show, run_time=frames / format.fps, rate_func=linear))


def _chapter_for(scene: type[Scene], settings: Settings) -> tuple[Lecture, Chapter]:
    beside = sorted(Path(config.input_file or inspect.getfile(scene)).parent.glob("*.yaml"))
    bundled = bundled_lectures()
    for script in (*beside, bundled[DEFAULT_LECTURE], *bundled.values()):
        if scene.__name__.encode() in script.read_bytes().replace(b"\0", b""):
            lecture = timing.sound_lecture(script, settings)
            for chapter in lecture.chapters:
                if (chapter.scene or "").rpartition(":")[2] == scene.__name__:
                    return lecture, chapter
    raise LectureError.of(f"no script beside the scene's file has a chapter for {scene.__name__}")


def _add_narration(scene: Scene, timed: TimedChapter, settings: Settings) -> None:
    placed = [(beat.start - timed.start, beat.clip) for beat in timed.beats]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "narration.wav")
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
            for block in soundtrack(placed, timed.end - timed.start, settings.cache):
                file.writeframes((block * 32767).astype(np.int16).tobytes())
        scene.add_sound(str(path))
