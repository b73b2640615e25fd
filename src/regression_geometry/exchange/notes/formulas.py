"""Brings the LaTeX of notes down to what the board sets, and finds where it may be broken."""

import re
from collections.abc import Iterator

from regression_geometry.problems import LectureError
from regression_geometry.typeset.limits import MAX_CHARACTERS

_MOST_EXPANSIONS = 500
_TOKEN = re.compile(r"\\(?:begin|end)\{[\w*]*\}|\\[A-Za-z]+|\\.|.", re.DOTALL)
_DEFINITION = re.compile(
    r"\\(?P<how>(?:re)?newcommand|providecommand|DeclareMathOperator|def)\*?\s*"
    r"\{?(?P<name>\\[A-Za-z]+)\}?\s*(?:\[(?P<count>[0-9])\]|(?P<marks>(?:#[0-9])*))\s*(?=\{)"
)
# What only numbers, colours or frames a formula, as the number of arguments and what is left.
_TRIMMINGS = {
    **dict.fromkeys((r"\tag", r"\label", r"\color", r"\require"), (1, "")),
    **dict.fromkeys((r"\nonumber", r"\notag"), (0, "")),
    **dict.fromkeys((r"\boxed", r"\ensuremath"), (1, "{#1}")),
    r"\textcolor": (2, "{#2}"),
    r"\LaTeX": (0, r"\text{LaTeX}"),
}
_UNSEEN = (r"\label", r"\require", r"\nonumber", r"\notag", r"\ensuremath", r"\LaTeX")
_ROWS = re.compile(
    r"\\begin\{((?:align(?:ed|at)?|equation|eqnarray|gather(?:ed)?|multline|split)\*?)\}"
    r"(?:\{[0-9]\})?((?:(?!\\end\{\1\}).)*)\\end\{\1\}([\s.,]*)",
    re.DOTALL,
)
# Where a line may break, from the best kind of place to the worst.
_BREAKS = (
    {r"\qquad", r"\quad", r"\implies", r"\iff", r"\Rightarrow", r"\Longrightarrow"},
    {"=", "<", ">", r"\le", r"\leq", r"\ge", r"\geq", r"\approx", r"\equiv", r"\sim", r"\propto"},
    {"+", "-", r"\pm"},
    {r"\cdot", r"\times", r"\,", r"\;"},
)


class Macros:
    """The macros that the notes have defined so far."""

    def __init__(self) -> None:
        self.known: dict[str, tuple[int, str]] = {}

    def expanded(self, latex: str) -> tuple[str, set[str]]:
        """The formula on one line, and the trimmings whose loss can be seen."""
        if len(latex) > MAX_CHARACTERS * 2:
            raise LectureError.of(f"it is over {MAX_CHARACTERS * 2:,} characters long")
        # In notes a % starts a comment, unless it follows a number.
        latex = re.sub(r"(?m)(?:^|(?<=[^\\0-9\s])\s|(?<=\\\\))\s?%.*", "", latex)
        latex = re.sub(r"(?<!\\)\$", "", re.sub(r"(\\text\{[^{}$]*)\$([^$]*)\$", _unnested, latex))
        while found := _DEFINITION.search(latex):
            body, end = _argument(latex, found.end())
            is_operator = found["how"] == "DeclareMathOperator"
            count = int(found["count"] or len(found["marks"] or "") // 2)
            self.known[found["name"]] = count, rf"\operatorname{{{body}}}" if is_operator else body
            latex = latex[: found.start()] + latex[end:]
        macros, used, position = _TRIMMINGS | self.known, [], 0
        while token := next((t for t in _TOKEN.finditer(latex, position) if t[0] in macros), None):
            (count, body), end = macros[token[0]], token.end()
            arguments = {}
            for number in range(count):
                arguments[f"#{number + 1}"], end = _argument(latex, end)
            filled = "".join(arguments.get(piece, piece) for piece in re.split("(#[0-9])", body))
            latex, position = f"{latex[: token.start()]} {filled} {latex[end:]}", token.start()
            used.append(token[0])
            if len(used) > _MOST_EXPANSIONS or len(latex) > 5 * MAX_CHARACTERS:
                raise LectureError.of("its macros expand without end")
        lost = {*used} - self.known.keys() - {*_UNSEEN}
        return re.sub(r"(?<!\\)\\$", "", " ".join(latex.split())), lost


def rows_of(latex: str) -> list[str]:
    while whole := _ROWS.fullmatch(latex.strip()):
        latex = re.sub(r"&\s*([^&\s]+)\s*&", r"&\1 ", whole[2]) if "eqn" in whole[1] else whole[2]
        latex += whole[3]
    rows = (re.sub(r"^\\\\(\[-?[\d.]+\w\w\])?", "", row) for row in _cut(latex, {"\\\\"}))
    return [row.strip() for row in rows if row.strip(" &")]


def halves(row: str) -> list[str]:
    """The row in two, broken at the best kind of place near its middle; or else whole."""
    row = "".join(piece.removeprefix("&") for piece in _cut(row, {"&"}))
    for breaks in _BREAKS:
        pieces = _cut(row, breaks)
        cuts = [len("".join(pieces[:count])) for count in range(1, len(pieces))]
        cuts = [cut for cut in cuts if 0.15 < cut / len(row) < 0.85]
        if cuts:
            cut = min(cuts, key=lambda cut: abs(cut - len(row) / 2))
            return [row[:cut].strip(), re.sub(r"^\\q?quad\b", "", row[cut:]).strip()]
    return [row]


def _unnested(text: re.Match[str]) -> str:
    return rf"{text[1]}}} {text[2]} \text{{"


def _cut(latex: str, breaks: set[str]) -> list[str]:
    starts = [0, *(token.start() for token in _outermost(latex) if token[0] in breaks)]
    return [latex[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def _outermost(latex: str) -> Iterator[re.Match[str]]:
    depth, before = 0, ""
    for token in _TOKEN.finditer(latex):
        if not depth and before not in ("^", "_"):
            yield token
        depth += token[0] in ("{", r"\left") or token[0].startswith(r"\begin{")
        depth -= token[0] in ("}", r"\right") or token[0].startswith(r"\end{")
        before = token[0]


def _argument(latex: str, start: int) -> tuple[str, int]:
    """A braced group or one token, and where it ends."""
    depth, first = 0, None
    for token in _TOKEN.finditer(latex, start):
        if first is None and (token[0].isspace() or token[0] == "*"):
            continue
        first = token.start() if first is None else first
        depth += (token[0] == "{") - (token[0] == "}")
        if depth <= 0:
            is_group = latex[first] == "{"
            return latex[first + is_group : token.end() - is_group], token.end()
    raise LectureError.of("a macro's argument is missing, or its brace is never closed")
