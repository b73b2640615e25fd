"""Turns the prose of notes into text that can be drawn, and text that can be said."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import accumulate, chain, groupby

from regression_geometry.exchange.draft import printable
from regression_geometry.exchange.notes.blocks import Prose
from regression_geometry.exchange.notes.formulas import Macros
from regression_geometry.exchange.report import Report, excerpt
from regression_geometry.markup import Run
from regression_geometry.narration.spoken import read_aloud
from regression_geometry.objects.passage import PROSE_SIZE
from regression_geometry.problems import LectureError, Place
from regression_geometry.typeset import Typesetter

LONGEST_SPOKEN_FORMULA = 60  # words
_VARIATION_SELECTOR = re.compile("[\ufe00-\ufe0f]")
_STAND_IN = "this formula"
_ADDRESS = re.compile(r"\bhttps?://(?:www\.)?([\w.-]*\w)\S*(?<![.,;:)])")
_SENTENCE_END = re.compile(r"(?<=[.?!:;] )(?<!\b[a-z]\.[a-z]\. )(?<![0-9]\. )|(?<=[。！？])")


class Source(Run):
    """Maths that cannot be typeset, and so is drawn as it was typed."""


class Wording:
    def __init__(self, typesetter: Typesetter, report: Report) -> None:
        self.typesetter, self.report, self.macros = typesetter, report, Macros()
        self.letters = self.lost_letters = 0
        self._fault = cache(self._fault_in)

    def latex(self, source: str, place: Place) -> str:
        latex, lost = self.macros.expanded(source)
        for macro in sorted(lost):
            self.report.add(f"{macro} is taken out of a formula", place)
        return latex

    def drawable(self, text: str, place: Place) -> str:
        """Without the characters that no font has."""
        text = _VARIATION_SELECTOR.sub("", printable(unicodedata.normalize("NFC", text)))
        lost = {c for c in set(text) if not c.isascii() and self._fault(c)}
        self.letters += sum(map(str.isalpha, text))
        self.lost_letters += sum(c.isalpha() and c in lost for c in text)
        if lost:
            shown = excerpt("".join(sorted(lost, key=text.index)))
            fix = "give --font a file that has it" if any(map(str.isalpha, lost)) else None
            self.report.add(f"no font has {shown}, which is left out", place, fix)
        return "".join(character for character in text if character not in lost)

    def shown(self, prose: Prose, place: Place) -> Prose:
        """Maths that cannot be typeset becomes its source, as plain text."""
        return _tidied(
            self._typeset(run.text, place) if run.is_maths else Run(self.drawable(run.text, place))
            for run in prose
        )

    def _typeset(self, source: str, place: Place) -> Run:
        try:
            if not (latex := self.latex(source, place)):
                return Run("")
            if not (fault := self._fault(written([Run(latex, is_maths=True)]))):
                return Run(latex, is_maths=True)
        except LectureError as error:
            fault = error.problems[0].message
        self.report_source(fault, place)
        return Source(self.drawable(source, place))

    def report_source(self, reason: str, place: Place) -> None:
        fix = r"define it in the notes, as in $\newcommand{\E}{\mathbb E}$"
        message = f"a formula is shown as its source: {reason}"
        self.report.add(message, place, fix if "unknown LaTeX macro" in reason else None)

    def said(self, prose: Prose, place: Place) -> str:
        """Of prose that is `shown`."""
        runs = []
        for run in prose:
            if isinstance(run, Source):
                runs.append(Run(_STAND_IN))
            elif not run.is_maths:
                text = _ADDRESS.sub(r"\1", run.text).replace(" · ", ": ").replace(" | ", ", ")
                runs.append(Run(re.sub(r"^\[[ xX]\] ", "", text)))
            else:
                runs.append(run if self.is_speakable(run.text, place) else Run(_STAND_IN))
        if _speech(written(runs)) is None:
            runs = [run if run.is_maths else Run(self._sayable(run.text, place)) for run in runs]
        say = written(_tidied(runs))
        if (words := _speech(say)) is None:
            self.report.add(f"{excerpt(say)} cannot be said, so it is only shown", place)
        return say if words else ""

    def is_speakable(self, latex: str, place: Place) -> bool:
        words = _speech(written([Run(latex, is_maths=True)]))
        if words is None or words > LONGEST_SPOKEN_FORMULA:
            reason = "has no spoken form" if words is None else "is too long to say"
            self.report.add(f"the formula {excerpt(latex)} {reason}, so it is only shown", place)
            return False
        return True

    def _sayable(self, text: str, place: Place) -> str:
        mute = {c for c in set(text) if not c.isascii() and _speech(f"a {c} b") is None}
        for character in sorted(mute):
            self.report.add(f"'{character}' has no spoken form, so it is only shown", place)
        return "".join(" " if character in mute else character for character in text)

    def _fault_in(self, text: str) -> str | None:
        try:
            self.typesetter.prose(text, PROSE_SIZE)
        except LectureError as error:
            return error.problems[0].message
        return None


def written(prose: Iterable[Run]) -> str:
    """As a script writes prose, kept clear of its other uses of a dollar sign."""
    text, follows_maths = "", False
    for run in prose:
        if run.is_maths:
            gap = " " if follows_maths or text.endswith("\\") else ""
            guard = r"\!" if run.text.startswith("{") else ""
            text += f"{gap}${guard}{run.text}$"
        else:
            gap = " " if follows_maths and re.match(r"[\d{]", run.text) else ""
            text += gap + run.text.replace("$", r"\$")
        follows_maths = run.is_maths
    return text


def passages(prose: Prose, longest: int) -> Iterator[Prose]:
    """Stretches of about even length, ending with a sentence where they can."""
    for split in (_SENTENCE_END.split, re.compile("(?<= )").split, _characters):
        if length(prose) <= longest:
            break
        first, second = _halved(prose, split)
        if min(length(first), length(second)) > longest / 6:
            yield from passages(_tidied(first), longest)
            yield from passages(_tidied(second), longest)
            return
    yield prose


def length(prose: Iterable[Run]) -> int:
    """Roughly in characters drawn."""
    return sum(
        len(re.sub(r"\\[A-Za-z]+|[{}]", "", r.text) if r.is_maths else r.text) for r in prose
    )


def _characters(text: str) -> list[str]:
    return re.findall(".{1,20}", text)


def _halved(prose: Prose, split: Callable[[str], list[str]]) -> tuple[list[Run], list[Run]]:
    units: list[list[Run]] = [[]]
    for run in prose:
        first, *rest = [run] if run.is_maths else map(type(run), split(run.text))
        units[-1].append(first)
        units += [[piece] for piece in rest]
    ends = list(accumulate(map(length, units)))
    count = 1 + min(range(len(ends)), key=lambda index: abs(ends[index] - ends[-1] / 2))
    return list(chain(*units[:count])), list(chain(*units[count:]))


def _tidied(runs: Iterable[Run]) -> Prose:
    joined: list[Run] = []
    for (sort, is_maths), group in groupby(runs, lambda run: (type(run), run.is_maths)):
        text = (" " * is_maths).join(run.text for run in group)
        joined.append(sort(re.sub(r"\s+", " ", text), is_maths))
    for index, strip in ((0, str.lstrip), (-1, str.rstrip)) if joined else ():
        joined[index] = replace(joined[index], text=strip(joined[index].text))
    return tuple(run for run in joined if run.text)


def _speech(say: str) -> int | None:
    """How many words it is aloud. None if it cannot be said."""
    try:
        tokens = read_aloud(say, notation="latex", language="en", pronounce={})
    except LectureError:
        return None
    return sum(len(re.findall(r"\w+", token.spoken)) for token in tokens)
