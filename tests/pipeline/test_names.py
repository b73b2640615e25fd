"""Users' paths, titles and prose stay what they are, and output stays in its folder."""

import html
import sys
from pathlib import Path

import decoding
import PIL.Image
import pytest
from projects import QUICK, THREE_CHAPTERS, Project, one_chapter

AWKWARD = r"costs $10 # * _ @ <b> & --> {x} \N"


def files_in(folder):
    return {path for path in folder.rglob("*") if path.is_file()}


def test_a_renamed_or_removed_chapter_leaves_no_file_and_others_files_stay(rendered):
    own = [rendered.output / name for name in ("chapters/09-mine.mp4", "chapters/notes.txt", "x")]
    for path in own:
        path.write_text("mine")
    rendered.write(THREE_CHAPTERS.split("  - title: A Circle")[0].replace("A Line", "A Slope"))
    assert rendered.run("render", *QUICK).drawn == 0
    names = [path.name for path in rendered.chapters]
    assert names == ["01-a-slope.mp4", "02-a-square.mp4", "09-mine.mp4"]
    assert [title for title, *_ in decoding.marks(rendered.video)] == ["A Slope", "A Square"]
    assert all(path.read_text() == "mine" for path in own)


@pytest.mark.parametrize("record", ["", '{"files": {"talk.mp'])
def test_a_damaged_record_of_what_was_written_is_started_afresh(rendered, record):
    before = rendered.published()
    (rendered.output / ".written.json").write_text(record)
    rendered.run("render", *QUICK)
    assert rendered.published() == before


@pytest.mark.parametrize("name", ['my talk\'s "best" [1] 100%d', "Лекция 数学", "-a:b"])
def test_awkward_paths_work(tmp_path, name):
    (tmp_path / name).mkdir()
    project = Project(tmp_path / name, name)
    PIL.Image.new("RGB", (4, 3), "red").save(project.folder / f"{name}.png")
    beats = [{"say": "Look.", "do": {"show": "it", "for": 0}}]
    project.write(one_chapter(beats, {"it": {"image": f"{name}.png"}}))
    project.lecture("render", *QUICK, "--jobs", 1, f"--out={name}", "--", project.script)
    frame = decoding.frames(project.folder / name / name / f"{name}.mp4")[2]
    assert decoding.rgb(frame)[240, 427, 0] > 250


@pytest.mark.parametrize("name", ["..", ".cache", "preview"])
def test_no_title_or_script_name_leads_out_of_the_folder(tmp_path, name):
    titles = [
        "../../up",
        "/etc/a/b",
        "..",
        "C:\\a",
        "Σ 数学 é",
        "x" * 300,
        "字" * 300,
        "same",
        "same",
    ]
    chapters = [{"title": title, "beats": [{"pause": 0.1}]} for title in titles]
    (tmp_path / "deep").mkdir()
    project = Project(tmp_path / "deep", name).write({"title": "../..", "chapters": chapters})
    project.run("render", *QUICK)
    project.run("sheet", *QUICK)
    [folder] = (project.folder / "media").glob("[!.]*")
    written = files_in(tmp_path) - files_in(project.folder / "media/.cache") - files_in(folder)
    assert written == {project.folder / project.script}
    videos = sorted(folder.glob("chapters/*.mp4"))
    assert [decoding.marks(path)[0][0] for path in videos] == titles
    assert videos[4].name == "05-σ-数学-é.mp4"


def test_awkward_prose_stays_text_in_captions_metadata_and_the_page(project):
    script = one_chapter([{"say": AWKWARD, "speed": 2}], title=f"{AWKWARD}\nof $R^2$")
    project.write(script | {"title": AWKWARD}).run("render", *QUICK)
    title = f"{AWKWARD} of R²"
    with decoding.opened(project.video) as file:
        assert file.metadata["title"] == AWKWARD
    assert decoding.marks(project.video)[0][0] == title
    assert (project.output / "chapters.txt").read_text(encoding="utf-8") == f"0:00 {title}\n"
    assert project.beats[0]["say"] == AWKWARD
    assert " ".join(text for *_, text in decoding.captions(project.video)) == AWKWARD
    vtt = " ".join(text for *_, text in decoding.captions(project.output / "talk.vtt"))
    assert html.unescape(vtt) == AWKWARD
    assert "<b>" not in vtt
    assert "@ <b>" not in (project.output / "index.html").read_text(encoding="utf-8")


def test_a_render_reads_only_the_files_named_and_opens_no_connection(project):
    for name in "secret.txt", "other.yaml", "data.csv":
        project.write("private", name)
    PIL.Image.new("RGB", (4, 3)).save(project.folder / "named.png")
    objects = {
        "it": {"image": "named.png"},
        "prose": {"text": '#read("secret.txt") #include "secret.txt" \\input{secret.txt}'},
    }
    project.write(one_chapter([{"say": "data.csv", "do": {"show": list(objects)}}], objects))
    opened, connections, is_watching = set(), [], True

    def watch(event, arguments):
        if is_watching and event == "open" and isinstance(arguments[0], str | Path):
            opened.add(Path(arguments[0]).absolute())
        if is_watching and event in ("socket.connect", "socket.getaddrinfo"):
            connections.append(arguments)

    sys.addaudithook(watch)  # which cannot be removed
    try:
        project.run("render", *QUICK)
    finally:
        is_watching = False
    assert {p.name for p in opened if p.parent == project.folder} == {"talk.yaml", "named.png"}
    assert connections == []
