"""An imported script, and its text: YAML laid out as an author would write it."""

import re
import textwrap
from dataclasses import dataclass, field
from typing import Any

import yaml

_WIDTH = 96
_KEPT = "\n\u200c\u200d"  # the joiners are part of spelling in some languages
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


@dataclass
class Draft:
    script: dict[str, Any]
    comments: list[str] = field(default_factory=list)  # for the top of the file
    files: dict[str, bytes] = field(default_factory=dict)  # by path from the script's folder

    def text(self) -> str:
        notes = map(one_line, self.comments)
        lines = [f"# {line}\n" for note in notes for line in textwrap.wrap(note, _WIDTH)]
        body = yaml.dump(
            self.script, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=_WIDTH
        )
        return "".join(lines) + body


def printable(text: str) -> str:
    """Without colour codes and invisible characters. Spaces of every sort become plain ones."""
    plain = _COLOUR_CODE.sub("", text)
    return "".join(c if c.isprintable() or c in _KEPT else " " * c.isspace() for c in plain)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


class Inline(dict[str, Any]):
    """A mapping to write in braces: an object or an action."""


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _inline(dumper: _Dumper, mapping: Inline) -> yaml.Node:
    has_lines = any(isinstance(value, str) and "\n" in value for value in mapping.values())
    return dumper.represent_mapping("tag:yaml.org,2002:map", mapping, flow_style=not has_lines)


def _list(dumper: _Dumper, items: list[Any]) -> yaml.Node:
    is_short = all(isinstance(item, str | int | float) and len(str(item)) < 30 for item in items)
    return dumper.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=is_short)


def _text(dumper: _Dumper, text: str) -> yaml.Node:
    # Unquoted, text with an open bracket would be joined to the next item when it is read.
    style = "|" if "\n" in text else "'" if text.count("(") > text.count(")") else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(Inline, _inline)
_Dumper.add_representer(list, _list)
_Dumper.add_representer(str, _text)
