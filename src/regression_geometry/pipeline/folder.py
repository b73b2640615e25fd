"""A lecture's output folder. It records what it wrote, so it neither repeats work nor deletes
anyone else's files."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from regression_geometry.cache import content_key
from regression_geometry.files import PARTIAL_PATTERN, digest_of, write_whole
from regression_geometry.pipeline.settings import Settings

_RECORD, _LOCK = ".written.json", ".lock"


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.written: list[Path] = []
        self.current: list[Path] = []
        self._record: dict[str, Any] = {"files": {}, "run": None}
        with suppress(FileNotFoundError, ValueError, TypeError):
            self._record |= json.loads((path / _RECORD).read_bytes())

    def has(self, name: str) -> bool:
        return name in self._record["files"]

    def make(self, name: str, key: str, write: Callable[[Path], object]) -> None:
        """Call `write`, unless the file is intact and was made from the same `key`."""
        path = self.path / name
        if not (self._is_intact(name) and self._record["files"][name]["key"] == key):
            write(path)
            self._record["files"][name] = {"key": key, "digest": digest_of(path)}
            self._record["run"] = None
            self._save()
            self.written.append(path)
        self.current.append(path)

    def put(self, name: str, content: str) -> None:
        self.make(name, content_key(content), lambda path: write_whole(path, content.encode()))

    def remove_stale(self, folder: str, kept: Collection[str]) -> None:
        """Delete the files that were written into a sub-folder, except those named."""
        for path in (self.path / folder).glob("*"):
            name = path.relative_to(self.path).as_posix()
            if name not in kept and self._is_intact(name):
                path.unlink()
                del self._record["files"][name]
                self._save()

    def finish(self, request: str, files: Mapping[Path, str | None]) -> None:
        """Note a whole run, with the digests that its input files had when it began."""
        inputs = {str(path.absolute()): digest for path, digest in files.items()}
        outputs = [path.relative_to(self.path).as_posix() for path in self.current]
        self._record["run"] = {"request": request, "inputs": inputs, "outputs": outputs}
        self._save()

    def repeats(self, request: str) -> bool:
        """Whether the last run was for the same thing, and none of its files has changed."""
        run = self._record["run"]
        if not run or run["request"] != request:
            return False
        if any(digest_of(Path(path)) != digest for path, digest in run["inputs"].items()):
            return False
        if not all(map(self._is_intact, run["outputs"])):
            return False
        self.current = [self.path / name for name in run["outputs"]]
        return True

    def _is_intact(self, name: str) -> bool:
        return (
            self.has(name) and digest_of(self.path / name) == self._record["files"][name]["digest"]
        )

    def _save(self) -> None:
        write_whole(self.path / _RECORD, json.dumps(self._record).encode())


@contextmanager
def output_folder(path: Path, on_wait: Callable[[], None]) -> Iterator[OutputFolder]:
    """Waits for any other run that is writing there."""
    path.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path / _LOCK)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        on_wait()
        lock.acquire()
    try:
        for leftover in (*path.glob(PARTIAL_PATTERN), *path.glob(f"chapters/{PARTIAL_PATTERN}")):
            leftover.unlink()
        yield OutputFolder(path)
    finally:
        lock.release()


def prune_cache(settings: Settings) -> int | None:
    """The bytes freed; or None if another run is writing under `--out`, and needs the cache."""
    for path in (*settings.out.glob(f"*/{_LOCK}"), *settings.out.glob(f"*/preview/{_LOCK}")):
        try:
            with FileLock(path, blocking=False):
                continue
        except Timeout:
            return None
    return settings.cache.prune(settings.cache_limit)
