"""Captions from word times, and their SRT and WebVTT files."""

import html
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from regression_geometry.timeline.model import TimedBeat


@dataclass(frozen=True)
class Caption:
    start: float
    end: float
    lines: tuple[str, ...]


def captions(beats: Sequence[TimedBeat], origin: float = 0.0) -> list[Caption]:
    groups = [beat.words[i : i + 8] for beat in beats for i in range(0, len(beat.words), 8)]
    return [
        Caption(
            words[0].start - origin,
            words[-1].end - origin,
            tuple(textwrap.wrap(" ".join(word.text for word in words), 42)),
        )
        for words in groups
    ]


def srt(captions: Sequence[Caption]) -> str:
    return "".join(
        f"{n}\n{_span(c, ',')}\n" + "\n".join(c.lines) + "\n\n" for n, c in enumerate(captions, 1)
    )


def webvtt(captions: Sequence[Caption]) -> str:
    return "WEBVTT\n\n" + "".join(
        f"{_span(c, '.')}\n" + html.escape("\n".join(c.lines), False) + "\n\n" for c in captions
    )


def _span(caption: Caption, point: str) -> str:
    return " --> ".join(
        f"{ms // 3600000:02}:{ms // 60000 % 60:02}:{ms // 1000 % 60:02}{point}{ms % 1000:03}"
        for ms in (round(caption.start * 1000), round(caption.end * 1000))
    )
