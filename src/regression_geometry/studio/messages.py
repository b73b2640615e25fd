"""What the page is told, as JSON values."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from regression_geometry.narration.spoken import plain_text
from regression_geometry.problems import LectureError, Problem
from regression_geometry.script.source import LARGEST_SCRIPT_BYTES
from regression_geometry.studio.drafts import Draft
from regression_geometry.text import read_text
from regression_geometry.timeline.model import TimedBeat
from regression_geometry.video.orders import ChapterOrder

_LONGEST_EXCERPT = 200


def lecture_message(draft: Draft) -> dict[str, Any]:
    lecture = draft.reading.lecture
    return {
        "title": plain_text(lecture.title, lecture.speaker.notation),
        "source": draft.reading.source,
        "fps": draft.orders[0].format.fps,
        "chapters": [_chapter(order, lecture.speaker.notation) for order in draft.orders],
    }


def problem_message(problem: Problem, script: Path) -> dict[str, Any]:
    message: dict[str, Any] = {
        "severity": problem.severity,
        "message": problem.message,
        "fix": problem.fix,
    }
    if place := problem.place:
        path = Path(place.file)
        message["place"] = f"{path.name}:{place.line}:{place.column}"
        if path == script:
            message["line"] = place.line
        if path == script and problem.severity == "error":
            with suppress(LectureError, IndexError):
                line = read_text(script, LARGEST_SCRIPT_BYTES).split("\n")[place.line - 1]
                message["excerpt"] = line.strip()[:_LONGEST_EXCERPT]
    return message


def _chapter(order: ChapterOrder, notation: str) -> dict[str, Any]:
    timed, places = order.timed, order.chapter.places
    shows = [action for beat in timed.beats for action in beat.actions if action.verb == "show"]
    return {
        "number": timed.number,
        "title": plain_text(timed.title, notation),
        "key": order.key,
        "start": timed.start,
        "end": timed.end,
        "line": order.chapter.place.line,
        "beats": [_beat(beat) for beat in timed.beats],
        "objects": [
            {"line": places[name].line, "column": places[name].column, "shown": action.end}
            for action in shows
            for name in action.step.action.targets
            if name in order.chapter.own_objects
        ],
    }


def _beat(beat: TimedBeat) -> dict[str, Any]:
    assert beat.place
    return {
        "start": beat.start,
        "end": beat.end,
        "line": beat.place.line,
        "column": beat.place.column,
        "say": beat.say,
        "sound": beat.clip.sound,
        "speech": beat.clip.duration,
        "words": [(word.text, round(word.start, 3)) for word in beat.clip.words],
        "actions": [
            {
                "verb": action.verb,
                "target": action.target,
                "start": action.start,
                "end": action.end,
                "line": action.step.place.line,
            }
            for action in beat.actions
        ],
    }
