"""The buffers of one size that the world is drawn into, and the sky that it is laid over."""

import moderngl

from rephrased_render.world.gpu.buffers import release_all
from rephrased_render.world.gpu.programs import TEXTURE_UNITS, Programs, set_uniforms
from rephrased_render.world.palette import Colour
from rephrased_render.world.theming import Scheme

_BACKDROP_COLOURS = ("zenith", "horizon", "rock", "leaf", "blossom", "water")


class Cards:
    """Draws rectangles, whose corners the vertex shader works out."""

    def __init__(self, context: moderngl.Context, programs: Programs) -> None:
        self._context, self._programs = context, programs
        self._arrays: dict[str, moderngl.VertexArray] = {}

    def draw(self, vertex: str, fragment: str, copies: int = 1, /, **uniforms: object) -> None:
        program = self._programs.get(vertex, fragment)
        if fragment not in self._arrays:
            self._arrays[fragment] = self._context.vertex_array(program, [])
        # A driver drops what a shader does not read, and no backdrop reads all that it is given.
        set_uniforms(program, **{name: uniforms[name] for name in uniforms.keys() & set(program)})
        self._arrays[fragment].render(moderngl.TRIANGLE_STRIP, 4, instances=copies)

    def release(self) -> None:
        release_all(*self._arrays.values())


class FrameTargets:
    def __init__(self, context: moderngl.Context, size: tuple[int, int], samples: int) -> None:
        self._context, self.size = context, size
        samples = min(samples, context.max_samples)
        self._world, self._sky = context.texture(size, 4), context.texture(size, 4)
        colour = context.renderbuffer(size, samples=samples) if samples else self._world
        depth = context.depth_renderbuffer(size, samples=samples)
        self.target = context.framebuffer([colour], depth)
        self._resolved = context.framebuffer([self._world]) if samples else None
        self._sky_target = context.framebuffer([self._sky])
        self._sky_of: object = None
        self._owned = (
            self.target,
            self._resolved,
            self._sky_target,
            self._world,
            self._sky,
            colour,
            depth,
        )

    def compose(
        self,
        cards: Cards,
        target: moderngl.Framebuffer,
        scheme: Scheme,
        picture: moderngl.Texture | None,
        mist: float,
        sky_light: Colour,
    ) -> None:
        if self._resolved:
            self._context.copy_framebuffer(self._resolved, self.target)
        if self._sky_of != (scheme, picture):
            self._sky_of = (scheme, picture)
            self._paint_sky(cards, scheme, picture)
        target.use()
        self._world.use(TEXTURE_UNITS["world"])
        self._sky.use(TEXTURE_UNITS["sky"])
        cards.draw("screen", "compose", corner=target.viewport[:2], mist=mist, sky_light=sky_light)

    def _paint_sky(self, cards: Cards, scheme: Scheme, picture: moderngl.Texture | None) -> None:
        self._sky_target.use()
        (picture or self._world).use(TEXTURE_UNITS["picture"])
        theme, palette = scheme.theme, scheme.palette
        cards.draw(
            "screen",
            f"backdrops/{theme.surround}",
            size=self.size,
            **{key: getattr(palette, key) for key in _BACKDROP_COLOURS},
            stars=theme.stars / 1000,
            sun_strength=theme.sun / 1000,
            cloud_strength=theme.clouds / 1000,
            tower_strength=theme.towers / 1000,
            afterglow=theme.afterglow / 1000,
            aurora=theme.aurora / 1000,
            peak=theme.peak / 1000,
            beacons=theme.beacons,
            picture_aspect=picture.extra if picture else 0,
        )

    def release(self) -> None:
        release_all(*self._owned)
