"""The job that cuts a recording into beats and times their words."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

import av
import numpy as np

from regression_geometry.files import Asset
from regression_geometry.narration.audio import Samples, decode, frame_power, stated_length
from regression_geometry.narration.estimate import spoken_length
from regression_geometry.narration.mastering import level, trim
from regression_geometry.narration.readings import Reading
from regression_geometry.narration.soundtrack import SAMPLE_RATE
from regression_geometry.narration.speech import Span, Speech
from regression_geometry.problems import LectureError

LONGEST_RECORDING = 3600  # seconds
_SILENT_PEAK = 1e-3
_WORKING_PEAK = 0.9
# Seconds kept around the words that the aligner found, before silence is trimmed.
_BEFORE, _AFTER = 0.1, 0.3
_QUIET_STEP = 0.01  # seconds
_QUIET_STEPS = 20  # a cut between beats is made in the quietest run of this many steps

Known = Mapping[int, Span]  # the times of some of a beat's tokens; an unknown end is infinite


def cut(recording: Asset, readings: Sequence[Reading]) -> list[Speech]:
    samples = _load(recording)
    duration = len(samples) / SAMPLE_RATE
    aligned = any(reading.needs_aligner for reading in readings)
    found = _align(samples, recording.name, readings) if aligned else [{} for _ in readings]
    known = [
        {token: (time, math.inf) for token, time in reading.given} or spans
        for reading, spans in zip(readings, found, strict=True)
    ]
    _require_order(recording.name, duration, readings, known)
    joints = [
        _joint(samples, *before, *after)
        for before, after in pairwise(zip(readings, known, strict=True))
    ]
    speeches = []
    for reading, spans, (start, end) in zip(
        readings, known, pairwise([0.0, *joints, duration]), strict=True
    ):
        if 0 in spans:
            start = max(start, spans[0][0] - _BEFORE)
        if spans:
            end = min(end, spans[max(spans)][1] + _AFTER)
        piece = samples[round(start * SAMPLE_RATE) : round(end * SAMPLE_RATE)]
        peak = np.abs(piece).max(initial=0)
        if peak < _SILENT_PEAK:
            message = f"{recording.name} is silent from {start:.1f} to {end:.1f} s"
            raise LectureError.of(message, "check this beat's word times", reading.place)
        lead, sound = trim(piece * (_WORKING_PEAK / peak), SAMPLE_RATE)
        length = len(sound) / SAMPLE_RATE
        times = _fill(reading, spans, start + lead, length)
        speeches.append(Speech(length, times, SAMPLE_RATE, level(sound, SAMPLE_RATE)))
    return speeches


def _load(recording: Asset) -> Samples:
    too_long = LectureError.of(f"{recording.name} is longer than an hour", "split it by chapter")
    try:
        if stated_length(recording.content) > LONGEST_RECORDING:  # before it fills the memory
            raise too_long
        samples = decode(recording.content, SAMPLE_RATE, LONGEST_RECORDING + 1)
    except (av.FFmpegError, IndexError, ValueError) as error:
        message = f"{recording.name} is damaged, or is not a sound file"
        raise LectureError.of(message, "save it as WAV, MP3, M4A or FLAC") from error
    if len(samples) > LONGEST_RECORDING * SAMPLE_RATE:
        raise too_long
    np.nan_to_num(samples, copy=False, posinf=0, neginf=0)
    if not len(samples) or np.ptp(samples) < _SILENT_PEAK:
        raise LectureError.of(f"{recording.name} is silent", "check the microphone")
    samples -= samples.mean()
    samples *= _WORKING_PEAK / max(samples.max(), -samples.min())
    return samples


def _align(samples: Samples, name: str, readings: Sequence[Reading]) -> list[dict[int, Span]]:
    from regression_geometry.narration.alignment import MismatchError, align

    try:
        return align(samples, SAMPLE_RATE, [[t.voiced for t in r.tokens] for r in readings])
    except MismatchError as error:
        beat, token = error.args
        near = readings[beat].tokens[max(token - 3, 0) : token + 3]
        raise LectureError.of(
            f"{name} does not say what this beat says, near '{' '.join(t.source for t in near)}'",
            "make the text match the recording, or give word times by hand for each of its beats",
            readings[beat].place,
        ) from None


def _require_order(
    name: str, duration: float, readings: Sequence[Reading], known: Sequence[Known]
) -> None:
    previous = -math.inf
    for reading, spans in zip(readings, known, strict=True):
        starts = [start for start, _ in spans.values()]
        if starts and starts[-1] >= duration:
            message = f"a word is timed at {starts[-1]:g} s, but {name} lasts {duration:.1f} s"
            raise LectureError.of(message, place=reading.place)
        if starts and starts[0] <= previous:
            message = f"a word is timed at {starts[0]:g} s, before the beat above has ended"
            raise LectureError.of(message, f"times count from the start of {name}", reading.place)
        previous = max(starts, default=previous)


def _joint(
    samples: Samples, before: Reading, ending: Known, after: Reading, beginning: Known
) -> float:
    """Where one beat of a take gives way to the next: the quietest moment that it could be."""
    last, first = max(ending), min(beginning)
    (low, end), high = ending[last], beginning[first][0]
    if first == 0 and after.given:
        low = max((low + high) / 2, high - _BEFORE)
    elif end < math.inf:
        low = min(end, high)
    else:  # leave room for the untimed words on either side, at a very quick pace
        tail, head = _lengths(before)[last:].sum(), _lengths(after)[:first].sum()
        share = min(0.5, (high - low) / (tail + head))
        low, high = low + tail * share, high - head * share
    step = round(_QUIET_STEP * SAMPLE_RATE)
    stretch = samples[round(low * SAMPLE_RATE) : round(high * SAMPLE_RATE)]
    if len(stretch) < step:
        return high
    power = frame_power(stretch, step)
    run = min(_QUIET_STEPS, (len(power) + 1) // 2)
    quietest = int(np.convolve(power, np.ones(run), "valid").argmin())
    return low + (quietest + run / 2) * _QUIET_STEP


def _fill(reading: Reading, known: Known, origin: float, length: float) -> tuple[Span, ...]:
    """Every token's time in the clip. Unknown ones share out the time by their likely lengths."""
    count = len(reading.tokens)
    starts = {0: 0.0} | {token: start - origin for token, (start, _) in known.items()}
    starts[count] = length
    edges = np.cumsum([0, *_lengths(reading)])
    times = np.interp(edges, edges[list(starts)], list(starts.values())).clip(0, length).tolist()
    ends = {token: end - origin for token, (_, end) in known.items()}
    return tuple(
        (start, max(start, min(following, ends.get(token, following))))
        for token, (start, following) in enumerate(pairwise(times))
    )


def _lengths(reading: Reading) -> Samples:
    return np.array([max(spoken_length(token.spoken), 0.01) for token in reading.tokens])
