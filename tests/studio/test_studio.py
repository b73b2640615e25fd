"""The studio's page in Chromium, and its server, as one real process."""

import re
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from browsing import (
    MARKUP,
    PHONE,
    chromium,
    differing,
    overflows_sideways,
    pixels_of,
    serious_violations,
    watched_page,
)
from playwright.sync_api import expect
from projects import QUICK, THREE_CHAPTERS, Project

from regression_geometry.cache import Cache
from regression_geometry.narration.speech import Speech

SCENE = """
from regression_geometry.scene import LectureScene

class Mine(LectureScene):
    @classmethod
    def parts(cls, given):
        return {"motto": {"text": "From a class"}}
"""
WITH_FILES = """
title: Files
chapters:
  - title: Own
    scene: mine.py:Mine
    beats: [{do: {show: motto, for: 0}}]
  - title: Data
    scene: Residuals
    with: {csv: data/farms.csv, x: a, y: b}
    beats: [{do: {show: points, for: 0}}]
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def studio(tmp_path_factory, running):
    project = Project(tmp_path_factory.mktemp("studio")).write(THREE_CHAPTERS)
    with running(project, "--voice", "none") as process:
        process.project = project
        yield process


@pytest.fixture(scope="module")
def open_page(browser, studio):
    with watched_page(browser, studio.address) as page:
        page.goto(studio.address)
        yield page


@pytest.fixture
def project(studio):
    return studio.project


@pytest.fixture
def page(open_page, project, request):
    project.write(THREE_CHAPTERS.replace("Three Shapes", request.node.name))
    expect(open_page.locator("h1")).to_have_text(request.node.name)
    open_page.keyboard.press("Home")
    return open_page


def seconds(page):
    return float(page.get_attribute("#chapters", "aria-valuenow"))


def board(page):
    expect(page.locator("#picture")).to_have_attribute("aria-busy", "false")
    return pixels_of(page, "#picture")


def line(page, text):
    return page.locator("#source li", has_text=text)


def go_to_the_power(page):
    line(page, "Mind the power").click()
    page.locator("#words span", has_text="the").click()


def test_playing_moves_the_picture_the_words_and_the_script(page):
    empty = board(page)
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#words .said").last).to_have_text("line.")
    expect(page.locator("#beat-name")).to_have_text("Beat 2")
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert differing(board(page), empty) > 500

    page.keyboard.press("Home")
    page.keyboard.press("]")
    page.locator("#words span", has_text="watch").click()
    expect(page.locator("#words .current")).to_have_text("watch")
    expect(page.locator("#source .current")).to_contain_text("Now watch it tilt")
    expect(page.locator("#actions .action.current")).to_have_text("set m")
    expect(page.locator("#line")).to_have_text("line 11")


def test_a_scrubbed_frame_is_the_frame_of_the_render(page, project):
    strip = page.locator("#chapters").bounding_box()
    page.mouse.move(strip["x"] + strip["width"] - 5, strip["y"] + 9)
    page.mouse.down()
    page.mouse.move(strip["x"] + strip["width"] * 0.55, strip["y"] + 9, steps=8)
    page.mouse.up()
    expect(page.locator("#chapters .current")).to_have_text("2 A Square")
    assert differing(board(page), project.still(seconds(page), *QUICK)) == 0

    line(page, "Now watch it tilt").click()
    page.locator("#words span", has_text="watch").click()
    page.keyboard.type("..")  # two frames into the movement
    moving = board(page)
    assert differing(moving, project.still(seconds(page), *QUICK)) == 0
    page.keyboard.type(".")
    assert differing(moving, board(page)) > 100


def test_a_save_refreshes_the_picture_at_the_same_beat(page, project):
    go_to_the_power(page)
    before, then = board(page), seconds(page)
    text = (project.folder / project.script).read_text()
    text = text.replace("A = s^2", "B = t^3").replace("Here is a line.", "Here it is at long last.")
    text = text.replace("      - {say: Mind", "      - say: An added beat.\n      - {say: Mind")
    project.write(text, "talk.tmp")  # as editors do that replace the file
    (project.folder / "talk.tmp").replace(project.folder / project.script)

    expect(page.locator("#beat-name")).to_have_text("Beat 3")
    expect(page.locator("#words .current")).to_have_text("the")
    assert seconds(page) > then + 1
    assert differing(board(page), before) > 50
    assert differing(board(page), project.still(seconds(page), *QUICK)) == 0


@pytest.mark.parametrize(
    ("good", "bad", "error"),
    [
        ("{math: A = s^2}}", "{math: A = s^2}", "not valid YAML"),
        ("cue: power", "cue: powr", "talk.yaml:16"),
        ("A = s^2", "A = nosuch", "talk.yaml:13"),
    ],
    ids=["yaml", "cue", "formula"],
)
def test_a_broken_script_keeps_the_last_good_picture(page, project, good, bad, error):
    go_to_the_power(page)
    before = board(page)
    project.edit(good, bad)
    expect(page.locator("#fault")).to_contain_text(error)
    expect(page.locator("#status")).to_have_text("Showing the last good version")
    page.keyboard.press("Home")
    assert differing(board(page), before) > 50
    go_to_the_power(page)
    assert differing(board(page), before) == 0

    project.edit(bad, good)
    expect(page.locator("#status")).to_have_text("Up to date")
    expect(page.locator("#fault")).to_be_hidden()


def test_findings_come_from_every_chapter_and_follow_their_lines(page, project):
    project.edit("{rim: {math", "{spare: {text: Hello}, rim: {math")
    expect(page.locator("#problems")).to_contain_text("talk.yaml:18:15 'spare' is never shown")
    project.edit("chapters:", "# a comment\nchapters:")
    expect(page.locator("#problems")).to_contain_text("talk.yaml:19:15")
    expect(page.locator("#source .warning")).to_contain_text("spare")
    project.edit("2 pi r", "nosuch")
    expect(page.locator("#fault")).to_contain_text("nosuch")


def test_data_and_scene_files_are_watched(page, project):
    project.write(SCENE, "mine.py").write(WITH_FILES)
    expect(page.locator("#fault")).to_contain_text("data/farms.csv")
    (project.folder / "data").mkdir()
    project.write("a,b\n1,1\n2,3\n3,2\n", "data/farms.csv")
    expect(page.locator("h1")).to_have_text("Files")

    for place, change in (
        ("show: motto", ("a class", "the same class, saved again", "mine.py")),
        ("show: points", ("3,2", "3,9", "data/farms.csv")),
    ):
        line(page, place).click()
        board(page)
        before = page.evaluate("document.querySelector('#picture').toDataURL()")
        project.edit(*change)
        changed = "(old) => document.querySelector('#picture').toDataURL() !== old"
        page.wait_for_function(changed, arg=before, polling=100)
    project.edit("return {", "return 1 / 0, {", "mine.py")
    expect(page.locator("#fault")).to_contain_text("mine.py:7")


def test_markup_stays_text_and_the_page_is_accessible(page, project):
    spoken = ", ".join(f"'{word}': tag" for word in MARKUP.split())
    script = THREE_CHAPTERS.replace("Three Shapes", f"'{MARKUP}'\npronounce: {{{spoken}}}")
    project.write(re.sub(r"A Line|Here is a line\.", f"'{MARKUP}'", script))
    for selector in ("h1", "#words", "#chapters", "#source"):
        expect(page.locator(selector)).to_contain_text(MARKUP)
    project.edit("show: line", f"show: '{MARKUP}'")
    expect(page.locator("#fault")).to_contain_text(MARKUP)
    assert not page.locator("img").count()
    assert page.evaluate("window.hacked") is None
    assert serious_violations(page) == []
    desktop = page.viewport_size
    page.set_viewport_size(PHONE)
    assert not overflows_sideways(page)
    page.set_viewport_size(desktop)


def status(studio, path, method="GET", **headers):
    connection = HTTPConnection(urlsplit(studio.address).netloc)
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    return connection.getresponse().status


@pytest.mark.parametrize("path", ["/", "/events", "/frame/1/0", "/web/studio.js"])
def test_other_hosts_and_origins_are_refused(studio, path):
    assert status(studio, path, Origin=studio.address.rstrip("/")) in (200, 204)
    assert status(studio, path, Host="localhost") in (200, 204)
    for host in ("example.com", "127.0.0.1.example.com"):
        assert status(studio, path, Host=host) == 400
    for origin in ("https://example.com", "null", "http://127.0.0.1:1"):
        assert status(studio, path, Origin=origin) == 403
    assert status(studio, path, Sec_Fetch_Site="cross-site") == (200 if path == "/" else 403)
    assert status(studio, path, "POST") == 405


def test_nothing_but_this_lecture_is_served(studio, project):
    Cache(project.folder / "media/.cache").put("other", Speech(1, (), 8000, b"00").pack())
    for path in (
        *("/talk.yaml", "/media/.cache/entries/other", "/sound/other"),
        *("/web/../server.py", "/web/..%2Fserver.py", "/sound/..%2F..%2F..%2Ftalk.yaml"),
    ):
        assert status(studio, path) == 404


def test_it_listens_on_loopback_only(studio):
    sockets = psutil.Process(studio.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_a_port_in_use_is_explained(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = project.run("studio", "--port", taken.getsockname()[1], status=1)
    assert "it is in use" in outcome.stderr


def test_the_real_voice_arrives_and_is_heard_at_its_time(browser, running, tmp_path):
    project = Project(tmp_path).write("title: [")  # it opens on a broken script too
    with running(project) as studio, watched_page(browser, studio.address) as page:
        page.add_init_script("""
          const start = AudioBufferSourceNode.prototype.start;
          AudioBufferSourceNode.prototype.start = function (when, offset) {
            const peak = this.buffer.getChannelData(0).reduce((a, b) => Math.max(a, b));
            const now = Number(document.querySelector("#chapters").ariaValueNow);
            const begins = now + when - this.context.currentTime - offset;
            const [length, state] = [this.buffer.duration, this.context.state];
            window.heard = { peak, begins, length, state };
            start.call(this, when, offset);
          };""")
        page.goto(studio.address)
        expect(page.locator("#fault")).to_be_visible()
        project.write("title: T\nchapters: [{title: C, beats: [{pause: 1}, Hello there.]}]")
        expect(page.locator("#status")).to_have_text("Up to date")
        page.get_by_role("button", name="Play").click()
        heard = page.wait_for_function("() => window.heard").json_value()
    project.run("render", "--quality", "low")
    beat = project.beats[1]
    assert heard["state"] == "running"
    assert heard["peak"] > 0.1
    assert heard["length"] == pytest.approx(beat["speech_end"] - beat["start"], abs=0.01)
    assert heard["begins"] == pytest.approx(beat["start"], abs=0.3)
