import pytest
from PIL import Image
from scripting import last_picture, one_chapter, problems, write

from regression_geometry.objects import KINDS
from regression_geometry.objects.passage import Press
from regression_geometry.typeset import Typesetter


def passage(width=900, **written):
    kind = KINDS[next(iter(written))].model_validate(written)
    return kind.passage(Press(Typesetter(), {"a": 2.0}), width)


@pytest.mark.parametrize("key", ["text", "panel", "heading", "bullets"])
def test_prose_wraps_within_its_width(key):
    words = "Many words, $x^2$ and ${a}. " * 6
    made = passage(600, **{key: [words, words] if key == "bullets" else words})
    assert made.width <= 600.5
    assert all(cell.y + cell.setting.height <= made.height + 0.5 for cell in made.cells)


def test_numbers_in_a_table_line_up_on_the_right_and_words_on_the_left():
    cells = passage(
        table=[["n", "name"], ["-1", "one"], ["1,000", "a thousand"], ["${a}", ""]]
    ).cells
    assert len({round(c.x + c.setting.width, 3) for c in cells if c.column == 0}) == 1
    assert len({c.x for c in cells if c.column == 1}) == 1


def test_code_has_no_live_values():
    assert KINDS["code"].model_validate({"code": "echo ${HOME}", "label": "${a}"}).reads == {"a"}


def test_a_photograph_is_turned_as_its_camera_says(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (80, 20), "white").save(tmp_path / "a.jpg", exif=exif)
    white = last_picture(write(tmp_path, one_chapter({"i": {"image": "a.jpg"}}))).min(axis=2) > 240
    assert white.any(axis=1).sum() / white.any(axis=0).sum() == pytest.approx(4, rel=0.1)


@pytest.mark.parametrize(("format", "kept"), [("PNG", 10), ("PNG", 400), ("JPEG", 900)])
def test_a_damaged_image_is_an_error_at_its_line(format, kept, tmp_path):
    Image.effect_noise((64, 64), 50).save(tmp_path / "a.png", format)
    (tmp_path / "a.png").write_bytes((tmp_path / "a.png").read_bytes()[:kept])
    [found] = problems(write(tmp_path, one_chapter({"i": {"image": "a.png"}})))
    assert "not a picture" in found.message and found.place.line == 5


def test_a_ragged_table_is_explained(tmp_path):
    [found] = problems(write(tmp_path, one_chapter({"t": {"table": [[1, 2], [3]]}})))
    assert "row 2 has 1 cells" in found.message
