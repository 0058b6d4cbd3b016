"""All that lies behind a room. It is painted once for each theme and size."""

import moderngl

from rephrased_render.world.gpu.buffers import release_all
from rephrased_render.world.gpu.cards import Cards
from rephrased_render.world.gpu.programs import TEXTURE_UNITS
from rephrased_render.world.theming import Scheme
from rephrased_sim.content.schema.themes import Surround

_COLOURS = ("zenith", "horizon", "rock", "leaf", "blossom", "water")
_SKY_FEET: dict[Surround, float] = {
    "clouds": 0.3,
    "woods": 0.62,
    "sea": 0.66,
    "swamp": 0.66,
    "cavern": 0.3,
    "snow": 0.4,
}
"""How far up the picture the horizon's colour starts to give way to the zenith's."""


class Backdrop:
    """The sky has a shader apart from the scenery's, so that neither takes long to compile."""

    def __init__(self, context: moderngl.Context, size: tuple[int, int]) -> None:
        self.texture, self._sky = context.texture(size, 4), context.texture(size, 4, dtype="f2")
        self._scrap = context.texture((1, 1), 4)
        self._targets = {
            texture: context.framebuffer([texture])
            for texture in (self.texture, self._sky, self._scrap)
        }
        self._painted: object = None

    def paint(self, cards: Cards, scheme: Scheme, picture: moderngl.Texture | None) -> None:
        if self._painted == (scheme, picture):
            return
        self._painted, theme = (scheme, picture), scheme.theme
        uniforms = {
            **{key: getattr(scheme.palette, key) for key in _COLOURS},
            "size": self.texture.size,
            "sky_foot": _SKY_FEET[theme.surround],
            "stars": theme.stars / 1000,
            "sun_strength": theme.sun / 1000,
            "cloud_strength": theme.clouds / 1000,
            "tower_strength": theme.towers / 1000,
            "afterglow": theme.afterglow / 1000,
            "aurora": theme.aurora / 1000,
            "peak": theme.peak / 1000,
            "beacons": theme.beacons,
            "picture_aspect": picture.extra if picture else 0,
        }
        self._targets[self._sky].use()
        cards.draw("screen", "backdrops/sky", 1, **uniforms)
        self._aim(self.texture, picture)
        cards.draw("screen", f"backdrops/{theme.surround}", 1, **uniforms)

    def rehearse(self, cards: Cards, surround: Surround) -> None:
        """Paint one pixel that is never seen, so that the driver compiles the scenery's shader."""
        self._aim(self._scrap, None)
        cards.draw("screen", f"backdrops/{surround}")

    def _aim(self, texture: moderngl.Texture, picture: moderngl.Texture | None) -> None:
        self._targets[texture].use()
        self._sky.use(TEXTURE_UNITS["sky"])
        (picture or self._sky).use(TEXTURE_UNITS["picture"])

    def release(self) -> None:
        release_all(*self._targets.values(), *self._targets)
