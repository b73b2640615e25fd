"""How narration is read aloud, and how it is written in captions."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from regression_geometry.markup import runs


@dataclass(frozen=True)
class Token:
    source: str
    text: str
    spoken: str
    voiced: str


def read_aloud(
    say: str, *, notation: str, language: str, pronounce: Mapping[str, str]
) -> list[Token]:
    joined = "".join(
        "$" + re.sub(r"\s", "\0", run.text) + "$" if run.is_maths else run.text for run in runs(say)
    )
    sources = [word.replace("\0", " ") for word in joined.split()]
    texts = [plain_text(source, notation) for source in sources]
    return [Token(s, t, t, pronounce.get(s, t)) for s, t in zip(sources, texts, strict=True)]


def plain_text(prose: str, notation: str) -> str:
    return "".join(run.text for run in runs(prose))
