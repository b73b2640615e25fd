"""The timeline as `timeline.json`."""

import json
from typing import Any

from regression_geometry.timeline.model import TimedBeat, Timeline


def timeline_json(timeline: Timeline) -> str:
    chapters = [
        {
            "title": chapter.title,
            "start": round(chapter.start, 3),
            "end": round(chapter.end, 3),
            "beats": [_beat(beat) for beat in chapter.beats],
        }
        for chapter in timeline.chapters
    ]
    whole = {"title": timeline.title, "duration": round(timeline.duration, 3), "chapters": chapters}
    return json.dumps(whole, ensure_ascii=False) + "\n"


def _beat(beat: TimedBeat) -> dict[str, Any]:
    return {
        "start": round(beat.start, 3),
        "say": beat.say,
        "speech_start": round(beat.start, 3),
        "speech_end": round(beat.start + beat.clip.duration, 3),
        "words": [
            {"text": word.text, "start": round(word.start, 3), "spoken": word.spoken}
            for word in beat.words
        ],
        "actions": [
            {"verb": a.verb, "target": a.target, "start": round(a.start, 3), "end": round(a.end, 3)}
            for a in beat.actions
        ],
    }
