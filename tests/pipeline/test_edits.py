"""After any edit, a render does only what it must, and gives what a cold render gives."""

import wave
from contextlib import chdir

import decoding
import numpy as np
import PIL.Image
import pytest
from click.testing import CliRunner
from projects import QUICK, THREE_CHAPTERS, Project, one_chapter

from regression_geometry import workers
from regression_geometry.cli import lecture

LOW = ("--quality", "low")
SCENE = """
from regression_geometry.scene import LectureScene

class Own(LectureScene):
    @classmethod
    def parts(cls, given):
        return {"part": {"math": "a + b"}}
"""
MOBJECT_SCENE = """
from manim import Circle
from regression_geometry.scene import LectureScene

def filling():
    return 0.1

class Own(LectureScene):
    @classmethod
    def values(cls, given):
        return {"t": 1}

    @classmethod
    def parts(cls, given):
        return {"part": lambda t: Circle(t, fill_opacity=filling())}
"""
SHOW = [{"do": {"show": "part", "for": 0}}]


@pytest.fixture(scope="module")
def narrated_original(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("narrated")).write(THREE_CHAPTERS)
    assert len(project.run("render", *LOW).spoken) == 5
    return project


@pytest.fixture
def narrated(narrated_original, tmp_path):
    return narrated_original.copy(tmp_path / "copy")


def rebuilt(project, edit, options=QUICK):
    """Render before and after an edit, which must change the video as a cold render would."""
    project.run("render", *options)
    before = project.published()
    edit()
    outcome = project.run("render", *options)
    assert project.published()["talk.mp4"] != before["talk.mp4"]
    assert project.published() == project.cold(*options)
    return outcome


def record(path, *parts):
    """Each part is some samples, or some seconds of silence."""
    samples = [np.zeros(round(p * 48_000)) if np.isscalar(p) else p for p in parts]
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 48_000, 0, "NONE", ""))
        file.writeframes((np.concatenate(samples) * 9000).astype("<i2").tobytes())


def speech_of(project):
    heard = decoding.sound(project.video)
    return [heard[int(b["start"] * 48_000) : int(b["speech_end"] * 48_000)] for b in project.beats]


def test_a_warm_render_does_nothing(narrated):
    before = narrated.published()
    for edit in "title: Three", "title:  Three":
        narrated.edit("title: Three", edit)
        outcome = narrated.run("render", *LOW)
        assert (outcome.drawn, outcome.spoken, narrated.published()) == (0, [], before)
        assert outcome.stdout.startswith("Up to date")


def test_a_longer_sentence_is_all_that_is_spoken_and_no_later_beat_is_drawn(narrated):
    before = narrated.beats
    outcome = rebuilt(narrated, lambda: narrated.edit("is a line.", "is a plain old line."), LOW)
    assert (len(outcome.spoken), outcome.drawn) == (1, 1)
    assert "plain old" in outcome.spoken[0]
    assert narrated.beats[-1]["start"] > before[-1]["start"] + 0.2
    heard, quiet_from = decoding.sound(narrated.video), 0
    for beat in narrated.beats:
        assert decoding.onset(heard, quiet_from) == pytest.approx(beat["start"], abs=0.15)
        quiet_from = beat["speech_end"] + 0.02


def test_moving_a_cue_synthesises_nothing(narrated):
    narrated.edit("cue: watch", "cue: Now")
    outcome = narrated.run("render", *LOW)
    assert (outcome.spoken, outcome.drawn) == ([], 1)
    beat = narrated.beats[1]
    assert beat["actions"][0]["start"] == pytest.approx(beat["words"][0]["start"], abs=0.002)


def test_a_respelling_changes_only_the_beat_that_says_the_word(narrated):
    before = narrated.published()
    narrated.edit("chapters:", "pronounce: {circle: sir-cull}\nchapters:")
    assert len(narrated.run("render", *LOW).spoken) == 1
    changed = {name for name, digest in narrated.published().items() if before[name] != digest}
    assert {n for n in changed if "mp4" in n} == {"talk.mp4", "chapters/03-a-circle.mp4"}


def test_a_new_theme_redraws_without_speaking(narrated):
    narrated.edit("chapters:", "theme: light\nchapters:")
    assert narrated.run("render", *LOW).spoken == []
    assert all(decoding.luma(f)[0, 0] > 220 for f in decoding.frames(narrated.video).values())


def test_an_edited_image_is_redrawn(project):
    def paint(color):
        PIL.Image.new("RGB", (40, 30), color).save(project.folder / "a.bmp")

    paint("red")
    rebuilt(project.write(one_chapter(SHOW, {"part": {"image": "a.bmp"}})), lambda: paint("blue"))


def test_an_edited_data_file_changes_the_fit(project):
    project.write("x,y\n0,0\n1,1\n2,2\n3,3.1\n", "data.csv")
    beats = [{"say": "The slope is ${beta[1]:.1f}.", **SHOW[0]}]
    scene = {"scene": "Residuals", "with": {"csv": "data.csv", "x": "x", "y": "y"}}
    project.write(one_chapter(beats, {"part": {"math": "${rss:.2f}"}}, **scene))
    assert rebuilt(project, lambda: project.edit("3.1", "9.7", "data.csv")).drawn == 1
    assert project.beats[0]["say"] == "The slope is 3.0."


@pytest.mark.parametrize(
    ("source", "old", "new"),
    [(SCENE, "a + b", "a - b"), (MOBJECT_SCENE, "return 0.1", "return 0.9")],
    ids=["objects", "mobjects"],
)
def test_an_edited_scene_class_is_redrawn_and_an_unchanged_one_is_not(project, source, old, new):
    project.write(source, "own.py").write(one_chapter(SHOW, scene="own.py:Own"))
    rebuilt(project, lambda: project.edit(old, new, "own.py"))
    assert project.run("render", *QUICK).drawn == 0


def test_an_image_that_a_scenes_function_reads_is_redrawn(project):
    def paint(color):
        PIL.Image.new("RGB", (40, 30), color).save(project.folder / "a.png")

    paint("red")
    part = f"ImageMobject({str(project.folder / 'a.png')!r}).scale(t)"
    source = MOBJECT_SCENE.replace("Circle(t, fill_opacity=filling())", part)
    project.write(source.replace("import Circle", "import ImageMobject"), "own.py")
    rebuilt(project.write(one_chapter(SHOW, scene="own.py:Own")), lambda: paint("blue"))


def test_a_beats_recording_is_heard_in_its_place_and_an_edit_to_it_too(narrated):
    first, second, *_ = speech_of(narrated)
    record(narrated.folder / "own.wav", 0.7, second, 0.4)
    narrated.edit("{say: Now watch it tilt.,", "{say: Now watch it tilt., audio: own.wav,")
    original = (narrated.folder / "own.wav").read_bytes()
    cue = narrated.beats[1]["actions"][0]["start"]
    assert narrated.run("render", *LOW).spoken == []
    assert narrated.beats[1]["actions"][0]["start"] == pytest.approx(cue, abs=0.15)
    assert (narrated.folder / "own.wav").read_bytes() == original
    length = len(speech_of(narrated)[1])
    assert length == pytest.approx(len(second), abs=4800)

    slower = np.interp(np.arange(0, len(second), 0.85), np.arange(len(second)), second)
    record(narrated.folder / "own.wav", 0.2, slower, 0.4)
    assert narrated.run("render", *LOW).spoken == []
    assert len(speech_of(narrated)[1]) == pytest.approx(length / 0.85, abs=4800)

    before = narrated.published()
    record(narrated.folder / "own.wav", 0.2, first, 0.4)
    assert "talk.yaml:11:" in narrated.run("render", *LOW, status=1).stderr
    assert narrated.published() == before


def test_one_take_gives_a_chapter_its_beats_and_cues(narrated):
    first, second, *_ = speech_of(narrated)
    beat = narrated.beats[1]
    cue = beat["actions"][0]["start"] - beat["start"]
    record(narrated.folder / "take.wav", 1.3, first, 2.0, second, 0.6)
    narrated.edit("vars: {m: 1}", "vars: {m: 1}\n    audio: take.wav")
    assert narrated.run("render", *LOW).spoken == []
    heard, (opening, beat) = decoding.sound(narrated.video), narrated.beats[:2]
    assert decoding.onset(heard, 0) < 0.15
    onset = decoding.onset(heard, opening["speech_end"] + 0.02)
    assert onset == pytest.approx(beat["start"], abs=0.15)
    assert beat["actions"][0]["start"] - beat["start"] == pytest.approx(cue, abs=0.15)


def test_damaged_and_missing_cache_entries_are_made_again(narrated):
    before = narrated.published()
    for n, path in enumerate(narrated.entries):
        content = path.read_bytes()
        path.unlink()
        if n % 4:
            path.write_bytes([b"", content[: len(content) // 2], content[:-1] + b"?"][n % 4 - 1])
    for path in narrated.video, *narrated.chapters:
        path.write_bytes(path.read_bytes()[:1000])
    assert len(narrated.run("render", *LOW).spoken) == 5
    assert narrated.published() == before


def test_workers_that_are_not_forked_draw_the_same_files(rendered, monkeypatch):
    monkeypatch.setattr(workers, "_START_METHOD", "spawn")  # as on Windows and macOS
    with chdir(rendered.folder):
        CliRunner().invoke(lecture, ["render", rendered.script, *QUICK, "--jobs=2", "--out=new"])
    assert rendered.published("new") == rendered.published()


def test_one_lost_segment_is_all_that_is_drawn_again(rendered):
    before = rendered.published()
    max(rendered.entries, key=lambda path: path.stat().st_size).unlink()
    rendered.video.unlink()
    assert rendered.run("render", *QUICK).drawn == 1
    assert rendered.published() == before
