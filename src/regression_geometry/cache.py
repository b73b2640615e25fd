"""A disposable store of bytes, keyed by the content they were made from."""

import hashlib
import os
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

from regression_geometry.files import PARTIAL_PATTERN, write_whole

DEFAULT_LIMIT_BYTES = 2 * 1024**3
_CHECKSUM_BYTES = 4
_ABANDONED_SECONDS = 3600  # after which nothing can still be writing a partial file


def content_key(*parts: object) -> str:
    """A key for plain data: strings, numbers, and tuples, dicts and dataclasses of them.

    Their `repr` must be complete and stable, so no arrays and no sets.
    """
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:40]


@cache
def code_key(*modules: str, libraries: tuple[str, ...] = ()) -> str:
    """A key that changes with the named files or folders of this package, or with a library."""
    digest = hashlib.sha256(repr([version(name) for name in libraries]).encode())
    for module in modules:
        root = Path(__file__).parent / module
        for path in sorted(root.rglob("*")) if root.is_dir() else [root]:
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.read_bytes())
    return digest.hexdigest()


@dataclass(frozen=True)
class Cache:
    root: Path

    def get(self, key: str) -> bytes | None:
        """The stored bytes, or None if they are missing or damaged."""
        path = self._path(key)
        try:
            stored = path.read_bytes()
            os.utime(path)
        except FileNotFoundError:
            return None
        content = stored[_CHECKSUM_BYTES:]
        return content if stored[:_CHECKSUM_BYTES] == _checksum(content) else None

    def put(self, key: str, content: bytes) -> None:
        write_whole(self._path(key), _checksum(content) + content)

    def prune(self, limit_bytes: int = DEFAULT_LIMIT_BYTES) -> int:
        """Delete the entries used longest ago until the rest fit. Returns the bytes freed."""
        entries = []
        for path in (self.root / "entries").glob("*"):
            with suppress(FileNotFoundError):
                status = path.stat()
                is_old = time.time() - status.st_mtime > _ABANDONED_SECONDS
                if is_old or not path.match(PARTIAL_PATTERN):
                    entries.append((status.st_mtime_ns, status.st_size, path))
        kept = freed = 0
        for _, size, path in sorted(entries, reverse=True):
            kept += size
            if kept > limit_bytes:
                path.unlink(missing_ok=True)
                freed += size
        return freed

    def _path(self, key: str) -> Path:
        return self.root / "entries" / key


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content, 1).to_bytes(_CHECKSUM_BYTES, "big")
