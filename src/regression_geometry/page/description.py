"""Reads the board off a chapter's tracks. It needs no layout and no typesetting."""

from collections.abc import Iterator

from regression_geometry.board.plan import Actor, Highlight, Plan, scope_at
from regression_geometry.board.staging import stage
from regression_geometry.objects import Figure
from regression_geometry.objects.marks import numbers
from regression_geometry.page.notes import BoardNote, Item
from regression_geometry.page.wording import Wording
from regression_geometry.problems import Findings, LectureError
from regression_geometry.video.orders import ChapterOrder

_MARKED = {"emphasize": "highlighted", "box": "boxed"}


def describe_chapter(order: ChapterOrder) -> list[BoardNote]:
    plan = stage(order.chapter, order.timed, order.style, order.format.fps, Findings()).plan
    notes = []
    before: dict[str, str] = {}
    for beat in order.timed.beats:
        last = max(order.frame(beat.end) - 1, 0)
        acted = min(order.frame(max([beat.start, *(a.end for a in beat.actions)])), last)
        now = describe_board(plan, last)
        passed = {
            name: f"{text} (then removed)"
            for frame in last_sights(plan, order.frame(beat.start), last)
            for name, text in describe_board(plan, frame).items()
            if name not in now and text != before.get(name)
        }
        items = [
            Item(text, text != before.get(name), plan.actors[name].figure is not None)
            for name, text in (now | passed).items()
        ]
        notes.append(BoardNote(items, (acted + last) // 2, last - acted))
        before = now
    return notes


def describe_board(plan: Plan, frame: int) -> dict[str, str]:
    """A sentence for each object, as it will be once the changes under way are over."""
    scope = scope_at(plan.variables, {name: t.goal_at(frame) for name, t in plan.sets.items()})
    wording, sentences = Wording(scope, plan.style.typesetter.notation), {}
    for name in _in_reading_order(plan, frame):
        actor = plan.actors[name]
        kind, rows = (actor.tracks[channel].goal_at(frame) for channel in ("form", "reveal"))
        try:
            if actor.figure is None:
                text = wording.block(kind, round(rows))
            elif numbers(kind.opacity, scope) > 0:
                dimensions = plan.actors[actor.figure].tracks["form"].initial.dimensions
                offset = actor.tracks["offset"].goal_at(frame) if "offset" in actor.tracks else None
                text = wording.child(name, kind, dimensions, offset)
            else:
                continue
        except LectureError:  # undefined for the moment, so it is not drawn either
            continue
        remarks = "; ".join(_remarks(actor, frame, wording))
        sentences[name] = f"{text} ({remarks})" if remarks else text
    return sentences


def last_sights(plan: Plan, first: int, last: int) -> list[int]:
    """The last frame of whatever is written and removed again within these frames."""
    return sorted(
        {
            stay.leaves - 1
            for stay in plan.stays
            for change in plan.actors[stay.name].changes("reveal", "form")
            if first <= change.start < stay.leaves <= last
        }
    )


def _in_reading_order(plan: Plan, frame: int) -> Iterator[str]:
    """The heading, and then the rest as they came, with each figure's contents after it."""
    shown = [stay.name for stay in plan.stays if stay.start <= frame < stay.leaves]
    blocks = [name for name in shown if not plan.actors[name].figure]
    for block in sorted(blocks, key=lambda name: plan.actors[name].forms[0].key != "heading"):
        yield block
        yield from (name for name in shown if plan.actors[name].figure == block)


def _remarks(actor: Actor, frame: int, wording: Wording) -> Iterator[str]:
    kind = actor.tracks["form"].goal_at(frame)
    for channel, track in actor.tracks.items():
        if isinstance(channel, Highlight) and channel.verb in _MARKED and track.goal_at(frame):
            part = f"{wording.part(kind, channel.part)} is " if channel.part else ""
            yield part + _MARKED[channel.verb]
    if isinstance(kind, Figure):
        if any(change.start <= frame for change in actor.changes("view", "floor")):
            yield f"turned, and seen from {actor.tracks['view'].goal_at(frame)[1]:.0f}° above"
        if "zoom" in actor.tracks and (zoom := actor.tracks["zoom"].goal_at(frame)[0]):
            yield "zoomed in" if zoom > 0 else "zoomed out"
