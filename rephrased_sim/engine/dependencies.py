"""What depends on what in a level: its conditions, as one graph of the facts that they read.

A query declares the aspects of the state that it reads, and whatever changes one says so with
`State.note`. The tick, skipping, the solver, `why` and `check` all learn from here what follows.
"""

from __future__ import annotations

import contextlib
import graphlib
import typing
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Literal

import attrs

from rephrased_sim.basics.tables import extended

if TYPE_CHECKING:
    from rephrased_sim.content.schema.sources import Source
    from rephrased_sim.engine.comparisons import BoundCondition

SubjectAspect = Literal[
    "status", "busy", "place", "light", "awake", "pressed", "due", "flag", "used", "learned"
]
"""These belong to a thing, a reaction, a flag or a word."""
Aspect = Literal[
    SubjectAspect,
    "player.x",
    "player.y",
    "player.z",
    "candidate",
    "pending",
    "board",
    "carrying",
    "checkpoint",
    "solved",
    "clips",
    "level",
    "palace",
    "time",
    "view",
    "ground",
]
Fact = tuple[Aspect, str | None]
"""An aspect, and its subject if it has one."""

ASPECTS: tuple[Aspect, ...] = typing.get_args(Aspect)
SUBJECT_ASPECTS: tuple[Aspect, ...] = typing.get_args(SubjectAspect)
PLAYER_PLACE: tuple[Fact, ...] = (("player.x", None), ("player.y", None), ("player.z", None))
SOLVED: Fact = ("solved", None)


@attrs.frozen(eq=False)
class Watch:
    """A condition, and the fact that it decides: waking, a reaction, a flag, or the goal."""

    decides: Fact
    condition: BoundCondition
    source: Source
    reads: frozenset[Fact]
    depth: int = 0
    """It is deeper than each condition whose outcome it reads, unless they form a ring."""
    rank: tuple[int, Fact] = attrs.field(init=False)
    """Conditions are tested in this order."""

    @rank.default
    def _rank(self) -> tuple[int, Fact]:
        return self.depth, self.decides


@attrs.frozen(eq=False)
class Dependencies:
    readers: Mapping[Fact, tuple[Watch, ...]] = attrs.Factory(dict)
    deciders: Mapping[Fact, tuple[Watch, ...]] = attrs.Factory(dict)
    read_player_place: bool = False

    @property
    def watches(self) -> Iterator[Watch]:
        return (watch for watches in self.deciders.values() for watch in watches)

    def behind(self, facts: Iterable[Fact]) -> set[Fact]:
        """Return these facts, and all that they follow from by way of conditions."""
        found = set(facts)
        waiting = list(found)
        while waiting:
            aspect, subject = fact = waiting.pop()
            causes = {read for watch in self.deciders.get(fact, ()) for read in watch.reads}
            if aspect in ("status", "busy", "place"):
                causes.add(("awake", subject))  # A thing that sleeps neither answers nor is moved.
            waiting += causes - found
            found |= causes
        return found

    def with_watches(self, watches: Sequence[Watch]) -> Dependencies:
        """Add conditions. None of those already here can read what these decide."""
        if not watches:
            return self
        readers: dict[Fact, list[Watch]] = {}
        deciders: dict[Fact, list[Watch]] = {}
        for watch in sorted(self._with_depths(watches), key=lambda watch: watch.rank):
            deciders.setdefault(watch.decides, []).append(watch)
            for fact in watch.reads:
                readers.setdefault(fact, []).append(watch)
        return Dependencies(
            _joined(self.readers, readers),
            _joined(self.deciders, deciders),
            self.read_player_place or any(fact in readers for fact in PLAYER_PLACE),
        )

    def _with_depths(self, watches: Sequence[Watch]) -> Iterator[Watch]:
        causes: dict[Fact, set[Fact]] = {}
        for watch in watches:
            causes.setdefault(watch.decides, set()).update(watch.reads - {watch.decides})
        sorter, depths = graphlib.TopologicalSorter(causes), dict[Fact, int]()
        # All that is neither in a ring nor after one is still sorted.
        with contextlib.suppress(graphlib.CycleError):
            sorter.prepare()
        while ready := sorter.get_ready():
            for fact in ready:
                if fact in causes:
                    depths[fact] = 1 + max((depths[cause] for cause in causes[fact]), default=0)
                else:
                    depths[fact] = max(
                        (old.depth for old in self.deciders.get(fact, ())), default=0
                    )
            sorter.done(*ready)
        deepest = 1 + max(depths.values(), default=0)
        return (attrs.evolve(watch, depth=depths.get(watch.decides, deepest)) for watch in watches)


def _joined(
    old: Mapping[Fact, tuple[Watch, ...]], new: dict[Fact, list[Watch]]
) -> Mapping[Fact, tuple[Watch, ...]]:
    return extended(old, {fact: (*old.get(fact, ()), *more) for fact, more in new.items()})
