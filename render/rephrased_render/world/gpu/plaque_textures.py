"""The pictures on the Mind Palace's plaques."""

import moderngl
import numpy as np
from numpy.typing import NDArray


class PlaqueTextures:
    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._empty = context.texture((1, 1), 4, bytes(4))
        self._textures: dict[tuple[str, int], moderngl.Texture] = {}

    def get(self, word: str, plaque: int) -> moderngl.Texture:
        return self._textures.get((word, plaque), self._empty)

    def set(self, word: str, plaque: int, image: NDArray[np.uint8] | None) -> None:
        key, size = (word, plaque), (0, 0) if image is None else (image.shape[1], image.shape[0])
        if key in self._textures and self._textures[key].size != size:
            self._textures.pop(key).release()
        if image is None or not image.size:
            return
        if key not in self._textures:
            texture = self._textures[key] = self._context.texture(size, 3)
            texture.repeat_x = texture.repeat_y = False
        self._textures[key].write(np.ascontiguousarray(image))
        self._textures[key].build_mipmaps()

    def clear(self) -> None:
        while self._textures:
            self._textures.popitem()[1].release()

    def release(self) -> None:
        self.clear()
        self._empty.release()
