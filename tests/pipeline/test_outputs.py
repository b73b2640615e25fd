"""One narrated lecture at the default quality, decoded and measured."""

import json
import re
from itertools import pairwise

import decoding
import numpy as np
import pytest
from projects import Project

from regression_geometry.narration.audio import loudness, resample

FPS = 30
SLOPE = r"""
title: The Slope of a Curve
notation: latex
pronounce: {Leibniz: lybe-nits}
chapters:
  - title: From Secant to Tangent
    vars: {h: 1.5, slope: ((1 + h)**2 - 1) / h}
    objects:
      title:  {heading: Slide one point toward the other}
      graph:  {axes: {x: [0, 3], y: [0, 7]}}
      curve:  {plot: x**2, in: graph, color: blue}
      fixed:  {point: [1, 1], in: graph, label: P}
      moving: {point: [1 + h, (1 + h)**2], in: graph, label: Q}
      secant: {line: {from: [1, 1], to: [1 + h, (1 + h)**2]}, in: graph, color: yellow}
      ratio:  {math: '\frac{\Delta y}{\Delta x} = ${slope:.2f}'}
      work:
        derivation: ['\frac{(1+h)^2 - 1}{h} &= \frac{2h + h^2}{h}', '&= 2 + h']
    beats:
      - say: Take a parabola, and join two of its points.
        do:
          - show: [title, graph]
          - {show: curve, cue: parabola}
          - {show: [fixed, moving, secant], cue: two of its points}
      - say: As the gap closes, the slope settles near ${slope:.0f}.
        do:
          - show: ratio
          - {set: {h: 0.01}, cue: gap closes, for: 3}
      - say: Expand the square, then cancel $h$.
        do:
          - {show: work, cue: Expand}
          - {show: work, cue: cancel}
          - {emphasize: work, part: 2 + h, at: 3}
  - title: A Long Look
    duration: 14.447
    objects: {rule: {math: '(x^2)'' = 2x'}}
    beats:
      - {start: 0.253, say: Leibniz knew this., do: {show: rule}}
      - {start: "0:12.9", say: So do you.}
"""


@pytest.fixture(scope="module")
def slope(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("slope"), "slope").write(SLOPE)
    listing = project.run("render").stdout
    assert all(name in listing for name in project.published())
    return project


def test_the_files_have_their_names(slope):
    assert slope.published().keys() == {
        "slope.mp4",
        "slope.srt",
        "slope.vtt",
        "chapters/01-from-secant-to-tangent.mp4",
        "chapters/02-a-long-look.mp4",
        "chapters.txt",
        "timeline.json",
        "index.html",
        "poster.jpg",
    }
    assert {path.name for path in slope.folder.iterdir()} <= {"slope.yaml", "media", "still.png"}


def test_every_video_is_1080p30_h264_and_aac_with_its_index_first(slope):
    for path in slope.video, *slope.chapters:
        with decoding.opened(path) as file:
            video, audio = file.streams.video[0].codec_context, file.streams.audio[0].codec_context
            assert (video.name, video.pix_fmt, video.width, video.height) == (
                "h264",
                "yuv420p",
                1920,
                1080,
            )
            assert (video.colorspace, video.color_primaries, video.color_trc) == (1, 1, 1)  # BT.709
            assert (audio.name, audio.sample_rate) == ("aac", 48_000)
            packets = [packet for packet in file.demux(video=0) if packet.size]
        assert [p.pts * p.time_base * FPS for p in packets] == list(range(len(packets)))
        keys = [n for n, packet in enumerate(packets) if packet.is_keyframe]
        assert keys[0] == 0
        assert max(np.diff([*keys, len(packets)])) <= 10 * FPS
        content = path.read_bytes()
        assert content.index(b"moov") < content.index(b"mdat")


def test_the_timeline_file_is_what_the_command_prints(slope):
    outcome = slope.run("timeline")
    assert json.loads(outcome.stdout) == slope.timeline
    assert (outcome.drawn, outcome.spoken) == (0, [])
    beat = slope.beats[1]
    assert beat["say"] == "As the gap closes, the slope settles near 2."
    gap = next(word["start"] for word in beat["words"] if word["text"] == "gap")
    assert beat["speech_start"] == beat["start"] < gap < beat["speech_end"]
    assert beat["actions"][1] == pytest.approx(
        {"verb": "set", "target": "h", "start": gap, "end": gap + 3}, abs=0.002
    )


def test_chapter_marks_and_the_chapter_list_follow_the_timeline(slope):
    chapters = slope.timeline["chapters"]
    assert decoding.marks(slope.video) == [
        (c["title"], *(pytest.approx(c[end], abs=1 / FPS) for end in ("start", "end")))
        for c in chapters
    ]
    assert decoding.marks(slope.chapters[1]) == [
        ("A Long Look", 0, pytest.approx(14.447, abs=1 / FPS))
    ]
    assert (slope.output / "chapters.txt").read_text() == (
        f"0:00 From Secant to Tangent\n0:{int(chapters[1]['start'])} A Long Look\n"
    )


def test_the_caption_track_and_both_files_agree_and_keep_the_rules(slope):
    track = decoding.captions(slope.video)
    for name in "slope.srt", "slope.vtt":
        assert track == decoding.captions(slope.output / name)
    said = " ".join(beat["say"] for beat in slope.beats)
    assert " ".join(text for *_, text in track).split() == said.split()
    assert all(one[1] <= following[0] for one, following in pairwise(track))
    for start, end, text in track:
        assert 0 < end - start <= 7000
        assert re.fullmatch(r".{1,42}(\n.{1,42})?", text)
    start, _, text = decoding.captions(slope.chapters[1])[0]
    assert (start, text) == (pytest.approx(253, abs=60), "Leibniz knew this.")


def test_decoded_frames_match_still_when_moving_and_held(slope):
    actions = [action for beat in slope.beats for action in beat["actions"]]
    moving = [(action["start"] + action["end"]) / 2 for action in actions[2:7:2]]
    held = [slope.beats[2]["start"] - 0.1, slope.timeline["duration"] - 0.1]
    numbers = {round(seconds * FPS) for seconds in moving + held}
    decoded = decoding.frames(slope.video, numbers | {min(numbers) + 1})
    stills = {number: slope.still(number / FPS) for number in numbers}
    for number, still in stills.items():
        assert decoding.psnr(decoded[number], still) >= 40
    first = min(numbers)
    exact, late = (decoding.psnr(decoded[n], stills[first]) for n in (first, first + 1))
    assert exact > late


def test_speech_starts_with_each_beat_and_nothing_else_is_heard(slope):
    second = slope.timeline["chapters"][1]
    for path, origin, beats in (
        (slope.video, 0, slope.beats),
        (slope.chapters[1], second["start"], second["beats"]),
    ):
        heard, quiet_from = decoding.sound(path), 0
        for beat in beats:
            assert -0.02 < decoding.onset(heard, quiet_from) - (beat["start"] - origin) < 0.15
            quiet_from = beat["speech_end"] - origin + 0.02


def test_the_sound_is_at_minus_16_lufs_with_headroom(slope):
    for path in slope.video, *slope.chapters:
        heard = decoding.sound(path)
        assert loudness(heard, 48_000) == pytest.approx(-16, abs=1)
        assert np.abs(resample(heard, 48_000, 192_000)).max() <= 10 ** (-1 / 20)


def test_a_preview_has_the_final_timing_and_leaves_final_files_alone(slope, tmp_path):
    project = slope.copy(tmp_path / "copy")
    before = {name: (project.output / name).stat().st_mtime_ns for name in project.published()}
    assert project.run("preview").spoken == []
    preview = project.output / "preview"
    assert json.loads((preview / "timeline.json").read_bytes()) == project.timeline
    with decoding.opened(preview / "slope.mp4") as file:
        video = file.streams.video[0]
        assert (video.codec_context.height, video.average_rate) == (480, 15)
        assert video.frames == round(project.timeline["duration"] * 15)
    early, final = decoding.sound(preview / "slope.mp4"), decoding.sound(project.video)
    assert np.array_equal(early[: -48_000 // 10], final[: len(early) - 48_000 // 10])
    assert before == {name: (project.output / name).stat().st_mtime_ns for name in before}
