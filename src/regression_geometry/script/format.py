"""The outer levels of a script, as they are written."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from regression_geometry.fields import (
    Color,
    File,
    FileContent,
    Model,
    Seconds,
    Text,
    one_or_more,
)
from regression_geometry.theme import COLOR_NAMES, HEX_COLOR

MOST_CHAPTERS = 200
MOST_BEATS = 2000  # in a chapter
MOST_OBJECTS = 2000  # in a chapter
MOST_ACTIONS = 200  # in a beat

AnyCase = BeforeValidator(lambda raw: raw.lower() if isinstance(raw, str) else raw)
Speed = Annotated[float, Field(ge=0.5, le=2)]
Title = Annotated[Text, Field(min_length=1, max_length=300)]
ThemeName = Literal["dark", "light"]
ColorName = Literal[COLOR_NAMES]  # type: ignore[valid-type]
# Entries are validated one by one, so that a mistake in one does not hide the rest.
Entries = Annotated[dict[str, Any], Field(max_length=MOST_OBJECTS)]


class BeatEntry(Model):
    """A sentence or two of narration, and what happens meanwhile."""

    say: Text = ""
    """The narration. It may hold `$maths$` and `${values}`. Leave it out for a silent beat."""
    do: Annotated[list[Any], Field(max_length=MOST_ACTIONS), BeforeValidator(one_or_more)] = Field(
        []
    )
    """The actions."""
    start: Seconds | None = None
    """Pin the beat to this time from the chapter's start: `65.2` or `1:05.2`."""
    pause: Seconds | None = None
    """The silence after its speech and actions, in seconds."""
    speed: Speed | None = None
    """The pace of this beat's speech."""
    audio: File | None = None
    """A recording of this beat, in place of the synthetic voice."""
    words: dict[str, Seconds] = Field({})
    """When words are said in the recording, in place of the aligner."""


class ChapterEntry(Model):
    """One video, with its own board."""

    title: Title
    """Names the chapter's file and its mark in the full video."""
    beats: list[Any] = Field(min_length=1, max_length=MOST_BEATS)
    """The beats, in order."""
    objects: Entries = Field({})
    """What can be shown, by name."""
    vars: Entries = Field({})
    """Numbers, arrays and expressions, by name."""
    scene: str | None = None
    """A scene class that adds objects and values: `Residuals`, or `my_scenes.py:MyScene`."""
    parameters: dict[str, Any] = Field({}, alias="with")
    """The scene's parameters."""
    duration: Annotated[Seconds, Field(ge=0.1)] | None = None
    """Pin the chapter's length."""
    audio: File | None = None
    """One recording of the whole chapter."""


class LectureEntry(Model):
    """A whole script."""

    title: Title
    """The lecture's title."""
    chapters: list[Any] = Field(min_length=1, max_length=MOST_CHAPTERS)
    """The chapters, in order."""
    notation: Annotated[Literal["typst", "latex"], AnyCase] = "typst"
    """How all the maths in the file is written."""
    vars: Entries = Field({})
    """Values that every chapter starts with."""
    theme: Annotated[ThemeName, AnyCase] = "dark"
    """The board's colours."""
    palette: dict[ColorName, Annotated[str, Field(pattern=f"^{HEX_COLOR.pattern}$")]] = Field({})
    """Your own shades for the theme's colours, such as `{background: "#000000"}`."""
    colors: dict[Text, Color] = Field({}, max_length=100)
    """Symbols that keep one colour in every formula and label, such as `{hat(y): green}`."""
    fonts: Annotated[tuple[FileContent, ...], BeforeValidator(one_or_more, str | list[str])] = ()
    """Font files for the characters that the built-in fonts lack."""
    voice: str | None = None
    """A Piper voice's name or `.onnx` file, or `none`."""
    speed: Speed = 1.0
    """The pace of the speech."""
    pause: Seconds = 0.5
    """The silence after each beat, in seconds."""
    pronounce: dict[Text, Text] = Field({}, max_length=5000)
    """How to say words or `$formulas$`."""
