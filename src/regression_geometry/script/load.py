"""Reads a whole script."""

from pathlib import Path

from regression_geometry.fields import Folder
from regression_geometry.narration.model import DEFAULT_VOICE, Speaker
from regression_geometry.narration.voices import names_a_file
from regression_geometry.problems import Findings, LectureError
from regression_geometry.script.chapters import read_chapter
from regression_geometry.script.format import LectureEntry
from regression_geometry.script.model import Lecture, Style
from regression_geometry.script.source import read_source
from regression_geometry.script.validation import Validator
from regression_geometry.theme import PALETTES, Theme
from regression_geometry.typeset import Typesetter


def load(path: Path, findings: Findings, voice: str | None = None) -> Lecture:
    """Read as much as is sound, and add what is not to `findings`.

    Raises only if too little is left to check any further. `voice` overrides the script's.
    """
    folder = Folder(path.parent)
    source = read_source(folder.file(path.name), findings)
    validator = Validator(source, folder, findings)
    if not isinstance(source.tree, dict):
        fix = "`lecture new NAME` writes one to start from"
        raise LectureError.of("a script needs `title:` and `chapters:`", fix, source.place(()))
    entry = validator.salvaged(LectureEntry, source.tree, ())
    if entry is None:
        raise LectureError(*findings)
    with findings.at(source.place(("voice",))):
        if voice:
            voice = _located(voice, Folder(Path(), folder.named))
        else:
            voice = _located(entry.voice or DEFAULT_VOICE, folder)
    chapters = [read_chapter(index, entry, validator) for index in range(len(entry.chapters))]
    return Lecture(
        path=path,
        title=entry.title,
        style=Style(
            Theme(PALETTES[entry.theme] | entry.palette),
            Typesetter(entry.notation, entry.fonts),
            tuple(entry.colors.items()),
        ),
        speaker=Speaker(voice or DEFAULT_VOICE, entry.notation, tuple(entry.pronounce.items())),
        chapters=tuple(chapter for chapter in chapters if chapter and chapter.beats),
        files=folder.named,
    )


def _located(voice: str, folder: Folder) -> str:
    if not names_a_file(voice):
        return voice
    model = folder.file(voice)
    folder.file(f"{voice}.json")
    return str(model.resolve())
