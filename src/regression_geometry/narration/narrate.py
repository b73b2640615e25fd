"""From what each beat says to its sound and word times, making only what the cache lacks."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor, as_completed
from dataclasses import dataclass, replace

from regression_geometry.cache import Cache, code_key, content_key
from regression_geometry.narration import jobs, voices
from regression_geometry.narration.estimate import estimate
from regression_geometry.narration.model import NO_VOICE, Clip, Line, Speaker, Word
from regression_geometry.narration.speech import Speech
from regression_geometry.narration.spoken import Token, read_aloud
from regression_geometry.narration.voices import language_of
from regression_geometry.problems import Findings

__all__ = ["language_of", "narrate"]

SPEEDS = (0.5, 2.0)
LONGEST_BEAT = 10_000  # characters as spoken, or about ten minutes
_VOICES_IN_TRANSIT = 2
_SYNTHESIS = ("audio", "mastering", "network", "pacing", "phonemes", "speech", "synthesis")


@dataclass(frozen=True)
class _Beat:
    line: Line
    tokens: list[Token]
    key: str | None = None  # of its speech, unless that is estimated


def narrate(
    chapters: Sequence[Sequence[Line]],
    speaker: Speaker,
    cache: Cache,
    executor: Executor,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[list[Clip]]:
    """One clip for each line. `progress(done, total)` is called only if there is work to do."""
    findings = Findings()
    language = language_of(speaker)
    beats = [[_read(line, speaker, language, findings) for line in lines] for lines in chapters]
    findings.raise_errors()
    if speaker.voice != NO_VOICE:
        modules = (f"narration/{name}.py" for name in _SYNTHESIS)
        maker = voices.identity(speaker.voice), code_key(*modules, libraries=("piper-tts",))
        beats = [[_with_key(beat, maker) for beat in chapter] for chapter in beats]
    made, missing = {}, []
    for beat in (beat for chapter in beats for beat in chapter if beat.key):
        if packed := cache.get(beat.key):
            made[beat.key] = replace(Speech.unpack(packed), pcm=b"")
        else:
            missing.append(beat)
    if missing:
        files = voices.locate(speaker.voice)
        futures = {
            executor.submit(
                jobs.synthesise, files, [t.voiced for t in b.tokens], b.line.speed, b.line.slot
            ): b
            for b in missing
        }
        progress(0, len(futures))
        for done, future in enumerate(as_completed(futures), 1):
            beat = futures.pop(future)
            with findings.at(beat.line.place):
                (packed,) = future.result()
                cache.put(beat.key, packed)
                made[beat.key] = replace(Speech.unpack(packed), pcm=b"")
            progress(done, len(missing))
    findings.raise_errors()
    clips = [[_clip(beat, made, findings) for beat in chapter] for chapter in beats]
    findings.raise_errors()
    return clips


def _read(line: Line, speaker: Speaker, language: str, findings: Findings) -> _Beat:
    tokens = []
    with findings.at(line.place):
        pronounce = dict(speaker.pronounce)
        tokens = read_aloud(
            line.say, notation=speaker.notation, language=language, pronounce=pronounce
        )
    return _Beat(line, tokens)


def _with_key(beat: _Beat, maker: object) -> _Beat:
    voiced = [token.voiced for token in beat.tokens]
    return (
        replace(beat, key=content_key(maker, voiced, beat.line.speed, beat.line.slot))
        if voiced
        else beat
    )


def _clip(beat: _Beat, made: dict[str, Speech], findings: Findings) -> Clip:
    if beat.tokens:
        with findings.at(beat.line.place):
            spoken = [token.spoken for token in beat.tokens]
            speech = (
                made[beat.key] if beat.key else estimate(spoken, beat.line.speed, beat.line.slot)
            )
            words = (
                Word(t.source, t.text, *s) for t, s in zip(beat.tokens, speech.spans, strict=True)
            )
            return Clip(speech.duration, tuple(words), beat.key)
    return Clip()
