import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from projects import Project, one_chapter

from regression_geometry.timeline.model import clock, frame_at

X = {"x": {"math": "x"}}
CUED = """\
title: Cues
chapters:
  - title: Only
    objects: {x: {math: x}}
    beats:
      - say: >
          First, the "well-known" gap (it's 1.25, not
          1.2) closes; then the Gap in $R^2$ is último.
        do: {show: x, %s}
"""


def timeline(project, script, *options):
    return json.loads(project.write(script).run("timeline", "--voice", "none", *options).stdout)


def beats_of(project, script):
    return timeline(project, script)["chapters"][0]["beats"]


def refusal(project, script):
    return project.write(script).run("timeline", "--voice", "none", status=1).stderr


@pytest.mark.parametrize(
    ("cue", "word"),
    [
        ("cue: first", "First,"),
        ("cue: ÚLTIMO", "último."),
        ("cue: well known", '"well-known"'),
        ("cue: it’s", "(it's"),
        ("cue: '1.2'", "1.2)"),
        ("cue: not 1.2 closes", "not"),
        ("cue: gap, nth: 2", "Gap"),
        ("cue: $R^2$", "R²"),
    ],
)
def test_a_cue_starts_its_action_on_its_word(project, cue, word):
    [beat] = beats_of(project, CUED % cue)
    assert [w["text"] for w in beat["words"] if w["start"] == beat["actions"][0]["start"]] == [word]


@pytest.mark.parametrize(
    ("cue", "message"),
    [
        ("cue: then the gpa", "the nearest words are 'then the gap'"),
        ("cue: gap", "is said 2 times"),
        ("cue: gap, nth: 3", "only 2"),
        ("cue: '...'", "is not in what this beat says"),
    ],
)
def test_a_cue_that_names_no_one_word_is_refused_at_its_line(project, cue, message):
    errors = refusal(project, CUED % cue)
    assert errors.startswith("talk.yaml:9:")
    assert message in errors


def test_a_beat_follows_the_speech_the_actions_and_the_pause_before_it(project):
    beats = [
        {"say": "A few words.", "pause": 2},
        {"say": "Short.", "do": {"show": "x", "at": 1.5, "for": 3}},
        {},
        {"start": "1:05.21"},
    ]
    first, second, third, pinned = beats_of(project, one_chapter(beats, X))
    assert 2 <= second["start"] - first["speech_end"] < 2 + 1 / 15
    assert second["actions"][0]["start"] == pytest.approx(second["start"] + 1.5, abs=0.001)
    assert third["start"] == pytest.approx(second["start"] + 5, abs=0.001)
    assert pinned["start"] == 65.21


@pytest.mark.parametrize(
    ("beats", "more", "message"),
    [
        ([{"start": 5}, {"start": 4}], {}, "not after the start of the beat before"),
        ([{}, {"say": "This goes on for a while."}, {"start": 1}], {}, "past the next pinned time"),
        ([{"do": {"show": "x", "at": 3}}], {"duration": 2}, "1.0 s after its chapter ends"),
    ],
)
def test_times_that_cannot_be_kept_are_refused(project, beats, more, message):
    assert message in refusal(project, one_chapter(beats, X, **more))


BEATS = st.builds(
    lambda words, pause, at, length: {
        "say": "word " * words,
        "pause": pause,
        "do": {"show": "x", "at": at, "for": length},
    },
    st.integers(0, 5),
    *[st.floats(0, 3)] * 3,
)


@settings(max_examples=25)
@given(st.lists(st.lists(BEATS, min_size=1, max_size=4), min_size=1, max_size=3))
def test_times_run_in_order_and_alike_at_15_30_and_60_fps(tmp_path_factory, lists):
    project = Project(tmp_path_factory.mktemp("times"))
    script = {"title": "T", "chapters": [one_chapter(beats, X)["chapters"][0] for beats in lists]}
    slow, *faster = (timeline(project, script, "--fps", fps) for fps in (15, 30, 60))
    assert faster == [slow, slow]
    free = 0
    for chapter in slow["chapters"]:
        assert chapter["start"] == chapter["beats"][0]["start"]
        for beat in chapter["beats"]:
            assert beat["start"] >= free - 0.002
            [action] = beat["actions"]
            free = max(beat["speech_end"], action["end"])
        assert chapter["end"] >= free - 0.002


@given(st.floats(0, 40_000), st.integers(1, 120))
def test_a_time_falls_on_its_nearest_frame_and_reads_as_a_clock(seconds, fps):
    assert abs(frame_at(seconds, fps) - seconds * fps) <= 0.502
    minutes, rest = clock(seconds).split(":")
    assert float(rest) < 60
    assert int(minutes) * 60 + float(rest) == pytest.approx(seconds, abs=0.051)
