"""Trimming, fading and levelling. Each clip is levelled alone, so any run of clips is level too."""

import warnings

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from regression_geometry.narration.audio import Samples, from_pcm, loudness, resample, to_pcm

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # pydub looks for an ffmpeg program, which is not used here
    from pydub import AudioSegment
    from pydub.silence import detect_leading_silence

_TARGET_LUFS = -16.0
_TOLERANCE_LU = 0.2
_MOST_PASSES = 5
_LEAST_SLOPE = 0.25
_CEILING = 10 ** (-2.5 / 20)  # AAC raises peaks, which must stay under -1 dB
_TRUE_PEAK_RATE = 96_000
_LIMITER_STEP = 0.002  # seconds
_LIMITER_REACH = 6  # steps to either side: more than a period of a deep voice

_ONSET_DB = -24  # against the sound's mean level; a breath is quieter
_DECAY_DB = -36
_LEAD_MS, _TAIL_MS = 20, 40
_FADE_IN_MS, _FADE_OUT_MS = 10, 25


def trim(samples: Samples, rate: int) -> tuple[float, Samples]:
    """The sound without its silent ends, faded, and the seconds cut from its start."""
    segment = _segment(samples, rate)
    lead = detect_leading_silence(segment, segment.dBFS + _ONSET_DB, chunk_size=5)
    tail = detect_leading_silence(segment.reverse(), segment.dBFS + _DECAY_DB, chunk_size=5)
    start = max(lead - _LEAD_MS, 0)
    kept = segment[start : len(segment) - max(tail - _TAIL_MS, 0)]
    if len(kept) > _FADE_IN_MS + _FADE_OUT_MS:
        kept = kept.fade_in(_FADE_IN_MS).fade_out(_FADE_OUT_MS)
    return start / 1000, from_pcm(kept.raw_data)


def level(samples: Samples, rate: int) -> bytes:
    """The sound as PCM at the lecture's loudness, with its true peaks limited."""
    step = round(_LIMITER_STEP * _TRUE_PEAK_RATE)
    fine = np.abs(resample(samples, rate, _TRUE_PEAK_RATE))
    peaks = np.maximum.reduceat(fine, np.arange(0, len(fine), step))
    nearby = sliding_window_view(np.pad(peaks, 2 * _LIMITER_REACH), 2 * _LIMITER_REACH + 1).max(1)
    smoothing = np.hanning(2 * _LIMITER_REACH + 1)
    positions = np.arange(len(samples)) / (rate * _LIMITER_STEP) - 0.5

    gain_db, reached = 0.0, loudness(samples, rate)
    slope = 1.0  # loudness gained for each decibel, which falls as the limiter takes more back
    for _ in range(_MOST_PASSES):
        raised = (_TARGET_LUFS - reached) / slope
        gain_db += raised
        allowed = _CEILING / np.maximum(nearby * 10 ** (gain_db / 20), _CEILING)
        smooth = np.convolve(allowed, smoothing / smoothing.sum(), "valid")
        limited = samples * np.interp(positions, np.arange(len(smooth)), smooth).astype(np.float32)
        pcm: bytes = _segment(limited, rate).apply_gain(gain_db).raw_data
        before, reached = reached, loudness(from_pcm(pcm), rate)
        if abs(_TARGET_LUFS - reached) < _TOLERANCE_LU:
            break
        slope = min(max((reached - before) / raised, _LEAST_SLOPE), 1) if raised else 1
    return pcm


def _segment(samples: Samples, rate: int) -> AudioSegment:
    return AudioSegment(to_pcm(samples), sample_width=2, frame_rate=rate, channels=1)
