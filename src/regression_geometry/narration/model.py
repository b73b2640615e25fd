"""What goes into the narration stage and what comes out. Times are in seconds."""

from dataclasses import dataclass, field
from pathlib import Path

from regression_geometry.problems import Place

DEFAULT_VOICE = "en_US-ljspeech-medium"
NO_VOICE = "none"


@dataclass(frozen=True)
class Speaker:
    """The settings that hold for a whole lecture."""

    voice: str = DEFAULT_VOICE  # a Piper voice's name, the path of an .onnx file, or NO_VOICE
    notation: str = "typst"
    pronounce: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Line:
    """What one beat says, with its values filled in. Empty for a silent beat."""

    say: str
    place: Place | None = field(default=None, repr=False)  # left out of cache keys
    slot: float | None = None  # the time until the next pin, which the speech must fit
    speed: float = 1.0
    recording: Path | None = None
    shares_recording: bool = False  # the recording is one take of the chapter's lines
    word_times: tuple[tuple[str, float], ...] = ()  # given by hand, on the recording's clock


@dataclass(frozen=True)
class Word:
    """One word of `say`; a `$formula$` counts as one. Times count from the clip's start."""

    source: str  # as written, which is what a cue quotes
    text: str  # as read in a caption
    start: float
    end: float
    spoken: str = ""  # in plain words, as the voice says it


@dataclass(frozen=True)
class Clip:
    """One beat's speech, which begins with the clip."""

    duration: float = 0.0
    words: tuple[Word, ...] = ()
    sound: str | None = None  # the cache key of its samples; None when silent
