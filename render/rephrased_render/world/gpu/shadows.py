"""The sun's shadow map. The terrain's part is baked, and kept until the view leaves it."""

import math
from collections.abc import Iterable

import moderngl

from rephrased_render.world.gpu.buffers import Stream, release_all
from rephrased_render.world.projection import Lens, Point

_SLACK = 4


class ShadowMap:
    def __init__(self, context: moderngl.Context, texels: int) -> None:
        self._context, self._texels = context, texels
        self._baked, self.texture = (context.depth_texture((texels, texels)) for _ in range(2))
        self.texture.filter = (moderngl.LINEAR, moderngl.LINEAR)
        self.texture.repeat_x = self.texture.repeat_y = False
        # moderngl copies depth only along with a colour attachment.
        self._unused = [context.renderbuffer((texels, texels), 1) for _ in range(2)]
        self._baked_target = context.framebuffer(self._unused[0], self._baked)
        self._target = context.framebuffer(self._unused[1], self.texture)
        self.centre: Point = (0, 0, 0)
        self.reach = 0.0

    @property
    def texel(self) -> float:
        return 2 * self.reach / self._texels

    def cover(self, lens: Lens, *, afresh: bool) -> bool:
        """Move the map under the view if need be, and return whether it has to be baked again."""
        needed = lens.ground_reach + 1
        strayed = max(abs(a - b) for a, b in zip(lens.centre, self.centre, strict=True))
        if not afresh and needed + strayed <= self.reach <= 2 * (needed + _SLACK):
            return False
        # With few sizes, and a centre on a whole texel, shadows do not jump when it moves.
        self.reach = 8 * math.ceil((needed + _SLACK) / 8)
        x, y = (round(coordinate / self.texel) * self.texel for coordinate in lens.centre[:2])
        self.centre = (x, y, round(lens.centre[2] / (5 * self.texel)) * 5 * self.texel)
        return True

    def bake(self, program: moderngl.Program, terrain: Iterable[Stream]) -> None:
        self._baked_target.use()
        self._baked_target.clear()
        for stream in terrain:
            stream.draw(program)

    def add(self, program: moderngl.Program, figures: Stream) -> None:
        """Make the map the baked terrain and these figures. It stays in use, to take more."""
        # A copy is cut by the scissor of whichever framebuffer is in use.
        self._target.use()
        self._context.copy_framebuffer(self._target, self._baked_target)
        figures.draw(program)

    def release(self) -> None:
        release_all(self._baked_target, self._target, self._baked, self.texture, *self._unused)
