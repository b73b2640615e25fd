"""Chooses the boards of a handout, and the beats that go beside each."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from regression_geometry.board.plan import Plan
from regression_geometry.page.description import last_sights

_MOST_WORDS = 105  # about the height of a board

Facts = frozenset[tuple[object, ...]]


@dataclass
class Passage:
    frames: list[int] = field(default_factory=list)
    beats: list[int] = field(default_factory=list)  # indices


def passages(plan: Plan, settled: Sequence[int], word_counts: Sequence[int]) -> list[Passage]:
    """Leaves out a board that adds nothing to the last, or that the next one only adds to."""
    found: list[Passage] = []
    printed: Facts = frozenset()
    for index, frame in enumerate(settled):
        fleeting = last_sights(plan, settled[index - 1] + 1 if index else 0, frame)
        is_placed = False
        for moment in sorted({*fleeting, frame}):
            if (facts := _facts(plan, moment)) <= printed:
                continue
            if not is_placed:
                words = sum(word_counts[n] for n in (*found[-1].beats, index)) if found else 0
                if not found or not facts > printed or (printed and words > _MOST_WORDS):
                    found.append(Passage())
            if facts > printed:
                del found[-1].frames[-1:]
            found[-1].frames.append(moment)
            printed, is_placed = facts, True
        found = found or [Passage()]
        found[-1].beats.append(index)
    return found


def _facts(plan: Plan, frame: int) -> Facts:
    """What the board says: each row of each object, with the values and the view that shape it."""
    facts: set[tuple[object, ...]] = set()
    for name in (stay.name for stay in plan.stays if stay.start <= frame < stay.leaves):
        actor = plan.actors[name]
        followed = sorted(plan.inputs([actor]) & plan.sets.keys())
        tracks = [plan.sets[variable] for variable in followed]
        tracks += [
            actor.tracks[c]
            for c in ("form", "offset", "view", "floor", "zoom")
            if c in actor.tracks
        ]
        state = repr([track.goal_at(frame) for track in tracks])
        rows = round(actor.tracks["reveal"].goal_at(frame))
        facts.update((name, state, row) for row in range(rows))
    return frozenset(facts)
