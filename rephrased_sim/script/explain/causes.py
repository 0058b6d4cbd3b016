"""Follows a chain of causes back through the events, to the sentence or step that began it."""

from collections.abc import Callable, Collection, Sequence

from rephrased_sim.engine import events
from rephrased_sim.engine.dependencies import PLAYER_PLACE, SOLVED, Fact
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.stage import Stage

_NEWEST_TOLD, _OLDEST_TOLD = 8, 3
_PLATES = events.PlatePressed | events.PlateReleased

Link = int | str | None
"""The index of an earlier event; or words for a cause that made none; or the end of the chain."""


def facts_changed(event: Event) -> list[Fact]:
    match event:
        case events.RuleApplied():
            return [("status", event.target), ("busy", event.target), ("place", event.target)]
        case events.Reacted():
            return [("due", event.key)]
        case events.PerformanceEnded():
            return [("busy", event.target), ("place", event.target)]
        case events.PlatePressed() | events.PlateReleased():
            return [("pressed", event.id)]
        case events.BeamLit() | events.BeamLeft():
            return [("light", event.target)]
        case events.Woke() | events.Slept():
            return [("awake", event.target)]
        case events.RunePickedUp() | events.RuneDropped():
            return [("carrying", None), ("place", event.rune)]
        case events.CommandAccepted():
            return [("used", event.verb), ("used", event.noun), ("pending", None)]
        case events.FlagRaised():
            return [("flag", event.flag)]
        case events.Learned():
            return [("learned", event.word), ("clips", None)]
        case events.Solved():
            return [SOLVED]
        case events.PendingChanged():
            return [("pending", None)]
        case events.CandidateChanged():
            return [("candidate", None)]
        case events.CheckpointReached():
            return [("checkpoint", None)]
    if event.kind.startswith("board."):
        return [("board", None)]
    return [("clips", None)] if event.kind.startswith("clip.") else []


class Chain:
    def __init__(self, stage: Stage, story: Sequence[Event]) -> None:
        """`story` is the events since the level began, or since the world last went back."""
        self._stage, self._story = stage, story

    def explain(self, facts: Collection[Fact]) -> list[str]:
        """Tell how the last change to some facts came about, if a reaction or plate had a part."""
        link: Link = self._latest(len(self._story), self._changes(facts))
        lines, is_indirect = list[str](), False
        while isinstance(link, int):
            event = self._story[link]
            is_indirect |= isinstance(event, events.Reacted | _PLATES)
            lines.append(f"at tick {event.tick}, {event.story()}{self._grounds(event)}")
            link = self._cause(link)
        lines += [link] if link else []
        lines[1:] = [f"because {line}" for line in lines[1:]]
        if (left_out := len(lines) - _NEWEST_TOLD - _OLDEST_TOLD) > 1:
            lines[_NEWEST_TOLD:-_OLDEST_TOLD] = [f"and so on, through {left_out} more causes"]
        return lines if is_indirect else []

    def _grounds(self, event: Event) -> str:
        if not isinstance(event, events.Reacted):
            return ""
        return f" (when {self._stage.reactions[event.key].watch(self._stage).condition})"

    def _cause(self, index: int) -> Link:
        event, stage = self._story[index], self._stage
        match event:
            case events.RuleApplied() if isinstance(self._story[index - 1], events.Reacted):
                return index - 1
            case events.RuleApplied() | events.Learned():
                return self._latest(index, lambda one: isinstance(one, events.CommandAccepted))
            case events.PerformanceEnded():
                return self._last_rule(index, [event.target])
            case events.Reacted():
                return self._of_reaction(index, event)
            case events.PlatePressed() | events.PlateReleased() if event.by in stage.actors:
                return self._of_facts(index, event.tick, [("place", event.by)])
            case events.BeamLit() | events.BeamLeft():
                return self._of_facts(index, event.tick, self._optical_facts(event.target))
            case events.Woke() | events.Slept() | events.FlagRaised() | events.Solved():
                watches = stage.dependencies.deciders.get(facts_changed(event)[0], ())
                reads = [fact for watch in watches for fact in watch.reads]
                return self._of_facts(index, event.tick, reads) if reads else None
        return None

    def _of_reaction(self, index: int, event: events.Reacted) -> Link:
        reaction = self._stage.reactions[event.key]
        since, left_palace = event.tick - event.held_for, 0
        for earlier in map(self._story.__getitem__, range(index, -1, -1)):
            # The world's clock stood still in the Mind Palace.
            if isinstance(earlier, events.PalaceEntered) and left_palace:
                since, left_palace = since - (left_palace - earlier.tick), 0
            elif earlier.tick < since and not left_palace:
                break
            elif isinstance(earlier, events.PalaceLeft):
                left_palace = earlier.tick
        if event.held_for > reaction.delay:  # It was due sooner, and its target kept it waiting.
            facts: list[Fact] = [("status", event.target), ("awake", event.target)]
            change = self._latest(index, self._changes(facts), since + 1)
            if change is not None:
                return change
        return self._of_facts(index, since, reaction.watch(self._stage).reads)

    def _of_facts(self, index: int, tick: int, facts: Collection[Fact]) -> Link:
        """Find what changed any of some facts in a tick."""
        is_change = self._changes(facts)
        found = self._latest(index, lambda event: event.tick == tick and is_change(event), tick)
        if found is not None:
            return found
        ids = [id for aspect, id in facts if aspect == "place" and id in self._stage.receivers]
        moving = self._last_rule(index, ids, tick) if ids else None
        if moving is not None:
            return moving
        start = self._story[0]
        if isinstance(start, events.Unsaid | events.WorldReset) and tick <= start.tick:
            return f"that was already so at tick {start.tick}, when {start.story()}"
        if any(fact in PLAYER_PLACE for fact in facts):
            return f"of where Sol was at tick {tick}"
        return f"that was so at tick {tick}, from the start or by set-up"

    def _last_rule(self, index: int, ids: Collection[str | None], tick: int | None = None) -> Link:
        """Find the last rule of these receivers; with a tick, one that was still playing then."""
        ended = set[str]()

        def is_it(event: Event) -> bool:
            if tick is not None and event.tick > tick:
                return False
            if tick is not None and isinstance(event, events.PerformanceEnded):
                ended.add(event.target)
            is_rule = isinstance(event, events.RuleApplied)
            target = getattr(event, "target", None)
            return is_rule and target in ids and target not in ended

        return self._latest(index, is_it)

    def _optical_facts(self, lit: str) -> list[Fact]:
        """Return the places of all that can give, turn or cut a beam, and of what it fell on."""
        reaches = [lamp.bounds.grown(lamp.beam_length) for lamp in self._stage.lamps.values()]
        near = (one for area in reaches for one in self._stage.receiver_grid.overlapping(area))
        return [("place", id) for id in {lit, *(receiver.id for receiver in near)}]

    def _changes(self, facts: Collection[Fact]) -> Callable[[Event], bool]:
        wanted = set(facts)
        return lambda event: not wanted.isdisjoint(facts_changed(event))

    def _latest(self, before: int, is_it: Callable[[Event], bool], since: int = 0) -> int | None:
        for index in range(before - 1, -1, -1):
            if self._story[index].tick < since:
                break
            if is_it(self._story[index]):
                return index
        return None
