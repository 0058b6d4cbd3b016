"""The pictures of the murals in view. Each is sketched at once, and painted on a thread."""

import moderngl
import numpy as np
from PIL import Image

from rephrased_render.world.artwork.store import Artwork
from rephrased_render.world.artwork.textures import read_texture
from rephrased_render.world.gpu.plaque_textures import PlaqueTextures
from rephrased_render.world.moment import Moment
from rephrased_render.world.murals import frescoes
from rephrased_render.world.theming import Scheme
from rephrased_sim.engine.things.inscription import WorldInscription, WorldMural

_FILE_TEXELS = 1024


class Gallery:
    def __init__(self, context: moderngl.Context) -> None:
        self._textures = PlaqueTextures(context)
        self.pictures: dict[str, Image.Image] = {}
        """By id: those that the last frame showed."""

    def hang(self, moment: Moment, murals: list[WorldInscription]) -> list[moderngl.Texture]:
        """Return a texture for each. One that sleeps is empty."""
        before, asleep = self.pictures, moment.scene.activity.asleep
        self.pictures = {
            mural.id: picture
            for mural in murals
            if isinstance(mural, WorldMural) and mural.id not in asleep
            if (picture := picture_of(moment.artwork, moment.scheme, mural))
        }
        for id in before.keys() | self.pictures.keys():
            if (picture := self.pictures.get(id)) is not before.get(id):
                self._textures.set(id, 0, np.asarray(picture) if picture else None)
        return [self._textures.get(mural.id, 0) for mural in murals]

    def release(self) -> None:
        self._textures.release()


def picture_of(artwork: Artwork, scheme: Scheme, mural: WorldMural) -> Image.Image | None:
    """Some words are taught only by a mural, so only one whose file is at fault has no picture."""
    thing, shape = mural.thing, mural.shape
    if path := thing.picture:
        folders = artwork.content.folders
        return artwork.made_at_once(
            (path, scheme),
            lambda: frescoes.mounted(read_texture(folders, path, _FILE_TEXELS), scheme.palette),
            thing.source / "picture",
        )
    assert shape is not None
    return painting_of(artwork, scheme, mural) or artwork.made_at_once(
        ("sketch", shape, mural.bodies, scheme),
        lambda: frescoes.paint_device(shape, mural.bodies, scheme, {}, frescoes.SKETCHY),
        thing.source,
    )


def painting_of(artwork: Artwork, scheme: Scheme, mural: WorldMural) -> Image.Image | None:
    """Return the finished painting of its device, if it has one. The first call starts on it."""
    if (shape := mural.shape) is None:
        return None
    # A model that arrives later makes another key, and so a new painting.
    models = {file: artwork.model(file, source) for source, file in shape.device.model_files()}
    return artwork.made(
        (shape, mural.bodies, scheme, *models.values()),
        lambda: frescoes.paint_device(shape, mural.bodies, scheme, models),
        mural.thing.source,
    )
