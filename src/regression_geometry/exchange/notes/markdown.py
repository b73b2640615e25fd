"""Markdown as HTML, with its maths kept from Markdown's rules as a notebook keeps it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from regression_geometry.problems import Place

LARGEST_NOTES_BYTES = 500_000
DEEPEST_ELEMENTS = 40

LINE = "data-line"
_OPEN, _CLOSE = "\ue000", "\ue001"  # private characters, around a formula's number
STAND_IN = re.compile(f"{_OPEN}([0-9]{{1,9}}){_CLOSE}")

_ENVIRONMENTS = r"(?:align(?:ed|at)?|equation|eqnarray|gather|multline|[pbv]matrix|array|cases)\*?"
_IN_PARAGRAPH = r"(?!\n[ >]*+\n)"
# Code is matched only so that dollar signs in it are passed over. No pattern reads past the next
# opening of its own kind, which keeps the search linear.
_PIECE = re.compile(
    rf"""
      ^[ >]*+(?:[-*+]\ )?(?P<fence>`{{3,}}+(?![^\n]*`)|~{{3,}}+) .*? (?:^[ >]*+(?P=fence)[`~]*+|\Z)
    | \$`(?P<ticked>[^`\n]++)`\$
    | (?P<ticks>`++) (?:{_IN_PARAGRAPH}.){{0,1000}}? (?<!`)(?P=ticks)(?!`) | `++
    | \$\$(?P<display>(?:\\.|[^\\$]|\$(?!\$))++)\$\$
    | (?:^|(?<=:\ ))\ {{0,8}}\\\\?\[ (?P<bracketed>(?:\\[^\[\]]|[^\\])+?) \\\\?\](?=[ .,]*$)
    | (?P<environment>\\begin\{{(?P<name>{_ENVIRONMENTS})\}}
        (?:(?!\\begin\{{(?P=name)\}}).)*? \\end\{{(?P=name)\}})
    | \\\\?\((?P<rounded>(?:{_IN_PARAGRAPH}(?:\\[^()]|[^\\]))+?)\\\\?\)
    | \\.
    | \$(?P<inline>(?!\s)(?:{_IN_PARAGRAPH}(?:\\.|[^\\$`]))++(?<!\s))\$(?![0-9])
    | \$(?P<spaced>\ *+[A-Za-z]\ *+|(?![0-9.,]++\ [a-z]{{2}})(?=[^$\n]*[\\^_=])(?:\\.|[^\\$`\n])++)
        \$(?![0-9A-Z])
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_LONGEST_INLINE = 80  # characters
_DISPLAYED = ("display", "bracketed", "environment")
_INLINE = ("ticked", "rounded", "inline", "spaced")
# The fences of Pandoc's and MyST's boxes, and the marks that open GitHub's.
_BOX_MARKS = re.compile(r"^:{3,}.*|(?<=^> )\[!([A-Za-z]+)\]", re.MULTILINE)


@dataclass(frozen=True)
class Maths:
    source: str  # with its delimiters
    latex: str
    is_displayed: bool
    line: int


@dataclass(frozen=True)
class Page:
    html: str  # block elements give their line, from 0, as the attribute `LINE`
    maths: list[Maths]
    place: Callable[[int], Place]


def page_of(markdown: str, place: Callable[[int], Place]) -> Page:
    text = re.sub(f"[{_OPEN}{_CLOSE}]", "", markdown)
    maths: list[Maths] = []
    lines, position = [0], 0  # the source line of each line that is left
    pieces, line = [], 0
    for piece in _PIECE.finditer(text):
        group = next((name for name in (*_DISPLAYED, *_INLINE) if piece[name]), None)
        if not group:
            continue
        start = piece.end() - len(piece[0].lstrip(" "))
        breaks = text.count("\n", position, start)
        lines += range(line + 1, line + breaks + 1)
        line += breaks
        pieces += [text[position:start], f"{_OPEN}{len(maths)}{_CLOSE}"]
        is_quoted = (
            text[text.rfind("\n", max(start - 200, 0), start) + 1 : start].lstrip()[:1] == ">"
        )
        latex = re.sub(r"\n *(?:> *)+", "\n", piece[group]) if is_quoted else piece[group]
        is_displayed = group in _DISPLAYED and not (group == "display" and _is_in_sentence(piece))
        maths.append(Maths(piece[0].lstrip(" "), latex, is_displayed, line))
        line, position = line + piece[0].count("\n"), piece.end()
    lines += range(line + 1, line + text.count("\n", position) + 2)

    left = _BOX_MARKS.sub(
        lambda mark: f"{mark[1].capitalize()}:" if mark[1] else "",
        "".join(pieces) + text[position:],
    )
    tokens = _parser().parse(left, environment := dict[str, object]())
    for token in tokens:
        if token.map and token.type == "html_block":
            token.content = f'<a {LINE}="{lines[token.map[0]]}"></a>{token.content}'
        elif token.map and token.type != "inline":
            token.attrSet(LINE, lines[token.map[0]])
        if token.type == "fence":  # R Markdown's {r name} and MyST's {code-cell} python
            token.info = re.sub(r"^\{code[\w-]*\}|[{}.,]", " ", token.info.strip())
    return Page(_parser().renderer.render(tokens, _parser().options, environment), maths, place)


def _is_in_sentence(piece: re.Match[str]) -> bool:
    """Some dialects put all maths in double dollar signs."""
    before = piece.string[max(piece.start() - 80, 0) : piece.start()].rpartition("\n")[2]
    after = piece.string[piece.end() : piece.end() + 80].partition("\n")[0]
    is_short = len(piece[0]) <= _LONGEST_INLINE and "\n" not in piece[0]
    return is_short and any(map(str.isalpha, before + after))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": DEEPEST_ELEMENTS}).enable(
        ["table", "strikethrough"]
    )
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # none is ever followed
    return parser.use(footnote_plugin, inline=False)
