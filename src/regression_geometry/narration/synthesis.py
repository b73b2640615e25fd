"""The job that speaks one beat with a Piper voice."""

import json
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

import numpy as np
import onnx
from numpy.typing import NDArray
from piper import PiperConfig, PiperVoice

from regression_geometry.narration import pacing
from regression_geometry.narration.audio import Samples
from regression_geometry.narration.mastering import level, trim
from regression_geometry.narration.network import Network, Plan
from regression_geometry.narration.phonemes import transcribe, with_open_final_a
from regression_geometry.narration.speech import Span, Speech
from regression_geometry.narration.voices import (
    OTHER_VOICE,
    BadVoiceError,
    VoiceFiles,
    VoiceOutOfReachError,
    read_model,
)

_LECTURE_STRETCH = 0.96  # brings the default voice, with its pauses, to about 155 words a minute
_BRITISH = "en"  # to espeak
_loading = threading.Lock()


@dataclass(frozen=True)
class _Sentence:
    plan: Plan
    tokens: list[tuple[int, int]]  # each token's first phoneme id, and the one after its last


class _Voice:
    def __init__(self, files: VoiceFiles) -> None:
        try:
            self.config = PiperConfig.from_dict(json.loads(files.config))
            self.network = Network(onnx.load_from_string(read_model(files)), self.config)
        except VoiceOutOfReachError:
            raise
        except Exception as error:  # protobuf, onnx and onnxruntime share no base class
            raise BadVoiceError.of(f"{files.path} is not a Piper voice", OTHER_VOICE) from error
        self._piper = PiperVoice(session=None, config=self.config)

    def plan(self, tokens: Sequence[str]) -> _Sentence:
        if self.config.espeak_voice == _BRITISH:
            tokens = [with_open_final_a(token, self._phonemise) for token in tokens]
        sentence = transcribe(tokens, self._phonemise)
        phonemes, bare = sentence.phonemes, len(self._ids([]))
        widths = (len(self._ids([phoneme])) - bare for phoneme in phonemes)
        # A blank id comes before each phoneme's own, and the sound begins in it.
        positions = list(accumulate(widths, initial=bare - 2))
        spans = [(positions[token.start], positions[token.stop]) for token in sentence.tokens]
        return _Sentence(self.network.plan(self._ids(phonemes)), spans)

    def _ids(self, phonemes: Sequence[str]) -> list[int]:
        return self._piper.phonemes_to_ids([p for p in phonemes if p in self.config.phoneme_id_map])

    def _phonemise(self, text: str) -> list[str]:
        try:
            parts = self._piper.phonemize(text)
        except ImportError as error:
            message = f"this voice's language needs the package '{error.name}'"
            raise BadVoiceError.of(message, "install it, or choose another --voice") from error
        except RuntimeError as error:  # such as a language that espeak-ng does not have
            raise BadVoiceError.of(f"this voice cannot read text: {error}", OTHER_VOICE) from error
        phonemes = [phoneme for part in parts for phoneme in (" ", *part)][1:]
        # espeak marks the glide between two vowels, which English voices read as a consonant:
        # "tridangle", and "seeking" for "seeing".
        is_english = self.config.espeak_voice.split("-")[0] == "en"
        return [phoneme for phoneme in phonemes if phoneme != "ʲ" or not is_english]


_load = lru_cache(maxsize=1)(_Voice)


def speak(files: VoiceFiles, tokens: Sequence[str], speed: float, slot: float | None) -> Speech:
    with _loading:
        voice = _load(files)
    rate = voice.config.sample_rate
    frame = voice.config.hop_length / rate
    sentences = [voice.plan(tokens[sentence]) for sentence in pacing.sentences(tokens)]
    natural = [np.ceil(sentence.plan.lengths).sum() * frame for sentence in sentences]
    stretch = _LECTURE_STRETCH / speed
    speech, pauses = float(sum(natural)) * stretch, len(sentences) - 1
    pacing.require_room(speech, pauses, slot, len(tokens))
    pace = pacing.fit(speech, pauses, slot)

    pieces: list[Samples] = []
    spans: list[Span] = []
    for sentence, length in zip(sentences, natural, strict=True):
        if pieces:
            pieces.append(np.zeros(int(pace.pause * rate), np.float32))
        frames = whole_frames(sentence.plan.lengths, int(length * stretch * pace.stretch / frame))
        cut, sound = trim(voice.network.speak(sentence.plan, frames), rate)
        edges = np.clip(np.cumsum([0, *frames]) * frame - cut, 0, len(sound) / rate)
        edges += sum(map(len, pieces)) / rate
        spans += [(float(edges[first]), float(edges[end])) for first, end in sentence.tokens]
        spans[-1] = spans[-1][0], (sum(map(len, pieces)) + len(sound)) / rate
        pieces.append(sound)
    samples = np.concatenate(pieces)
    return Speech(len(samples) / rate, tuple(spans), rate, level(samples, rate))


def whole_frames(lengths: Samples, total: int) -> NDArray[np.int64]:
    """Scale the lengths and round them up, as the voice does, so that they add up to `total`."""
    low, high = 0.0, total / float(lengths.sum())
    for _ in range(24):
        middle = (low + high) / 2
        low, high = (middle, high) if np.ceil(lengths * middle).sum() < total else (low, middle)
    # Very quick speech has fewer frames than phoneme ids, and then some ids get none.
    ends = np.cumsum(np.ceil(lengths * high), dtype=np.int64)
    return np.asarray(np.diff(ends * total // ends[-1], prepend=0), np.int64)
