"""The picture that stands for a lecture before it plays."""

from collections.abc import Sequence
from io import BytesIO
from itertools import islice

import av

from regression_geometry.page.notes import BoardNote

_ENOUGH = 12  # objects: a board with more is no better a poster


def poster_frame(notes: Sequence[BoardNote], fps: int) -> int:
    """The frame of the first full board that stays at rest for a while."""

    def appeal(note: BoardNote) -> tuple[bool, bool, int]:
        has_figure = any(item.is_child for item in note.items)
        return bool(note.items) and note.rest > fps, has_figure, min(len(note.items), _ENOUGH)

    return max(notes, key=appeal).frame


def poster(video: str, frame: int, keyframe: int, fps: int) -> bytes:
    """One frame of a video as a JPEG file, decoded from the keyframe before it."""
    with av.open(video) as container:
        stream = container.streams.video[0]
        assert stream.time_base
        container.seek(round((keyframe + 0.5) / fps / stream.time_base), stream=stream)
        decoded = next(islice(container.decode(stream), frame - keyframe, None))
        content = BytesIO()
        decoded.to_image().save(content, "jpeg", quality=90, subsampling=0)
    return content.getvalue()
