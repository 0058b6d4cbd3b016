"""What is linked to what: each thing that a condition reads, to the thing that it acts on."""

from collections.abc import Iterator

import attrs

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.dependencies import SUBJECT_ASPECTS, Fact, Watch
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.actor import Actor
from rephrased_sim.engine.things.receiver import Receiver

_OF_THINGS = frozenset(SUBJECT_ASPECTS) - {"due", "flag", "used", "learned"}


@attrs.frozen(eq=False)
class Link:
    source: Actor
    target: Actor
    ends: tuple[Vector, Vector]
    lane: float
    """Its place among the links to that target, counted from the middle one."""
    reasons: tuple[tuple[Watch, frozenset[Fact]], ...]
    """Each condition that it shows, with the facts by which that reads the source."""

    def is_live(self, state: State) -> bool:
        """Return whether the source does its share. Of two plates that are both needed, one can."""
        return any(_does_its_share(state, watch, facts) for watch, facts in self.reasons)


def links_of(stage: Stage) -> Iterator[Link]:
    found: dict[Actor, dict[Actor, list[tuple[Watch, frozenset[Fact]]]]] = {}
    for watch in stage.dependencies.watches:
        if target := _acted_on(stage, watch):
            for source, facts in _sources(stage, watch).items():
                if _is_shown(stage, watch, source, target):
                    found.setdefault(target, {}).setdefault(source, []).append((watch, facts))
    for target, sources in found.items():
        # From the side, so that the lanes cross no more than they must.
        by_place = sorted(sources, key=lambda source: (sum(source.home[:2]), source.order))
        for index, source in enumerate(by_place):
            # With a reaction that opens and one that shuts again, one of them always holds.
            stirring = [row for row in sources[source] if _stirs(stage, row[0])]
            lane = index - (len(sources) - 1) / 2
            ends = _socket(source), _socket(target)
            yield Link(source, target, ends, lane, tuple(stirring or sources[source]))


def _socket(actor: Actor) -> Vector:
    """A raised bridge leaves its home empty, so a line goes to its hinge."""
    leaves = actor.shape.leaves.values() if isinstance(actor, Receiver) else ()
    hinge = next((leaf.hinge for leaf in leaves), Vector())
    return Vector(actor.home.x + hinge.x, actor.home.y + hinge.y, actor.home.z)


def _acted_on(stage: Stage, watch: Watch) -> Actor | None:
    aspect, name = watch.decides
    if aspect == "due" and name:
        return stage.reactions[name].target or stage.reactions[name].owner
    return stage.actors[name] if aspect == "awake" and name else None


def _sources(stage: Stage, watch: Watch) -> dict[Actor, frozenset[Fact]]:
    """A flag has no place, but a plate that raises it stands for it."""
    sources: dict[Actor, frozenset[Fact]] = {}
    for fact in watch.reads:
        raisers = stage.dependencies.deciders.get(fact, ()) if fact[0] == "flag" else ()
        latches = (read for raiser in raisers for read in raiser.reads if read[0] == "pressed")
        for aspect, subject in (fact, *latches):
            if aspect in _OF_THINGS and subject:
                source = stage.actors[subject]
                sources[source] = sources.get(source, frozenset()) | {fact}
    return sources


def _is_shown(stage: Stage, watch: Watch, source: Actor, target: Actor) -> bool:
    """No line is laid to what can be carried off. Only a plate is shown to wake a rune or an exit.

    What else wakes those is the riddle of a room, or its goal.
    """
    runes = [stage.runes[end.id] for end in (source, target) if end.id in stage.runes]
    if source.home == target.home or any(rune.thing.portable for rune in runes):
        return False
    is_object = target.id in stage.receivers and target.id not in stage.runes
    return is_object or source.id in stage.plates or watch.decides[0] == "due"


def _stirs(stage: Stage, watch: Watch) -> bool:
    """Return whether it acts on its target as that stands when the level begins."""
    aspect, name = watch.decides
    reaction = stage.reactions[name] if aspect == "due" and name else None
    if not (reaction and reaction.target):
        return True
    return (reaction.verb, reaction.target.initial.status) in reaction.target.noun.cells


def _does_its_share(state: State, watch: Watch, facts: frozenset[Fact]) -> bool:
    (aspect, name), activity = watch.decides, state.scene.activity
    holds = name in activity.due if aspect == "due" else name not in activity.asleep
    if facts == watch.reads:
        return holds
    deciding = watch.condition.deciding(state)
    return holds == any(not facts.isdisjoint(comparison.reads) for comparison in deciding)
