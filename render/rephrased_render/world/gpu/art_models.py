"""An artist's models on the card. Each goes there once, and is drawn wherever it is placed."""

from collections.abc import Iterable

import moderngl
import numpy as np

from rephrased_render.world.gpu.buffers import Stream, release_all
from rephrased_render.world.gpu.programs import TEXTURE_UNITS, set_uniforms
from rephrased_render.world.modelling.art_model import ArtModel, Finish, Piece, PlacedModel
from rephrased_render.world.modelling.batch import Paint
from rephrased_render.world.palette import WHITE

_VERTICES = {"position": 3, "normal": 3, "paint": 4, "glow": 3, "uv": 2}
_WHITE = np.full((2, 2, 4), 255, np.uint8)
"""One texel would have no mipmaps, and a software driver would compile each shader again."""


def blank_models() -> list[PlacedModel]:
    """Return a model that covers no pixel."""
    finish = Finish(None, (True, True), (False, False), False, 0, False, False)
    vertices = np.zeros((3, sum(_VERTICES.values())), np.float32)
    piece = Piece(finish, vertices, np.arange(3, dtype=np.uint32))
    model = ArtModel([piece], {}, None, [0, 0, 0])
    return [PlacedModel(model, np.eye(3, 4), Paint(WHITE), 0, (WHITE, 0))]


class _LoadedPiece:
    def __init__(self, context: moderngl.Context, piece: Piece, texture: moderngl.Texture) -> None:
        self.finish = finish = piece.finish
        self.stream = Stream(context, _VERTICES, indices=piece.triangles)
        self.stream.fill(piece.vertices)
        self.texture = texture
        magnified = moderngl.NEAREST if finish.is_blocky else moderngl.LINEAR
        self.sampler = context.sampler(
            *finish.repeats, filter=(moderngl.LINEAR_MIPMAP_LINEAR, magnified), texture=texture
        )


class _LoadedModel:
    def __init__(self, context: moderngl.Context, model: ArtModel) -> None:
        self._textures: dict[int | None, moderngl.Texture] = {}
        for index, image in ((None, _WHITE), *model.images.items()):
            self._textures[index] = context.texture(image.shape[1::-1], 4, image)
            self._textures[index].build_mipmaps()
        self.pieces = [
            _LoadedPiece(context, piece, self._textures[piece.finish.image])
            for piece in model.pieces
        ]

    def release(self) -> None:
        for piece in self.pieces:
            release_all(piece.stream, piece.sampler)
        release_all(*self._textures.values())


class ArtModels:
    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._loaded: dict[ArtModel, _LoadedModel] = {}

    def draw(
        self,
        program: moderngl.Program,
        models: Iterable[PlacedModel],
        *,
        blended: bool | None = None,
        culls: bool = True,
    ) -> None:
        """Draw their pieces: all, or only those that are `blended` or are not."""
        context, wanted = self._context, set(program)
        for placed in models:
            if placed.model not in self._loaded:
                self._loaded[placed.model] = _LoadedModel(context, placed.model)
            colour, strength = placed.tint
            for piece in self._loaded[placed.model].pieces:
                finish = piece.finish
                if blended not in (None, finish.is_blended):
                    continue
                uniforms = {
                    "placement": placed.placement.T.ravel().tolist(),
                    "lowest_shown": placed.lowest_shown,
                    "coat": (*placed.paint.colour, placed.wash),
                    "coat_pattern": float(placed.paint.pattern),
                    "tint": (*colour, strength),
                    "mirrors": finish.mirrors,
                    "cutoff": finish.cutoff,
                    "is_blended": finish.is_blended,
                }
                set_uniforms(program, **{name: uniforms[name] for name in wanted & uniforms.keys()})
                piece.sampler.use(TEXTURE_UNITS["skin"])
                if culls and not finish.is_double_sided:
                    context.enable(moderngl.CULL_FACE)
                piece.stream.draw(program)
                context.disable(moderngl.CULL_FACE)

    def keep_only(self, models: Iterable[object]) -> None:
        kept = set(map(id, models))
        for model in [model for model in self._loaded if id(model) not in kept]:
            self._loaded.pop(model).release()

    def release(self) -> None:
        self.keep_only(())
