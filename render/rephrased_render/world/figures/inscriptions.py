"""Inscriptions and murals: slabs that face the camera, with their words cut into them.

Their glyphs are dark on stone, so that none is taken for a rune, whose glyph shines.
"""

import math
import zlib

from rephrased_render.world import sigils
from rephrased_render.world.figures import flourishes
from rephrased_render.world.figures.medallions import Lettering
from rephrased_render.world.figures.palace import PlaquePlace
from rephrased_render.world.modelling import scenery
from rephrased_render.world.modelling.batch import Batch, Geometry, Paint, Pattern, place
from rephrased_render.world.modelling.mesh import Mesh, plate
from rephrased_render.world.moment import Moment
from rephrased_render.world.palette import GOLD, INK, Palette
from rephrased_render.world.projection import PITCH, Point, metres, mix, raised, shifted
from rephrased_render.world.sprites import Brush, fill, glow
from rephrased_sim.engine.things.inscription import WorldInscription, WorldMural

_FACING_CAMERA = -45
_UPRIGHT = 1 / math.cos(PITCH)
"""Heights here are as the picture shows them. This turns one into a wall's."""
_THICKNESS = 0.16
_PLINTH = 0.16
_BORDER = 0.13
_GLYPH = 0.56
_GLYPHS_IN_A_ROW = 4
_LINE = 0.15
_PICTURE_HALF_WIDTH = 1.15
_SLAB = Mesh(plate([(-0.5, 0), (0.5, 0), (0.5, 1), (-0.5, 1)]))
_PEDIMENT = Mesh(plate([(-0.5, 0), (0.5, 0), (0.5, 0.3), (0, 1), (-0.5, 0.3)]))


class Slab:
    """From the top down: a mural's picture, the glyphs, and scratches that stand for the text."""

    def __init__(self, actor: WorldInscription, palette: Palette) -> None:
        self.actor, self.foot = actor, metres(actor.home)
        words, is_mural = actor.thing.words, isinstance(actor, WorldMural)
        starts = range(0, len(words), _GLYPHS_IN_A_ROW)
        self._rows = [words[start : start + _GLYPHS_IN_A_ROW] for start in starts]
        self._lines = 0 if not actor.lines else 1 if is_mural else 2 if words else 5
        self._picture_height = is_mural * (_PICTURE_HALF_WIDTH * 9 / 8 + 0.05)
        widest = max(map(len, self._rows), default=0) * _GLYPH
        self._inner = max(widest, 2 * _PICTURE_HALF_WIDTH if is_mural else 0.8)
        filled = self._picture_height + len(self._rows) * _GLYPH + self._lines * _LINE
        self._top = _PLINTH + filled + 2 * _BORDER
        self.geometry = self._build(palette)

    @property
    def plaque(self) -> PlaquePlace | None:
        if not self._picture_height:
            return None
        half_height = _PICTURE_HALF_WIDTH * 9 / 16
        return PlaquePlace(
            self._on_face(0, self._top - _BORDER - half_height, half_height), _PICTURE_HALF_WIDTH
        )

    def draw(self, moment: Moment, lettering: Lettering, is_being_read: bool) -> None:
        id, effects = self.actor.id, moment.effects
        if id in moment.scene.activity.asleep:
            at = self._on_face(0, (self._top + _PLINTH) / 2, 0.8)
            effects.upright(sigils.CLOSED_EYE, at, 0.3, Brush(INK, 0.6, 0.06))
            return
        if is_being_read:
            effects.flat(sigils.DOT, self.foot, self._inner / 2 + 1.1, glow(GOLD, 0.4))
        height = self._top - _BORDER - self._picture_height
        for row in self._rows:
            for index, word in enumerate(row):
                right = (index - (len(row) - 1) / 2) * _GLYPH
                at = self._on_face(right, height - _GLYPH / 2, _GLYPH / 2)
                effects.upright(lettering.word(word), at, _GLYPH * 0.54, Brush(INK, 0.95, 0.045))
            height -= _GLYPH
        for line in range(self._lines):
            self._scratch(moment, line, height - (line + 0.6) * _LINE)
        if (progress := moment.progress("woke", id, 0.9)) is not None:
            flourishes.burst(moment, self.foot, raised(self.foot, 0.8), self._inner, progress)

    def _scratch(self, moment: Moment, line: int, height: float) -> None:
        right, end = -self._inner / 2 + 0.05, self._inner / 2 - 0.05
        seed = zlib.crc32(f"{self.actor.id} {line}".encode())
        while right < end - 0.06:
            seed = zlib.crc32(seed.to_bytes(4))
            stop = min(right + 0.1 + seed % 5 * 0.05, end)
            ends = self._on_face(right, height, 0.03), self._on_face(stop, height, 0.03)
            moment.effects.streak(*ends, 0.022, fill(INK, 0.6))
            right = stop + 0.07

    def _on_face(self, right: float, height: float, half_height: float) -> Point:
        """A sprite leans back as the camera does, so it is brought forward to clear the stone."""
        face = raised(self.foot, height * _UPRIGHT - _THICKNESS / 2 * math.tan(PITCH))
        return shifted(face, right, 0, _THICKNESS + half_height * math.tan(PITCH))

    def _build(self, palette: Palette) -> Geometry:
        batch, width = Batch(is_rooted=False), self._inner + 2 * _BORDER
        # Its face is always in shade, so it has a light of its own to be read by.
        stone = Paint(mix(palette.trim, (0.86, 0.83, 0.78), 0.75), Pattern.GLOW)
        gilt = Paint(palette.accent)

        def add(mesh: Mesh, bottom: float, size: Point, paint: Paint) -> None:
            at = raised(self.foot, bottom * _UPRIGHT)
            batch.add(mesh, place(at, (*size[:2], size[2] * _UPRIGHT), _FACING_CAMERA), paint)

        add(scenery.BOX, 0, (0.36, width + 0.2, _PLINTH - 0.06), Paint(palette.trim, foot=0.15))
        add(_SLAB, 0, (_THICKNESS, width, self._top), stone)
        add(_PEDIMENT, self._top, (_THICKNESS + 0.08, width + 0.14, 0.14 + 0.07 * width), gilt)
        return batch.build()
