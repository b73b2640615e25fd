"""Colours. The hues follow Okabe and Ito's set, which stays distinct under colour blindness."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

Rgb = tuple[float, float, float]

HEX_COLOR = re.compile(r"#[0-9a-fA-F]{6}")

PALETTES = {
    "dark": {
        "background": "#11141b",
        "text": "#f1f2f4",
        "grey": "#a3abb9",
        "blue": "#5ab4f0",
        "green": "#3ddba0",
        "yellow": "#f7dc4f",
        "red": "#ff7563",
        "purple": "#cfa0ff",
        "orange": "#ffab45",
        "teal": "#62e3ea",
        "pink": "#ff9ccb",
    },
    "light": {
        "background": "#fbfaf7",
        "text": "#191c24",
        "grey": "#5b6370",
        "blue": "#0b62b0",
        "green": "#007a55",
        "yellow": "#8a6a00",
        "red": "#c5301a",
        "purple": "#7a3fc0",
        "orange": "#b05200",
        "teal": "#00747f",
        "pink": "#b52d78",
    },
}
SYNONYMS = {"gray": "grey", "white": "text"}
COLOR_NAMES = tuple(PALETTES["dark"])


@dataclass(frozen=True)
class Theme:
    palette: Mapping[str, str]

    def rgb(self, color: str) -> Rgb:
        """A theme name or `#rrggbb`, as three numbers from 0 to 1."""
        red, green, blue = bytes.fromhex(self.palette.get(color, color)[1:])
        return red / 255, green / 255, blue / 255


def contrast(first: Rgb, second: Rgb) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(color: Rgb) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
