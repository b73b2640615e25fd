"""Names and writes a lecture's files."""

import re
import unicodedata
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path

from regression_geometry.cache import code_key, content_key
from regression_geometry.files import write_whole
from regression_geometry.narration.spoken import plain_text
from regression_geometry.page.notes import BoardNote, request_notes
from regression_geometry.page.player import POSTER, minutes, player_page
from regression_geometry.page.poster import poster, poster_frame
from regression_geometry.pipeline import footage
from regression_geometry.pipeline.folder import OutputFolder
from regression_geometry.pipeline.settings import Settings, stem_of
from regression_geometry.publish.captions import Caption, captions, srt, webvtt
from regression_geometry.publish.mp4 import write_mp4
from regression_geometry.publish.splice import spliced_sound
from regression_geometry.script.model import Chapter, Lecture
from regression_geometry.timeline.export import timeline_json
from regression_geometry.timeline.model import TimedChapter, Timeline, frame_at
from regression_geometry.video.orders import Segment

_LONGEST_NAME_BYTES = 150


@dataclass(frozen=True)
class Reel:
    """A chapter, or some of its beats, with its picture."""

    timed: TimedChapter
    segments: Sequence[Segment]

    def excerpt(self, indices: Sequence[int], fps: int) -> "Reel":
        beats = tuple(self.timed.beats[index] for index in indices)
        start = beats[0].start if indices[0] else self.timed.start
        timed = replace(self.timed, start=start, end=beats[-1].end, beats=beats)
        first, frames = frame_at(self.timed.start, fps), timed.frames(fps)
        return Reel(timed, [part for part in self.segments if first + part.start in frames])


def file_title(chapter: Chapter, lecture: Lecture) -> str:
    """Such as `01-the-best-line`: letters and digits of any script, which no path minds."""
    title = unicodedata.normalize("NFKC", plain_text(chapter.title, lecture.speaker.notation))
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else "-" for c in title.lower())
    short = re.sub("-+", "-", kept).encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore")
    return f"{chapter.number:02}-{short.strip('-') or 'chapter'}"


@dataclass(frozen=True)
class Publisher:
    lecture: Lecture
    timeline: Timeline
    settings: Settings
    folder: OutputFolder

    @property
    def stem(self) -> str:
        return stem_of(self.lecture.path)

    @property
    def video_name(self) -> str:
        return f"{self.stem}.mp4"

    def chapter_name(self, chapter: Chapter) -> str:
        return f"chapters/{file_title(chapter, self.lecture)}.mp4"

    def excerpt(self, reels: Sequence[Reel], beats: tuple[int, int]) -> None:
        chapter = f"{reels[0].timed.number:02}-" if self.settings.chapters else ""
        self._video(f"{chapter}beats-{beats[0]}-{beats[1]}.mp4", self.lecture.title, reels)

    def chapter_files(self, reels: Sequence[Reel]) -> None:
        names = {chapter.number: self.chapter_name(chapter) for chapter in self.lecture.chapters}
        for done, reel in enumerate(reels, 1):
            self._video(names[reel.timed.number], reel.timed.title, [reel])
            self.settings.progress("Writing chapters", done, len(reels))
        self.folder.remove_stale("chapters", set(names.values()))

    def lecture_files(self, reels: Sequence[Reel], executor: Executor) -> None:
        lecture, settings = self.lecture, self.settings
        orders = [
            footage.order_for(lecture, chapter, timed, settings)
            for chapter, timed in zip(lecture.chapters, self.timeline.chapters, strict=True)
        ]
        await_notes = request_notes(orders, settings.cache, executor)
        self.chapter_files(reels)
        self._video(self.video_name, self.lecture.title, reels)
        fps = settings.format.fps
        end = frame_at(self.timeline.duration, fps) / fps  # where the video's own track stops
        cues = [replace(cue, end=min(cue.end, end)) for cue in _captions(reels, 0.0)]
        self.folder.put(f"{self.stem}.srt", srt(cues))
        self.folder.put(f"{self.stem}.vtt", webvtt(cues))
        self.folder.put("chapters.txt", "".join(map(self._chapter_line, self.timeline.chapters)))
        self.folder.put("timeline.json", timeline_json(self.timeline))
        notes = await_notes()
        self._poster(reels[0], notes[0])
        page = player_page(self.timeline, notes, cues, self.stem, lecture.speaker.notation)
        self.folder.put("index.html", page)

    def _poster(self, first: Reel, notes: Sequence[BoardNote]) -> None:
        fps, video = self.settings.format.fps, str(self.folder.path.absolute() / self.video_name)
        frame = poster_frame(notes, fps)
        segment = next(part for part in first.segments if frame < part.end)
        key = content_key(code_key("page/poster.py"), segment.key, frame - segment.start)
        self.folder.make(
            POSTER, key, lambda path: write_whole(path, poster(video, frame, segment.start, fps))
        )

    def _video(self, name: str, title: str, reels: Sequence[Reel]) -> None:
        format, cache = self.settings.format, self.settings.cache
        first = frame_at(reels[0].timed.start, format.fps)

        def local(seconds: float) -> float:
            return (frame_at(seconds, format.fps) - first) / format.fps

        origin, title = first / format.fps, self._plain(title)
        segments = [segment for reel in reels for segment in reel.segments]
        marks = [
            (self._plain(r.timed.title), local(r.timed.start), local(r.timed.end)) for r in reels
        ]
        beats = [beat for reel in reels for beat in reel.timed.beats]
        placed = [(round(beat.start - origin, 6), beat.clip) for beat in beats]

        def write(path: Path) -> None:
            write_mp4(
                path,
                format,
                footage.videos(segments, cache),
                spliced_sound(placed, marks[-1][2], cache),
                title=title,
                chapters=marks,
                captions=_captions(reels, origin),
                language=self.timeline.language,
            )

        keys = [segment.key for segment in segments]
        key = content_key(code_key("publish"), keys, placed, marks, title, self.timeline.language)
        self.folder.make(name, key, write)

    def _chapter_line(self, chapter: TimedChapter) -> str:
        return f"{minutes(chapter.start)} {self._plain(chapter.title)}\n"

    def _plain(self, title: str) -> str:
        return " ".join(plain_text(title, self.lecture.speaker.notation).split())


def _captions(reels: Sequence[Reel], origin: float) -> list[Caption]:
    return captions([beat for reel in reels for beat in reel.timed.beats], origin)
