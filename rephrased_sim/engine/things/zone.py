"""A camera zone frames the view while the player is in it."""

import attrs

from rephrased_sim.basics.problems import fold
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.things import Zone
from rephrased_sim.engine.space.geometry import Rect
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.things.actor import Actor, Listings, given


@attrs.frozen(eq=False, repr=False)
class CameraZone(Actor):
    kind = "camera zone"
    can_be_lit = False

    thing: Zone
    area: Rect
    blend: int

    def enlist(self, listings: Listings) -> None:
        listings.zones.append((self.area, self))


def place_zone(stage: Stage, thing: Zone, home: Vector) -> CameraZone:
    half_x, half_y = (side // 2 for side in thing.size or stage.tuning.zone_size)
    area = Rect(-half_x, -half_y, half_x, half_y).moved(home)
    blend = given(thing.blend, stage.tuning.camera_blend)
    return CameraZone(thing.id, fold(thing.id), home, thing, area, blend)
