"""Lays a timeline's shots and shakes over the view that the game would have without it."""

import math

from rephrased_render.world.camera_rig import FOLLOWING, Shot
from rephrased_render.world.cinema.places import Places
from rephrased_render.world.cinema.shows import Lead
from rephrased_render.world.cinema.timing import begun, presence
from rephrased_render.world.options import Options
from rephrased_render.world.projection import Point, shifted


def directed(usual: Shot, lead: Lead | None, options: Options, sol: Point) -> Shot:
    if lead is None or options.reduced_motion:
        return usual
    timeline, now, shot = lead.show.timeline, lead.show.now, usual
    if lead.has_camera:
        places, cues = Places(lead.show, options, sol), list(begun(timeline.shots, now))
        # A shot that has arrived leaves nothing of those before it.
        first = max((index for index, (_, share) in enumerate(cues) if share == 1), default=0)
        for cue, share in cues[first:]:
            shot = shot.towards(Shot(places.of(cue), FOLLOWING * 1000 / cue.zoom), share)
        shot = usual.towards(shot, lead.hold)
    reach = sum(cue.strength / 1000 * presence(cue, now - cue.start) for cue in timeline.shakes)
    right, up = (
        reach * (math.sin(now * quick) + math.sin(now * slow + 1)) / 2
        for quick, slow in ((1.31, 0.53), (1.67, 0.71))
    )
    return shot._replace(centre=shifted(shot.centre, right, up))
