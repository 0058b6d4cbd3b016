"""One texture that holds the distance field of every sigil in use."""

import moderngl
import numpy as np

from rephrased_render.world import sigils
from rephrased_render.world.gpu.programs import ATLAS_CELLS, DOT_CELL, STRIPE_CELL
from rephrased_render.world.modelling.batch import Floats
from rephrased_render.world.sprites import Sprites

_TEXELS = 128
_CAPACITY = ATLAS_CELLS**2
_WORKED_OUT = {sigils.DOT: DOT_CELL, sigils.STRIPE: STRIPE_CELL}
_CELL_COLUMN = 13


class SigilAtlas:
    def __init__(self, context: moderngl.Context) -> None:
        self.texture = context.texture((ATLAS_CELLS * _TEXELS,) * 2, 1)
        self._cells = dict(_WORKED_OUT)

    def rows(self, *layers: Sprites) -> list[Floats]:
        """Return the vertex rows of one frame's sprites, having made room for their sigils."""
        wanted = dict.fromkeys(sigil for layer in layers for sigil in layer.sigils)
        if len(self._cells.keys() | wanted.keys()) - len(_WORKED_OUT) > _CAPACITY:
            self._cells = dict(_WORKED_OUT)
        for sigil in wanted:
            if sigil not in self._cells:
                self._add(sigil)
        tables = [np.array(layer.numbers, np.float32).reshape(-1, 17) for layer in layers]
        for table, layer in zip(tables, layers, strict=True):
            table[:, _CELL_COLUMN] = [self._cells[sigil] for sigil in layer.sigils]
        return tables

    def _add(self, sigil: sigils.Sigil) -> None:
        cell = self._cells[sigil] = (len(self._cells) - len(_WORKED_OUT)) % _CAPACITY
        row, column = divmod(cell, ATLAS_CELLS)
        stored = np.clip(sigil.distances(_TEXELS) / 0.75 + 0.25, 0, 1) * 255
        viewport = (column * _TEXELS, row * _TEXELS, _TEXELS, _TEXELS)
        self.texture.write(stored.round().astype(np.uint8), viewport)
