import base64
import json
from io import BytesIO

import PIL.Image
import pytest


def png():
    PIL.Image.new("RGBA", (40, 30), (0, 0, 0, 0)).save(file := BytesIO(), "PNG")
    return file.getvalue()


@pytest.fixture
def draft(desk):
    """Imports Markdown. The command itself checks the draft, and fails if it has errors."""

    def take(text):
        result = desk.take("notes.md", text)
        assert result.code == 0, result.messages
        return result

    return take


def test_notes_become_a_draft_that_previews(desk, draft):
    result = draft(desk.sample("notes.md"))
    titles = [chapter["title"] for chapter in result.script["chapters"]]
    assert titles == ["Geometric Series", "The Sum", "Summary"]
    assert result.objects[2:] == [
        {"heading": "The Sum"},
        {"text": "Call the sum $S$, and multiply it by $r$:"},
        {"derivation": ["S &= 1 + r + r^2", "rS &= r + r^2 + r^3"]},
        {"bullets": ["Subtract the rows.", "Divide by $1 - r$."], "numbered": True},
        {"panel": "The limit exists when $|r| < 1$."},
        {"heading": "A Check"},
        {"table": [["Day", "$|x|$"], ["1", "8"], ["2", "4.5"]]},
        {"code": "total = sum(8 / 2**day for day in range(50))", "language": "python"},
        {"heading": "Summary"},
        {"bullets": ["The terms shrink.", "The sum is finite."]},
    ]
    assert result.said[1] == r"A café halves its price of \$8 each day. What do you pay in all?"
    desk.silently("check", result.path, "--strict")
    desk.silently("preview", result.path, "--chapter", "Summary")
    assert list((desk.folder / "out").glob("*/preview/chapters/03-summary.mp4"))


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        ("From $5 to $10, or $5-$6.", r"From \$5 to \$10, or \$5-\$6."),
        ("Set `$HOME` and `$PATH`.", r"Set \$HOME and \$PATH."),
        ("Both $a_1 * b_1$ and $a_2 * b_2$.", "Both $a_1 * b_1$ and $a_2 * b_2$."),
        (r"So \(x\), $ y^2 $, $`z`$ and $$w$$ too.", "So $x$, $y^2$, $z$ and $w$ too."),
        (r"Take ${n \choose k}$.", r"Take $\!{n \choose k}$."),
        (r"As in \[1\], see [this](http://a.test).", "As in [1], see this."),
        ("Some H<sub>2</sub>O<!-- aside --> &amp; ice", "Some H$_{2}$O & ice"),
        (r"$\newcommand{\v}[1]{\mathbf{#1}}$ Let $\v x$ be.", r"Let $\mathbf{x}$ be."),
        (r"No: # yes, {a: [b", "No: # yes, {a: [b"),
    ],
)
def test_prose_is_read_as_it_was_meant(draft, markdown, shown):
    assert draft(markdown).of_kind("text") == [shown]


@pytest.mark.parametrize(
    "markdown",
    [
        "$$a = b$$",
        "\\[\na = b\n\\]",
        "```math\na = b\n```",
        "\\begin{equation}\na = b \\label{one} % why\n\\end{equation}",
        "> $$\n> a = b\n> $$",
        "- So\n  $$\n  a\n  = b\n  $$",
    ],
)
def test_displayed_maths_in_any_dialect(draft, markdown):
    assert draft(markdown).of_kind("math") == ["a = b"]


def test_code_is_kept_exactly(draft):
    code = 'echo "$a$ ${b}" $$\n    \\begin{align} \\(x\\) <b>'
    assert draft(f"```\n{code}\n```\n\n    $c$ d\n").of_kind("code") == [code, "$c$ d"]


def test_long_things_are_split_and_none_of_them_is_lost(desk, draft):
    code = [f"line_{n} = {n}" for n in range(40)]
    terms = [f"a_{{{n}}} x" for n in range(40)]
    sentences = [f"Sentence number {n} is of no great interest." for n in range(30)]
    items = [f"Item {n}" for n in range(25)]
    rows = [[f"cell {r}.{c} is wide" for c in range(9)] for r in range(14)]
    table = [f"|{'|'.join(row)}|" for row in (rows[0], ["-"] * 9, *rows[1:])]
    parts = (
        "\n".join(["```", *code, "```"]),
        f"$$y = {' + '.join(terms)}$$",
        " ".join(sentences),
        "\n".join(f"- {item}" for item in items),
        "\n".join(table),
    )
    result = draft("\n\n".join(parts))
    assert "\n".join(result.of_kind("code")).split("\n") == code
    formula = " ".join(row[1:] for rows in result.of_kind("derivation") for row in rows)
    assert formula == f"y = {' + '.join(terms)}"
    assert " ".join(result.of_kind("text")) == " ".join(sentences)
    assert [item for part in result.of_kind("bullets") for item in part] == items
    cells = {cell for part in result.of_kind("table") for row in part for cell in row}
    assert cells == {cell for row in rows for cell in row}
    assert all(part[0][0] == rows[0][0] for part in result.of_kind("table"))


def test_a_broken_list_keeps_its_numbers(draft):
    result = draft("1. Mix.\n   - gently\n2. Bake.\n\n   ```\n   heat\n   ```\n3. Eat.")
    assert result.of_kind("text") == ["1. Mix.", "2. Bake.", "3. Eat."]
    assert result.said == ["Mix.", "gently", "Bake.", "Eat."]


def test_what_cannot_be_drawn_or_said_is_reported_at_its_line(draft):
    result = draft(
        "---\ntitle: Oddities\n---\n\n$$\n1\n$$\n\nTake $\\nosuch{x}$ now.\n\n$$\\frac{1}{$$\n\n"
        "Done ✓ 🎉\n\n![](https://example.test/a.png)\n\n<video></video>\n"
    )
    assert result.script["title"] == "Oddities"
    assert result.of_kind("text") == [r"Take \nosuch{x} now.", "Done ✓"]
    assert result.said[-2:] == ["Take this formula now.", "Done"]
    assert result.of_kind("code") == [r"\frac{1}{"]
    for line, words in (
        (9, "a formula is shown as its source"),
        (11, "a formula is shown as its source"),
        (13, "no font has '🎉'"),
        (13, "'✓' has no spoken form"),
        (15, "the image 'https://example.test/a.png' is left out"),
        (17, "a <video>"),
    ):
        assert f"notes.md:{line}:1: warning: {words}" in result.messages


def test_an_html_table_needs_no_end_tags(draft):
    table = draft("<table><tr><th>a<th>b<tr><td>1<td>$x$</table>").of_kind("table")
    assert table == [[["a", "b"], ["1", "$x$"]]]


def test_a_picture_is_copied_onto_white(desk, draft):
    (desk.folder / "my plot.png").write_bytes(png())
    (entry,) = draft("![Growth](my%20plot.png)").objects
    assert entry["label"] == "Growth"
    assert PIL.Image.open(desk.folder / entry["image"]).getpixel((0, 0)) == (255, 255, 255)


def test_a_notebook_is_shown_with_its_saved_outputs_and_never_run(desk):
    notebook, marker = json.loads(desk.sample("notebook.ipynb")), desk.folder / "ran"
    picture = {"image/png": base64.b64encode(png()).decode()}
    outputs = [{"output_type": "display_data", "data": picture}, {"output_type": "error"}]
    notebook["cells"] += [
        {"cell_type": "code", "source": f"open({str(marker)!r}, 'w')", "outputs": outputs},
        {"cell_type": "markdown", "source": "![](attachment:a)", "attachments": {"a": picture}},
        {"cell_type": "raw", "source": "raw"},
    ]
    result = desk.take("book.ipynb", notebook)
    assert result.code == 0 and not marker.exists()
    assert result.of_kind("code")[:2] == ["rate = 3\nprint(1 / (5 - rate))", "0.5"]
    assert result.of_kind("table") == [[["", "wait"], ["0", "0.5"]]]
    assert len(result.of_kind("image")) == 2
    assert "it is an error" in result.messages and "a raw cell" in result.messages
    question, answer = result.script["chapters"][1]["beats"][2:4]
    assert (question["pause"], answer["say"]) == (4, "Answer")


def test_a_notebook_of_version_3(desk):
    cells = [{"cell_type": "heading", "level": 1, "source": ["Old"], "metadata": {}}]
    old = {"nbformat": 3, "nbformat_minor": 0, "metadata": {}, "worksheets": [{"cells": cells}]}
    assert desk.take("old.ipynb", old).script["title"] == "Old"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.md", "<!-- nothing -->", "nothing in this"),
        ("a.md", "word " * 100_001, "larger than the limit"),
        ("a.md", "a\n\n" * 5001, "over 5,000"),
        ("a.md", "<div>" * 500, "nested over"),
        ("a.md", "你好，世界", "--font"),
        ("a.ipynb", '{"cells": [{"cell_type": "code"}]}', "'cells.0.source' is missing"),
        ("a.ipynb", '{"nbformat": 3}', "not a sound notebook"),
        ("a.ipynb", '{"cells": [{"cell_type": "Code", "source": ""}]}', "should be 'markdown'"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", "[]", "not a publication"),
        ("a.ipynb", r'["\ud800"]', "half of a character"),
        ("a.docx", "", "cannot tell the format"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_is_refused(desk, name, content, message):
    result = desk.take(name, content)
    assert result.code == 1 and message in result.messages and not result.path.exists()


def test_a_macro_that_calls_itself_ends(draft):
    assert "expand without end" in draft(r"So $\def\a{\a\a} \a$ it goes.").messages
