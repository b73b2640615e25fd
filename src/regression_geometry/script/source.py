"""YAML read as its author meant it, with the position of every key and item.

Every scalar stays text, and the models decide what it is. So `No`, `2024` and `1:30` are never
turned into something else on the way.
"""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from regression_geometry.problems import Findings, LectureError, Place, Problem
from regression_geometry.text import read_text

LARGEST_SCRIPT_BYTES = 2 * 1024**2
MOST_NODES = 300_000  # counted with aliases expanded
DEEPEST_NESTING = 24

Keys = tuple[str | int, ...]

_QUOTE_IT = "put text that holds `: `, `#`, brackets or braces in 'single quotes'"
_PROSE_KEYS = {"say", "title", "heading", "text", "panel", "label", "math", "cue"}
_LATEX_AS_ESCAPE = re.compile(r"(?<!\\)(?:\\\\)*\\([abefrtv][a-z]+|n(?:u|e|eq|abla|otin|ot)\b)")


@dataclass(frozen=True)
class Source:
    tree: Any
    places: dict[Keys, Place]

    def place(self, keys: Keys) -> Place:
        """Where the entry is, or else the nearest entry that holds it."""
        found: Keys = ()
        for key in keys:
            if (*found, key) in self.places:
                found = (*found, key)
            elif key != 0:  # a list of one may be written as just its item
                break
        return self.places[found]


def read_source(path: Path, findings: Findings) -> Source:
    text = read_text(path, LARGEST_SCRIPT_BYTES)
    reader = _Reader(str(path), text.split("\n"), findings)
    try:
        reader.check_nesting(text)
        root = yaml.compose(text, Loader=yaml.CSafeLoader)
    except yaml.MarkedYAMLError as error:
        raise reader.explain(error) from None
    except yaml.YAMLError as error:
        stray = re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]", text)
        line = text.count("\n", 0, stray.start() if stray else 0) + 1
        message = "there is a control character here"
        raise LectureError.of(message, "delete it", Place(str(path), line)) from error
    reader.places[()] = Place(str(path))
    return Source(reader.read(root, ()) if root else None, reader.places)


class _Reader:
    def __init__(self, file: str, lines: list[str], findings: Findings) -> None:
        self.file, self.lines, self.findings = file, lines, findings
        self.places: dict[Keys, Place] = {}
        self.nodes = 0

    def check_nesting(self, text: str) -> None:
        """The composer recurses in C, so depth must be refused before it runs."""
        depth = 0
        for event in yaml.parse(text, Loader=yaml.CSafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > DEEPEST_NESTING:
                raise self._too_deep(event.start_mark)

    def explain(self, error: yaml.MarkedYAMLError) -> LectureError:
        mark = error.problem_mark or error.context_mark
        if "nesting depth" in str(error.problem):
            return self._too_deep(mark)
        line = self._line(mark)
        above = self.lines[mark.line - 1] if mark and 0 < mark.line <= len(self.lines) else ""
        fix = f"check the indentation; {_QUOTE_IT}"
        if re.match(r" *\t", line):
            fix = "indent with spaces, not tabs"
        elif re.match(r" *\xa0", line):
            fix = "indent with ordinary spaces, not non-breaking ones"
        elif ":\xa0" in line + above:
            fix = "put an ordinary space after each colon here, not a non-breaking one"
        elif line.startswith("```"):
            fix = "delete the lines of backticks round the script"
        elif mark and re.search(r"'[^']*[^\s']'$", line[: mark.column]) and line[mark.column :]:
            fix = "inside 'single quotes', write an apostrophe twice: 'f''(x)'"
        elif "escape" in str(error.problem) or "hexdecimal" in str(error.problem):
            fix = "put maths with backslashes in 'single quotes'"
        elif error.context_mark and "stream" in str(error.problem):
            mark, fix = error.context_mark, "a quote opened here is never closed"
        return LectureError.of(f"this is not valid YAML: {error.problem}", fix, self._place(mark))

    def read(self, node: yaml.Node, keys: Keys) -> Any:
        self.nodes += 1
        if self.nodes > MOST_NODES:
            raise LectureError.of(
                f"the script has over {MOST_NODES:,} entries, counting aliases",
                place=self._place(node.start_mark),
            )
        if len(keys) > DEEPEST_NESTING:
            raise self._too_deep(node.start_mark)
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, keys)
        if isinstance(node, yaml.SequenceNode):
            return self._sequence(node, keys)
        return self._scalar(node, keys)

    def _mapping(self, node: yaml.MappingNode, keys: Keys) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        entries: dict[str, Any] = {}
        last = None
        for key, value in node.value:
            place = self._place(key.start_mark)
            if not isinstance(key, yaml.ScalarNode):
                self.findings.add(Problem("a key must be a plain name", place, _QUOTE_IT))
            elif key.value == "<<":
                parents = value.value if isinstance(value, yaml.SequenceNode) else [value]
                for parent in parents:
                    inherited = self.read(parent, (*keys, "<<"))
                    merged = (inherited if isinstance(inherited, dict) else {}) | merged
            elif node.flow_style and last and _is_empty(value) and _is_open(entries[last]):
                entries[last] += f", {key.value}"
            elif key.value in entries:
                first = self.places[*keys, key.value].line
                fix = f"it is also on line {first}; keep one, or start a new item with `- `"
                self.findings.add(Problem(f"'{key.value}' is given twice", place, fix))
            else:
                last = key.value
                self.places[*keys, key.value] = place
                entries[key.value] = self.read(value, (*keys, key.value))
        return merged | entries

    def _sequence(self, node: yaml.SequenceNode, keys: Keys) -> list[Any]:
        items: list[Any] = []
        was_plain = False
        for child in node.value:
            if node.flow_style and items and _is_plain(child) and was_plain and _is_open(items[-1]):
                items[-1] += f", {child.value}"
                continue
            was_plain = _is_plain(child)
            self.places[*keys, len(items)] = self._place(child.start_mark)
            items.append(self.read(child, (*keys, len(items))))
        return items

    def _scalar(self, node: yaml.Node, keys: Keys) -> str | None:
        text, place = str(node.value), self._place(node.start_mark)
        if node.style == '"':  # type: ignore[attr-defined]
            written = "\n".join(self.lines[node.start_mark.line : node.end_mark.line + 1])
            end = len(written) - len(self._line(node.end_mark)) + node.end_mark.column
            if macro := _LATEX_AS_ESCAPE.search(written[node.start_mark.column : end]):
                message = f"in double quotes, YAML reads \\{macro[1]} as a control character"
                fix = "use 'single quotes'" + ", and write each ' twice" * ("'" in text)
                self.findings.add(Problem(message, place, fix))
                return written[node.start_mark.column + 1 : end - 1]  # so it is checked as meant
        elif _is_plain(node) and _PROSE_KEYS.intersection(keys[-1:]) | {"bullets"} & set(keys[-2:]):
            rest = self._line(node.end_mark)[node.end_mark.column :]
            if re.match(r" #\S" if text.endswith((".", "?", "!")) else " #", rest):
                message = "YAML reads the rest of this line, from `#`, as a comment"
                fix = "put the text in 'single quotes', or two spaces before a real comment"
                self.findings.add(Problem(message, self._place(node.end_mark), fix))
        return None if _is_empty(node) else text

    def _too_deep(self, mark: Any) -> LectureError:
        message = f"the script is nested over {DEEPEST_NESTING} levels deep"
        return LectureError.of(message, place=self._place(mark))

    def _line(self, mark: Any) -> str:
        return self.lines[mark.line] if mark and mark.line < len(self.lines) else ""

    def _place(self, mark: Any) -> Place:
        return Place(self.file, mark.line + 1, mark.column + 1) if mark else Place(self.file)


def _is_plain(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style


def _is_empty(node: yaml.Node) -> bool:
    return _is_plain(node) and node.value in ("", "~")


def _is_open(item: object) -> bool:
    """Whether YAML has cut this at a comma inside brackets, as it does `max(a, b)`."""
    return isinstance(item, str) and item.count("(") > item.count(")")
