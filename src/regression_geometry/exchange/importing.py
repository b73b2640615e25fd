"""Reads a file of another format, and writes it as a script."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from regression_geometry.exchange.draft import Draft
from regression_geometry.exchange.report import Report
from regression_geometry.files import write_whole
from regression_geometry.problems import LectureError, Place
from regression_geometry.script.source import LARGEST_SCRIPT_BYTES

MARKDOWN_SUFFIXES = (".md", ".markdown", ".qmd", ".rmd", ".txt")


def import_file(
    source: Path,
    script: Path,
    report: Report,
    defined: Mapping[str, str],
    fonts: Sequence[Path] = (),
) -> list[Path]:
    """Returns the files written: the script, and any pictures and fonts beside it."""
    draft = _read(source, f"{script.stem}-files", report, defined, fonts)
    text = draft.text().encode()
    if len(text) > LARGEST_SCRIPT_BYTES:
        message = f"its script would be over the limit of {LARGEST_SCRIPT_BYTES:,} bytes"
        raise LectureError.of(message, "split it into several lectures", Place(str(source)))
    files = {script.parent / name: content for name, content in draft.files.items()}
    for path, content in (*files.items(), (script, text)):
        write_whole(path, content)
    return [script, *files]


def _read(
    source: Path, folder: str, report: Report, defined: Mapping[str, str], fonts: Sequence[Path]
) -> Draft:
    suffix = source.suffix.lower()
    if suffix == ".json":
        from regression_geometry.exchange.publication.reading import read_publication

        if fonts:
            raise LectureError.of("--font is for notes", "add `fonts:` to the script afterwards")
        return read_publication(source, defined, report)
    if suffix not in (".ipynb", *MARKDOWN_SUFFIXES):
        fix = "give a publication (.json), a notebook (.ipynb) or Markdown (.md)"
        raise LectureError.of(f"cannot tell the format of {source} from its name", fix)
    if defined:
        raise LectureError.of("--define is for publications; notes have no plots or variables")
    from regression_geometry.exchange.notes.reading import read_notes

    return read_notes(source, folder, fonts, report)
