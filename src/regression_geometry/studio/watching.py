"""Notices when a lecture's files are saved."""

import importlib
import sys
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import aclosing
from pathlib import Path

from watchfiles import awatch

from regression_geometry.bundled import SCENES
from regression_geometry.script.scenes import BUNDLED

_SETTLING_MS = 10  # of quiet, after which a save is taken to be complete
_LOOK_ANYWAY_MS = 1000  # some file systems send no events

Stamps = dict[Path, tuple[int, int, int] | None]


def stamps(paths: Collection[Path]) -> Stamps:
    return {path: _stamp(path) for path in paths}


async def stirrings(paths: Callable[[], Collection[Path]]) -> AsyncIterator[None]:
    """Yields whenever one of the files may have changed, and at least once a second.

    It watches their folders, since many editors save by replacing the file.
    """

    def folders() -> set[Path]:
        parents = {near.parent for path in paths() for near in (path.absolute(), path.resolve())}
        return {folder for folder in parents if folder.is_dir()} or {SCENES}

    while True:
        watched = folders()
        events = awatch(
            *watched,
            watch_filter=None,
            recursive=False,
            step=_SETTLING_MS,
            debounce=10 * _SETTLING_MS,
            rust_timeout=_LOOK_ANYWAY_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        async with aclosing(events):
            async for _ in events:
                yield
                if folders() != watched:
                    break


def bundled_scene_files() -> list[Path]:
    return list(SCENES.glob("*.py"))


def forget_bundled_scenes() -> None:
    """Have them imported afresh. A script's own scene files are run on every load anyway."""
    sys.dont_write_bytecode = True  # which is dated only to the second
    importlib.invalidate_caches()
    for name in [name for name in sys.modules if name.startswith(f"{BUNDLED}.")]:
        del sys.modules[name]


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
