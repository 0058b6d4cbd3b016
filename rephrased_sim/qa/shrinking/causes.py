"""Remembers how things came to be as they are, so that a shorter play can be held to that too.

A gate that is Closed because it refused is not the gate of a play in which nobody spoke to it.
"""

from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

import attrs

from rephrased_sim.basics.units import Vector
from rephrased_sim.content.campaign.progress import done_flag
from rephrased_sim.engine import events
from rephrased_sim.engine.dependencies import Fact
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.state import State

# An orb that misses is the same miss if it starts in the same square of this many millimetres.
_SAME_PLACE = 500
_DEEDS = (
    events.CommandRejected,
    events.RuneRefused,
    events.RunePickedUp,
    events.RuneDropped,
    events.CarryRefused,
    events.PatternInvalid,
    events.WorldReset,
    events.Unsaid,
)
_OF_THE_RUN = ("tick", "clip", "seconds")


class Cause(NamedTuple):
    gist: Hashable
    tick: int
    checks: int
    """How many `expect` lines had been passed by then."""


class Sentence(NamedTuple):
    verb: str
    noun: str
    rune: str | None
    centre: Vector


def gist(event: Event) -> Hashable:
    """Return what an event says, less what a shorter play is bound to change."""
    return event.kind, *(pair for pair in event.fields().items() if pair[0] not in _OF_THE_RUN)


@attrs.frozen
class Causes:
    deed: Cause | None = None
    """The last thing that the player did or tried in this level."""
    sentences: Mapping[str, Cause] = attrs.Factory(dict)
    """The last with each noun."""
    answers: Mapping[str, Cause] = attrs.Factory(dict)
    """The last of each receiver, if no sentence has named its noun since."""
    earned: frozenset[str] = frozenset()
    """The words and flags that came by play, in any level."""
    departure: tuple[str, str] | None = None
    """The level and the exit by which the player is leaving."""
    arrival: tuple[str, str] | None = None
    """Those by which they came here, unless a `level` line put them here."""

    def after(self, happened: Iterable[Event], state: State, checks: int) -> "Causes":
        deed, sentences, earned = self.deed, self.sentences, self.earned
        answers, world = self.answers, state.world
        departure, arrival = self.departure, self.arrival
        new_answers: dict[str, Cause] = {}
        for event in happened:
            match event:
                case events.LevelStarted():
                    deed, sentences, answers, new_answers = None, {}, {}, {}
                    departure, arrival = None, departure
                case events.CommandAccepted() if orb := world.activity.orb:
                    said = Sentence(event.verb, event.noun, orb.noun.rune, orb.centres[0])
                    deed = Cause(said, event.tick, checks)
                    sentences = {**sentences, event.noun: deed}
                case events.RuleApplied() | events.Rejected():
                    new_answers[event.target] = Cause(gist(event), event.tick, checks)
                case events.Learned():
                    earned |= {event.word}
                case events.FlagRaised():
                    earned |= {event.flag}
                case events.ExitReached() | events.Solved():
                    earned |= {done_flag(world.stage.level.name)}
                    if isinstance(event, events.ExitReached) and world.activity.leaving_for:
                        departure = world.stage.level.name, event.id
                case _ if isinstance(event, _DEEDS):
                    deed = Cause(gist(event), event.tick, checks)
        answers = {**answers, **new_answers} if new_answers else answers
        return Causes(deed, sentences, answers, earned, departure, arrival)

    def behind(self, facts: Iterable[Fact], state: State) -> Hashable:
        """Return what befell the subjects of these facts, and of those that they follow from."""
        behind = state.world.stage.dependencies.behind(facts)
        subjects = sorted({subject for _, subject in behind if subject})
        told = [self._of(subject, state) for subject in subjects]
        return tuple(filter(None, [*told, ("level", None) in behind and self.arrival]))

    def _of(self, subject: str, state: State) -> Hashable:
        receiver = state.world.stage.receivers.get(subject)
        if receiver is None:
            return subject if subject in self.earned else None
        said, answer = self.sentences.get(receiver.noun.name), self.answers.get(subject)
        if answer and not (said and said.tick > answer.tick):
            return answer.gist, answer.checks
        return said and (subject, _miss(said, state))

    def last_deed(self, state: State) -> Hashable:
        if self.deed is None or not isinstance(said := self.deed.gist, Sentence):
            return self.deed and (self.deed.gist, self.deed.checks)
        world = state.world
        hearers = (one for one in world.stage.receivers.values() if one.noun.name == said.noun)
        nearest = min(
            hearers, key=lambda one: distance_squared(one.home, said.centre), default=None
        )
        return self._of(nearest.id, state) if nearest else _miss(self.deed, state)


def _miss(said: Cause, state: State) -> Hashable:
    assert isinstance(said.gist, Sentence)
    verb, noun, rune, centre = said.gist
    orb = state.world.activity.orb
    is_on_its_way = bool(orb and orb.noun.word == noun)
    place = tuple(round(axis / _SAME_PLACE) for axis in centre)
    return verb, noun, rune, place, is_on_its_way, said.checks
