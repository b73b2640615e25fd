"""The one place that talks to Typst."""

import re
import tempfile
import threading
import unicodedata
from functools import lru_cache
from pathlib import Path

import typst

from regression_geometry.files import Asset
from regression_geometry.problems import LectureError, suggest
from regression_geometry.typeset.draft import quoted
from regression_geometry.typeset.svg import Ink, read_ink

EM = 100  # points. Everything is compiled at this size, then scaled.
TEXT_FONT = "New Computer Modern"
MATHS_FONT = "New Computer Modern Math"
CODE_FONT = "DejaVu Sans Mono"
_NO_SUCH_CHARACTER = "\U0010fffd"


class Compiler:
    """Compiles with Typst's built-in fonts and the given ones. Safe to share between threads."""

    def __init__(self, fonts: tuple[Asset, ...]) -> None:
        self._lock = threading.Lock()
        self._covered = set(map(chr, range(32, 127)))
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
        fallbacks = [TEXT_FONT, MATHS_FONT, *self._families]
        return f"({', '.join(map(quoted, dict.fromkeys([first, *fallbacks])))})"

    def draw(self, body: str) -> list[Ink]:
        source = (
            "#set page(width: auto, height: auto, margin: 0pt, fill: none)\n"
            f"#set text(size: {EM}pt, font: {self.families(TEXT_FONT)})\n"
            f"#show math.equation: set text(font: {self.families(MATHS_FONT)})\n{body}"
        )
        try:
            with self._lock:
                svg = self._typst.compile(source.encode(), format="svg")
        except typst.TypstError as error:
            raise self._explained(error) from None
        assert isinstance(svg, bytes), "a page of automatic height never breaks"
        return read_ink(svg)

    def require(self, characters: set[str]) -> None:
        """Refuse characters that no font has. Typst would draw a box and say nothing."""
        unseen = sorted(characters - self._covered)
        missing = [c for c in unseen if unicodedata.category(c) in ("Cc", "Cs")]
        if unseen and not missing:
            samples = [_NO_SUCH_CHARACTER, *unseen]
            inks = self.draw(
                "".join(
                    f'#box(text(fill: rgb("{n:06x}"), {quoted(c)}))' for n, c in enumerate(samples)
                )
            )
            missing = [
                samples[ink.colour] for ink in inks[1:] if ink.shape.name == inks[0].shape.name
            ]
        if missing:
            raise _no_font_for(missing[0])
        self._covered.update(unseen)

    def _explained(self, error: typst.TypstError) -> LectureError:
        if unknown := re.match(r"unknown variable: (\w+)", error.message):
            name = unknown[1]
            fix = f'write {" ".join(name)} for separate letters, or "{name}" for a word'
            close = suggest(name, self._maths_names()) or ""
            if len(name) > 3 and close.startswith("did you mean"):
                fix = f"{close} If not, {fix}"
            return LectureError.of(f"'{name}' is not a name in Typst's maths", fix)
        return LectureError.of(f"the formula cannot be set: {error.message.splitlines()[0]}")

    def _maths_names(self) -> list[str]:
        try:
            with self._lock:
                self._typst.compile(b'#panic(dictionary(math).keys().join(" "))', format="svg")
        except typst.TypstError as listing:
            return re.findall(r"\w+", listing.message.partition(":")[2])
        return []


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


def _no_font_for(character: str) -> LectureError:
    code = f"U+{ord(character):04X}"
    if unicodedata.category(character) in ("Cc", "Cs"):
        return LectureError.of(
            f"the text holds the control character {code}",
            "if you meant a backslash, put the text in single quotes, not double quotes",
        )
    return LectureError.of(
        f"no font has the character '{character}' ({code})",
        "list a font file that has it under `fonts:` at the top of the script",
    )
