"""The numbers of the rules. Their values and meanings are in data/tuning.toml."""

import attrs

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.basics.units import Length, Size, Ticks
from rephrased_sim.content.schema.vocabulary import NounName, Status


@attrs.frozen
class Tuning:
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
    zone_size: Size
    camera_blend: Ticks

    clip_join: Ticks
    clip_post_roll: Ticks
    clip_shortest: Ticks
    clip_longest: Ticks
    recent_clips: int

    def __attrs_post_init__(self) -> None:
        # The player fits on a quarter of a tile, and no single step passes through anything.
        if not 100 <= self.player_radius <= 240:
            raise BadInput("player_radius is from 0.1 to 0.24")
        if not 500 <= self.walk_speed <= 12_000:
            raise BadInput("walk_speed is from 0.5 to 12")
        if self.player_height <= self.step_height:
            raise BadInput("player_height is more than step_height")
        if not 0 < self.orb_duration <= 3600:
            raise BadInput("orb_duration is above 0, and at most 60")
        if not 0 < self.clip_shortest <= self.clip_longest:
            raise BadInput("clip_shortest is above 0, and at most clip_longest")
        if self.recent_clips < 1:
            raise BadInput("recent_clips is at least 1")
