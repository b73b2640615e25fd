"""What a command was asked for."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from regression_geometry.cache import DEFAULT_LIMIT_BYTES, Cache
from regression_geometry.video.format import Format

QUALITIES = {
    "low": Format(854, 480, 15),
    "medium": Format(1280, 720, 30),
    "high": Format(1920, 1080, 30),
    "4k": Format(3840, 2160, 30),
}

# What workers import while the main process reads the script.
PRELOAD = tuple(
    f"regression_geometry.{name}"
    for name in ("board.planning", "typeset.template", "video.segment")
)

Progress = Callable[[str, int, int], None]  # what is being done, how many are done, and of how many


@dataclass(frozen=True)
class Settings:
    """Its `repr` holds just what decides the files' content."""

    out: Path = field(default=Path("media"), repr=False)
    format: Format = QUALITIES["high"]
    voice: str | None = None  # in place of the script's
    burn_captions: bool = False
    is_preview: bool = False
    chapters: tuple[str, ...] = ()  # numbers or parts of titles; all if empty
    beats: tuple[int, int] | None = None  # the first and last, counted from 1
    jobs: int = field(default=1, repr=False)
    scheduler: str | None = field(default=None, repr=False)
    cache_limit: int = field(default=DEFAULT_LIMIT_BYTES, repr=False)
    progress: Progress = field(default=lambda task, done, total: None, repr=False)

    @property
    def cache(self) -> Cache:
        return Cache(self.out / ".cache")

    def folder(self, script: Path) -> Path:
        folder = self.out / stem_of(script)
        return folder / "preview" if self.is_preview else folder


def stem_of(script: Path) -> str:
    """Without outer dots, it can neither climb out of a folder nor be taken for the cache."""
    return script.stem.strip(". ") or "lecture"
