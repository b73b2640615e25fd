"""Times this tool and stock Manim side by side, as whole processes, and prints Markdown tables.

    ./run tool python benchmarks/speed.py [SECTION ...]

All the sections take about 25 minutes on two cores. Run nothing else meanwhile.
"""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path

import av
import numpy as np
import workloads
from measure import measure

from regression_geometry.narration import voices
from regression_geometry.narration.model import DEFAULT_VOICE
from regression_geometry.pipeline import timing, viewing
from regression_geometry.pipeline.settings import Settings

BIN = Path(sys.executable).parent
SILENT = ("--voice", "none")


class Bench:
    def __init__(self, folder):
        self.folder, self.verdicts, self.stock = folder, [], {}
        self.script = workloads.bundled("least-squares")
        print("| Work | Wall s | CPU s | Peak MB |\n|---|--:|--:|--:|")

    def time(self, label, *command):
        cost = measure(command, self.folder)
        print(f"| {label} | {cost.wall:.2f} | {cost.cpu:.1f} | {cost.megabytes:.0f} |", flush=True)
        return cost

    def lecture(self, label, verb, script, out, *options):
        path = workloads.save(script, self.folder / f"{out}.yaml")
        command = BIN / "lecture", verb, path, "--out", out, "--jobs", 2, *options
        return self.time(label, *command)

    def judge(self, work, target, result, is_met):
        self.verdicts.append(f"| {work} | {target} | {result} | {'yes' if is_met else 'NO'} |")

    def versus(self, work, stock, seconds, times):
        if stock in self.stock:
            ratio = self.stock[stock].wall / seconds
            self.judge(work, f"{times}x stock", f"{ratio:.1f}x", ratio >= times)


def stock(bench):
    file = Path(shutil.copy(Path(__file__).with_name("stock_chapters.py"), bench.folder))
    full = BIN / "manim", "render", "-r", "1920,1080", "--fps", 30, file, "Residuals"
    bench.stock["two"] = bench.time("Stock: chapters 1 and 2", *full, "Shadow")
    low = BIN / "manim", "render", "-ql", "--media_dir", "low", file, "Residuals"
    bench.stock["low"] = bench.time("Stock: chapter 1 at `-ql`", *low)
    file.write_text(workloads.stock_with_formula_edited(file.read_text()))
    bench.stock["edit"] = bench.time("Stock: chapter 1, one formula edited", *full)


def silent(bench):
    both = "--chapter", 1, "--chapter", 2, *SILENT
    cost = bench.lecture("Chapters 1 and 2, silent, cold", "render", bench.script, "two", *both)
    bench.versus("Chapters 1 and 2, silent, cold", "two", cost.wall, 10)
    first = "--chapter", 1, *SILENT
    cost = bench.lecture("Preview of chapter 1, cold", "preview", bench.script, "quick", *first)
    bench.versus("Preview of chapter 1, cold", "low", cost.wall, 5)


def narrated(bench):
    cold = bench.lecture("Whole lecture, narrated, cold", "render", bench.script, "whole")
    bench.versus("Whole lecture, narrated, against stock's two chapters", "two", cold.wall, 2)
    bench.judge(
        "Memory, whole lecture", "1,500 MB", f"{cold.megabytes:.0f} MB", cold.megabytes < 1500
    )
    _judge_picture(bench, bench.folder / "whole.yaml", bench.folder / "whole")
    again = bench.lecture("Nothing changed", "render", bench.script, "whole")
    bare = bench.time("`import manim`", sys.executable, "-c", "import manim")
    target = f"`import manim`, {bare.wall:.2f} s"
    bench.judge("Nothing changed", target, f"{again.wall:.2f} s", again.wall < bare.wall)
    edited = workloads.with_formula_edited(bench.script)
    cost = bench.lecture("One formula edited", "render", edited, "whole")
    bench.versus("One formula edited", "edit", cost.wall, 10)


def unpinned(bench):
    script = workloads.bundled("hat-matrix")
    script["chapters"] = script["chapters"][:3]
    bench.lecture("Three unpinned chapters, narrated, cold", "render", script, "free")
    entries = bench.folder / "free" / ".cache" / "entries"
    before = set(entries.iterdir())
    longer = workloads.with_sentence_lengthened(script)
    bench.lecture("One sentence lengthened", "render", longer, "free")
    made = {path.name for path in set(entries.iterdir()) - before}
    spoken, drawn = _beats_made(bench.folder / "free.yaml", bench.folder / "free", made)
    result = f"spoke beat {_listed(spoken)}, drew beat {_listed(drawn)}"
    bench.judge("Beat 2 lengthened", "that beat alone", result, spoken == {2} and drawn <= {2})


def commands(bench):
    bench.time("`--help`", BIN / "lecture", "--help")
    still = "--at", 330, "-o", "still.png"
    for verb, *options in (("check",), ("still", *still), ("timeline",), ("sheet",)):
        voice = () if verb == "check" else SILENT
        bench.lecture(f"`{verb}`, silent, cold", verb, bench.script, verb, *options, *voice)
    large = "--chapter", 1, "--quality", "4k", "--fps", 60, *SILENT
    bench.lecture("Chapter 1 at 4K, 60 fps", "render", bench.script, "large", *large)


def unfamiliar(bench):
    for number, (label, script) in enumerate(workloads.unfamiliar().items()):
        bench.lecture(label, "render", script, f"trial{number}", *SILENT)


def long(bench):
    one, ten = (
        bench.lecture(
            f"Whole lecture x {n}, silent",
            "render",
            workloads.repeated(bench.script, n),
            f"x{n}",
            *SILENT,
        )
        for n in (1, 10)
    )
    time, memory = ten.wall / one.wall, ten.megabytes / one.megabytes
    result = f"{time:.1f}x, {memory:.2f}x"
    bench.judge("Ten times as long", "11x time, 1.5x memory", result, time <= 11 and memory <= 1.5)


def studio(bench):
    from studio import measure_studio

    saved, scrubbed = measure_studio(bench.folder)
    print(f"| Studio: a saved formula shows | {saved:.3f} | | |")
    print(f"| Studio: a scrubbed frame shows | {scrubbed:.3f} | | |", flush=True)
    bench.versus("Studio: a saved formula shows", "low", saved, 40)
    bench.versus("Studio: a scrubbed frame shows", "low", scrubbed, 200)


def _judge_picture(bench, script, out):
    """Decode the finished lecture, and compare every 97th frame with a plain redraw."""
    settings = Settings(out)
    lecture = timing.sound_lecture(script, settings)
    timeline = timing.exact_timeline(lecture, [c.number for c in lecture.chapters], settings)
    boards = [viewing.Board(viewing.sound_plan(lecture, c, settings)) for c in timeline.chapters]
    frames = [(board, frame) for board in boards for frame in range(board.plan.frames)]
    size, keyframes, worst = 0, [], np.inf
    with av.open(out / script.stem / f"{script.stem}.mp4") as file:
        number = 0
        for packet in file.demux(video=0):
            size += packet.size
            for frame in packet.decode():
                keyframes += [frame.time] * frame.key_frame
                if number % 97 == 0:
                    pixels = viewing.frame_picture(*frames[number], settings.format)
                    luma = 16 + pixels[..., :3] @ np.array([0.0722, 0.7152, 0.2126]) * 219 / 255
                    error = np.mean((frame.to_ndarray()[: frame.height] - luma) ** 2)
                    worst = min(worst, 10 * np.log10(255**2 / error))
                number += 1
    gap = np.diff([*keyframes, timeline.duration]).max()
    bench.judge("Worst sampled frame", "40 dB", f"{worst:.1f} dB", worst >= 40)
    bench.judge("Longest gap between keyframes", "10 s", f"{gap:.1f} s", gap <= 10.02)
    bench.judge("Video stream", "40 MB", f"{size / 1e6:.1f} MB", size < 40e6)


def _beats_made(script, out, made):
    """The beats, counted through the lecture, whose speech and whose picture are in `made`."""
    from regression_geometry.pipeline.footage import order_for

    settings = Settings(out)
    lecture = timing.sound_lecture(script, settings)
    timeline = timing.exact_timeline(lecture, [c.number for c in lecture.chapters], settings)
    spoken, drawn, number = set(), set(), 0
    for chapter, timed in zip(lecture.chapters, timeline.chapters, strict=True):
        order = order_for(lecture, chapter, timed, settings)
        segments = json.loads(settings.cache.get(order.key))
        for beat in timed.beats:
            number += 1
            frames = range(order.frame(beat.start), order.frame(beat.end))
            spoken |= {number} if beat.clip.sound in made else set()
            drawn |= {number for start, _, key in segments if start in frames and key in made}
    return spoken, drawn


def _listed(numbers):
    return ", ".join(map(str, sorted(numbers))) or "none"


SECTIONS = {
    section.__name__: section
    for section in (stock, silent, narrated, unpinned, studio, commands, unfamiliar, long)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    names = parser.parse_args().sections or list(SECTIONS)
    voices.locate(DEFAULT_VOICE)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for name in names:
            SECTIONS[name](bench)
    print("\n| Work | Target | Result | Met |\n|---|---|---|---|", *bench.verdicts, sep="\n")


if __name__ == "__main__":
    main()
