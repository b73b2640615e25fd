"""The way in for `render` and `preview`. It imports little, so that a repeat is instant."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from regression_geometry.bundled import SCENES
from regression_geometry.cache import code_key, content_key
from regression_geometry.pipeline.folder import output_folder, prune_cache
from regression_geometry.pipeline.settings import PRELOAD, Settings
from regression_geometry.problems import Findings, LectureError

_LIBRARIES = ("av", "manim", "numpy", "piper-tts", "pycairo", "typst")


@dataclass(frozen=True)
class Rendered:
    written: Sequence[Path]
    current: Sequence[Path]  # those and the ones that needed no change
    stale: Path | None = None  # the full video, if it could not be refreshed


def render(scripts: Sequence[Path], settings: Settings) -> Iterator[Rendered]:
    folders = {settings.folder(script): script.resolve() for script in scripts}
    if clash := next((s for s in scripts if folders[settings.folder(s)] != s.resolve()), None):
        message = f"two of these scripts would be written to {settings.folder(clash)}"
        raise LectureError.of(message, "rename one, or give each its own --out")
    findings = Findings()
    with ExitStack() as stack:

        @cache
        def executor() -> Executor:
            from regression_geometry.workers import workers

            started = stack.enter_context(workers(settings.jobs, settings.scheduler, PRELOAD))
            started.submit(int)
            return started

        for script in scripts:
            with findings.at(None):  # one faulty script does not hold up the rest of a course
                yield _render(script, settings, executor)
    prune_cache(settings)
    findings.raise_errors()


def _render(script: Path, settings: Settings, executor: Callable[[], Executor]) -> Rendered:
    code = code_key("", str(SCENES), libraries=_LIBRARIES)
    request = content_key(code, script.absolute(), settings)
    waiting = f"Waiting for another render into {settings.folder(script)}"
    with output_folder(settings.folder(script), lambda: settings.progress(waiting, 0, 0)) as folder:
        if folder.repeats(request):
            return Rendered([], folder.current)
        started = executor()
        from regression_geometry.pipeline.production import produce

        lecture, stale = produce(script, settings, folder, started)
        if not stale and not lecture.runs_own_code:  # which may read anything
            folder.finish(request, lecture.files)
        return Rendered(folder.written, folder.current, stale)
