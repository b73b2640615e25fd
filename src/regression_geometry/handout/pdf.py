"""A PDF to print: each chapter's boards, as vector graphics, beside the narration."""

import json
import tempfile
from dataclasses import replace
from importlib.resources import files
from io import BytesIO
from itertools import starmap
from pathlib import Path
from typing import Any

import cairo
import typst

from regression_geometry import markup
from regression_geometry.board.board import Board
from regression_geometry.board.canvas import paint_board
from regression_geometry.board.plan import HEIGHT, WIDTH
from regression_geometry.files import write_whole
from regression_geometry.handout.passages import passages
from regression_geometry.narration.spoken import plain_text
from regression_geometry.page.description import describe_board
from regression_geometry.page.player import minutes
from regression_geometry.pipeline import timing, viewing
from regression_geometry.pipeline.settings import Settings
from regression_geometry.problems import Findings, Place
from regression_geometry.script.model import Chapter, Lecture, Style
from regression_geometry.theme import PALETTES, Rgb, Theme, contrast
from regression_geometry.timeline.model import TimedChapter
from regression_geometry.typeset import to_typst
from regression_geometry.typeset.compiler import MATHS_FONT, TEXT_FONT, compiler_for
from regression_geometry.typeset.coverage import check_characters
from regression_geometry.typeset.prose import is_one_word, runs_right_to_left, typographic
from regression_geometry.typeset.slots import SLOT

_WHITE = (1.0, 1.0, 1.0)
_LEAST_CONTRAST = 4.5
_WORD_JOINER = "\u2060"


class _PaperTheme(Theme):
    def rgb(self, color: str) -> Rgb:
        """A `#rrggbb` that was chosen for a dark board is darkened until it shows on white."""
        red, green, blue = super().rgb(color)
        while color.startswith("#") and contrast((red, green, blue), _WHITE) < _LEAST_CONTRAST:
            red, green, blue = red * 0.95, green * 0.95, blue * 0.95
        return red, green, blue


def write_handout(script: Path, output: Path, settings: Settings) -> None:
    lecture = timing.sound_lecture(script, settings)
    lecture = replace(lecture, style=replace(lecture.style, theme=_on_paper(lecture.style.theme)))
    timeline = timing.exact_timeline(lecture, [c.number for c in lecture.chapters], settings)
    findings, chapters = Findings(), []
    for chapter, timed in zip(lecture.chapters, timeline.chapters, strict=True):
        with findings.at(chapter.place):
            chapters.append(_chapter(lecture, chapter, timed, settings, findings))
        settings.progress("Drawing boards", chapter.number, len(lecture.chapters))
    content = {
        "name": plain_text(lecture.title, lecture.speaker.notation),
        "title": _prose(lecture.title, lecture.style, Place(str(script)), findings),
        "language": timeline.language,
        "chapters": chapters,
    }
    findings.raise_errors()
    write_whole(output, _compiled(content, lecture.style))


def _on_paper(theme: Theme) -> Theme:
    white = {"background": "#ffffff"}
    if contrast(theme.rgb("background"), _WHITE) < 1.5:  # its own shades suit paper already
        return Theme({**theme.palette, **white})
    return _PaperTheme(PALETTES["light"] | white)


def _chapter(
    lecture: Lecture, chapter: Chapter, timed: TimedChapter, settings: Settings, findings: Findings
) -> dict[str, Any]:
    plan, style = viewing.sound_plan(lecture, timed, settings), lecture.style
    board = Board(plan)
    settled = viewing.settled_frames(plan, timed, settings.format.fps)
    beats = [
        {
            "time": minutes(when.start),
            "say": _prose(beat.line.say, style, beat.line.place, findings),
        }
        for beat, when in zip(chapter.beats, timed.beats, strict=True)
    ]
    return {
        "title": _prose(chapter.title, style, chapter.place, findings),
        "passages": [
            {
                "boards": [
                    {"svg": _svg(board, f), "alt": ". ".join(describe_board(plan, f).values())}
                    for f in passage.frames
                ],
                "beats": [beats[n] for n in passage.beats if timed.beats[n].clip.words],
            }
            for passage in passages(plan, settled, [len(b.clip.words) for b in timed.beats])
        ],
    }


def _prose(text: str, style: Style, place: Place | None, findings: Findings) -> dict[str, Any]:
    """Words as strings, and maths that the board's typesetter accepts, which holds no code."""
    typesetter, runs = style.typesetter, []
    with findings.at(place):
        before = " "
        for run in markup.runs(" ".join(text.split())):
            is_formula = run.is_maths and not markup.slots(run.text)
            written = SLOT if is_formula else run.text
            runs += [{"text": _WORD_JOINER}] * is_one_word(before, written)
            if is_formula:
                typesetter.maths((run.text,), 10)
                runs.append({"maths": to_typst(run.text, typesetter.notation)})
            else:
                check_characters(run.text, compiler_for(typesetter.fonts))
                neighbours = zip(written, before[-1] + written, written[1:] + " ", strict=False)
                runs.append({"text": "".join(starmap(typographic, neighbours))})
            before = written
    return {"runs": runs, "rtl": runs_right_to_left(text)}


def _svg(board: Board, frame: int) -> str:
    content = BytesIO()
    with cairo.SVGSurface(content, WIDTH, HEIGHT) as surface:
        paint_board(cairo.Context(surface), board.drawings(frame), board.background)
    return content.getvalue().decode()


def _compiled(content: dict[str, Any], style: Style) -> bytes:
    """The content goes in as data, so nothing that a script says is read as Typst's markup."""
    compiler = compiler_for(style.typesetter.fonts)
    fonts = {"text": compiler.families(TEXT_FONT), "maths": compiler.families(MATHS_FONT)}
    with tempfile.TemporaryDirectory() as folder:
        for number, font in enumerate(style.typesetter.fonts):
            Path(folder, f"{number}.otf").write_bytes(font.content)
        pdf = typst.Compiler(
            root=folder,
            font_paths=typst.Fonts(include_system_fonts=False, font_paths=[folder]),
            sys_inputs={"lecture": json.dumps(content), "fonts": json.dumps(fonts)},
        ).compile((files(__package__) / "handout.typ").read_bytes())
    assert isinstance(pdf, bytes)
    return pdf
