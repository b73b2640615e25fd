"""The students' page, in Chromium."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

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
from projects import QUICK, Project, picture

LECTURE = {
    "title": f"Slopes {MARKUP}",
    "pronounce": dict.fromkeys(MARKUP.split(), "tag"),
    "chapters": [
        {
            "title": "A Line",
            "vars": {"m": 1},
            "objects": {
                "graph": {"axes": {"x": [0, 3], "y": [0, 3]}},
                "line": {"plot": "m * x", "label": "slope ${m:.1f}"},
            },
            "beats": [
                {"say": "Here is a line, as Poincaré drew it.", "do": {"show": "line"}, "pause": 9},
                {"say": "Now watch it tilt.", "do": {"set": {"m": 0.2}}, "pause": 4},
            ],
        },
        {
            "title": f"Second {MARKUP}",
            "objects": {"note": {"text": f"A zebra {MARKUP}"}},
            "beats": [
                {"say": f"Keep {MARKUP} as text.", "do": {"show": "note"}},
                *({"say": f"Filler {n}.", "pause": 0} for n in range(12)),
                {"say": "The last line squares $x^2$."},
            ],
        },
    ],
}


@pytest.fixture(scope="module")
def lecture(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("page"), "é #1 ?50%").write(LECTURE)
    project.run("render", *QUICK)
    return project


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, lecture):
    with watched_page(browser, "file:") as page:
        page.goto((lecture.output / "index.html").as_uri())
        until(page, "video.readyState > 0")
        yield page


def until(page, condition):
    video = page.query_selector("video")
    page.wait_for_function(f"(video) => {condition}", arg=video)


def until_at(page, seconds):
    until(page, f"Math.abs(video.currentTime - {seconds}) < 0.01 && !video.seeking")


def test_the_transcript_and_captions_follow_playback_from_disk(page, lecture):
    page.get_by_role("button", name="Captions").click()
    until(page, "video.textTracks[0].mode === 'showing'")
    page.locator(".beat .time").nth(1).click()
    page.eval_on_selector("video", "(video) => video.play()")
    expect(page.locator(".beat p [aria-current]")).to_have_text("tilt.")
    expect(page.locator(".beat[aria-current] p")).to_have_text("Now watch it tilt.")
    cues = page.eval_on_selector("video", "(v) => [...v.textTracks[0].cues].map((c) => c.text)")
    assert "Now watch it tilt." in cues

    page.eval_on_selector("video", f"(v) => {{ v.currentTime = {lecture.beats[-1]['start']} }}")
    expect(page.locator("nav [aria-current]")).to_contain_text("Second")
    expect(page.locator(".beat").last).to_be_in_viewport()


def test_words_chapters_and_links_seek(page, lecture):
    page.get_by_text("tilt.").click()
    until_at(page, lecture.beats[1]["words"][3]["start"])
    page.locator("nav a").nth(1).press("Enter")
    until_at(page, start := lecture.timeline["chapters"][1]["start"])

    page.get_by_role("button", name="Link to this moment").click()
    link = page.url
    page.goto("about:blank")
    page.goto(link)
    until_at(page, round(start, 1))
    page.goto(link.partition("#")[0] + "#t=0:12.5")
    until_at(page, 12.5)


def test_search_finds_words_and_what_is_on_the_board(page, lecture):
    search, found = page.get_by_role("searchbox"), page.locator(".beat:visible")
    search.fill("as POINCARE")
    expect(found).to_have_count(1)
    assert page.evaluate("[...CSS.highlights.get('found')].map(String)") == ["as Poincaré"]
    search.fill("zebra")
    expect(found.locator("li")).to_be_visible()
    search.fill("x2")
    search.press("Enter")
    until_at(page, lecture.beats[-1]["start"])
    search.fill("(.*")
    expect(page.locator("#found")).to_have_text("No passages")
    search.fill("")
    expect(found).to_have_count(len(lecture.beats))


def test_markup_stays_text(page):
    page.get_by_role("button", name="Describe the board").click()
    assert page.title() == page.inner_text("h1") == LECTURE["title"]
    for selector in ("nav .name", "h2", ".beat p", ".beat li:visible"):
        expect(page.locator(selector, has_text=MARKUP).first).to_be_visible()
    captions = "(v) => [...v.textTracks[0].cues].map((c) => c.getCueAsHTML().textContent).join(' ')"
    assert MARKUP in " ".join(page.eval_on_selector("video", captions).split())
    assert not page.locator("img").count()
    assert page.evaluate("window.hacked") is None


@pytest.mark.parametrize(("scheme", "size"), [("dark", None), ("light", PHONE)])
def test_it_is_accessible(page, scheme, size):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size(size or page.viewport_size)
    page.get_by_role("button", name="Describe the board").click()
    page.get_by_text("watch").click()
    assert serious_violations(page) == []
    assert not overflows_sideways(page)


def test_held_frames_seek_and_play_even_on_a_host_without_ranges(browser, lecture):
    files = partial(SimpleHTTPRequestHandler, directory=lecture.output)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        home = f"http://127.0.0.1:{host.server_port}/"
        with watched_page(browser, home) as page:
            page.goto(f"{home}#t=16.02")
            shown = {}
            for seconds in (16.02, 4.02):  # deep in holds, and backwards
                page.evaluate(f"location.hash = 't={seconds}'")
                until_at(page, seconds)
                until(page, "video.readyState >= 2")
                shown[seconds] = pixels_of(page, "video")
                assert differing(shown[seconds], lecture.still(seconds, *QUICK)) == 0
            assert differing(*shown.values()) > 500

            page.eval_on_selector(
                "video", "(v) => { v.playbackRate = 8; v.muted = true; v.play() }"
            )
            until(page, "video.currentTime > 15")
            assert page.eval_on_selector("video", "(video) => video.error") is None
        host.shutdown()


def test_the_poster_is_a_settled_board_in_its_true_colours(lecture):
    poster, board = picture(lecture.output / "poster.jpg"), lecture.still(5, *QUICK)
    assert differing(poster, board) == 0
    assert abs(poster[0, 0] - board[0, 0]).max() <= 3
