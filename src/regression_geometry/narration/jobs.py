"""What a worker runs: plain data in, and one packed `Speech` out for each beat."""

from collections.abc import Sequence

from regression_geometry.narration.voices import VoiceFiles


def synthesise(
    voice: VoiceFiles, tokens: Sequence[str], speed: float, slot: float | None
) -> list[bytes]:
    from regression_geometry.narration.synthesis import speak

    return [speak(voice, tokens, speed, slot).pack()]
