import codecs
import contextlib
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regression_geometry.datafile import MAX_ROWS, read_columns
from regression_geometry.problems import LectureError, Place
from regression_geometry.text import read_text

CLEAN = "farm,x,y\nA,1,1200.5\nB,2,-3\nCafé,4,0.25\n"
COLUMNS = [[1, 2, 4], [1200.5, -3, 0.25]]
SAVED = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Unicode text": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "Windows": "x;y\r\n1;1.200,50 €\r\n2;-3 €\r\n4;0,25 €\r\n".encode("cp1252"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "declared delimiter": "sep=:\n" + CLEAN.replace(",", ":"),
    "titles and notes": f'"Big" farms, by x and y\n,,\n{CLEAN}\nCollected in May\n',
    "source line": CLEAN + "Source: a survey\n",
    "comments": "x y\n1 1200.5\n# checked\n2   -3\n\n4 .25\n",
    "padding": ' X , "Y" ,\n 1 , "1200.5" ,\n,,\n2,-3\n4,2.5E-1,\n',
    "accounts": 'x,y\n1,"$1,200.50"\n2,($3.00)\n4,$0.25\n',
    "French": "x;y\n1;1\u202f200,5\n2;−3\n4;0,25\n",
    "decimal commas in quotes": 'x,y\n1,"1200,5"\n2,-3\n4,"0,25"\n',
    "percentages": "x,y\n100%,1200.5\n200 %,-3\n400%,0.25\n",
    "numbers as text": 'x,y\n\'1,="1200.5"\n２,-3\n4,0.25\n',
    "summaries": CLEAN + "\nTotal:,7,1197.75\nAverage,2.33,399.25\n",
    "total in a numeric column": "x,y\n1,1200.5\n2,-3\n4,0.25\nTotal,1197.75\n",
    "a rating called Average": "r,x,y\nAverage,1,1200.5\nGood,2,-3\nAverage,4,0.25\n",
    "total labelled on the right": "x,y,n\n1,1200.5,\n2,-3,\n4,0.25,\n7,1197.75,Total\n",
    "a farmer called Max": CLEAN.replace("Café", "Max"),
    "repeated header": CLEAN.replace("B,", "farm,x,y\nB,"),
    "two-line label": CLEAN.replace("A,", '"Upper,\nfield",'),
    "numbered labels": CLEAN.replace("A,", "# 1,").replace("B,", "#2,"),
}
REFUSED = {
    "": "no table",
    "x,y\n": "no rows",
    "1,2\n3,4\n": "must name the columns",
    "x,yy\n1,2\n": "did you mean 'yy'",
    "x,y,y\n1,2,3\n": "two columns",
    "x,y\n1,2\n#N/A,3\n": "row 3, column 'x': '#N/A' is not a number",
    "x,y\n1,nan\n": "'nan' is not a number",
    "x,y\n1,1e999\n": "not a number",
    "x,y\n1,10²\n": "not a number",
    "x,y\n1,1.2.2024\n": "not a number",
    "x,y\n1,3-4\n": "not a number",
    "x,y\n1,2\n\nn/a,n/a\n": "row 4, column 'x'",
    "farm,x,y\nA,1,2\nB,,\n": "row 3, column 'x': the cell is empty",
    "x,y\n1,1,200\n": "3 cells under 2 headers",
    "x,y,\n1,1,200,\n": "4 cells under 3 headers",
    "x;y\n1;1.200\n2;3.400\n": "thousands separator",
    "x\ty\n1\t1,200\n": "thousands separator",
    "x;y\n1;1.5\n2;2,5\n": "decimal mark",
    "x,y\n1,5%\n2,7\n": "not in %",
    "x,y\n1,$5\n2,€7\n": "not in $",
    'n,x,y\n"A,1,2\nB,3,4\n': "quotation mark",
    'x,y,n\n1,2,"\n3,4,"\n5,6,\n': "quotation mark",
    CLEAN + "Total,9,9\n": "looks like a summary",
    CLEAN.replace("B,", "North Total,"): "seems to summarise",
    CLEAN + ",7,1197.75\n": "row 5: it seems to summarise",
    CLEAN + "Mean,2.33,399.25\nSD,1.53,693.9\n": "row 5: it seems to summarise",
    CLEAN + "Median,2,0.25\n": "row 5: it seems to summarise",
    "x,y\n" + "1,2\n" * (MAX_ROWS + 1): "10,000 rows",
    "x,y" + "\n" * 100_001: "100,000 lines",
    "PK\x03\x04\0\0": "not a text file",
}


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    path = tmp_path_factory.mktemp("data") / "farms.csv"

    def write(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def read(path, names=("x", "y")):
    return [column.tolist() for column in read_columns(path, names)]


@pytest.mark.parametrize("form", SAVED)
def test_saved_forms_give_the_clean_numbers(save, form):
    assert read(save(SAVED[form])) == COLUMNS


@pytest.mark.parametrize("content", REFUSED, ids=REFUSED.values())
def test_doubtful_files_are_refused_with_the_cause(save, content):
    with pytest.raises(LectureError, match=re.escape(REFUSED[content])):
        read(save(content))


@pytest.mark.parametrize(
    ("content", "y"),
    [
        ('x,y\n1,"1,200"\n', 1200),
        ("x;y\n1;1,200\n", 1.2),
        ("x;y\n0,5;1.200\n", 1200),
        ("x;y\n0.5;1,200\n", 1200),
        ('x,y\n1,"12,34,567"\n', 1234567),
        ("y\n1,5\n", 1.5),
        ("Y,y\n1,2\n", 2),
    ],
)
def test_context_settles_a_reading(save, content, y):
    assert read(save(content), ["y"]) == [[y]]


def test_every_bad_cell_has_its_place(save):
    path = save('Farms\n\nfarm,x,y\n"A, B",,2\nC,3,lots\n')
    with pytest.raises(LectureError) as caught:
        read(path)
    places = [problem.place for problem in caught.value.problems]
    assert places == [Place(str(path), 4, 8), Place(str(path), 5, 5)]


@given(
    st.lists(st.integers(-(10**12), 10**12), min_size=1, max_size=8),
    st.sampled_from(",;\t|"),
    st.sampled_from([",.", ".,", " ,", "'."]),
)
def test_money_survives_any_convention(save, cents, delimiter, marks):
    cells = [f"{cent / 100:,.2f}".translate(str.maketrans(",.", marks)) for cent in cents]
    text = f"x{delimiter}y\n" + "".join(f'1{delimiter}"{cell}"\n' for cell in cells)
    assert read(save(text))[1] == [cent / 100 for cent in cents]


PIECES = st.sampled_from([*',;\t \n\n"#%(-.', "1", "250", "x", "y", "Total", "mean", "sep=", "e9"])


@settings(max_examples=300)
@given(
    st.binary() | st.lists(PIECES).map("".join) | st.lists(PIECES).map(lambda p: CLEAN + "".join(p))
)
def test_any_file_gives_columns_or_a_message(save, content):
    with contextlib.suppress(LectureError):
        x, y = read(save(content))
        assert len(x) == len(y) > 0


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_unicode_text_is_never_misread(save, text):
    assert read_text(save(text), 10_000) == text
    assert (
        read_text(save(codecs.BOM_UTF16_BE + f"a{text}".encode("utf-16-be")), 10_000) == f"a{text}"
    )


def test_files_that_cannot_be_read_are_named(save, tmp_path):
    with pytest.raises(LectureError, match="there is no file"):
        read_text(tmp_path / "missing.yaml", 10)
    with pytest.raises(LectureError, match="cannot read"):
        read_text(tmp_path, 10)
    with pytest.raises(LectureError, match="limit of 10 bytes"):
        read_text(save("a" * 11), 10)
    with pytest.raises(LectureError, match="encoding is unknown"):
        read_text(save(b"\x81\x8d"), 10)
