"""Says what a press of a button meant, in the lines that a person would have written."""

from collections.abc import Sequence

from rephrased_sim.engine import events
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.engine.state import State
from rephrased_sim.qa.shrinking.passes import player_point

Phrase = tuple[str, ...]
"""Its last line is the deed, and those before it lead up to that."""


def phrases_for(input: Input, caused: Sequence[Event], state: State) -> list[Phrase]:
    """Take a press, its events and the state after. They are guesses, to be tried in order."""
    if not (input.pressed and caused):
        return []
    here, candidate = f"walk {player_point(state)}", state.scene.activity.candidate
    for event in caused:
        match event:
            case events.PatternMatched() if input.recall:
                return [(here, f"recall {event.word}"), (f"recall {event.word}",)]
            case events.PatternMatched():
                return [(here, f"draw {event.word}"), (f"draw {event.word}",)]
            case events.WorldReset():
                return [("replay" if input.replay else "reset",)]
            case events.Unsaid():
                return [("unsay",)]
            case events.PalaceFocused() if event.word:
                return [(f"palace focus {event.word}",)]
            case events.RunePickedUp() | events.CarryRefused() if input.pickup:
                return [(f"reach {event.rune}", "pickup"), (here, "pickup"), ("pickup",)]
            case events.RuneDropped() | events.CarryRefused():
                return [(here, "drop"), ("drop",)]
    if input.palace:
        return [(f"palace {input.palace}",)]
    if input.interact and candidate:
        return [(f"use {candidate}",), (here, f"use {candidate}"), ("interact",)]
    return []
