"""`check` finds each kind of problem that it claims to, and is quiet otherwise."""

import pytest
from boards import problems

GRAPH = "graph: {axes: {x: [0, 4], y: [0, 4]}}"


def chapter(objects, *actions, variables="{}"):
    listed = "".join(f"\n  {entry}" for entry in objects)
    beats = "".join(f"\n  - {{do: [{action}]}}" for action in actions)
    return f"vars: {variables}\nobjects:{listed}\nbeats:{beats}"


CASES = {
    "overlaps that of": chapter(
        [GRAPH, *(f"{n}: {{bars: [2], at: 2, values: .1f}}" for n in "ab")],
        "show: [a, b]",
    ),
    "runs through the label": chapter(
        [
            GRAPH,
            "a: {point: [2, 2], label: words, side: above}",
            "b: {line: {from: [2, 0], to: [2, 4]}}",
        ],
        "show: [a, b]",
    ),
    "cut off by the edge": chapter([GRAPH, "a: {vector: [5, 1]}"], "show: a"),
    "under 24 pixels": chapter(["a: {text: tiny, size: 0.5}"], "show: a"),
    "contrast under": chapter(['a: {text: dim, color: "#333333"}'], "show: a"),
    "never shown": chapter(["a: {text: seen}", "b: {text: unseen}"], "show: a"),
    "row 3 of 'a' is never shown": chapter(["a: {bullets: [x, y, z]}"], "show: a", "show: a"),
    "nothing changes on the board for 19 s": chapter(
        ["a: {text: still}"], "show: a, {indicate: a, at: 20}"
    ),
    "not on the board": chapter(["a: {text: late}"], "indicate: a", "show: a"),
    "already fully shown": chapter(["a: {text: twice}"], "show: a", "show: a"),
    "leaves the frame": chapter(
        [f"graph: {{axes: {{titles: [x, {'word ' * 40}]}}}}"], "show: graph"
    ),
    "vanishes in passing": chapter(
        ["a: {math: '${sqrt(t^2 - 0.5):.1f}'}"], "show: a", "set: {t: 1}", variables="{t: -1}"
    ),
}


@pytest.mark.parametrize("expected", CASES)
def test_a_fault_is_warned_of_at_its_place(tmp_path, expected):
    (found,) = problems(tmp_path, CASES[expected])
    assert expected in found.message and found.severity == "warning" and found.place.line > 4


def test_clipping_is_found_in_mid_movement(tmp_path):
    dot = "a: {point: [2, 1 + 20 * t * (1 - t)]}"
    script = chapter([GRAPH, dot], "show: a", "set: {t: 1}", variables="{t: 0}")
    assert ["cut off" in found.message for found in problems(tmp_path, script)] == [True]


def test_an_overlap_is_found_in_mid_movement(tmp_path):
    bars = [f"{n}: {{bars: [2], at: {x}, values: .9f}}" for n, x in ("a2", "bt")]
    script = chapter([GRAPH, *bars], "show: [a, b]", "set: {t: 3.4}", variables="{t: 0.6}")
    assert ["overlaps" in found.message for found in problems(tmp_path, script)] == [True]


def test_a_board_that_is_too_full_is_an_error_at_the_show_that_overfills_it(tmp_path):
    lists = [f"b{n}: {{bullets: [{'row, ' * 9}]}}" for n in range(3)]
    (found,) = problems(tmp_path, chapter(lists, "show: b0", "show: b1", "show: b2"))
    assert (found.severity, found.place.line) == ("error", 13) and "too full" in found.message


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        ("{emphasize: a, part: z}", "'z' is not in this math"),
        ("{emphasize: a, part: {quote: x, nth: 3}}", "only 2"),
        ("{emphasize: a, part: {row: 2}}", "no row 2"),
        ("{indicate: dots, part: 3}", "from 1 to 2"),
        ("{turn: graph}", "not a `space`"),
        ("{zoom: a}", "not a figure"),
        ("{move: a, to: sideways}", "a side of the board"),
        ("{become: a, to: 'frac(1'}", ""),
    ],
)
def test_an_action_that_cannot_be_done_is_an_error_at_that_action(tmp_path, action, expected):
    objects = [GRAPH, "a: {math: x + x}", "dots: {points: [[1, 1], [2, 2]]}"]
    (found,) = problems(tmp_path, chapter(objects, "show: [a, dots]", action))
    assert (found.severity, found.place.line) == ("error", 12) and expected in found.message


def test_a_sound_board_has_no_findings(tmp_path):
    objects = [GRAPH, "a: {plot: x^2, label: $f$}", "b: {math: f(x) = x^2}"]
    assert problems(tmp_path, chapter(objects, "show: a", "show: b", "indicate: a")) == []
