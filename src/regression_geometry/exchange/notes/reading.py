"""From a notebook or a Markdown file to a draft script."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import yaml

from regression_geometry.exchange.draft import Draft, one_line
from regression_geometry.exchange.notes import pictures
from regression_geometry.exchange.notes.blocks import Block, Paragraph, Pause, Prose, Title
from regression_geometry.exchange.notes.boards import ChapterWriter
from regression_geometry.exchange.notes.elements import blocks_of
from regression_geometry.exchange.notes.fitting import Fitter
from regression_geometry.exchange.notes.markdown import LARGEST_NOTES_BYTES, page_of
from regression_geometry.exchange.notes.wording import Wording, written
from regression_geometry.exchange.report import Report, excerpt
from regression_geometry.files import Asset
from regression_geometry.markup import Run, runs
from regression_geometry.narration.spoken import plain_text
from regression_geometry.problems import LectureError, Place
from regression_geometry.script.format import MOST_BEATS, MOST_CHAPTERS
from regression_geometry.text import read_text
from regression_geometry.typeset import Typesetter

MOST_BLOCKS = 5000
_LONGEST_TITLE = 200  # characters
_FRONT_MATTER = re.compile(
    r"\s*+---[ \t]*\n([\w-]+:.{0,5000}?)\n(?:---|\.\.\.)[ \t]*(?=\n|\Z)", re.S
)
_ANCHOR = re.compile(r" \{[#.-][^{}]*\}\s*$")


def read_notes(path: Path, folder: str, fonts: Sequence[Path], report: Report) -> Draft:
    """`folder` is where pictures and fonts are to go, from the script's own."""
    if path.suffix.lower() == ".ipynb":
        from regression_geometry.exchange.notes.notebook import notebook_blocks

        blocks = list(notebook_blocks(path, report))
    else:
        blocks = list(_markdown_blocks(path, report))
    start = Place(str(path))
    if len(blocks) > MOST_BLOCKS:
        message = f"there are over {MOST_BLOCKS:,} paragraphs, lists and other blocks"
        raise LectureError.of(message, "split the notes into several files", start)
    assets = tuple(map(Asset.read, fonts))
    wording = Wording(Typesetter("latex", assets), report)
    wording.typesetter.prose("a", 1)  # refuses a file that is no font
    fitter = Fitter(wording, folder)

    titles = [block for block in blocks if isinstance(block, Title)]
    top = _title_of(titles)
    title = _plain(top.prose if top else (), path.stem.strip() or "Notes")
    chapters = _chapters(blocks, title, top, fitter)
    if wording.lost_letters > wording.letters / 4:
        fix = "name a .ttf or .otf file that has them with --font"
        raise LectureError.of("the built-in fonts lack many of the letters in this", fix, start)
    if not chapters:
        raise LectureError.of("there is nothing in this to show or say", place=start)
    font_files = {
        f"{folder}/{asset.digest[:12]}{Path(asset.name).suffix}": asset for asset in assets
    }
    script = {
        "title": title,
        "notation": "latex",
        **({"fonts": list(font_files)} if fonts else {}),
        "chapters": [chapter.entry() for chapter in chapters],
    }
    files = fitter.files | {name: asset.content for name, asset in font_files.items()}
    return Draft(script, ["A draft. Reword `say` for the ear, and trim the board to match."], files)


def _markdown_blocks(path: Path, report: Report) -> Iterator[Block]:
    text = read_text(path, LARGEST_NOTES_BYTES)
    if front := _FRONT_MATTER.match(text):
        start = Place(str(path))
        report.add("the front matter is left out, apart from its title", start)
        with suppress(yaml.YAMLError, RecursionError):
            about = yaml.load(front[1], yaml.BaseLoader)
            if isinstance(about, dict) and isinstance(about.get("title"), str):
                yield Title(start, tuple(runs(about["title"])), 0)
        text = "\n" * front[0].count("\n") + text[front.end() :]
    page = page_of(text, lambda line: Place(str(path), line + 1))
    fetch = cache(partial(pictures.fetch, folder=path.parent, attachments={}))
    yield from blocks_of(page, fetch, report)


def _title_of(titles: list[Title]) -> Title | None:
    """The first, if it outranks all the others."""
    is_top = titles and all(other.level > titles[0].level for other in titles[1:])
    return titles[0] if is_top else None


def _chapters(
    blocks: list[Block], title: str, top: Title | None, fitter: Fitter
) -> list[ChapterWriter]:
    """The highest headings under the title start chapters. Lower ones start fresh boards."""
    others = [block for block in blocks if isinstance(block, Title) and block is not top]
    if top and not top.level and (repeat := _title_of(others)) and len(others) > 1:
        others.remove(repeat)
    level = min((other.level for other in others), default=None)
    chapters = [ChapterWriter(title)]
    for block in blocks:
        if isinstance(block, Pause):
            chapters[-1].pause()
            continue
        if isinstance(block, Title):
            if block.level == level and block is not top:
                chapters.append(ChapterWriter(_plain(block.prose, f"Chapter {len(chapters)}")))
            _head(chapters[-1], block, fitter)
        else:
            for piece in fitter.pieces(block):
                chapters[-1].add(piece)
                _check_size(chapters, block.place)
        _check_size(chapters, block.place)
    return [chapter for chapter in chapters if chapter.beats]


def _check_size(chapters: list[ChapterWriter], place: Place) -> None:
    if len(chapters) > MOST_CHAPTERS or len(chapters[-1].beats) > MOST_BEATS:
        message = f"a lecture has up to {MOST_CHAPTERS} chapters, of up to {MOST_BEATS:,} beats"
        raise LectureError.of(message, "split the notes, or change their headings", place)


def _head(chapter: ChapterWriter, title: Title, fitter: Fitter) -> None:
    wording = fitter.wording
    prose = wording.shown(_without_anchor(title.prose), title.place)
    if fitter.is_heading(written(prose)):
        chapter.head(written(prose), wording.said(prose, title.place))
    elif prose:
        wording.report.add(
            f"the heading {excerpt(written(prose))} is too long for one", title.place
        )
        for piece in fitter.pieces(Paragraph(title.place, prose)):
            chapter.add(piece)


def _without_anchor(prose: Prose) -> Prose:
    return tuple(run if run.is_maths else Run(_ANCHOR.sub("", run.text)) for run in prose)


def _plain(prose: Prose, otherwise: str) -> str:
    text = plain_text(written(_without_anchor(prose))[:1000], "latex")
    return one_line(text)[:_LONGEST_TITLE] or otherwise
