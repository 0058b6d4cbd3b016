"""The numbers of the rules. Their values and meanings are in data/tuning.toml."""

from collections.abc import Iterator

import attrs

from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.basics.units import Length, Size, Ticks
from rephrased_sim.content.schema.sources import Authored
from rephrased_sim.content.schema.vocabulary import NounName, Status


@attrs.frozen
class Tuning(Authored):
    walk_speed: Length
    player_radius: Length
    player_height: Length
    step_height: Length

    interaction_range: Length
    command_range: Length
    deactivation_range: Length
    drawn_range: Length
    rune_noun: NounName
    broken_tag: Status

    orb_duration: Ticks
    receiver_radius: Length
    match_duration: Ticks

    trigger_radius: Length
    reading_range: Length
    plate_size: Size
    zone_size: Size
    camera_blend: Ticks

    clip_join: Ticks
    clip_post_roll: Ticks
    clip_shortest: Ticks
    clip_longest: Ticks
    recent_clips: int

    def __attrs_post_init__(self) -> None:
        if problems := list(self._problems()):
            raise BadInput(*problems)

    def _problems(self) -> Iterator[Problem]:
        source = self.source
        # The player fits on a quarter of a tile, and no single step passes through anything.
        if not 100 <= self.player_radius <= 240:
            yield (source / "player_radius").problem("must be from 0.1 to 0.24")
        if not 500 <= self.walk_speed <= 12_000:
            yield (source / "walk_speed").problem("must be from 0.5 to 12")
        if self.player_height <= self.step_height:
            table = source.last_to_write("player_height", "step_height")
            yield table.problem("player_height must be more than step_height")
        if not 0 < self.orb_duration <= 3600:
            yield (source / "orb_duration").problem("must be above 0, and at most 60")
        if self.clip_shortest == 0:
            yield (source / "clip_shortest").problem("must be above 0")
        if self.clip_shortest > self.clip_longest:
            table = source.last_to_write("clip_shortest", "clip_longest")
            yield table.problem("clip_shortest must be at most clip_longest")
        if self.recent_clips < 1:
            yield (source / "recent_clips").problem("must be at least 1")
