"""Remembers when things happened, since an effect outlasts the event that sets it off."""

from collections.abc import Sequence
from typing import Literal

from rephrased_render.world.projection import Point, metres
from rephrased_render.world.verdicts import Verdicts, refusal_of
from rephrased_sim.basics.units import TICKS_PER_SECOND
from rephrased_sim.engine import events
from rephrased_sim.engine.records import Orb, Token
from rephrased_sim.engine.state import State

Cue = Literal[
    "near",
    "left",
    "chosen",
    "refused",
    "answered",
    "warded",
    "woke",
    "faded",
    "solved",
    "trodden",
    "told",
    "unheard",
    "unsaid",
]

SOL = ""
"""The subject of what happens to the player, and to drawn words. No id is empty."""

_LONGEST = 3 * TICKS_PER_SECOND


class Cues:
    def __init__(self) -> None:
        self._ticks: dict[tuple[Cue, str], int] = {}
        self._pending: Token | None = None
        self._candidate: str | None = None
        self._verdicts = Verdicts()
        self.failed_words: dict[str, tuple[str, ...]] = {}
        """By receiver, the words for which it last refused a sentence."""
        self.refused_drawing: str | None = None
        """The drawn word of the last pair that was rejected."""
        self.sayings: dict[str, tuple[str, Point | None]] = {}
        """By its target, the verb that the world said last, and from where if a neighbour did."""

    @property
    def last_orb(self) -> Orb | None:
        return self._verdicts.orb

    def follow(self, state: State, happened: Sequence[events.Event]) -> None:
        verdict = self._verdicts.follow(state.scene, happened)
        if verdict and verdict.kind == "unheard":
            self._mark("unheard", SOL, state.tick)
        activity, drawn, is_the_worlds = state.scene.activity, None, False
        for event in happened:
            if isinstance(event, events.Rejected) and (orb := self.last_orb):
                self.failed_words[event.target] = refusal_of(state.scene, orb, event).failed
            if isinstance(event, events.PatternMatched):
                drawn = event.word
            elif isinstance(event, events.CommandRejected):
                second = (
                    Token(drawn, "drawn") if drawn else Token("", "physical", activity.candidate)
                )
                for token in filter(None, (self._pending, second)):
                    self._mark("refused", token.rune, event.tick)
                    self.refused_drawing = self.refused_drawing if token.rune else token.word
            elif isinstance(event, events.Reacted):
                self._mark("told", event.target, event.tick)
                self.sayings[event.target] = event.verb, _speaker(state, event)
                is_the_worlds = True
            elif isinstance(event, events.RuleApplied) and is_the_worlds:
                is_the_worlds = False  # The golden flash is for the player's own words.
            elif told := _told(event, activity.pending):
                self._mark(*told, event.tick)
            elif isinstance(event, events.CandidateChanged):
                self._mark("left", self._candidate, event.tick)
                self._mark("near", event.rune, event.tick)
        self._pending, self._candidate = activity.pending, activity.candidate
        if state.tick % _LONGEST == 0:
            self._ticks = {
                key: tick for key, tick in self._ticks.items() if state.tick - tick < _LONGEST
            }
            self.sayings = {
                id: saying for id, saying in self.sayings.items() if ("told", id) in self._ticks
            }

    def since(self, cue: Cue, subject: str) -> int | None:
        return self._ticks.get((cue, subject))

    def _mark(self, cue: Cue, subject: str | None, tick: int) -> None:
        self._ticks[cue, subject or SOL] = tick


def _speaker(state: State, event: events.Reacted) -> Point | None:
    reaction = state.world.stage.reactions.get(event.key)
    owner = reaction.owner if reaction and not reaction.target else None
    return metres(owner.position(state.world)) if owner else None


def _told(event: events.Event, pending: Token | None) -> tuple[Cue, str | None] | None:
    match event:
        case events.PendingChanged(reason="activated") if pending:
            return "chosen", pending.rune
        case events.RuneRefused() | events.CarryRefused():
            return "refused", event.rune
        case events.Rejected():
            return "warded" if event.reason == "drawn_refused" else "refused", event.target
        case events.RuleApplied():
            return "answered", event.target
        case events.Woke():
            return "woke", event.target
        case events.CheckpointReached():
            return "woke", event.id
        case events.PlatePressed() | events.PlateReleased():
            return "trodden", event.id
        case events.OrbEnded():
            return "faded", None
        case events.Unsaid():
            return "unsaid", None
        case events.Solved():
            return "solved", None
    return None
