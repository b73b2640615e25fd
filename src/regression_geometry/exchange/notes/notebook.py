"""From a notebook's cells and saved outputs to blocks. No cell is run."""

import re
import warnings
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import nbformat
from pydantic import BaseModel, BeforeValidator, Field

from regression_geometry.exchange.json_file import JsonFile
from regression_geometry.exchange.notes import blocks, pictures
from regression_geometry.exchange.notes.blocks import Block
from regression_geometry.exchange.notes.elements import blocks_of
from regression_geometry.exchange.notes.markdown import LARGEST_NOTES_BYTES, Page, page_of
from regression_geometry.exchange.report import Report
from regression_geometry.markup import Run
from regression_geometry.problems import LectureError, Place

LARGEST_NOTEBOOK_BYTES = 50 * 1024**2
MOST_CELLS = 5000
MOST_OUTPUT_LINES = 28
LARGEST_OUTPUT = 50_000  # characters of HTML or Markdown

_BITMAPS = ("image/png", "image/jpeg", "image/gif")
_REPR = re.compile(r"\[?<[\w.]+[^\n]*(?: at 0x[0-9a-fA-F]+|Axes|>\])[^\n]*|Text\(.*\)")


def _joined(raw: object) -> object:
    is_lines = isinstance(raw, list) and all(isinstance(line, str) for line in raw)
    return "".join(raw) if is_lines and isinstance(raw, list) else raw


_Lines = Annotated[str, BeforeValidator(_joined)]
_Bundle = dict[str, Annotated[Any, BeforeValidator(_joined)]]


class _Output(BaseModel):
    output_type: str
    text: _Lines = ""
    data: _Bundle = {}


class _Cell(BaseModel):
    cell_type: Literal["markdown", "code", "raw"]
    source: _Lines
    outputs: list[_Output] = []
    attachments: dict[str, _Bundle] | None = None


class _Language(BaseModel):
    name: str | None = None
    language: str | None = None


class _Metadata(BaseModel):
    title: Any = None
    language_info: _Language = _Language()
    kernelspec: _Language = _Language()


class _Notebook(BaseModel):
    cells: list[_Cell] = Field(max_length=MOST_CELLS)
    metadata: _Metadata = _Metadata()


def notebook_blocks(path: Path, report: Report) -> Iterator[Block]:
    file = JsonFile(path, LARGEST_NOTEBOOK_BYTES)
    notebook = file.validated(_Notebook, _in_version_4(file), "a notebook")
    if sum(len(cell.source) for cell in notebook.cells) > LARGEST_NOTES_BYTES:
        message = f"its cells hold over the limit of {LARGEST_NOTES_BYTES:,} characters"
        raise LectureError.of(message, "split it into several notebooks", file.place("cells"))
    metadata = notebook.metadata
    language = metadata.language_info.name or metadata.kernelspec.language or "python"
    if isinstance(metadata.title, str):
        yield blocks.Title(file.place("metadata", "title"), (Run(metadata.title),), 0)
    for index, cell in enumerate(notebook.cells):
        place = partial(file.place, "cells", index, "source")
        bundles = (cell.attachments or {}).items()
        attached = {name: str(next(iter(bundle.values()), "")) for name, bundle in bundles}
        fetch = partial(pictures.fetch, folder=path.parent, attachments=attached)
        if cell.cell_type == "markdown":
            yield from blocks_of(page_of(cell.source, place), fetch, report)
        elif cell.cell_type == "code":
            yield blocks.Listing(place(), cell.source, language)
            for number, output in enumerate(cell.outputs):
                where = file.place("cells", index, "outputs", number)
                try:
                    yield from _output(output, where, fetch, report)
                except LectureError as error:
                    report.add(f"an output is left out: {error.problems[0].message}", where)
        elif cell.source.strip():
            report.add("a raw cell is left out", place())


def _in_version_4(file: JsonFile) -> Any:
    version = file.tree.get("nbformat") if isinstance(file.tree, dict) else None
    if version not in (1, 2, 3):
        return file.tree
    try:
        with warnings.catch_warnings(action="ignore"):
            return nbformat.convert(nbformat.reader.reads(file.text), 4)  # type: ignore[no-untyped-call]
    except Exception:  # its converters take the file to be sound, and fail in any way if not
        message = f"this is not a sound notebook of version {version}"
        raise LectureError.of(message, "open and save it in Jupyter", file.place()) from None


def _output(output: _Output, place: Place, fetch: Any, report: Report) -> list[Block]:
    data: Mapping[str, str] = {k: v for k, v in output.data.items() if isinstance(v, str)}
    if bitmap := next((data[kind] for kind in _BITMAPS if kind in data), None):
        return [blocks.Picture(place, pictures.decoded(bitmap))]
    if (
        0
        < len(markdown := data.get("text/latex") or data.get("text/markdown", ""))
        < LARGEST_OUTPUT
    ):
        return blocks_of(page_of(markdown, lambda _: place), fetch, report)
    if "<table" in (html := data.get("text/html", "")) and len(html) < LARGEST_OUTPUT:
        found = blocks_of(Page(html, [], lambda _: place), fetch, Report())
        if "rowspan" not in html and any(isinstance(block, blocks.Grid) for block in found):
            return found
    text = (output.text or data.get("text/plain", "")).strip("\n")
    if output.output_type == "error":
        raise LectureError.of("it is an error")
    if output.data and (not text or _REPR.fullmatch(text[:1000]) or text[0] + text[-1] == "<>"):
        raise LectureError.of("it is not text, a table or a bitmap")
    lines = [line.rpartition("\r")[2][:1000] for line in text.replace("\r\n", "\n").split("\n")]
    if len(lines) > MOST_OUTPUT_LINES:
        report.add(f"an output is cut to {MOST_OUTPUT_LINES} lines", place)
        lines = [*lines[: MOST_OUTPUT_LINES - 1], "..."]
    return [blocks.Listing(place, "\n".join(lines))]
