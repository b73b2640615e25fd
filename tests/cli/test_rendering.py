import json
import os

import decoding
import pytest
from projects import QUICK, THREE_CHAPTERS, Project, one_chapter


def changed(project, before):
    return {name for name, digest in project.published().items() if before.get(name) != digest}


@pytest.mark.parametrize("name", ["2", "squ", "A SQUARE"])
def test_one_chapter_is_drawn_alone_and_the_full_video_follows(rendered, name):
    before = rendered.published()
    rendered.edit("s^2", "s dot s")
    outcome = rendered.run("render", *QUICK, "--chapter", name)
    assert outcome.drawn == 2
    assert "The full video" not in outcome.stdout
    videos = {name for name in changed(rendered, before) if name.endswith(".mp4")}
    assert videos == {"talk.mp4", "chapters/02-a-square.mp4"}
    assert rendered.published() == rendered.cold(*QUICK)


def test_the_full_video_is_said_to_be_out_of_date_until_every_chapter_is_current(rendered):
    before = rendered.published()
    rendered.edit("s^2", "s dot s")
    rendered.edit("2 pi r", "pi d")
    for drawn in 2, 0:
        outcome = rendered.run("render", *QUICK, "--chapter", 2)
        assert (outcome.drawn, "talk.mp4 is out of date" in outcome.stdout) == (drawn, True)
    assert changed(rendered, before) == {"chapters/02-a-square.mp4"}
    outcome = rendered.run("render", *QUICK, "--chapter", 3)
    assert (outcome.drawn, "The full video" in outcome.stdout) == (1, False)
    assert rendered.published() == rendered.cold(*QUICK)


def test_chapters_rendered_first_speak_only_their_own_words(project):
    project.write(THREE_CHAPTERS)
    outcome = project.run("render", "--quality", "low", "--chapter", 3)
    assert (outcome.drawn, outcome.spoken) == (1, ["Last comes the circle."])
    assert "talk.mp4 is not made yet" in outcome.stdout
    assert project.published().keys() == {"chapters/03-a-circle.mp4"}
    alone = project.published()
    outcome = project.run("render", "--quality", "low", "--chapter", 1, "--chapter", "square")
    assert (outcome.drawn, len(outcome.spoken), project.video.exists()) == (4, 4, True)
    assert alone.items() < project.published().items()


def test_another_quality_is_never_joined_to_the_old_one(rendered):
    before = rendered.published()
    outcome = rendered.run("render", *QUICK, "--fps", 30, "--chapter", 3)
    assert "out of date" in outcome.stdout
    assert changed(rendered, before) == {"chapters/03-a-circle.mp4"}
    rendered.run("render", *QUICK)
    assert rendered.published() == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--chapter", 4), "there is no chapter '4'"),
        (("--chapter", 0), "there is no chapter '0'"),
        (("--chapter", "a "), "names 3 chapters"),
        (("--beats", "5-6"), "there is no beat 6"),
        (("--voice", "nobody"), "--voice"),
    ],
)
def test_what_the_script_lacks_is_named(rendered, options, message):
    assert message in rendered.run("preview", *QUICK, *options, status=1).stderr


@pytest.mark.parametrize("options", [("--beats", "3-2"), ("--beats", "x"), ("--fps", 0)])
def test_a_bad_option_is_named(rendered, options):
    assert options[0] in rendered.run("preview", *options, status=2).stderr


@pytest.mark.parametrize(
    ("options", "name", "first", "last"),
    [
        (("--beats", "2-3"), "beats-2-3", 1, 2),
        (("--chapter", 2, "--beats", 2), "02-beats-2-2", 3, 3),
    ],
)
def test_some_beats_are_that_stretch_of_the_lecture(rendered, options, name, first, last):
    before = rendered.published()
    rendered.run("preview", "--voice", "none", *options)
    assert changed(rendered, before) == {f"preview/{name}.mp4"}
    start, end = (round(rendered.beats[n]["start"] * 15) for n in (first, last + 1))
    path = rendered.output / f"preview/{name}.mp4"
    assert decoding.frame_digests(path) == decoding.frame_digests(rendered.video)[start:end]
    cues = decoding.captions(path)
    assert [text for *_, text in cues] == [beat["say"] for beat in rendered.beats[first : last + 1]]
    assert cues[0][0] < 100


@pytest.mark.parametrize(
    ("options", "shape"),
    [
        (("--quality", "medium"), (1280, 720, 30)),
        (("--quality", "4K", "--fps", 60), (3840, 2160, 60)),
        (("--quality", "low", "--fps", 25), (854, 480, 25)),
    ],
)
def test_quality_and_frame_rate(project, options, shape):
    project.write(
        one_chapter([{"do": {"show": "x", "for": 0}, "pause": 0.2}], {"x": {"math": "x"}})
    )
    project.run("render", *options)
    frames = decoding.frames(project.video)
    assert (frames[0].width, frames[0].height, len(frames) / 0.2) == shape


def test_a_chapter_shorter_than_a_frame_is_refused(project):
    project.write(one_chapter([{"pause": 0}], duration=0.2))
    assert "less than a frame" in project.run("render", "--fps", 1, status=1).stderr


def test_several_scripts_each_get_a_folder_and_share_the_cache(rendered):
    other = Project(rendered.folder, "other").write(THREE_CHAPTERS.replace("2 pi r", "pi d"))
    assert rendered.run("render", "other", *QUICK).drawn == 1
    assert other.chapters[0].read_bytes() == rendered.chapters[0].read_bytes()
    assert other.chapters[2].read_bytes() != rendered.chapters[2].read_bytes()


def test_a_faulty_script_does_not_hold_up_the_next(rendered):
    other = Project(rendered.folder, "other").write(THREE_CHAPTERS)
    rendered.edit("show: rim", "show: rin")
    outcome = rendered.run("render", "other", *QUICK, status=1)
    assert "talk.yaml:20:" in outcome.stderr
    assert "other.mp4" in outcome.stdout
    assert other.video.read_bytes() == rendered.video.read_bytes()


def test_scripts_that_would_share_a_folder_are_refused(rendered):
    rendered.write(THREE_CHAPTERS, "talk.yml")
    assert "two of these scripts" in rendered.run("render", "talk.yml", status=1).stderr


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("show: rim", "show: rin"),
        ("2 pi r", "2 pie r"),
        ("show: rim", "show: rim, cue: square"),
        ("box: area", "box: area, part: q"),
    ],
)
def test_a_mistake_in_a_late_chapter_is_reported_before_any_slow_work(project, old, new):
    outcome = project.write(THREE_CHAPTERS.replace(old, new)).run("render", status=1)
    assert "talk.yaml:" in outcome.stderr
    assert (outcome.drawn, outcome.spoken, project.published()) == (0, [], {})


@pytest.mark.parametrize("voice", [(), ("--voice", "none")])
def test_speech_too_long_for_its_slot_is_refused_with_the_excess(project, voice):
    project.write("""\
        title: Tight
        chapters:
          - title: Only
            beats:
              - say: This sentence cannot possibly be said within one single second.
              - {start: 1, say: Next.}
    """)
    outcome = project.run("render", *voice, status=1)
    assert "talk.yaml:5:" in outcome.stderr
    assert " s too long" in outcome.stderr
    assert (outcome.drawn, project.published()) == (0, {})


def test_clean_empties_the_cache_and_nothing_else(rendered):
    before, entries = rendered.published(), rendered.entries
    being_written = rendered.folder / "media/.cache/entries/.0123456789abcdef.partial"
    being_written.write_text("half")
    rendered.lecture("clean", "--keep", 5)
    assert rendered.entries == entries
    assert "Freed" in rendered.lecture("clean").stdout
    assert (rendered.entries, rendered.published(), being_written.exists()) == ([], before, True)
    os.utime(being_written, (0, 0))
    rendered.lecture("clean")
    assert not being_written.exists()


def test_clean_makes_no_folder(project):
    project.lecture("clean")
    assert list(project.folder.iterdir()) == []


def test_the_cache_limit_drops_what_was_used_longest_ago(rendered):
    old = rendered.entries[0].with_name("0" * 40)
    old.write_bytes(bytes(1024**2))
    rendered.edit("Three Shapes", "Shapes")
    rendered.run("render", *QUICK, "--cache-limit", 1)
    assert not old.exists()
    rendered.edit("Shapes", "Figures")
    assert rendered.run("render", *QUICK, "--cache-limit", 0).drawn == 0
    assert rendered.entries == []
    assert json.loads(rendered.run("timeline", *QUICK).stdout) == rendered.timeline
