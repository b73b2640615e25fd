"""Files that appear whole or not at all, and files carried as data."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

PARTIAL_PATTERN = f".{'[0-9a-f]' * 16}.partial"


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yield a temporary path that replaces `path` only if the block succeeds."""
    partial = path.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield partial
        partial.replace(path)
    except OSError as error:  # which names the temporary file, or none
        raise OSError(error.errno, f"cannot write {path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            partial.unlink()


def write_whole(path: Path, content: bytes) -> None:
    with whole_file(path) as partial:
        partial.write_bytes(content)


def digest_of(path: Path) -> str | None:
    """None if there is no such file."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except FileNotFoundError:
        return None


@dataclass(frozen=True)
class Asset:
    """A file's content, for workers that share no file system. Compared by digest."""

    name: str
    digest: str
    content: bytes = field(repr=False, compare=False)

    @classmethod
    def read(cls, path: Path) -> Self:
        content = path.read_bytes()
        return cls(path.name, hashlib.sha256(content).hexdigest(), content)
