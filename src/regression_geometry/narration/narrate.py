"""From what each beat says to its sound and word times, making only what the cache lacks."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace

from regression_geometry.cache import Cache, code_key, content_key
from regression_geometry.files import Asset
from regression_geometry.narration import jobs, pacing, voices
from regression_geometry.narration.estimate import estimate
from regression_geometry.narration.model import NO_VOICE, Clip, Line, Speaker, Word
from regression_geometry.narration.readings import Reading, reading
from regression_geometry.narration.speech import Speech
from regression_geometry.narration.spoken import Token, read_aloud
from regression_geometry.narration.voices import language_of
from regression_geometry.problems import Findings, LectureError

__all__ = ["FASTEST_SPEED", "language_of", "narrate"]

SLOWEST_SPEED, FASTEST_SPEED = 0.5, 2.0
LONGEST_BEAT = 10_000  # characters as spoken: about ten minutes

_SOUND_CODE = ("audio", "mastering", "speech")
_SYNTHESIS_CODE = (*_SOUND_CODE, "network", "pacing", "phonemes", "synthesis")
_RECORDING_CODE = (*_SOUND_CODE, "alignment", "estimate", "recordings")

Progress = Callable[[int, int], None]


@dataclass(frozen=True, eq=False)
class _Beat:
    line: Line
    tokens: Sequence[Token]
    reading: Reading | None = None

    @property
    def is_spoken(self) -> bool:
        return any(pacing.has_sound(token.voiced) for token in self.tokens)


@dataclass(frozen=True)
class _Order:
    """A job, and the beats whose speech it makes."""

    name: str
    job: jobs.Job
    beats: Sequence[_Beat]

    @property
    def keys(self) -> list[str]:
        return [content_key(self.name, index) for index in range(len(self.beats))]


def narrate(
    chapters: Sequence[Sequence[Line]],
    speaker: Speaker,
    cache: Cache,
    executor: Executor,
    progress: Progress = lambda done, total: None,
    language: str | None = None,  # if not the voice's
) -> list[list[Clip]]:
    """One clip for each line. `progress(done, total)` is called only if there is work to do.

    Faults in the text are raised together before any slow work, and the rest together after it.
    """
    findings = Findings()
    language = language or language_of(speaker)
    beats = [[_read(line, speaker, language, findings) for line in lines] for lines in chapters]
    findings.raise_errors()

    orders = [order for chapter in beats for order in _takes(chapter)]
    if speaker.voice != NO_VOICE:
        orders += _syntheses([beat for chapter in beats for beat in chapter], speaker.voice)
    made = _fetch(orders, cache)
    if missing := [order for order in orders if not made.keys() >= set(order.keys)]:
        made |= _make(missing, speaker.voice, cache, executor, progress, findings)

    keys = {
        beat: key for order in orders for beat, key in zip(order.beats, order.keys, strict=True)
    }

    def clip(beat: _Beat) -> Clip:
        key = keys.get(beat)
        with findings.at(beat.line.place):
            if key in made:
                return _clip(beat, made[key], None if speaker.voice == NO_VOICE else key)
            if beat.tokens and not key:
                spoken = [token.spoken for token in beat.tokens]
                return _clip(beat, estimate(spoken, beat.line.speed, beat.line.slot), None)
        return Clip()

    clips = [[clip(beat) for beat in chapter] for chapter in beats]
    findings.raise_errors()
    return clips


def _read(line: Line, speaker: Speaker, language: str, findings: Findings) -> _Beat:
    with findings.at(line.place):
        if not SLOWEST_SPEED <= line.speed <= FASTEST_SPEED:
            fix = f"use a speed from {SLOWEST_SPEED:g} to {FASTEST_SPEED:g}"
            raise LectureError.of(f"a voice cannot speak at speed {line.speed:g}", fix)
        tokens = read_aloud(
            line.say,
            notation=speaker.notation,
            language=language,
            pronounce=dict(speaker.pronounce),
        )
        if sum(len(token.spoken) + 1 for token in tokens) > LONGEST_BEAT:
            message = f"the beat says more than {LONGEST_BEAT:,} characters"
            raise LectureError.of(message, "split it into several beats")
        beat = _Beat(line, tokens)
        if line.recording and (beat.is_spoken or not line.shares_recording):
            return replace(beat, reading=reading(line, line.recording, tokens, language))
        if line.word_times:
            raise LectureError.of("word times are given, but there is no recording of these words")
        return beat
    return _Beat(line, ())


def _takes(chapter: Sequence[_Beat]) -> Iterator[_Order]:
    takes = defaultdict(list)
    for beat in chapter:
        if beat.reading and beat.line.recording:
            takes[beat.line.recording, beat.line.shares_recording or beat].append(beat)
    for (path, _), beats in takes.items():
        readings = tuple(beat.reading for beat in beats if beat.reading)
        name = content_key(_code(_RECORDING_CODE, "av"), Asset.read(path).digest, readings)
        yield _Order(name, jobs.Take(path, readings), beats)


def _syntheses(beats: Sequence[_Beat], voice: str) -> Iterator[_Order]:
    maker = voices.identity(voice), _code(_SYNTHESIS_CODE, "piper-tts")
    for beat in beats:
        if beat.is_spoken and not beat.reading:
            voiced = tuple(token.voiced for token in beat.tokens)
            # Rounded, since moving a chapter changes the last bits of its slots.
            slot = beat.line.slot and round(beat.line.slot, 4)
            job = jobs.Synthesis(voiced, float(beat.line.speed), slot)
            yield _Order(content_key(maker, job), job, [beat])


def _code(modules: Sequence[str], library: str) -> str:
    return code_key(*(f"narration/{module}.py" for module in modules), libraries=(library,))


def _fetch(orders: Sequence[_Order], cache: Cache) -> dict[str, Speech]:
    keys = {key for order in orders for key in order.keys}
    return {key: _timing(packed) for key in keys if (packed := cache.get(key))}


def _make(
    orders: Sequence[_Order],
    voice: str,
    cache: Cache,
    executor: Executor,
    progress: Progress,
    findings: Findings,
) -> dict[str, Speech]:
    alike = defaultdict(list)
    for order in orders:
        alike[order.name].append(order)
    made = {}
    progress(0, len(alike))
    work = {name: same[0].job for name, same in alike.items()}
    with closing(jobs.run(work, voice, executor)) as outcomes:
        for done, (name, outcome) in enumerate(outcomes, 1):
            if isinstance(error := outcome.exception(), voices.BadVoiceError):
                raise error
            for order in alike[name]:
                with findings.at(order.beats[0].line.place):
                    for key, packed in zip(order.keys, outcome.result(), strict=True):
                        if key not in made:
                            cache.put(key, packed)
                            made[key] = _timing(packed)
            progress(done, len(alike))
    return made


def _timing(packed: bytes) -> Speech:
    return replace(Speech.unpack(packed), pcm=b"")


def _clip(beat: _Beat, speech: Speech, sound: str | None) -> Clip:
    slot = beat.line.slot
    if beat.reading and slot is not None and (excess := speech.duration - slot) > 0:
        words = math.ceil(len(beat.tokens) * excess / speech.duration)
        raise pacing.overrun("recording", excess, slot, words)
    words_said = (
        Word(token.source, token.text, *span, token.spoken)
        for token, span in zip(beat.tokens, speech.spans, strict=True)
    )
    return Clip(speech.duration, tuple(words_said), sound)
