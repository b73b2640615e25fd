"""The way in: text to a `Setting`."""

from dataclasses import dataclass

from regression_geometry.files import Asset
from regression_geometry.typeset.notation import Notation
from regression_geometry.typeset.requests import Code, Maths, Prose, Request
from regression_geometry.typeset.setting import Setting


@dataclass(frozen=True)
class Typesetter:
    """Sets text at `size`, the em in pixels. Results are remembered for the process.

    Sources keep their `${expression:format}` slots, and `values` holds one formatted string for
    each, in order. New digits in the same pattern are swapped in without compiling.
    Faults raise `LectureError` without a place. See `limits` for what is refused.
    """

    notation: Notation = "typst"
    fonts: tuple[Asset, ...] = ()  # fall-backs for characters that the built-in fonts lack

    def prose(
        self,
        text: str,
        size: float,
        *,
        width: float | None = None,
        bold: bool = False,
        centred: bool = False,
        values: tuple[str, ...] = (),
    ) -> Setting:
        """Words, which may hold `$maths$`, wrapped at `width` and broken at newlines."""
        ems = None if width is None else width / size
        return self._set(Prose(text, ems, bold, centred), size, values)

    def maths(self, rows: tuple[str, ...], size: float, *, values: tuple[str, ...] = ()) -> Setting:
        """A displayed formula. Several rows align on `&`, or on the left if they have none."""
        return self._set(Maths(rows), size, values)

    def code(self, source: str, size: float, language: str | None) -> Setting:
        """A listing, coloured if it has a language. It has no slots."""
        return self._set(Code(source, language), size, ())

    def _set(self, request: Request, size: float, values: tuple[str, ...]) -> Setting:
        from regression_geometry.typeset.template import set_request

        return set_request(request, self.notation, self.fonts, size, values)
