"""The instant that a frame shows, which lies between two ticks, and the sprites drawn for it."""

import math

import attrs

from rephrased_render.world.artwork.store import Artwork
from rephrased_render.world.cues import Cue, Cues
from rephrased_render.world.options import Options
from rephrased_render.world.palette import Palette
from rephrased_render.world.projection import Lens
from rephrased_render.world.sprites import Sprites
from rephrased_render.world.theming import Scheme
from rephrased_sim.basics.units import TICKS_PER_SECOND
from rephrased_sim.engine.state import Scene, State

_TICKS_AN_HOUR = 3600 * TICKS_PER_SECOND


@attrs.define
class Moment:
    state: State
    fraction: float
    cues: Cues
    options: Options
    scheme: Scheme
    lens: Lens
    artwork: Artwork
    effects: Sprites = attrs.Factory(Sprites)
    """Hidden by what stands in front."""
    signs: Sprites = attrs.Factory(Sprites)
    """Drawn over the effects, and dimly through what stands in front."""
    overlay: Sprites = attrs.Factory(Sprites)
    """Drawn over everything."""
    time: float = attrs.field(init=False)
    """The seconds that drive idle motion. They stand still if the player asks for less of it."""

    def __attrs_post_init__(self) -> None:
        # Shaders count in single precision, so the clock goes round.
        ticks = self.state.tick % _TICKS_AN_HOUR - 1 + self.fraction
        self.time = 0 if self.options.reduced_motion else ticks / TICKS_PER_SECOND

    @property
    def palette(self) -> Palette:
        return self.scheme.palette

    @property
    def scene(self) -> Scene:
        return self.state.scene

    @property
    def flash(self) -> float:
        """How bright a sudden light may be."""
        return 0.2 if self.options.reduced_flash else 1

    def progress(self, cue: Cue, subject: str, seconds: float) -> float | None:
        """Return how far along, from 0 to 1, an effect of that length is; or none if it is over."""
        tick = self.cues.since(cue, subject)
        if tick is None:
            return None
        share = (self.state.tick - tick + self.fraction) / (seconds * TICKS_PER_SECOND)
        return share if 0 <= share < 1 else None

    def shake(self, progress: float | None) -> float:
        """Return the sideways step, in metres, of something that says no."""
        if progress is None or self.options.reduced_motion:
            return 0
        return 0.12 * math.sin(progress * 8 * math.pi) * (1 - progress)


def eased(share: float) -> float:
    share = min(1, max(0, share))
    return share * share * (3 - 2 * share)
