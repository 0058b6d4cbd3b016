"""Each cue: how it sounds, what its caption says, and which event calls for it."""

from collections.abc import Callable
from typing import NamedTuple

from rephrased_render.sound.synthesis import (
    BELL,
    HARP,
    STONE,
    WOOD,
    Samples,
    breath,
    mix,
    run,
    strike,
    swell,
)
from rephrased_sim.engine import events
from rephrased_sim.engine.events import Event


class Cue(NamedTuple):
    caption: str
    """It tells the sound, and never the word. The player's own clicks have none."""
    loudness: float
    make: Callable[[], Samples]


def _chord(*steps: int) -> Samples:
    return run(BELL, steps, 0.015, 1.6)


CUES = {
    "select": Cue("", 0.16, lambda: strike(WOOD, 19, 0.09)),
    "accept": Cue("", 0.2, lambda: run(WOOD, (5, 8), 0.05, 0.2)),
    "stroke_on": Cue("", 0.26, lambda: strike(HARP, 14, 0.3)),
    "stroke_off": Cue("", 0.2, lambda: strike(WOOD, 2, 0.14)),
    "board_open": Cue("", 0.14, lambda: breath(1400, 0.3, peak=0.7)),
    "board_close": Cue("", 0.12, lambda: breath(800, 0.25, peak=0.2)),
    "candidate": Cue(
        "A carving hums",
        0.13,
        lambda: mix((0, 1, swell(12, 12, 0.6)), (0, 0.5, swell(19, 19, 0.5))),
    ),
    "match": Cue("The strokes ring true", 0.2, lambda: run(BELL, (10, 12, 13, 15), 0.035, 0.6)),
    "invalid": Cue("The strokes ring flat", 0.3, lambda: run(WOOD, (-2, -2), 0.11, 0.16)),
    "pending": Cue("A word sings, and waits", 0.14, lambda: swell(-5, -5, 1.3)),
    "withdrawn": Cue("The word fades", 0.16, lambda: swell(7, -5, 0.4)),
    "sentence": Cue("Two words ring together", 0.16, lambda: _chord(-5, -2, 0)),
    "discord": Cue(
        "The words clash",
        0.26,
        lambda: mix(*((0.03 * n, 1, strike(HARP, n - 6, 0.7)) for n in (0, 1, 6))),
    ),
    "orb": Cue(
        "A wave rushes outward",
        0.14,
        lambda: mix((0, 1, breath(600, 1.1, peak=0.3)), (0, 0.6, swell(-12, 0, 1.0))),
    ),
    "contact": Cue("The wave touches something", 0.16, lambda: strike(BELL, 28, 0.35)),
    "status": Cue(
        "Something shifts",
        0.3,
        lambda: mix(
            (0, 1, strike(STONE, -17, 0.9)),
            (0, 0.6, breath(220, 1.2, peak=0.15)),
            (0.1, 0.4, strike(HARP, 7, 0.8)),
        ),
    ),
    "refusal": Cue(
        "A dull knock of refusal",
        0.42,
        lambda: mix((0, 1, strike(STONE, -13, 0.25)), (0.13, 0.8, strike(STONE, -18, 0.35))),
    ),
    "warded": Cue(
        "A ward rings, and turns the word away",
        0.22,
        lambda: mix(
            (0, 1, strike(BELL, 18, 0.9)),
            (0, 0.8, strike(BELL, 19, 0.9)),
            (0, 0.7, swell(6, 1, 0.5)),
        ),
    ),
    "unheard": Cue(
        "The wave dies away unheard",
        0.2,
        lambda: mix(
            (0, 0.7, breath(380, 0.9, peak=0.1)),
            *((0.2 * n, 0.6**n, swell(-2 - 3 * n, -7 - 3 * n, 0.3)) for n in range(3)),
        ),
    ),
    "unsay": Cue(
        "The words are drawn back",
        0.24,
        lambda: mix((0, 1, run(HARP, (3, 5, 8), 0.07, 0.3)), (0, 0.5, breath(900, 0.4, 0.1)))[::-1],
    ),
    "crack": Cue(
        "A dry crackle",
        0.3,
        lambda: mix(*((0.06 * n, 1 / (n + 1), breath(2600, 0.05, peak=0.1)) for n in range(4))),
    ),
    "learned": Cue(
        "A word is remembered", 0.15, lambda: mix((0.45, 1, run(HARP, (5, 7, 8, 10), 0.09, 1.2)))
    ),
    "named": Cue(
        "Bells answer, one by one",
        0.2,
        lambda: mix(
            *((0.45 * n, 0.8, _chord(2 * n, 2 * n + 2, 2 * n + 5)) for n in range(3)),
            (1.35, 1, run(BELL, (-5, 0, 3, 5, 10), 0.03, 3.0)),
            (1.5, 0.5, run(HARP, (7, 8, 10, 12, 13, 15), 0.08, 1.4)),
        ),
    ),
    "pickup": Cue("A weight lifts", 0.25, lambda: run(STONE, (-3, 0), 0.07, 0.2)),
    "drop": Cue("A weight settles", 0.3, lambda: strike(STONE, -10, 0.25)),
    "checkpoint": Cue("A quiet bell", 0.18, lambda: run(BELL, (3, 5), 0.22, 1.6)),
    "wake": Cue(
        "Something stirs",
        0.13,
        lambda: mix((0, 1, swell(7, 19, 0.8)), (0.5, 0.8, strike(BELL, 19, 1.0))),
    ),
    "plate_down": Cue(
        "A plate sinks",
        0.34,
        lambda: mix((0, 0.5, breath(330, 0.14, peak=0.6)), (0.09, 1, strike(WOOD, -9, 0.2))),
    ),
    "plate_up": Cue(
        "A plate lifts",
        0.24,
        lambda: mix((0, 0.6, strike(WOOD, -6, 0.08)), (0.05, 1, breath(520, 0.2, peak=0.3))),
    ),
    "reaction": Cue(
        "The ruins speak",
        0.2,
        lambda: mix((0, 1, run(WOOD, (-4, 1, -4), 0.07, 0.2)), (0.1, 0.7, swell(-19, -14, 0.7))),
    ),
    "reset": Cue("Time runs backward", 0.25, lambda: _chord(0, 3, 6)[:14_000][::-1]),
    "palace": Cue(
        "A hush", 0.12, lambda: mix(*((0.1 * n, 1, swell(7 * n, 7 * n, 1.4)) for n in range(3)))
    ),
    "solved": Cue(
        "Bells: the way is found",
        0.2,
        lambda: mix(
            (0, 1, run(BELL, (0, 2, 3, 5, 7, 8), 0.13, 1.8)), (0.9, 0.8, _chord(-5, 0, 3, 10))
        ),
    ),
    # No event calls for these. They are for timelines.
    "rumble": Cue(
        "The ground rumbles",
        0.4,
        lambda: mix((0, 1, breath(70, 3, peak=0.35)), (0.2, 0.3, breath(240, 2.6, peak=0.4))),
    ),
    "thud": Cue(
        "A heavy thud",
        0.42,
        lambda: mix((0, 1, strike(STONE, -27, 0.6)), (0, 0.5, breath(420, 0.16, peak=0.04))),
    ),
    "rising": Cue(
        "A hum swells",
        0.13,
        lambda: mix(*((0.3 * n, 1, swell(7 * n - 17, 7 * n - 5, 3 - 0.3 * n)) for n in range(3))),
    ),
    "radiance": Cue(
        "A great chord rings out",
        0.13,
        lambda: mix(
            (0, 1, run(BELL, (-10, -7, -5, -2, 2, 5), 0.02, 4.5)),
            (0.25, 0.6, run(HARP, (7, 8, 10, 12, 13, 15), 0.11, 2.0)),
        ),
    ),
}

_BY_KIND: dict[type[Event], str] = {
    events.BoardOpened: "board_open",
    events.BoardClosed: "board_close",
    events.BoardCleared: "board_close",
    events.PatternMatched: "match",
    events.PatternInvalid: "invalid",
    events.CommandAccepted: "sentence",
    events.CommandRejected: "discord",
    events.OrbStarted: "orb",
    events.OrbContact: "contact",
    # A rule that keeps the status, such as a turn or a rise, changes the world all the same.
    events.RuleApplied: "status",
    events.Rejected: "refusal",
    events.CarryRefused: "refusal",
    events.RuneRefused: "crack",
    events.Learned: "learned",
    events.RunePickedUp: "pickup",
    events.RuneDropped: "drop",
    events.CheckpointReached: "checkpoint",
    events.Woke: "wake",
    events.PlatePressed: "plate_down",
    events.PlateReleased: "plate_up",
    events.Reacted: "reaction",
    events.WorldReset: "reset",
    events.Unsaid: "unsay",
    events.UnsayRefused: "refusal",
    events.PalaceEntered: "palace",
    events.PalaceLeft: "palace",
    events.Solved: "solved",
}


def cue_for(event: Event) -> str | None:
    match event:
        case events.CandidateChanged():
            return "candidate" if event.rune else None
        case events.Rejected(reason="drawn_refused"):
            return "warded"
        case events.StrokeToggled():
            return "stroke_on" if event.lit else "stroke_off"
        case events.PendingChanged() if event.reason != "evaluated":
            return "pending" if event.word else "withdrawn"
    return _BY_KIND.get(type(event))


def words_spoken(event: Event) -> tuple[str, ...]:
    """Return the words whose motifs are heard, one after the other."""
    match event:
        case events.PendingChanged() | events.PalaceFocused() if event.word:
            return (event.word,)
        case events.CommandAccepted():
            return (event.verb, event.noun)
    return ()
