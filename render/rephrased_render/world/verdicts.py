"""How the player's last sentence fared, for the picture, the sounds and the interface alike."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rephrased_sim.engine import events
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.records import Orb
from rephrased_sim.engine.speech.answers import warded_words
from rephrased_sim.engine.state import Scene


class Verdict(NamedTuple):
    kind: Literal["unheard", "refused", "warded"]
    failed: tuple[str, ...] = ()
    """The words that were at fault. None is, if the receiver was asleep or busy."""


def refusal_of(scene: Scene, orb: Orb, event: events.Rejected) -> Verdict:
    if event.reason == "drawn_refused":
        receiver = scene.stage.receivers[event.target]
        return Verdict("warded", tuple(warded_words(receiver, orb.verb, orb.noun)))
    return Verdict("refused", () if event.reason in ("disabled", "busy") else (event.verb,))


class Verdicts:
    def __init__(self) -> None:
        self.orb: Orb | None = None
        """The one that is out, or was last."""
        self._verdict: Verdict | None = None

    def follow(self, scene: Scene, happened: Iterable[Event]) -> Verdict | None:
        """Return a verdict in the tick in which an orb fades that nothing obeyed."""
        self.orb, before = scene.activity.orb or self.orb, None
        for event in happened:
            match event:
                case events.OrbStarted():
                    self._verdict = Verdict("unheard")
                case events.Rejected() if self._verdict and self.orb:
                    refusal = refusal_of(scene, self.orb, event)
                    self._verdict = self._verdict if self._verdict.failed else refusal
                case events.RuleApplied() if isinstance(before, events.OrbContact):
                    self._verdict = None
                case events.OrbEnded():
                    return self._verdict
            before = event
        return None
