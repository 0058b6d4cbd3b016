"""Multiplies what has been drawn so far by a timeline's light."""

import moderngl

from rephrased_render.world.cinema.lighting import MAP_SIZE, Lighting
from rephrased_render.world.gpu.cards import Cards
from rephrased_render.world.gpu.programs import TEXTURE_UNITS

_TIMES_TWICE = (moderngl.DST_COLOR, moderngl.SRC_COLOR, moderngl.ZERO, moderngl.ONE)


class Relighting:
    def __init__(self, context: moderngl.Context) -> None:
        self._context, self._map = context, context.texture(MAP_SIZE, 4)
        self._map.repeat_x = self._map.repeat_y = False

    def draw(self, cards: Cards, lighting: Lighting) -> None:
        """It leaves its own blend function set."""
        self._map.write(lighting.map)
        self._map.use(TEXTURE_UNITS["picture"])
        self._context.disable(moderngl.DEPTH_TEST)
        self._context.blend_func = _TIMES_TWICE  # type: ignore[assignment]  # It takes four too.
        cards.draw("screen", "lighting")
        self._context.enable(moderngl.DEPTH_TEST)

    def release(self) -> None:
        self._map.release()
