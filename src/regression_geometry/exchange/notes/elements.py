"""From HTML to blocks. Markdown comes this way too, since people mix the two freely."""

import re
from collections.abc import Callable
from dataclasses import replace

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
from bs4.element import CData, NavigableString

from regression_geometry.exchange.notes import blocks
from regression_geometry.exchange.notes.blocks import Block, Prose
from regression_geometry.exchange.notes.markdown import DEEPEST_ELEMENTS, LINE, STAND_IN, Page
from regression_geometry.exchange.report import Report, excerpt
from regression_geometry.markup import Run, runs
from regression_geometry.problems import LectureError, Place
from regression_geometry.script.format import MOST_BEATS

LONGEST_PARAGRAPH = 20_000  # characters
MOST_COLUMNS = 100

_BREAKS = {"p", "div", "section", "article", "center", "figure", "figcaption", "caption", "hr"}
_BREAKS |= {"details", "dl", "dt", "dd", "li", "tr", "body", "header", "footer", "aside"}
_UNSHOWABLE = {"script", "iframe", "video", "audio", "svg", "object", "embed", "canvas", "math"}
_FURNITURE = {"style", "head", "button"}
_FOOTNOTE_LINKS = {"footnote-ref", "footnote-backref"}
_INSTRUCTION = re.compile(r"(?i)^\s*(?:click (?:here )?(?:to \w+|for)|show|reveal) (?:the )?(\w)")
_FILE_NAME = re.compile(r"(?i)(?:image|img|alt|alt text|png|svg|figure|picture|.*\.\w{3,4})?")

Fetch = Callable[[str], bytes]  # an image's content, by its address


def blocks_of(page: Page, fetch: Fetch, report: Report) -> list[Block]:
    try:
        document = BeautifulSoup(f"<body>{page.html}", "lxml")
    except ParserRejectedMarkup:
        raise LectureError.of("the HTML in this cannot be read", place=page.place(0)) from None
    return _Walker(page, fetch, report).within(document)


class _Walker:
    def __init__(self, page: Page, fetch: Fetch, report: Report) -> None:
        self.page, self.fetch, self.report = page, fetch, report
        self.line = self.depth = 0
        self.found: list[Block] = []
        self.runs: list[Run] = []

    @property
    def place(self) -> Place:
        return self.page.place(self.line)

    def within(self, element: Tag) -> list[Block]:
        self._end_paragraph()
        outer, self.found = self.found, []
        self._children(element)
        self._end_paragraph()
        inner, self.found = self.found, outer
        return inner

    def _children(self, element: Tag) -> None:
        self.depth += 1
        if self.depth > DEEPEST_ELEMENTS:
            message = f"this is nested over {DEEPEST_ELEMENTS} levels deep"
            raise LectureError.of(message, "close its HTML tags", self.place)
        for child in element.children:
            if isinstance(child, Tag):
                self._element(child)
            elif type(child) in (NavigableString, CData):  # not a comment or a declaration
                self._text(str(child))
        self.depth -= 1

    def _element(self, element: Tag) -> None:
        name = element.name
        self._move_to(element)
        if name in _FURNITURE or _FOOTNOTE_LINKS & set(element.get_attribute_list("class")):
            return
        if name in _UNSHOWABLE:
            self.report.add(f"a <{name}> element cannot be shown, and is left out", self.place)
        elif name in ("s", "del", "strike"):
            self.report.add("struck-out text is left out", self.place)
        elif re.fullmatch("h[1-6]", name):
            prose, others = self._as_prose(self.within(element))
            self.found += [blocks.Title(self.place, prose, int(name[1]))] * bool(prose) + others
        elif name in ("sup", "sub") and re.fullmatch(r"[\w+-]+", text := element.get_text()):
            mark = "^" if name == "sup" else "_"
            is_suffix = text in ("st", "nd", "rd", "th")
            self.runs.append(Run(text) if is_suffix else Run(f"{mark}{{{text}}}", is_maths=True))
        elif reader := getattr(self, f"_read_{name}", None):
            reader(element)
        elif name in _BREAKS:
            inner = self.within(element)
            self.found += inner
        else:
            self._children(element)

    def _move_to(self, element: Tag) -> None:
        if element.has_attr(LINE):
            self._end_paragraph()
            self.line = _number(element, LINE, self.line)

    def _text(self, text: str) -> None:
        for index, piece in enumerate(STAND_IN.split(text)):
            if not index % 2:
                self.runs.append(Run(piece))
            elif int(piece) >= len(self.page.maths):  # forged with character references
                continue
            elif (maths := self.page.maths[int(piece)]).is_displayed:
                self._add(blocks.Formula(self.page.place(maths.line), maths.latex))
            else:
                self.runs.append(Run(maths.latex, is_maths=True))

    def _verbatim(self, text: str) -> str:
        maths = self.page.maths
        return STAND_IN.sub(
            lambda n: maths[int(n[1])].source if int(n[1]) < len(maths) else "", text
        )

    def _add(self, *found: Block) -> None:
        self._end_paragraph()
        self.found += found

    def _end_paragraph(self) -> None:
        if sum(len(run.text) for run in self.runs) > LONGEST_PARAGRAPH:
            message = f"this paragraph is over the limit of {LONGEST_PARAGRAPH:,} characters"
            raise LectureError.of(message, "break it up with blank lines", self.place)
        if any(run.text.strip() for run in self.runs):
            self.found.append(blocks.Paragraph(self.place, tuple(self.runs)))
        self.runs = []

    @staticmethod
    def _as_prose(found: list[Block]) -> tuple[Prose, list[Block]]:
        """As much as can be run into one line, and the rest."""
        line: list[Run] = []
        others: list[Block] = []
        for block in found:
            if isinstance(block, blocks.Paragraph | blocks.Title):
                line += [*block.prose, Run(" ")]
            elif isinstance(block, blocks.Formula):
                line += [Run(block.latex, is_maths=True), Run(" ")]
            else:
                others.append(block)
        return tuple(line), others

    def _read_br(self, element: Tag) -> None:
        self.runs.append(Run(" "))

    def _read_code(self, element: Tag) -> None:
        self.runs.append(Run(self._verbatim(element.get_text())))

    def _read_pre(self, element: Tag) -> None:
        self._end_paragraph()
        code, language = self._verbatim(element.get_text()), None
        if inner := element.find("code"):
            self._move_to(inner)
            language = "".join(inner.get_attribute_list("class")[:1]).removeprefix("language-")
        if language == "math":
            self._add(blocks.Formula(self.place, code))
        else:
            self._add(blocks.Listing(self.place, code, language or None))

    def _read_img(self, element: Tag) -> None:
        address, alt = str(element.get("src", "")), self._verbatim(str(element.get("alt", "")))
        try:
            content = self.fetch(address)
        except LectureError as error:
            problem = error.problems[0]
            message = f"the image {excerpt(address)} is left out: {problem.message}"
            self.report.add(message, self.place, problem.fix)
        else:
            caption = () if _FILE_NAME.fullmatch(alt) else tuple(runs(alt))
            self._add(blocks.Picture(self.place, content, caption))

    def _read_summary(self, element: Tag) -> None:
        prose, others = self._as_prose(self.within(element))
        if prose:  # "Show solution" is a button's label, where "Solution" is a lecturer's word
            first = _INSTRUCTION.sub(lambda found: found[1].upper(), prose[0].text)
            prose = (replace(prose[0], text=first), *prose[1:])
        self._add(blocks.Pause(self.place), blocks.Paragraph(self.place, prose), *others)

    def _read_blockquote(self, element: Tag) -> None:
        inner = self.within(element)
        self.found += [
            replace(block, is_quoted=True) if isinstance(block, blocks.Paragraph) else block
            for block in inner
        ]

    def _read_ul(self, element: Tag) -> None:
        number = _number(element, "start", 1)
        if len(element.find_all("li", recursive=False)) > MOST_BEATS:
            raise LectureError.of(f"this list has over {MOST_BEATS:,} items", place=self.place)
        is_open = False  # whether the last block found is this list
        for child in element.children:
            if not isinstance(child, Tag) or child.name != "li":
                stray = self.within(child) if isinstance(child, Tag) else []
                self._text("" if isinstance(child, Tag) else child.get_text())
                self._add(*stray)
                continue
            self._move_to(child)
            inner = self.within(child)
            if inner and isinstance(first := inner[0], blocks.Paragraph):
                if is_open and isinstance(last := self.found[-1], blocks.Items):
                    self.found[-1] = replace(last, items=(*last.items, first.prose))
                else:
                    first_number = number if element.name == "ol" else None
                    self.found.append(blocks.Items(first.place, (first.prose,), first_number))
                inner = inner[1:]
                is_open = True
            self.found += inner
            is_open, number = is_open and not inner, number + 1

    _read_ol = _read_ul

    def _read_table(self, element: Tag) -> None:
        self._end_paragraph()
        place, rows, others = self.place, [], []
        if caption := element.find("caption"):
            self._add(*self.within(caption))
        lines = [row for row in element.find_all("tr") if row.find_parent("table") is element]
        for row in lines:
            cells: list[Prose] = []
            for cell in row.find_all(["td", "th"], recursive=False):
                prose, rest = self._as_prose(self.within(cell))
                cells += [prose, *[()] * (min(_number(cell, "colspan", 1), MOST_COLUMNS) - 1)]
                others += rest
                if _number(cell, "rowspan", 1) > 1:
                    message = "a cell spans rows, so those beside it may be in the wrong columns"
                    self.report.add(message, place, "check the table in the script")
            rows.append(tuple(cells))
        has_header = bool(lines and any(rows[0]) and lines[0].find("th"))
        if rows := [row for row in rows if any(row)]:
            if (width := max(map(len, rows))) > MOST_COLUMNS:
                raise LectureError.of(f"this table has over {MOST_COLUMNS} columns", place=place)
            even = tuple((*row, *[()] * (width - len(row))) for row in rows)
            self.found.append(blocks.Grid(place, even, has_header))
        self.found += others


def _number(element: Tag, attribute: str, usual: int) -> int:
    text = str(element.get(attribute))
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else usual
