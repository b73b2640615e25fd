"""The handout, read back as a PDF."""

import pypdfium2
import pytest
from projects import one_chapter

from regression_geometry.handout.pdf import write_handout
from regression_geometry.pipeline.settings import Settings
from regression_geometry.problems import LectureError

TYPST = '#panic("ran") *bold* _it_ @ref <label> // gone? `raw` ]'


def handout(project, script):
    output = project.write(script).folder / "notes.pdf"
    write_handout(project.folder / project.script, output, Settings(project.folder, voice="none"))
    return pypdfium2.PdfDocument(output)


def text_of(pdf):
    return " ".join(word for page in pdf for word in page.get_textpage().get_text_range().split())


def boards_in(pdf):
    """Counted by their frames."""
    sizes = [item.get_bounds() for page in pdf for item in page.get_objects(max_depth=1)]
    return len(
        {
            round(top)
            for left, bottom, right, top in sizes
            if 305 < right - left < 310 and top - bottom > 170
        }
    )


def test_narration_is_text_beside_vector_boards_on_white(project):
    objects = {"area": {"math": "A = s^2", "color": "#ffffff"}}
    beats = [{"say": "It costs $10, and $alpha^2$ is small.", "do": {"show": "area"}}]
    pdf = handout(project, one_chapter(beats, objects))
    assert "It costs $10, and 𝛼" in text_of(pdf)
    assert not list(pdf[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    sheet = pdf[0].render(2, grayscale=True).to_numpy()
    board = sheet[300:500, 120:660]
    assert (board == 255).mean() > 0.9
    assert board.min() < 140  # the formula, although it asked for white


def test_typst_markup_stays_text(project):
    script = one_chapter([{"say": f"Say {TYPST}"}]) | {"title": f"= {TYPST}"}
    script["pronounce"] = dict.fromkeys(TYPST.split(), "mark")
    script["chapters"][0]["title"] = f"- {TYPST}"
    text = text_of(handout(project, script))
    printed = TYPST.replace('"ran"', "“ran”")
    assert all(f"{lead} {printed}" in text for lead in ("Say", "=", "-"))


def test_apostrophes_and_minus_signs_are_printed_as_on_the_board(project):
    text = text_of(handout(project, one_chapter([{"say": "Newton's well-known -2, 'so'."}])))
    assert "Newton’s well-known −2, ‘so’." in text


@pytest.mark.parametrize(
    ("title", "cause"), [('$#read("talk.yaml")$', "code"), ("最小二乘", "no font has")]
)
def test_what_cannot_be_set_is_refused_with_its_place(project, title, cause):
    script = one_chapter([{"say": "Hello."}])
    script["chapters"][0]["title"] = title
    with pytest.raises(LectureError, match=f"talk.yaml:1:.*{cause}"):
        handout(project, script)
    assert not (project.folder / "notes.pdf").exists()


@pytest.mark.parametrize(
    ("actions", "count"),
    [
        ([{"show": "a"}, {"show": "b"}, {"indicate": "a"}, {"hide": "b"}, "clear"], 1),
        ([{"show": "a"}, {"set": {"k": 2}}], 2),
        ([{"show": "b"}, {"set": {"k": 2}}], 1),
        ([[{"show": "a"}, {"hide": "a", "at": 2}, {"show": "b", "at": 3}]], 2),
        ([[]], 0),
    ],
)
def test_boards_that_add_nothing_are_left_out(project, actions, count):
    beats = [{"say": f"Beat {n}.", "do": action} for n, action in enumerate(actions)]
    objects = {"a": {"math": "k = ${k}"}, "b": {"text": "Words"}}
    pdf = handout(project, one_chapter(beats, objects, vars={"k": 1}))
    assert boards_in(pdf) == count
    assert all(beat["say"] in text_of(pdf) for beat in beats)


def test_no_line_starts_with_a_formulas_suffix(project):
    beats = [{"say": "a " * n + "the $x + y$-axis " * 30} for n in range(8)]
    pages = handout(project, one_chapter(beats))
    text = "\n".join(page.get_textpage().get_text_range() for page in pages)
    lines = text.replace("\u2060", "").splitlines()
    assert len(lines) > 2 * len(beats)
    assert not [line for line in lines if line.startswith("-")]
