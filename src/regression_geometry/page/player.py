"""`index.html`: one file that needs only the video and the poster beside it."""

import base64
import hashlib
import html
from collections.abc import Sequence
from importlib.resources import files
from urllib.parse import quote

from jinja2 import Environment, StrictUndefined

from regression_geometry.narration.spoken import plain_text
from regression_geometry.page.notes import Notes
from regression_geometry.publish.captions import Caption
from regression_geometry.timeline.model import Timeline

POSTER = "poster.jpg"

_WEB = files(__package__) / "web"


def player_page(
    timeline: Timeline, notes: Notes, captions: Sequence[Caption], stem: str, notation: str
) -> str:
    style = "".join((_WEB / name).read_text("utf-8") for name in ("base.css", "player.css"))
    script = (_WEB / "player.js").read_text("utf-8")
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"clock": minutes, "plain": lambda text: plain_text(text, notation)}
    return environment.from_string((_WEB / "player.html").read_text("utf-8")).render(
        timeline=timeline,
        notes=notes,
        stem=quote(stem, safe="", errors="surrogateescape"),
        poster=POSTER,
        cues=[
            (round(cue.start, 3), round(cue.end, 3), html.escape("\n".join(cue.lines), quote=False))
            for cue in captions
        ],
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def minutes(seconds: float) -> str:
    """As players show a time: `4:05`, or `1:04:05`."""
    whole, second = divmod(int(seconds + 1e-6), 60)
    return f"{whole // 60}:{whole % 60:02}:{second:02}" if whole >= 60 else f"{whole}:{second:02}"
