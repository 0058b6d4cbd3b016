"""A level and its indexes. It never changes, so every snapshot and every thread can share it."""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from typing import TYPE_CHECKING

import attrs

from rephrased_sim.basics.names import Names
from rephrased_sim.content.schema.reactions import Reaction
from rephrased_sim.engine.dependencies import Dependencies
from rephrased_sim.engine.space.grid import Grid

if TYPE_CHECKING:
    from rephrased_sim.content.library import Content
    from rephrased_sim.content.schema.levels import Level
    from rephrased_sim.content.schema.things import Thing
    from rephrased_sim.content.schema.tile_map import TileMap
    from rephrased_sim.content.schema.tuning import Tuning
    from rephrased_sim.engine.reactions.binding import WorldReaction
    from rephrased_sim.engine.things.actor import Actor, Trigger
    from rephrased_sim.engine.things.inscription import WorldInscription
    from rephrased_sim.engine.things.plate import WorldPlate
    from rephrased_sim.engine.things.receiver import Receiver
    from rephrased_sim.engine.things.rune import WorldRune
    from rephrased_sim.engine.things.zone import CameraZone


@attrs.frozen(eq=False, repr=False)
class Stage:
    """Built by `staging`. What is worked out from it later is kept in `caches`."""

    content: Content
    tuning: Tuning
    level: Level
    tiles: TileMap
    size: int = 0
    """How many things it holds."""
    ids: Names = Names("id")
    actors: Mapping[str, Actor] = attrs.Factory(dict)
    runes: Mapping[str, WorldRune] = attrs.Factory(dict)
    receivers: Mapping[str, Receiver] = attrs.Factory(dict)
    lamps: Mapping[str, Receiver] = attrs.Factory(dict)
    plates: Mapping[str, WorldPlate] = attrs.Factory(dict)
    reactions: Mapping[str, WorldReaction] = attrs.Factory(dict)
    """By their keys."""
    reaction_ids: Names = Names("reaction")
    dependencies: Dependencies = Dependencies()

    receiver_grid: Grid[Receiver] = Grid()
    mirror_grid: Grid[Receiver] = Grid()
    rune_grid: Grid[WorldRune] = Grid()
    trigger_grid: Grid[Trigger] = Grid()
    zone_grid: Grid[CameraZone] = Grid()
    inscription_grid: Grid[WorldInscription] = Grid()
    plate_grid: Grid[WorldPlate] = Grid()
    reaction_grid: Grid[WorldReaction] = Grid()

    @property
    def placed(self) -> list[Thing | Reaction]:
        """What scenarios have added to the level."""
        added = itertools.islice(self.actors.values(), len(self.level.things), None)
        written = (reaction.written for reaction in self.reactions.values())
        rows = [row for row in written if isinstance(row, Reaction)][len(self.level.reactions) :]
        return [*(actor.thing for actor in added), *rows]
