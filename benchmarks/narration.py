# /// script
# requires-python = ">=3.11"
# dependencies = ["av", "jiwer", "num2words", "numpy", "pocketsphinx", "torch", "transformers"]
# ///
"""How well a rendered English lecture is timed, and how well Whisper understands it.

    uv run benchmarks/narration.py media/least-squares/least-squares.mp4

Timing: pocketsphinx finds each word in the decoded sound, without being told when it is due. Its
word starts come some 30 ms early, which is left in. An action counts as cued if it starts within a
frame of any word but its beat's first. The onset is the first 10 ms louder than -40 dB.

Words: numbers, symbols and spelling are brought to one form on both sides before comparing.
"""

import argparse
import json
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import av
import jiwer
import numpy as np
from num2words import num2words
from pocketsphinx import Decoder

MODEL = "openai/whisper-small"
RATE = 16_000
STEP = 0.01  # seconds in one of pocketsphinx's frames
WINDOW = 29  # seconds; Whisper hears 30 at a time
MARGIN = 0.15  # seconds heard on either side of speech
PADDING = 0.3  # seconds of silence, in which the aligner must begin and end
ONSET_LEVEL = 10 ** (-40 / 20)
SYMBOLS = {
    "²": "squared", "³": "cubed", "ᵀ": "transpose", "⁻¹": "inverse", "\u0302": "hat",
    "\u0304": "bar", "=": "equals", "+": "plus", "−": "minus", "×": "times", "%": "percent",
    "°": "degrees",
}  # fmt: skip
LETTERS = "AE B K D EH F G HH IH JH K L M N OW P K R S T AH V W Z IY Z"
ROUGH_PHONES = dict(zip("abcdefghijklmnopqrstuvwxyz", LETTERS.split(), strict=True))


def read_sound(video: Path) -> tuple[np.ndarray, float]:
    """The decoded samples, and the length of a video frame."""
    resampler = av.AudioResampler("flt", "mono", RATE)
    with av.open(str(video)) as container:
        frames = container.decode(audio=0)
        blocks = [block.to_ndarray()[0] for frame in frames for block in resampler.resample(frame)]
        return np.concatenate(blocks), float(1 / container.streams.video[0].average_rate)


def excerpt(sound: np.ndarray, start: float, end: float) -> np.ndarray:
    """Always `end - start` seconds, with silence before the sound begins."""
    first = round(start * RATE)
    return np.pad(sound[max(first, 0) : round(end * RATE)], (max(-first, 0), 0))


def spell_out(text: str) -> str:
    text = re.sub(r"(?<![\w)])-(?=\d)", "−", unicodedata.normalize("NFD", text))
    for symbol, word in SYMBOLS.items():
        text = text.replace(symbol, f" {word} ")
    text = re.sub("[Α-ω]", lambda letter: f" {unicodedata.name(letter[0]).split()[-1]} ", text)
    return re.sub(
        r"\d+(,\d{3})*(\.\d+)?",
        lambda number: f" {num2words(number[0].replace(',', ''))} ",
        unicodedata.normalize("NFKC", text),
    )


def spoken(word: dict) -> str:
    return word.get("spoken") or word["text"]


def plain_words(text: str) -> list[str]:
    return re.findall(r"[a-z]+(?:'[a-z]+)?", spell_out(text).lower().replace("’", "'"))


def heard_starts(decoder: Decoder, sound: np.ndarray, beat: dict) -> dict[int, float]:
    """When each of the beat's words starts, by its index. Empty if they cannot be found."""
    tokens = [plain_words(spoken(word)) for word in beat["words"]]
    wanted = [word for token in tokens for word in token]
    for word in wanted:
        if not decoder.lookup_word(word):
            decoder.add_word(word, " ".join(ROUGH_PHONES[c] for c in word if c != "'"), False)
    start = beat["speech_start"] - MARGIN
    samples = np.pad(excerpt(sound, start, beat["speech_end"] + MARGIN), round(PADDING * RATE))
    hiss = np.random.default_rng(0).normal(0, 10, len(samples))  # the model dislikes pure silence
    decoder.set_align_text(" ".join(wanted))
    decoder.start_utt()
    decoder.process_raw((samples * 30_000 + hiss).astype(np.int16).tobytes(), full_utt=True)
    decoder.end_utt()
    found = [part.start_frame for part in decoder.seg() or () if part.word[0].isalpha()]
    if len(found) != len(wanted):
        return {}
    firsts = np.cumsum([0, *map(len, tokens)])
    return {i: start - PADDING + found[firsts[i]] * STEP for i, token in enumerate(tokens) if token}


def onset(sound: np.ndarray, beat: dict) -> float:
    """Seconds from the beat's start to its first sound."""
    samples, size = excerpt(sound, beat["start"] - MARGIN, beat["speech_end"]), round(STEP * RATE)
    frames = samples[: len(samples) // size * size].reshape(-1, size)
    loud = np.flatnonzero(np.square(frames).mean(axis=1) > ONSET_LEVEL**2)
    return loud[0] * STEP - MARGIN if len(loud) else np.inf


def spread(errors: list[float]) -> str:
    if not errors:
        return "none"
    median, high, worst = np.percentile(np.abs(errors) * 1000, [50, 95, 100], method="nearest")
    return f"{median:.0f} / {high:.0f} / {worst:.0f} of {len(errors)}"


def report_timing(sound: np.ndarray, frame: float, chapters: dict[int, list[dict]]) -> None:
    decoder = Decoder(
        lm=None, samprate=RATE, loglevel="FATAL", bestpath=False,
        beam=1e-100, pbeam=1e-100, wbeam=1e-80,
    )  # fmt: skip
    row = "{:<9}{:<28}{:<28}{}".format
    print("Errors in ms: median / 95th percentile / worst")
    print(row("chapter", "word starts", "cued actions", "speech onsets"))
    totals: tuple[list[float], ...] = [], [], []
    for number, beats in chapters.items():
        words, cues, onsets = [], [], []
        for beat in beats:
            onsets.append(onset(sound, beat))
            if not (heard := heard_starts(decoder, sound, beat)):
                print(f"the beat at {beat['start']:.1f} s could not be aligned, and is left out")
            due = {index: beat["words"][index]["start"] for index in heard}
            words += [due[index] - heard[index] for index in heard]
            for action in beat["actions"] if heard else ():
                nearest = min(due, key=lambda index, at=action["start"]: abs(due[index] - at))
                if nearest and abs(due[nearest] - action["start"]) <= frame:
                    cues.append(action["start"] - heard[nearest])
        print(row(number, *map(spread, (words, cues, onsets))), flush=True)
        for total, errors in zip(totals, (words, cues, onsets), strict=True):
            total += errors
    print(row("all", *map(spread, totals)))


def windows(beats: list[dict]) -> Iterator[tuple[float, float]]:
    """Stretches that Whisper can take whole: cut between beats, or between a long beat's words."""
    start, end = beats[0]["speech_start"] - MARGIN, None
    for beat in beats:
        if end is not None and beat["speech_end"] - start > WINDOW:
            yield start, end
            start = beat["speech_start"] - MARGIN
        for word in beat["words"]:
            if word["start"] - start > WINDOW - 2:
                yield start, word["start"]
                start = word["start"]
        end = beat["speech_end"] + MARGIN
    yield start, end


def report_words(sound: np.ndarray, chapters: dict[int, list[dict]]) -> None:
    from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    processor = WhisperProcessor.from_pretrained(MODEL)
    model = WhisperForConditionalGeneration.from_pretrained(MODEL)
    spellings = processor.tokenizer.english_spelling_normalizer

    def transcribe(beats: list[dict]) -> str:
        features = processor(
            [excerpt(sound, *window) for window in windows(beats)],
            sampling_rate=RATE,
            return_tensors="pt",
            return_attention_mask=True,
        )
        tokens = model.generate(**features, language="en", task="transcribe")
        return " ".join(processor.batch_decode(tokens, skip_special_tokens=True))

    def normalise(text: str) -> list[str]:
        return [spellings.get(word, word) for word in plain_words(text)]

    errors = total = 0
    for number, beats in chapters.items():
        timed = [
            (plain, word["start"])
            for beat in beats
            for word in beat["words"]
            for plain in normalise(spoken(word))
        ]
        written, heard = [plain for plain, _ in timed], normalise(transcribe(beats))
        result = jiwer.process_words(" ".join(written), " ".join(heard))
        errors += result.substitutions + result.deletions + result.insertions
        total += len(written)
        for edit in result.alignments[0]:
            if edit.type != "equal":
                first, end = edit.ref_start_idx, edit.ref_end_idx
                print(
                    f"{timed[min(first, len(timed) - 1)][1]:7.1f} s ",
                    *written[max(first - 2, 0) : first],
                    f"[{' '.join(written[first:end])} ->",
                    f"{' '.join(heard[edit.hyp_start_idx : edit.hyp_end_idx])}]",
                    *written[end : end + 2],
                )
        print(f"chapter {number}: {result.wer:.2%} word errors", flush=True)
    print(f"word error rate {errors / total:.2%} ({errors} of {total} words)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("video", type=Path, help="the whole lecture's MP4")
    parser.add_argument("timeline", type=Path, nargs="?", help="default: timeline.json beside it")
    parser.add_argument("--chapter", type=int, action="append", help="repeatable; default: all")
    parser.add_argument("--timing-only", action="store_true", help="leave Whisper out")
    arguments = parser.parse_args()
    timeline = arguments.timeline or arguments.video.with_name("timeline.json")
    chapters = {
        number: beats
        for number, chapter in enumerate(json.loads(timeline.read_bytes())["chapters"], 1)
        if number in (arguments.chapter or [number])
        and (
            beats := [b for b in chapter["beats"] if plain_words(" ".join(map(spoken, b["words"])))]
        )
    }
    if not chapters:
        parser.error("nothing is said in those chapters")
    sound, frame = read_sound(arguments.video)
    report_timing(sound, frame, chapters)
    if not arguments.timing_only:
        report_words(sound, chapters)


if __name__ == "__main__":
    main()
