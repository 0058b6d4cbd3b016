"""A theme's texture files on the card: a layer for each surface or material, and its sky."""

import moderngl
import numpy as np

from rephrased_render.world.artwork.store import Artwork
from rephrased_render.world.gpu.buffers import release_all
from rephrased_render.world.gpu.programs import TEXTURE_UNITS, set_uniforms
from rephrased_render.world.theming import Scheme
from rephrased_sim.basics import limits

_LAYER_TEXELS = 512
_SKY_TEXELS = 2048
_STAND_IN_GREY = 200


class ThemeTextures:
    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._made_from: object = None
        self._layers: moderngl.TextureArray | None = None
        self._sizes = np.ones((limits.THEME_TEXTURES, 2))
        self.sky: moderngl.Texture | None = None

    def load(self, scheme: Scheme, artwork: Artwork) -> None:
        """Put on the card what has been read so far."""
        theme = scheme.theme
        pictures = [
            artwork.texture(coat.texture or "", coat.source / "texture", _LAYER_TEXELS)
            for coat in scheme.textured
        ]
        sky = artwork.texture(theme.sky, theme.source / "sky", _SKY_TEXELS) if theme.sky else None
        made_from = (scheme, artwork, [picture is None for picture in (*pictures, sky)])
        if made_from == self._made_from:
            return
        self.release()
        self._made_from = made_from
        # With no picture there is still a layer, or a driver would compile its shaders again.
        side = _LAYER_TEXELS if pictures else 2
        texels = np.full((len(pictures) or 1, side, side, 4), _STAND_IN_GREY, np.uint8)
        for layer, (coat, picture) in enumerate(zip(scheme.textured, pictures, strict=True)):
            if picture:
                texels[layer] = picture.texels
                self._sizes[layer] = coat.width / 1000, coat.width / 1000 / picture.aspect
        self._layers = self._context.texture_array((side, side, len(texels)), 4, texels)
        self._layers.build_mipmaps()
        if sky:
            self.sky = self._context.texture(sky.texels.shape[1::-1], 4, sky.texels)
            self.sky.repeat_x = self.sky.repeat_y = False
            self.sky.build_mipmaps()
            self.sky.extra = sky.aspect

    def lend(self, program: moderngl.Program) -> None:
        if self._layers and "texture_sizes" in set(program):
            self._layers.use(TEXTURE_UNITS["theme_textures"])
            set_uniforms(program, texture_sizes=self._sizes.tolist())

    def release(self) -> None:
        release_all(self._layers, self.sky)
        self._made_from = self._layers = self.sky = None
