"""The shape of a publication file. Times are in seconds on the lecture's clock."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from regression_geometry.fields import LONGEST_LECTURE_SECONDS
from regression_geometry.script.format import MOST_ACTIONS, MOST_BEATS, MOST_CHAPTERS, MOST_OBJECTS

LARGEST_PUBLICATION_BYTES = 10 * 1024**2
LONGEST_DESCRIPTION = 50_000

Version = Annotated[int, Field(ge=1, le=1)]
Time = Annotated[float, Field(ge=0, le=LONGEST_LECTURE_SECONDS)]
Description = Annotated[str, Field(max_length=LONGEST_DESCRIPTION)]
Name = Annotated[str, Field(min_length=1, max_length=200)]


class Entry(BaseModel):
    model_config = ConfigDict(
        extra="allow", allow_inf_nan=False, alias_generator=to_camel, validate_by_name=True
    )


class Beat(Entry):
    start: Time
    say: Description | None = ""
    live: list[Name] | None = None  # what is on the board as it starts; None if as before
    does: list[tuple[Time, Description]] | None = Field(None, max_length=10 * MOST_ACTIONS)


class Scene(Entry):
    title: str
    start: Time
    end: Time
    objects: dict[Name, Description] = Field({}, max_length=MOST_OBJECTS)
    beats: list[Beat] = Field(max_length=MOST_BEATS)


class Watch(Entry):
    version: Version = 1
    notation: Literal["typst", "latex"] = "typst"
    scenes: list[Scene] = Field(min_length=1, max_length=MOST_CHAPTERS)


class Chapter(Entry):
    title: str
    start_seconds: Time
    narration: str


class Publication(Entry):
    slug: str | None = None
    title: str
    subject: str | None = None
    summary: str | None = None
    meta_description: str | None = None
    transcript: str | None = None
    watch: Watch
    duration_seconds: int | float | None = None
    chapters: list[Chapter] | None = None


class PublicationFile(Entry):
    version: Version = 1
    lecture_id: str | None = None
    attempt: int | None = None
    publication: Publication
