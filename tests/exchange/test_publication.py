import json
from pathlib import Path

import pytest

DEFINE = ("--define", "path=4*x - x^2")
VERBS = {
    "is shown": "show",
    "is hidden": "hide",
    "is indicated": "indicate",
    "is emphasized": "emphasize",
    "no longer": "unemphasize",
    "is redrawn": "set",
    "ticks": "set",
    "becomes": "become",
    "moves": "move",
    "turns": "turn",
    "A box": "box",
}


@pytest.fixture
def file(desk):
    return json.loads(desk.sample("publication.json"))


@pytest.fixture(scope="module")
def imported(desk):
    return desk.take("sample.json", desk.sample("publication.json"), *DEFINE)


def scenes(file):
    return file["publication"]["watch"]["scenes"]


def test_every_kind_becomes_an_ordinary_object(imported):
    assert imported.code == 0
    first, second = imported.script["chapters"]
    graph, room = {"in": "graph"}, {"in": "room"}
    assert first["vars"] == {"t": 1}
    assert first["objects"] == {
        "ball": {"point": ["t", "4 * t - t ** 2"], "label": "${t:.1f}", "color": "yellow", **graph},
        "drop": {
            "line": {"from": ["t", 0], "to": ["t", "4 * t - t * t"]},
            **{"label": "$h$", "color": "red", **graph},
        },
        "graph": {"axes": {"x": [0, 4, 1], "y": [0, 5]}},
        "heading": {"heading": "Up, Then Down"},
        "heading_2": {"heading": "Three Heights"},
        "heights": {
            "table": [["Time", "$h + 0$"], ["1", "3"], ["2", "4"], ["3", "3"]],
            "header": True,
        },
        "law": {"math": 'upright("height") = 4 t - t^2'},
        "note": {"text": 'No air, "of course"'},
        "path": {"plot": "4*x - x^2", "over": [0, 4], "color": "blue", **graph},
        "top": {"point": [2, 4], "label": "top", "color": "green", **graph},
    }
    assert second["objects"] == {
        "corner": {
            "angle": {"at": [1, 1, 0], "from": [0, 0, 0], "to": [1, 1, 2]},
            **{"color": "yellow", **room},
        },
        "east": {"vector": {"to": [1, 0]}, "label": "$u$", "color": "blue", "in": "sheet"},
        "floor": {
            "plane": {"span": [[1, 0, 0], [0, 1, 0]], "over": [[-0.12, 1.12], [-0.12, 1.12]]},
            **{"color": "blue", **room},
        },
        "pole": {
            "vector": {"from": [1, 1, 0], "to": [1, 1, 2]},
            **{"label": "$p$", "color": "red", **room},
        },
        "remark": {"text": "Shadows are never longer at noon."},
        "room": {"space": {"x": [-1, 2], "y": [-1, 2], "z": [0, 2.5]}},
        "rule": {"panel": "A pole stands square to the ground."},
        "sheet": {"figure": {"x": [-1, 3], "y": [-1, 1]}},
        "work": {"derivation": ["a^2 &= 1 + 1", "a &= sqrt(2)"]},
    }


def test_every_word_and_event_keeps_its_time(desk, imported, file):
    timeline = json.loads(desk.silently("timeline", imported.path).stdout)
    for scene, chapter in zip(scenes(file), timeline["chapters"], strict=True):
        assert (chapter["start"], chapter["end"]) == (scene["start"], scene["end"])
        for beat, timed in zip(scene["beats"], chapter["beats"], strict=True):
            assert (timed["say"], timed["start"]) == (beat["say"], round(beat["start"], 3))
            done = {
                (action["start"], action["verb"], name)
                for action in timed["actions"]
                for name in action["target"].split(", ")
            }
            for time, text in beat["does"]:
                verb = next(verb for words, verb in VERBS.items() if words in text)
                assert (time, verb, {"set": "t", "box": "law"}.get(verb, text.split()[0])) in done


@pytest.mark.parametrize(
    "repair",
    [
        "the rows of 'heights' are cut short",
        "no event shows 'heading_2', so it heads the board cleared at 0:18.0",
        "'east' is shown before its figure, so 'sheet' comes with it at 0:51.0",
        "'east' has no end",
        "'floor' has no size",
        "the label of 'ball' is the value of 't'",
        "does not say where things move to",
        "slug, subject, summary",
    ],
)
def test_repairs_are_reported(imported, repair):
    assert repair in imported.messages


def test_a_missing_function_is_named_and_nothing_is_written(desk, file):
    result = desk.take("a.json", file)
    assert result.code == 1 and not result.path.exists()
    assert "function that 'path' plots" in result.messages
    assert "--define 'path=" in result.messages


@pytest.mark.parametrize(
    ("definition", "message"),
    [("pth=x", "did you mean 'path'"), ("path=x +", "in --define path"), ("path", "a name and")],
)
def test_a_bad_definition_is_refused(desk, file, definition, message):
    result = desk.take("a.json", file, "--define", definition)
    assert result.code and message in result.messages and not result.path.exists()


def test_a_definition_for_one_chapter_wins(desk, file):
    result = desk.take("a.json", file, "--define", "1:path=x", *DEFINE, "--define", "t=3")
    assert result.of_kind("plot") == ["x"]
    assert result.script["chapters"][0]["vars"] == {"t": 3}


def test_what_cannot_be_read_is_left_out_and_reported(desk, file):
    scene, marker = scenes(file)[0], desk.folder / "ran"
    scene["objects"] |= {
        "blob": "a Blob drawn in graph",
        "trap": f"a Point drawn in graph (location=open({str(marker)!r}, 'w'))",
        "odd": "a Point [mauve] drawn in graph (location=(1.0, 1.0), glow=2)",
        "babble": "some words",
    }
    scene["beats"][0]["does"] += [
        [1, "law dances."],
        [1, "blob is shown on the screen."],
        [1, "top is redrawn as the numbers it depends on change."],
        [99, "law is indicated."],
    ]
    scene["beats"][1]["live"].append("odd")
    scene["music"] = "none"
    file["publication"]["transcript"] += " And more."
    result = desk.take("a.json", file, *DEFINE)
    assert result.code == 0 and not marker.exists()
    for words in (
        *("'blob' is left out", "'trap' is left out", "'babble' is left out", "'mauve'", "`glow`"),
        *("'law dances.' is left out", "has no 'blob'", "no number that it depends on changes"),
        *("1:39.0 is outside", "'odd' is live at 0:06.1", "'music'", "`transcript` does not agree"),
    ):
        assert words in result.messages


def test_a_view_that_hides_a_vector_is_changed(desk, file):
    scenes(file)[1]["objects"]["pole"] = "a Vector drawn in room (end=(0.46, -0.8, 0.37))"
    result = desk.take("a.json", file, *DEFINE)
    actions = result.script["chapters"][1]["beats"][0]["do"]
    assert abs(next(a for a in actions if "turn" in a)["to"]["azimuth"] - 30) > 45


def test_dollar_signs_in_a_transcript_stay_text(desk, file):
    say = scenes(file)[1]["beats"][3]["say"] = "Pay $a$ or ${b}."
    exported, _ = desk.export(desk.take("a.json", file, *DEFINE).path)
    assert scenes(exported)[1]["beats"][3]["say"] == say


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"start": 19,', '"start": "soon",', "beats.2.start' should be a valid number"),
        ('"start": 19,', '"start": 2,', "does not start within its scene"),
        ('"start": 19,', '"start": 19,,', "not valid JSON"),
        ('"end": 62,', '"end": 1e9,', "should be less than"),
    ],
)
def test_bad_input_is_refused_at_its_line(desk, old, new, message):
    text = desk.sample("publication.json")
    result = desk.take("a.json", text.replace(old, new), *DEFINE)
    line = text[: text.index(old)].count("\n") + 1
    assert result.code == 1 and not result.path.exists()
    assert f"a.json:{line}:" in result.messages and message in result.messages


def test_a_script_that_will_not_render_is_said_to_be_so(desk, file):
    scenes(file)[1]["beats"][3]["say"] = "Far too many words. " * 20
    result = desk.take("a.json", file, *DEFINE)
    assert result.code == 1 and "once these errors are mended" in result.messages


def test_an_existing_script_is_replaced_only_when_asked(desk):
    source, script = desk.folder / "short.md", desk.folder / "mine.yaml"
    source.write_text("Hello.")
    script.write_text("my work")
    assert "--force" in desk.run("import", source, "-o", script).output
    assert script.read_text() == "my work"
    assert desk.run("import", source, "-o", script, "--force").exit_code == 0
    assert "Hello." in script.read_text()


def test_exporting_an_import_gives_the_publication_back(desk, imported, file):
    exported, _ = desk.export(imported.path)
    assert exported.keys() == file.keys()
    assert exported["publication"].keys() == file["publication"].keys()
    for key in ("title", "transcript", "chapters", "durationSeconds"):
        assert exported["publication"][key] == file["publication"][key]
    for scene, back in zip(scenes(file), scenes(exported), strict=True):
        assert back["objects"].keys() == scene["objects"].keys()
        for beat, again in zip(scene["beats"], back["beats"], strict=True):
            assert (again["start"], again["say"]) == (round(beat["start"], 3), beat["say"])
            assert all(e in again["does"] for e in beat["does"] if not e[1].startswith("note is h"))
    lives = [beat["live"] for beat in scenes(exported)[0]["beats"]]
    assert lives == [[], scenes(file)[0]["beats"][1]["live"], ["heading_2"]]


def test_the_example_in_the_manual_imports(desk):
    manual = (Path(__file__).parents[2] / "docs" / "import-export.md").read_text("utf-8")
    example = manual.partition("```json")[2].partition("```")[0]
    result = desk.take("talk.json", example, "--define", "curve=x**2 - 1")
    assert result.code == 0 and result.of_kind("plot") == ["x**2 - 1"]


def test_stray_characters_and_numbers_as_text_change_nothing(desk, imported):
    text = desk.sample("publication.json").replace('"version": 1', '"version": "1"')
    text = text.replace("A Ball and", r"\u001b[32mA Ball\tand").replace("Up, Then", r"Up,\tThen")
    assert desk.take("a.json", text, *DEFINE).script == imported.script
