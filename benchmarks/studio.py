"""Times the studio in Chromium, with the 18-minute lecture open and narrated.

    python benchmarks/studio.py [--chapter N] [--voice none]

A save is timed from just before the script is written, and a scrub from the click on the
lecture's strip. Both end on the browser's first animation frame after the new picture is drawn.
"""

import argparse
import random
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from regression_geometry.bundled import DEFAULT_LECTURE, find_script
from regression_geometry.objects.writing import Math
from regression_geometry.problems import Findings
from regression_geometry.script.load import load

SAVES, SCRUBS = 9, 40
_PATIENCE_MS = 600_000  # the first run synthesises the whole lecture
_RECORDER = """() => {
  const note = (event) => (window.clicked = performance.timeOrigin + event.timeStamp);
  addEventListener("pointerdown", note, true);
  document.querySelector("#picture").addEventListener("drawn", () =>
    requestAnimationFrame(() => (window.shown ??= performance.timeOrigin + performance.now())));
}"""
_PIXELS = "document.querySelector('#picture').toDataURL()"


def measure_studio(folder, chapter=1, voice=None):
    """The median seconds until a saved formula shows, and until a scrubbed frame does."""
    saves, scrubs = samples(Path(folder), chapter, voice)
    return statistics.median(saves), statistics.median(scrubs)


def samples(folder, chapter, voice):
    script = Path(shutil.copy(find_script(DEFAULT_LECTURE), folder / "in-studio.yaml"))
    with _studio(script, voice) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(address)
        page.evaluate(_RECORDER)
        _settle(page)
        return list(_saves(page, script, chapter)), list(_scrubs(page))


@contextmanager
def _studio(script, voice):
    command = [sys.executable, "-m", "regression_geometry", "studio", script, "--no-browser"]
    command += ["--port", "0", "--out", script.parent / "studio", *["--voice", voice] * bool(voice)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.send_signal(signal.SIGINT)


def _saves(page, script, number):
    """Each adds a different term to the chapter's first formula, so none is in any cache."""
    chapter = load(script, Findings()).chapters[number - 1]
    name, kind = next(
        (name, kind)
        for name, kind in chapter.objects.items()
        if isinstance(kind, Math) and name in chapter.own_objects
    )
    line, text = chapter.places[name].line, script.read_text(encoding="utf-8")
    page.locator("#source li").nth(line - 1).click()
    _settle(page)
    at = text.index(kind.math, len("\n".join(text.split("\n")[: line - 1]))) + len(kind.math)
    for term in range(1, SAVES + 1):
        before = page.evaluate(_PIXELS)
        page.evaluate("window.shown = undefined")
        start = time.time()
        script.write_text(f"{text[:at]} + {term}{text[at:]}", encoding="utf-8")
        yield _shown(page) - start
        assert page.evaluate(_PIXELS) != before, "the formula did not change on screen"
        _settle(page)


def _scrubs(page):
    """Jumps all over the lecture, mostly to boards that have not been drawn before."""
    strip = page.locator("#chapters").bounding_box()
    spots = [(n + 0.5) / SCRUBS for n in range(SCRUBS)]
    random.Random(1).shuffle(spots)
    for spot in spots:
        page.evaluate("window.shown = undefined")
        page.mouse.click(strip["x"] + spot * strip["width"], strip["y"] + 10)
        yield _shown(page) - page.evaluate("window.clicked") / 1000
        time.sleep(0.1)


def _shown(page):
    return page.wait_for_function("() => window.shown", polling=50).json_value() / 1000


def _settle(page):
    time.sleep(0.5)
    page.wait_for_selector("#status:not([data-state=busy])", timeout=_PATIENCE_MS)
    assert page.locator("#fault").is_hidden(), page.inner_text("#fault")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--chapter", type=int, default=1, help="whose formula is edited")
    parser.add_argument("--voice")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measured = samples(Path(folder), given.chapter, given.voice)
    for name, seconds in zip(("A saved formula", "A scrubbed frame"), measured, strict=True):
        middle, count = statistics.median(seconds), len(seconds)
        print(
            f"{name}: {middle:.3f} s (median of {count}; {min(seconds):.3f} to {max(seconds):.3f})"
        )


if __name__ == "__main__":
    main()
