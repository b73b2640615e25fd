"""Finding known English words in a recording, with pocketsphinx."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from piper.phonemize_espeak import EspeakPhonemizer
from pocketsphinx import Decoder, Segment

from regression_geometry.narration.audio import Samples, frame_power, resample, to_pcm
from regression_geometry.narration.speech import Span

_RATE = 16_000
_FRAME = 0.01  # seconds
_PADDING = 0.3  # seconds; the search must begin and end in silence
_DITHER = 5e-4  # digital silence is unlike anything the acoustic model has heard
_EARLINESS = 0.03  # seconds by which the model's word boundaries come early
_SKIP_CHANCE = 1e-30  # that a beat was left out
_STRETCH_FRAMES = 150  # the fit is judged over stretches this long
_LOG_BASE = 1.0001
_WORST_FIT = -45  # a frame's mean log score: above -30 for the right words, below -55 for others
_SPEECH_POWER = 0.25  # a frame with this share of the mean power is taken to be speech
_HUSH_POWER = 0.02
_SOFT_ONSET_FRAMES = 12  # a word may begin with this much hush, as "five" does
_MOST_UNSCRIPTED_FRAMES = 80  # of speech between two words; a cough is shorter

_WORD = re.compile(r"\[\[.*?\]\]|\w+(?:(?:'|(?<=\d)[.,](?=\d))\w+)*")
_ARPABET = {
    sound: phones.replace("+", " ")
    for phones, sounds in {
        "AA": "ɑ ɒ", "AE": "æ a", "AH": "ʌ ə ɐ", "AH+L": "əl", "AO": "ɔ o", "AW": "aʊ",
        "AY": "aɪ", "B": "b", "CH": "tʃ", "D": "d ɾ", "DH": "ð", "EH": "ɛ e", "ER": "ɜ ɚ ɝ",
        "EY": "eɪ", "F": "f", "G": "ɡ g", "HH": "h", "IH": "ɪ ᵻ", "IY": "i", "JH": "dʒ",
        "K": "k x", "L": "l ɬ", "M": "m", "N": "n", "NG": "ŋ", "OW": "oʊ əʊ", "OY": "ɔɪ",
        "P": "p", "R": "ɹ r", "S": "s", "SH": "ʃ", "T": "t ʔ", "TH": "θ", "UH": "ʊ", "UW": "u",
        "V": "v", "W": "w", "Y": "j", "Z": "z", "ZH": "ʒ",
    }.items()
    for sound in sounds.split()
}  # fmt: skip
_SOUND = re.compile("|".join(sorted(_ARPABET, key=len, reverse=True)))


class MismatchError(Exception):
    """The recording departs from the text. The arguments are the beat and, roughly, the token."""


@dataclass(frozen=True)
class _Word:
    name: str  # unique to its place in the text, so that the result says which beats were skipped
    beat: int
    token: int


def align(samples: Samples, rate: int, beats: Sequence[Sequence[str]]) -> list[dict[int, Span]]:
    """For each beat, when each of its tokens that has a sound is said."""
    decoder = Decoder(
        lm=None, samprate=_RATE, loglevel="FATAL", bestpath=False,
        beam=1e-100, pbeam=1e-100, wbeam=1e-80,
    )  # fmt: skip
    words = _listen_for(decoder, beats)
    sound = np.pad(resample(samples, rate, _RATE), round(_PADDING * _RATE))
    sound += np.random.default_rng(0).standard_normal(len(sound), np.float32) * _DITHER
    decoder.start_utt()
    decoder.process_raw(to_pcm(sound), full_utt=True)
    so_far = list(decoder.seg() or ())
    decoder.end_utt()
    heard = list(decoder.seg() or ()) or so_far  # a search that never reached the last word
    said = [(words[name], part) for part in heard if (name := part.word.split("(")[0]) in words]
    power = frame_power(sound, round(_FRAME * _RATE))
    power /= power.mean()
    _require_match(list(words.values()), said, power > _SPEECH_POWER)

    found: list[dict[int, Span]] = [{} for _ in beats]
    for word, part in said:
        # A word after a pause is sometimes given the pause too.
        hush = int(np.argmax(power[part.start_frame : part.end_frame + 1] > _HUSH_POWER))
        first = part.start_frame + max(hush - _SOFT_ONSET_FRAMES, 0)
        start, end = (at * _FRAME - _PADDING + _EARLINESS for at in (first, part.end_frame + 1))
        found[word.beat][word.token] = found[word.beat].get(word.token, (start,))[0], end
    return found


def _require_match(
    words: Sequence[_Word], said: Sequence[tuple[_Word, Segment]], loud: NDArray[np.bool]
) -> None:
    """Raise at the first word that is missing, fits badly or is followed by other speech."""
    fits: list[float] = []
    for index, word in enumerate(words):
        if index == len(said) or said[index][0] != word:
            raise MismatchError(word.beat, word.token)
        part = said[index][1]
        frames = part.end_frame + 1 - part.start_frame
        fits += [math.log(max(part.ascore, 1e-300), _LOG_BASE) / frames] * frames
        judged = len(fits) >= _STRETCH_FRAMES or index == len(words) - 1
        following = said[index + 1][1].start_frame if index + 1 < len(said) else len(loud)
        unscripted = loud[part.end_frame + 1 : following].sum()
        if index == 0:
            unscripted = max(unscripted, loud[: part.start_frame].sum())
        skips = index + 1 < min(len(said), len(words)) and said[index + 1][0] != words[index + 1]
        if (judged and fmean(fits[-_STRETCH_FRAMES:]) < _WORST_FIT) or (
            unscripted > _MOST_UNSCRIPTED_FRAMES and not skips
        ):
            raise MismatchError(word.beat, word.token)


def _listen_for(decoder: Decoder, beats: Sequence[Sequence[str]]) -> dict[str, _Word]:
    """Set the decoder to expect the beats in order, any of which may be missing."""
    espeak = EspeakPhonemizer()
    words: list[_Word] = []
    arcs: list[tuple[int, int, float] | tuple[int, int, float, str]] = []
    for beat, tokens in enumerate(beats):
        first = len(words)
        for token, text in enumerate(tokens):
            for written in _WORD.findall(text.replace("’", "'")):
                word = _Word(f"w_{len(words)}", beat, token)
                if ways := _pronunciations(written, decoder, espeak):
                    for number, phones in enumerate(ways, 1):
                        decoder.add_word(_variant(word.name, number), phones, False)
                    arcs.append((len(words), len(words) + 1, 1.0, word.name))
                    words.append(word)
        if first == len(words):
            raise MismatchError(beat, 0)
        if len(beats) > 1:
            arcs.append((first, len(words), _SKIP_CHANCE))
    decoder.add_fsg("text", decoder.create_fsg("text", 0, len(words), arcs))
    decoder.activate_search("text")
    return {word.name: word for word in words}


def _pronunciations(word: str, decoder: Decoder, espeak: EspeakPhonemizer) -> list[str]:
    ways: list[str] = []
    while phones := decoder.lookup_word(_variant(word.lower(), len(ways) + 1)):
        ways.append(phones)
    if not ways or word.isupper():  # the dictionary has no capitals, so "US" would be "us"
        said = [word] if word.startswith("[[") else map("".join, espeak.phonemize("en-us", word))
        ways.append(" ".join(_ARPABET[sound] for sound in _SOUND.findall(" ".join(said))))
    return [phones for phones in ways if phones]


def _variant(word: str, number: int) -> str:
    return f"{word}({number})" if number > 1 else word
