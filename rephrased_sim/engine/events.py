"""The one way out of the simulation: what happened, as values.

Each kind of event has its fields, and a `story` that tells it to a person.
"""

from collections.abc import Mapping
from typing import ClassVar, Literal

import attrs

from rephrased_sim.basics.units import Value, format_value

EVENTS: dict[str, type["Event"]] = {}

PendingReason = Literal["activated", "cancelled", "out_of_range", "pattern_broken", "evaluated"]
RuneRefusal = Literal["broken", "incomplete"]
GrammarRejection = Literal["two_verbs", "two_nouns", "orb_in_flight"]
Rejection = Literal["disabled", "drawn_refused", "no_rule", "ambiguous_rule", "busy"]
CarryRefusal = Literal["not_portable", "hands_full", "unsafe_ground", "occupied"]


@attrs.frozen
class Event:
    kind: ClassVar[str]
    told: ClassVar[str]
    """The story, as a template of the event's fields."""
    reasons: ClassVar[Mapping[str, str]] = {}
    """Each value of the field `reason`, and how the story tells it."""
    _attributes: ClassVar[Mapping[str, str]]
    """By their names in a trace, where `from_` is `from`. One with `eq=False` is in no trace."""

    tick: int

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        shown = (field.name for field in attrs.fields(cls) if field.eq)
        cls._attributes = {name.rstrip("_"): name for name in shown}
        EVENTS[cls.kind] = cls

    @classmethod
    def field_names(cls) -> list[str]:
        return list(cls._attributes)

    def fields(self) -> dict[str, Value]:
        return {name: getattr(self, attribute) for name, attribute in self._attributes.items()}

    def as_dict(self) -> dict[str, Value]:
        return {"tick": self.tick, "event": self.kind, **self.fields()}

    def story(self) -> str:
        fields = self.fields()
        if self.reasons:
            fields["reason"] = self.reasons[str(fields["reason"])].format_map(fields)
        return self.told.format_map(fields)


# Words and sentences


@attrs.frozen
class CandidateChanged(Event):
    kind, told = "candidate", "{rune} is within reach"
    rune: str | None

    def story(self) -> str:
        return super().story() if self.rune else "no rune is within reach"


@attrs.frozen
class PendingChanged(Event):
    kind, told = "pending", "{reason}"
    reasons: ClassVar[Mapping[str, str]] = {
        "activated": "{word} is pending",
        "cancelled": "the pending word is cancelled",
        "out_of_range": "the pending word is left behind",
        "pattern_broken": "the pending word is withdrawn",
        "evaluated": "a second word makes a pair",
    }
    word: str | None
    reason: PendingReason


@attrs.frozen
class RuneRefused(Event):
    kind, told = "rune.refused", "{rune} gives no word: {reason}"
    reasons: ClassVar[Mapping[str, str]] = {
        "broken": "it is broken",
        "incomplete": "it is partly carved, and no mirror completes it",
    }
    rune: str
    reason: RuneRefusal


@attrs.frozen
class CommandAccepted(Event):
    kind, told = "command", "Sol says {verb} {noun}"
    verb: str
    noun: str


@attrs.frozen
class CommandRejected(Event):
    kind, told = "command.rejected", "the pair is rejected: {reason}"
    reasons: ClassVar[Mapping[str, str]] = {
        "two_verbs": "both words are verbs",
        "two_nouns": "both words are nouns",
        "orb_in_flight": "an orb is still out",
    }
    reason: GrammarRejection


@attrs.frozen
class RunePickedUp(Event):
    kind, told = "rune.pickup", "Sol picks up {rune}"
    rune: str


@attrs.frozen
class RuneDropped(Event):
    kind, told = "rune.drop", "Sol puts down {rune}"
    rune: str


@attrs.frozen
class CarryRefused(Event):
    kind, told = "carry.refused", "{reason}"
    reasons: ClassVar[Mapping[str, str]] = {
        "not_portable": "{rune} cannot be carried",
        "hands_full": "{rune} stays: Sol already carries a rune",
        "unsafe_ground": "Sol keeps {rune}: a device could take it out of reach here",
        "occupied": "Sol keeps {rune}: another rune lies here",
    }
    rune: str
    reason: CarryRefusal


# The board


@attrs.frozen
class BoardOpened(Event):
    kind, told = "board.open", "the board opens"


@attrs.frozen
class BoardClosed(Event):
    kind, told = "board.close", "the board closes"


@attrs.frozen
class BoardCleared(Event):
    kind, told = "board.clear", "the board is wiped"


@attrs.frozen
class StrokeToggled(Event):
    kind, told = "board.stroke", "{stroke} lights"
    stroke: str
    lit: bool

    def story(self) -> str:
        return super().story() if self.lit else f"{self.stroke} goes dark"


@attrs.frozen
class PatternInvalid(Event):
    kind, told = "board.invalid", "the strokes are no word that Sol knows"


@attrs.frozen
class PatternMatched(Event):
    kind, told = "board.match", "the strokes turn blue as {word}"
    word: str


@attrs.frozen
class PatternBroken(Event):
    kind, told = "board.break", "the pattern of {word} breaks"
    word: str


@attrs.frozen
class PatternParked(Event):
    kind, told = "board.park", "{word} parks beside the board"
    word: str


# The orb and its receivers


@attrs.frozen
class OrbStarted(Event):
    kind, told = "orb.start", "the orb spreads from {rune}"
    rune: str | None
    """The noun's rune, or none for a drawn noun."""

    def story(self) -> str:
        return self.told.format(rune=self.rune or "Sol")


@attrs.frozen
class OrbReflected(Event):
    kind, told = "orb.reflect", "it also spreads from its image in {target}"
    target: str


@attrs.frozen
class OrbContact(Event):
    kind, told = "orb.contact", "the orb reaches {target}"
    target: str


@attrs.frozen
class OrbEnded(Event):
    kind, told = "orb.end", "the orb fades"


@attrs.frozen
class RuleApplied(Event):
    kind, told = "rule", "{target} answers {verb}"
    target: str
    verb: str
    from_: str
    to: str


@attrs.frozen
class StatusChanged(Event):
    kind, told = "status", "{target} goes from {from} to {to}"
    target: str
    from_: str
    to: str


@attrs.frozen
class Rejected(Event):
    kind, told = "rejected", "{target} refuses {verb}: {reason}"
    reasons: ClassVar[Mapping[str, str]] = {
        "disabled": "it is asleep or switched off",
        "drawn_refused": "it is warded against a drawn word",
        "no_rule": "there is no rule from {status}",
        "ambiguous_rule": "there are several rules from {status}",
        "busy": "it is busy",
    }
    target: str
    reason: Rejection
    verb: str
    status: str


@attrs.frozen
class PerformanceStarted(Event):
    kind, told = "performance.start", "{target} starts to perform {verb}"
    target: str
    verb: str


@attrs.frozen
class PerformanceEnded(Event):
    kind, told = "performance.end", "{target} settles"
    target: str


@attrs.frozen
class PerformanceStopped(Event):
    kind, told = "performance.stop", "{target} stops where it is"
    target: str


# The world


@attrs.frozen
class BeamLit(Event):
    kind, told = "beam.on", "a beam falls on {target}"
    target: str


@attrs.frozen
class BeamLeft(Event):
    kind, told = "beam.off", "the beam leaves {target}"
    target: str


@attrs.frozen
class PlatePressed(Event):
    kind, told = "plate.pressed", "{by} presses {id}"
    id: str
    by: str
    """A thing, or `player`."""

    def story(self) -> str:
        return self.told.format(id=self.id, by="Sol" if self.by == "player" else self.by)


@attrs.frozen
class PlateReleased(Event):
    kind, told = "plate.released", "{by} releases {id}"
    id: str
    by: str
    """The last weight to leave it."""

    def story(self) -> str:
        return self.told.format(id=self.id, by="Sol" if self.by == "player" else self.by)


@attrs.frozen
class Reacted(Event):
    kind, told = "reaction", "the reaction {id} says {verb} to {target}"
    id: str
    target: str
    verb: str
    key: str = attrs.field(default="", eq=False, repr=False)
    """Which reaction it was, as several can share an id."""
    held_for: int = attrs.field(default=0, eq=False, repr=False)
    """The ticks since its condition came to hold."""


@attrs.frozen
class Woke(Event):
    kind, told = "wake", "{target} wakes: its condition holds"
    target: str


@attrs.frozen
class Slept(Event):
    kind, told = "sleep", "{target} sleeps: its condition does not hold"
    target: str


@attrs.frozen
class PlayerPushed(Event):
    kind, told = "player.pushed", "Sol is pushed to the nearest free spot"


@attrs.frozen
class PlayerReturned(Event):
    kind, told = "player.returned", "Sol has no room, and goes back to firm ground"


@attrs.frozen
class CameraChanged(Event):
    kind, told = "camera", "the camera frames {owner}"
    owner: str | None

    def story(self) -> str:
        return super().story() if self.owner else "the camera follows Sol"


@attrs.frozen
class Read(Event):
    kind, told = "read", "Sol reads {id}"
    id: str


@attrs.frozen
class FlagRaised(Event):
    kind, told = "flag", "the flag {flag} is raised"
    flag: str


@attrs.frozen
class Solved(Event):
    kind, told = "solved", "the level is solved"


@attrs.frozen
class ExitReached(Event):
    kind, told = "exit", "Sol leaves by {id}"
    id: str


@attrs.frozen
class LevelStarted(Event):
    kind, told = "level", "{level} begins"
    level: str


# Memory


@attrs.frozen
class Learned(Event):
    kind, told = "learned", "Sol learns {word}"
    word: str


@attrs.frozen
class CheckpointReached(Event):
    kind, told = "checkpoint", "the game is saved at {id}"
    id: str


@attrs.frozen
class WorldReset(Event):
    kind, told = "reset", "the world returns to how it was"


@attrs.frozen
class Unsaid(Event):
    kind, told = "unsay", "Sol takes back {verb} {noun}"
    verb: str
    noun: str


@attrs.frozen
class UnsayRefused(Event):
    kind, told = "unsay.refused", "there is nothing to take back"


@attrs.frozen
class ClipStarted(Event):
    kind, told = "clip.start", "clip {clip} starts recording"
    clip: int


@attrs.frozen
class ClipKept(Event):
    kind, told = "clip.kept", "clip {clip} is kept, {seconds:g} s long"
    clip: int
    seconds: float


@attrs.frozen
class ClipDropped(Event):
    kind, told = "clip.dropped", "clip {clip} is dropped"
    clip: int


@attrs.frozen
class PalaceEntered(Event):
    kind, told = "palace.enter", "Sol enters the Mind Palace"


@attrs.frozen
class PalaceLeft(Event):
    kind, told = "palace.leave", "Sol leaves the Mind Palace"


@attrs.frozen
class PalaceFocused(Event):
    kind, told = "palace.focus", "Sol looks closely at {word}"
    word: str | None

    def story(self) -> str:
        return super().story() if self.word else "Sol steps back from the pedestal"


@attrs.frozen
class PlaybackStarted(Event):
    kind, told = "playback.start", "clip {clip} plays"
    clip: int


@attrs.frozen
class PlaybackLooped(Event):
    kind, told = "playback.loop", "clip {clip} finishes and plays again"
    clip: int


@attrs.frozen
class PlaybackStopped(Event):
    kind, told = "playback.stop", "clip {clip} stops"
    clip: int


@attrs.frozen
class PlaybackMissing(Event):
    kind, told = "playback.missing", "clip {clip} is missing, so its plaque is empty"
    clip: int


# Scenarios


@attrs.frozen
class Shown(Event):
    """A value that a scenario put in its own trace."""

    kind, told = "show", "{query} is {value}"
    query: str
    value: Value

    def story(self) -> str:
        return self.told.format(query=self.query, value=format_value(self.value))
