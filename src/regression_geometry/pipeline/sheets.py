"""Contact sheets: the settled board of every beat, with its time and words."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from regression_geometry.board.board import Board
from regression_geometry.board.canvas import Pixels, picture
from regression_geometry.board.drawing import TEXT, Drawing
from regression_geometry.board.lettering import letters_of
from regression_geometry.board.plan import HEIGHT, WIDTH
from regression_geometry.board.shapes import Shape
from regression_geometry.cache import content_key
from regression_geometry.files import write_whole
from regression_geometry.pipeline import footage, timing, viewing
from regression_geometry.pipeline.folder import output_folder
from regression_geometry.pipeline.publishing import file_title
from regression_geometry.pipeline.settings import Settings
from regression_geometry.problems import Findings
from regression_geometry.publish.png import png
from regression_geometry.script.model import Style
from regression_geometry.timeline.model import clock
from regression_geometry.video.format import Format
from regression_geometry.video.orders import ChapterOrder
from regression_geometry.workers import in_order, workers

COLUMNS, ROWS = 3, 3
_WIDTH, _HEIGHT, _BORDER = 640, 360, 6
_TEXT_SIZE, _TEXT_MARGIN = 50.0, 20.0  # in the board's pixels
_LONGEST_WORDS = 1200  # characters
_PAPER, _INK = (1.0, 1.0, 1.0), (0.1, 0.1, 0.12)


def write_sheets(script: Path, settings: Settings) -> list[Path]:
    lecture = timing.sound_lecture(script, settings)
    chapters = timing.chosen(lecture, settings.chapters)
    timeline = timing.exact_timeline(lecture, {chapter.number for chapter in chapters}, settings)
    orders = (
        footage.order_for(lecture, c, timeline.chapters[c.number - 1], settings) for c in chapters
    )
    with (
        output_folder(settings.folder(script) / "sheets", lambda: None) as folder,
        workers(min(settings.jobs, len(chapters)), preload=[__name__]) as executor,
    ):
        drawn = in_order(executor, _sheets, orders, 2 * settings.jobs)
        for done, (chapter, pages) in enumerate(zip(chapters, drawn, strict=True), 1):
            for page, content in enumerate(pages, 1):
                name = f"{file_title(chapter, lecture)}-{page}.png"
                folder.make(name, content_key(content), partial(write_whole, content=content))
            settings.progress("Drawing sheets", done, len(chapters))
        others = tuple(f"{file_title(c, lecture)}-" for c in lecture.chapters if c not in chapters)
        kept = [
            p for p in folder.path.iterdir() if p in folder.current or p.name.startswith(others)
        ]
        folder.remove_stale("", {path.name for path in kept})
        return folder.current


def _sheets(order: ChapterOrder) -> list[bytes]:
    cells, count = _cells(order), math.ceil(len(order.chapter.beats) / (COLUMNS * ROWS))
    return [png(_page(list(islice(cells, COLUMNS * ROWS)))) for _ in range(count)]


def _cells(order: ChapterOrder) -> Iterator[Pixels]:
    chapter, timed, fps, findings = order.chapter, order.timed, order.format.fps, Findings()
    plan = order.plan(findings)
    board = Board(plan)
    for index, frame in enumerate(viewing.settled_frames(plan, timed, fps)):
        time = clock(timed.start + frame / fps)
        line = chapter.beats[index].line
        words = line.say
        if len(words) > _LONGEST_WORDS:  # cut as plain text, which has no formula to break
            words = timed.beats[index].say[:_LONGEST_WORDS].replace("$", r"\$") + "…"
        with findings.at(line.place):
            caption = _caption(f"{chapter.number}.{index + 1} at {time} {words}", order.style)
        findings.raise_errors()
        shot = viewing.frame_picture(board, frame, Format(_WIDTH, _HEIGHT, fps))
        yield np.concatenate([shot, caption])


def _caption(words: str, style: Style) -> Pixels:
    words = " ".join(words.split())
    setting = style.typesetter.prose(words, _TEXT_SIZE, width=WIDTH - 2 * _TEXT_MARGIN)
    height = setting.height + 3 * _TEXT_MARGIN
    scale = min(HEIGHT / height, 1.0)
    plain = Style(style.theme, style.typesetter)
    shapes = tuple(
        Shape(
            letter.outline, TEXT, (*_INK, 1.0), x=letter.x * scale, y=letter.y * scale, scale=scale
        )
        for letter in letters_of(setting, _INK, plain, _TEXT_MARGIN, _TEXT_MARGIN)
    )
    return picture({"": Drawing(shapes)}, _PAPER, _WIDTH, _HEIGHT)[
        : round(height * _HEIGHT / HEIGHT)
    ]


def _page(cells: Sequence[Pixels]) -> Pixels:
    rows = []
    for first in range(0, len(cells), COLUMNS):
        some = cells[first : first + COLUMNS]
        shape = max(map(len, some)) + _BORDER, COLUMNS * (_WIDTH + _BORDER) + _BORDER, 4
        rows.append(np.full(shape, 255, np.uint8))
        for column, cell in enumerate(some):
            left = _BORDER + column * (_WIDTH + _BORDER)
            rows[-1][_BORDER : _BORDER + len(cell), left : left + _WIDTH] = cell
    return np.concatenate(rows)
