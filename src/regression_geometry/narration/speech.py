"""One beat's sound and word times, as a job returns it and the cache stores it."""

import json
from dataclasses import dataclass
from typing import Self

Span = tuple[float, float]


@dataclass(frozen=True)
class Speech:
    duration: float
    spans: tuple[Span, ...]  # one for each token
    rate: int = 0
    pcm: bytes | memoryview = b""  # mono, signed 16 bits

    def pack(self) -> bytes:
        return json.dumps([self.duration, self.spans, self.rate]).encode() + b"\n" + self.pcm

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        end = packed.index(b"\n")
        duration, spans, rate = json.loads(packed[:end])
        return cls(duration, tuple(map(tuple, spans)), rate, memoryview(packed)[end + 1 :])
