"""The one place that talks to Typst."""

import tempfile
import threading
from functools import lru_cache
from pathlib import Path

import typst

from regression_geometry.files import Asset
from regression_geometry.problems import LectureError
from regression_geometry.typeset.diagnosis import explained
from regression_geometry.typeset.draft import quoted
from regression_geometry.typeset.svg import Ink, read_ink

EM = 100  # points. Everything is compiled at this size, then scaled.
TEXT_FONT = "New Computer Modern"
MATHS_FONT = "New Computer Modern Math"
CODE_FONT = "DejaVu Sans Mono"
_EUROPEAN = r"[\p{Latin}\p{Greek}\p{Cyrillic}\p{Common}\p{Inherited}]"
# Brackets may fall a little short of their contents, as in TeX, or one hat would swell them.
_MATHS_STYLE = """
#set math.lr(size: 100% - 0.25em)
#set math.mat(delim: "[", column-gap: 0.8em, row-gap: 0.3em)
#set math.vec(delim: "[", gap: 0.3em)
"""


class Compiler:
    """Compiles with Typst's built-in fonts and the given ones. Safe to share between threads."""

    def __init__(self, fonts: tuple[Asset, ...]) -> None:
        self._lock = threading.Lock()
        # Typst's root and package folders are this one, which is gone before any user's text
        # arrives: there is no file to read, and nothing is left behind if the process is killed.
        with tempfile.TemporaryDirectory() as folder:
            added = [
                face for n, font in enumerate(fonts) for face in _unpack(font, Path(folder, str(n)))
            ]
            self._typst = typst.Compiler(
                root=folder,
                font_paths=typst.Fonts(include_system_fonts=False, font_paths=[folder]),
                package_path=folder,
                package_cache_path=folder,
            )
            self._families = list(dict.fromkeys(face.family for face in added))
            if added:  # Typst reads a font's file when it is first used
                self.draw("".join(map(_sample, added)))

    def families(self, first: str) -> str:
        """A Typst list of fonts: `first`, then its fall-backs."""
        families = [quoted(family) for family in (first, TEXT_FONT, MATHS_FONT, *self._families)]
        if self._families and first == TEXT_FONT:  # it has other scripts, but shapes them poorly
            families[:2] = [f"(name: {families[0]}, covers: regex({quoted(_EUROPEAN)}))"]
            families.append(quoted(first))
        return f"({', '.join(families)})"

    def draw(self, body: str) -> list[Ink]:
        source = (
            "#set page(width: auto, height: auto, margin: 0pt, fill: none)\n"
            f"#set text(size: {EM}pt, font: {self.families(TEXT_FONT)})\n"
            f"#show math.equation: set text(font: {self.families(MATHS_FONT)})"
            f"{_MATHS_STYLE}{body}"
        )
        try:
            with self._lock:
                svg = self._typst.compile(source.encode(), format="svg")
        except typst.TypstError as error:
            raise explained(error, source, self._evaluate) from None
        assert isinstance(svg, bytes), "a page of automatic height never breaks"
        return read_ink(svg)

    def _evaluate(self, expression: str) -> str:
        """The text of a value of our own asking, which Typst gives up as a panic."""
        try:
            with self._lock:
                self._typst.compile(f"#panic({expression})".encode(), format="svg")
        except typst.TypstError as panic:
            return panic.message.partition(":")[2]
        raise AssertionError("a panic always fails")


@lru_cache(maxsize=4)
def compiler_for(fonts: tuple[Asset, ...]) -> Compiler:
    return Compiler(fonts)


def _unpack(font: Asset, folder: Path) -> list["typst.FontInfo"]:
    folder.mkdir()
    (folder / "font.otf").write_bytes(font.content)
    found = typst.Fonts(
        include_system_fonts=False, include_embedded_fonts=False, font_paths=[folder]
    )
    if not (faces := found.fonts()):
        raise LectureError.of(f"'{font.name}' is not a font", "use a .ttf, .otf or .ttc file")
    return faces


def _sample(face: "typst.FontInfo") -> str:
    return (
        f"#hide(text(font: {quoted(face.family)}, style: {quoted(face.style)}, "
        f'weight: {face.weight}, stretch: {face.stretch * 100}%, "a"))'
    )
