"""Time and colour, as decoded from finished videos."""

import decoding
import numpy as np
import PIL.Image
import pytest
from boards import FPS, shown
from projects import QUICK, one_chapter

SWATCHES = ["#ff0000", "#00ff00", "#0000ff", "#ffffff", "#000000", "#808080", "#5ab4f0", "#f7dc4f"]


@pytest.mark.parametrize("fps", [15, 30, 60])
def test_after_hundreds_of_short_beats_the_last_cue_is_on_its_word(project, fps):
    beats = [{"say": "Go.", "pause": 0.011 * (n % 3), "speed": 2} for n in range(200)]
    beats.append({"say": "And now look.", "do": {"show": "mark", "cue": "look", "for": 0}})
    project.write(one_chapter(beats, {"mark": {"math": "x"}}))
    project.run("render", *QUICK, "--fps", fps)
    word = project.beats[-1]["words"][-1]["start"]
    with decoding.opened(project.video) as file:
        packets = [packet for packet in file.demux(video=0) if packet.size]
        assert len(packets) == round(project.timeline["duration"] * fps)
        key = [p for p in packets if p.is_keyframe and p.pts * p.time_base < word - 1][-1]
        file.seek(key.pts, stream=key.stream)
        seen = next(f.time for f in file.decode(video=0) if np.ptp(decoding.luma(f)) > 20)
    assert seen == pytest.approx(word, abs=1 / fps)


@pytest.mark.parametrize("fps", [7, 15, 24])
def test_chapters_of_odd_lengths_add_up(project, fps):
    lengths = [1.013, 0.149, 2.777, 1.35]
    chapters = [
        {
            "title": f"Part {n}",
            "duration": length,
            "objects": {"number": {"math": n}},
            "beats": [{"do": {"show": "number", "for": 0}}],
        }
        for n, length in enumerate(lengths)
    ]
    project.write({"title": "Odd", "chapters": chapters})
    project.run("render", *QUICK, "--fps", fps)
    whole = decoding.frame_digests(project.video)
    assert whole == [frame for path in project.chapters for frame in decoding.frame_digests(path)]
    assert len(whole) == pytest.approx(sum(lengths) * fps, abs=1)
    for path in project.video, *project.chapters:
        times = [frame.time * fps for frame in decoding.frames(path).values()]
        assert times == pytest.approx(range(len(times)))
        with decoding.opened(path) as file:
            assert file.streams.audio[0].duration == round(len(times) / fps * 48_000)


@pytest.mark.parametrize("ending", [{}, {"duration": 0.77}])
def test_a_chapter_that_ends_on_a_movement_ends_settled(project, ending):
    objects = {
        "graph": {"axes": {"x": [0, 9], "y": [0, 9]}},
        "block": {"polygon": "[[a, 0], [a + 2, 0], [a + 2, 9], [a, 9]]", "color": "yellow"},
    }
    actions = [{"show": "block", "for": 0}, {"set": {"a": 7}, "for": 1, "ease": "linear"}]
    project.write(one_chapter([{"do": actions, "pause": 5}], objects, vars={"a": 0}))
    settled = project.still(4, *QUICK)
    project.write(one_chapter([{"do": actions, "pause": 0}], objects, vars={"a": 0}, **ending))
    project.run("render", *QUICK)
    *_, before, last = decoding.frames(project.video).values()
    assert decoding.psnr(last, settled) >= 40 > decoding.psnr(before, settled)


def test_overlapping_actions_on_two_objects_each_run_on_time(tmp_path):
    board = shown(
        tmp_path,
        """
        vars: {a: 0, b: 0}
        objects:
          graph: {axes: {x: [0, 2], y: [0, 3]}}
          early: {point: [a, 1]}
          late: {point: [b, 2]}
        beats:
          - {start: 0, do: {show: [early, late]}}
          - start: 2
            do:
              - {set: {a: 2}, for: 2, ease: linear}
              - {set: {b: 2}, at: 1, for: 2, ease: linear}
        """,
    )
    area = board.figure("graph", 1).area
    for name, expected in ("early", [0, 1, 2, 2]), ("late", [0, 0, 1, 2]):
        across = np.array([board.box(name, t - 1 / FPS).centre[0] for t in (2, 3, 4, 5)])
        assert (across - area.left) / area.width * 2 == pytest.approx(expected, abs=1e-6)


def test_colour_swatches_decode_within_three_levels(project):
    chapters = []
    for n, color in enumerate(SWATCHES):
        PIL.Image.new("RGB", (400, 300), color).save(project.folder / f"{n}.png")
        beats = [{"do": {"show": "swatch", "for": 0}, "pause": 0.1}]
        chapters += one_chapter(beats, {"swatch": {"image": f"{n}.png"}})["chapters"]
    project.write({"title": "Swatches", "palette": {"background": "#204060"}, "chapters": chapters})
    project.run("render", *QUICK)
    for path, color in zip(project.chapters, SWATCHES, strict=True):
        pixels = decoding.rgb(decoding.frames(path)[1])
        assert np.abs(pixels[240, 427] - list(bytes.fromhex(color[1:]))).max() <= 3
        assert np.abs(pixels[4, 4] - [0x20, 0x40, 0x60]).max() <= 3


def test_burned_captions_keep_clear_of_a_full_board(project):
    say = "Here $R^2$ and $hat(beta)$ and $macron(x)_i$ go by in a long sentence of two lines. "
    say += "It costs $10, which is # * _ @ < & fine."
    objects = {
        "graph": {"axes": {"x": [0, 3], "y": [0, 3], "titles": ["across", "up"]}},
        "list": {"bullets": [f"Point number {n}" for n in range(9)]},
    }
    show = {"show": ["graph", "list"], "for": 0}
    project.write(one_chapter([{"do": show}, {"say": say}], objects))
    project.run("render", *QUICK, "--burn-captions")
    cues = decoding.captions(project.video)
    assert "R² and β̂" in cues[0][2]
    assert any("\n" in text for *_, text in cues)
    bare = project.still(0.2, *QUICK, "--burn-captions")
    board = np.flatnonzero((bare != bare[0, 0]).any(axis=(1, 2)))
    for start, end, _ in cues:
        number = round((start + end) / 2000 * 15)
        captioned = project.still(number / 15, *QUICK, "--burn-captions")
        rows = np.flatnonzero((captioned != bare).any(axis=(1, 2)))
        assert board[-1] + 4 < rows[0] < rows[-1] < 480 - 4
        assert decoding.psnr(decoding.frames(project.video, {number})[number], captioned) >= 40
