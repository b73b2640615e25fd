"""A JSON file, and the place of any entry in it."""

import json
import re
from bisect import bisect_right
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from regression_geometry.problems import LectureError, Place, Problem
from regression_geometry.script.source import Keys
from regression_geometry.text import read_text

M = TypeVar("M", bound=BaseModel)

_BETWEEN = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()
_MOST_FAULTS = 20


class JsonFile:
    def __init__(self, path: Path, limit_bytes: int) -> None:
        self.file, self.text = str(path), read_text(path, limit_bytes)
        try:
            self.tree = json.loads(self.text)
            json.dumps(self.tree, ensure_ascii=False).encode()
        except UnicodeEncodeError as error:
            escape = f"\\u{ord(error.object[error.start]):04x}"
            line = self.text.count("\n", 0, self.text.lower().find(escape)) + 1
            message = f"{escape} is only half of a character"
            raise LectureError.of(message, "delete it", Place(self.file, line)) from None
        except json.JSONDecodeError as error:
            place = Place(self.file, error.lineno, error.colno)
            fix = "look for a missing comma, quote or bracket, or a file cut short"
            raise LectureError.of(f"this is not valid JSON: {error.msg}", fix, place) from None
        except (RecursionError, ValueError):
            message = "this JSON is nested too deeply, or holds too long a number"
            raise LectureError.of(message, place=Place(self.file)) from None
        self._line_starts = [0, *(end.end() for end in re.finditer("\n", self.text))]
        self._entries: dict[int, dict[str | int, int]] = {}

    def validated(self, model: type[M], tree: Any, noun: str) -> M:
        try:
            return model.model_validate(tree)
        except ValidationError as error:
            faults = error.errors(include_url=False, include_input=False)[:_MOST_FAULTS]
            raise LectureError(*(self._problem(fault, noun) for fault in faults)) from None

    def place(self, *keys: str | int) -> Place:
        """Where the entry's value starts, or else that of the nearest entry that holds it."""
        offset = self._skip(0)
        for key in keys:
            if key not in (entries := self._entries_at(offset)):
                break
            offset = entries[key]
        line = bisect_right(self._line_starts, offset)
        return Place(self.file, line, offset - self._line_starts[line - 1] + 1)

    def _problem(self, fault: Any, noun: str) -> Problem:
        keys: Keys = fault["loc"]
        name = f"'{'.'.join(map(str, keys))}'" if keys else "the file"
        what = {"missing": "is missing", "model_type": "should be a JSON object"}.get(
            fault["type"], re.sub(r"^\w+ (?=should)", "", fault["msg"])
        )
        return Problem(f"this is not {noun}: {name} {what}", self.place(*keys))

    def _entries_at(self, start: int) -> dict[str | int, int]:
        if start not in self._entries and self.text[start] in "[{":
            entries = self._entries[start] = {}
            offset = self._skip(start + 1)
            while self.text[offset] not in "]}":
                key: str | int = len(entries)
                if self.text[start] == "{":
                    key, offset = _DECODER.raw_decode(self.text, offset)
                entries[key] = offset = self._skip(offset)
                offset = self._skip(_DECODER.raw_decode(self.text, offset)[1])
        return self._entries.get(start, {})

    def _skip(self, offset: int) -> int:
        between = _BETWEEN.match(self.text, offset)
        return between.end() if between else offset
