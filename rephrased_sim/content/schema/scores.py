"""What a theme's built-in music is composed from."""

from typing import Literal

import attrs

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.basics.units import Factor
from rephrased_sim.content.schema.sources import Authored

Mode = Literal["major", "dorian", "phrygian", "lydian", "mixolydian", "minor"]
"""In the order of their first notes in one scale."""
Instrument = Literal["harp", "bell", "wood", "glass", "flute", "horn"]
Backing = Literal["chords", "arpeggio", "waltz", "drone", "choir"]
Ambience = Literal["none", "birds", "surf", "rain", "drips", "wind"]


@attrs.frozen
class Score(Authored):
    mode: Mode = "major"
    chords: tuple[int, ...] = (1, 4, 6, 4)
    """One for each bar: the step of the mode that it stands on."""
    tempo: int = 66
    beats: int = 8
    """In a bar."""
    lead: Instrument = "harp"
    busyness: Factor = Factor(450)
    """The share of the beats on which the lead plays."""
    backing: Backing = "chords"
    ambience: Ambience = "none"

    def __attrs_post_init__(self) -> None:
        for key, value, least, most in (
            ("tempo", self.tempo, 40, 200),
            ("beats", self.beats, 3, 8),
            ("busyness", self.busyness / 1000, 0, 1),
            *(("chords", chord, 1, 7) for chord in self.chords),
        ):
            if not least <= value <= most:
                raise BadInput((self.source / key).problem(f"expected {least} to {most}"))
        if not 2 <= len(self.chords) <= 8:
            raise BadInput((self.source / "chords").problem("expected 2 to 8 chords"))
