"""Joins encoded picture and sound, captions and chapter marks in one MP4 file."""

from collections import deque
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain, repeat
from pathlib import Path
from typing import Any

import av
from av.container import OutputContainer
from av.stream import Stream
from langcodes import Language

from regression_geometry.files import whole_file
from regression_geometry.publish import aac
from regression_geometry.publish.captions import Caption
from regression_geometry.video import x264
from regression_geometry.video.format import Format
from regression_geometry.video.packets import Packet, unpack

_MILLISECOND = Fraction(1, 1000)
_TICKS_PER_FRAME = 1000


def write_mp4(
    path: Path,
    format: Format,
    segments: Iterable[bytes],
    sound: Iterable[Packet],
    *,
    title: str,
    chapters: Sequence[tuple[str, float, float]],
    captions: Sequence[Caption],
    language: str,
) -> None:
    """Write the file whole or not at all. The sound is cut or padded to end with the picture.

    Chapters are (title, start, end). All times are in seconds from the start of this file.
    """
    options = {
        "movflags": "faststart+disable_chpl",  # that second list of chapters cuts long titles
        "fflags": "+bitexact",
        "movie_timescale": str(aac.SAMPLE_RATE),  # so that the sound's length is exact
        "video_track_timescale": str(format.fps * _TICKS_PER_FRAME),
    }
    with (
        whole_file(path) as partial,
        av.open(partial.absolute(), "w", "mp4", container_options=options) as file,
    ):
        file.metadata["title"] = title
        file.set_chapters(
            [
                {
                    "id": number,
                    "start": round(start * aac.SAMPLE_RATE),
                    "end": round(end * aac.SAMPLE_RATE),
                    "time_base": Fraction(1, aac.SAMPLE_RATE),
                    "metadata": {"title": name},
                }
                for number, (name, start, end) in enumerate(chapters)
            ]
        )
        picture = _PictureTrack(file, format)
        voice = _SoundTrack(file, sound)
        text = _CaptionTrack(file, captions)
        for stream in file.streams[1:]:
            stream.metadata["language"] = _three_letters(language)
        file.start_encoding()
        for segment in segments:
            picture.write(segment)
            voice.write_until(picture.seconds)
            text.write_until(picture.seconds)
        voice.end_at(picture.seconds)
        text.end_at(picture.seconds)


class _PictureTrack:
    def __init__(self, file: OutputContainer, format: Format) -> None:
        self._file, self._fps, self._frames = file, format.fps, 0
        self._stream = file.add_stream("libx264", format.fps)
        x264.configure(self._stream.codec_context, format)

    @property
    def seconds(self) -> float:
        return self._frames / self._fps

    def write(self, segment: bytes) -> None:
        for packet in unpack(segment):
            start = self._frames * _TICKS_PER_FRAME
            _write(self._file, self._stream, packet, start, _TICKS_PER_FRAME)
            self._frames += 1


class _SoundTrack:
    """Starts before zero, which makes FFmpeg write the edit list that hides the priming."""

    def __init__(self, file: OutputContainer, sound: Iterable[Packet]) -> None:
        self._file, self._sample = file, -aac.PRIMING_SAMPLES
        self._packets = chain(sound, repeat(aac.silent_packet()))
        self._stream = file.add_stream("aac", aac.SAMPLE_RATE)
        aac.configure(self._stream.codec_context)

    def write_until(self, seconds: float) -> None:
        for _ in range((round(seconds * aac.SAMPLE_RATE) - self._sample) // aac.PACKET_SAMPLES):
            _write(self._file, self._stream, next(self._packets), self._sample, aac.PACKET_SAMPLES)
            self._sample += aac.PACKET_SAMPLES

    def end_at(self, seconds: float) -> None:
        if rest := round(seconds * aac.SAMPLE_RATE) - self._sample:
            _write(self._file, self._stream, next(self._packets), self._sample, rest)


class _CaptionTrack:
    """A sample is a length and UTF-8. FFmpeg's encoder would read `{` and `\\` as styling."""

    def __init__(self, file: OutputContainer, captions: Sequence[Caption]) -> None:
        self._file, self._waiting = file, deque(captions)
        if captions:
            self._stream = file.add_stream("mov_text")
            self._stream.time_base = _MILLISECOND
            self._stream.codec_context.subtitle_header = b"[Script Info]\n"  # the default style

    def write_until(self, seconds: float) -> None:
        while self._waiting and self._waiting[0].end <= seconds:
            self._write_next(seconds)

    def end_at(self, seconds: float) -> None:
        while self._waiting:
            self._write_next(seconds)

    def _write_next(self, limit: float) -> None:
        caption = self._waiting.popleft()
        start, end = round(max(caption.start, 0) * 1000), round(min(caption.end, limit) * 1000)
        if start < end:
            text = "\n".join(caption.lines).encode()
            sample = len(text).to_bytes(2) + text
            _write(self._file, self._stream, (sample, True), start, end - start)


def _write(file: OutputContainer, stream: Stream, encoded: Packet, start: int, length: int) -> None:
    content, is_key = encoded
    packet: av.Packet[Any] = av.Packet(content)
    packet.stream = stream
    packet.pts = packet.dts = start
    packet.duration = length
    packet.is_keyframe = is_key
    file.mux_one(packet)


def _three_letters(language: str) -> str:
    """The ISO 639-2 code that MP4 wants, or its code for an undetermined language."""
    try:
        return Language.get(language).to_alpha3()
    except (LookupError, ValueError):
        return "und"
