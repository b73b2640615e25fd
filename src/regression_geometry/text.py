"""A user's file as text."""

from pathlib import Path

from regression_geometry.problems import LectureError


def read_text(path: Path, limit_bytes: int) -> str:
    """Read UTF-8, Unicode with a byte-order mark, or Windows text. Line ends become `\\n`."""
    from bs4.dammit import UnicodeDammit

    try:
        with path.open("rb") as file:
            content = file.read(limit_bytes + 1)
    except FileNotFoundError:
        raise LectureError.of(f"there is no file {path}", "check its name and folder") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise LectureError.of(f"cannot read {path}: {reason}") from None
    if len(content) > limit_bytes:
        raise LectureError.of(f"{path} is larger than the limit of {limit_bytes:,} bytes")
    # Latin-1 takes any bytes, so it catches those that are neither of the others.
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252", "latin-1"])
    text = decoded.unicode_markup
    if text is None or "\0" in text or decoded.original_encoding == "latin-1":
        message = f"{path} is not a text file, or its encoding is unknown"
        raise LectureError.of(message, "save it as plain text or CSV in UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")
