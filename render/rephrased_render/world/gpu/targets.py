"""The buffers of one size that the world is drawn into, and the backdrop that it is laid over."""

import moderngl

from rephrased_render.world.gpu.backdrop import Backdrop
from rephrased_render.world.gpu.buffers import release_all
from rephrased_render.world.gpu.cards import Cards
from rephrased_render.world.gpu.programs import TEXTURE_UNITS
from rephrased_render.world.palette import Colour


class FrameTargets:
    def __init__(self, context: moderngl.Context, size: tuple[int, int], samples: int) -> None:
        self._context, self.size = context, size
        samples = min(samples, context.max_samples)
        self._world, self.backdrop = context.texture(size, 4), Backdrop(context, size)
        colour = context.renderbuffer(size, samples=samples) if samples else self._world
        depth = context.depth_renderbuffer(size, samples=samples)
        self.target = context.framebuffer([colour], depth)
        self._resolved = context.framebuffer([self._world]) if samples else None
        self._owned = (self.target, self._resolved, self.backdrop, self._world, colour, depth)

    def compose(
        self, cards: Cards, target: moderngl.Framebuffer, mist: float, sky_light: Colour
    ) -> None:
        if self._resolved:
            self._context.copy_framebuffer(self._resolved, self.target)
        target.use()
        self._world.use(TEXTURE_UNITS["world"])
        self.backdrop.texture.use(TEXTURE_UNITS["sky"])
        cards.draw("screen", "compose", corner=target.viewport[:2], mist=mist, sky_light=sky_light)

    def release(self) -> None:
        release_all(*self._owned)
