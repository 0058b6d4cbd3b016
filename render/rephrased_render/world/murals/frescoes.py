"""Paints a mural's picture: an artist's file on plaster, or a device before and after.

It uses no graphics card, so that it can be done on a thread while the window goes on drawing.
"""

import functools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageOps

from rephrased_render.world.artwork.textures import Texture
from rephrased_render.world.figures.posing import Posture
from rephrased_render.world.modelling.art_model import ArtModel
from rephrased_render.world.modelling.batch import Batch, Paint, Pattern, place
from rephrased_render.world.modelling.parts import part_mesh
from rephrased_render.world.modelling.scenery import BOX
from rephrased_render.world.murals.rasters import Triangles, rasterise
from rephrased_render.world.palette import GOLD, Colour, Palette, rgb
from rephrased_render.world.projection import AXES, metres, mix
from rephrased_render.world.theming import Scheme
from rephrased_sim.engine.devices.shapes import Body, Shape

SIZE = (768, 432)
"""In pixels. It has the shape of a plaque."""

_PLASTER = rgb(0xF1E3C8)
_INK = rgb(0x2B2140)
_FINE = 2
SKETCHY = 0.5
"""How many pixels are worked out across each one of the picture."""
_MARGIN = 30
_BETWEEN = 72
_LIGHT = np.array((0.55, -0.25, 0.8))

Models = Mapping[str, ArtModel | None]


class _Colours(NamedTuple):
    plaster: Colour
    ink: Colour
    ground: Colour


def mounted(picture: Texture, palette: Palette) -> Image.Image:
    """Return all of a picture, of any shape, with plaster round it and behind its clear parts."""
    sheet = Image.new("RGB", SIZE, _bytes(_colours(palette).plaster))
    height = min(SIZE[1], SIZE[0] / picture.aspect)
    size = max(1, round(height * picture.aspect)), max(1, round(height))
    fitted = Image.fromarray(picture.texels).resize(size, Image.Resampling.LANCZOS)
    sheet.paste(fitted, ((SIZE[0] - size[0]) // 2, (SIZE[1] - size[1]) // 2), fitted)
    return sheet


def paint_device(
    shape: Shape, bodies: Sequence[Body], scheme: Scheme, models: Models, detail: float = _FINE
) -> Image.Image:
    """Return the bodies side by side, from one viewpoint, so that a change of place shows."""
    colours = _colours(scheme.palette)
    ground = _ground(shape, bodies, colours)
    scenes = [[ground, *_parts(shape, body, scheme, models)] for body in bodies]
    seen = [group.corners.reshape(-1, 3) @ AXES[:2].T for scene in scenes for group in scene]
    low, high = np.concatenate(seen).min(axis=0), np.concatenate(seen).max(axis=0)
    across = (SIZE[0] - 2 * _MARGIN - _BETWEEN * (len(bodies) - 1)) // len(bodies)
    panel = across, SIZE[1] - 2 * _MARGIN
    scale = float(((np.array(panel) - 8) / (high - low)).min()) * detail
    size = round(panel[0] * detail), round(panel[1] * detail)

    sheet = _ornamented(colours.plaster, colours.ink, has_arrow=len(bodies) > 1).copy()
    for index, scene in enumerate(scenes):
        picture = _inked(scene, (low + high) / 2, scale, size, colours, is_bold=detail > 1)
        at = _MARGIN + index * (across + _BETWEEN), _MARGIN
        sheet.paste(picture.resize(panel, Image.Resampling.HAMMING), at)
    return sheet


def _colours(palette: Palette) -> _Colours:
    if palette.is_plain:
        return _Colours((1, 1, 1), (0, 0, 0), (0.75, 0.75, 0.75))
    return _Colours(_PLASTER, _INK, mix(_PLASTER, palette.accent, 0.45))


def _bytes(colour: Colour) -> tuple[int, ...]:
    return tuple(round(255 * share) for share in colour)


def _ground(shape: Shape, bodies: Sequence[Body], colours: _Colours) -> Triangles:
    """A slab under every place where the device stands, below any part that is sunk in it."""
    feet = np.array([metres(body.position) for body in bodies])
    reach = np.array(shape.size) / 2000 + 0.3
    low, high = feet[:, :2].min(axis=0) - reach, feet[:, :2].max(axis=0) + reach
    styled = (
        pair for body in bodies for pair in zip(shape.device.parts, body.pose.styles, strict=True)
    )
    top = min([0, *(part.at.z / 1000 for part, style in styled if not style.hidden)])
    (x, y), (long, wide) = (low + high) / 2, high - low
    batch = Batch()
    batch.add(BOX, place((x, y, top - 0.13), (long, wide, 0.12)), Paint(colours.ground))
    return _batched(batch)


def _parts(shape: Shape, body: Body, scheme: Scheme, models: Models) -> Iterator[Triangles]:
    for index, (part, style) in enumerate(zip(shape.device.parts, body.pose.styles, strict=True)):
        if style.hidden:
            continue
        placement = Posture(shape, body, body, 1, {}).placement(index)
        paints = [scheme.material(name) for name in style.materials]
        if own := models.get(style.mesh):
            yield from _modelled(own, placement, paints[0].colour if paints else None)
        else:
            batch, mesh = Batch(), part_mesh(style.mesh, part.size.x / 1000, part.size.y / 1000)
            batch.add(mesh, placement.ravel().tolist(), *paints or [scheme.material("stone")])
            yield _batched(batch)
    beam = shape.device.beam
    if beam and shape.device.is_active(beam.part, body.state.status):
        (x, y, z), turn, batch = metres(body.position), math.radians(body.angle / 1000), Batch()
        middle = (x + math.cos(turn), y + math.sin(turn), z + beam.height / 1000 - 0.07)
        batch.add(BOX, place(middle, (2, 0.14, 0.14), body.angle / 1000), Paint(GOLD, Pattern.GLOW))
        yield _batched(batch)


def _batched(batch: Batch) -> Triangles:
    faces = batch.build().faces.reshape(-1, 3, 14)
    light = np.where(faces[:, 0, 7] == Pattern.GLOW, 1, _shade(faces[:, 0, 8:11]))
    return Triangles(faces[..., :3], faces[..., 4:7] * light[:, None, None])


def _modelled(
    model: ArtModel, placement: NDArray[np.float64], coat: Colour | None
) -> Iterator[Triangles]:
    for piece in model.pieces:
        vertices = piece.vertices[piece.triangles.reshape(-1, 3)]
        corners = vertices[..., :3] @ placement[:, :3].T + placement[:, 3]
        normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12
        normals *= np.sign(normals @ AXES[2])[:, None]
        own = vertices[..., 6:9] if coat is None else np.full(corners.shape, coat)
        has_skin = coat is None and piece.finish.image is not None
        skin = model.images[piece.finish.image or 0] if has_skin else None
        yield Triangles(corners, own * _shade(normals)[:, None, None], skin, vertices[..., -2:])


def _shade(normals: NDArray[np.floating]) -> NDArray[np.floating]:
    return np.asarray(0.66 + 0.34 * np.clip(normals @ _LIGHT, 0, 1))


def _inked(
    scene: list[Triangles],
    middle: NDArray[np.floating],
    scale: float,
    size: tuple[int, int],
    colours: _Colours,
    *,
    is_bold: bool,
) -> Image.Image:
    """Draw a line wherever one part ends, or a surface breaks off."""
    pixels, depths, groups = rasterise(scene, middle, scale, size)
    pixels[groups < 0] = colours.plaster
    edges = np.zeros(groups.shape, bool)
    for axis in (0, 1):
        bend = np.roll(depths, 1, axis) + np.roll(depths, -1, axis) - 2 * depths
        edges |= (groups != np.roll(groups, 1, axis)) | (np.abs(bend) > 8 / scale)
        edges |= groups != np.roll(groups, -1, axis)
    if is_bold:
        edges |= np.roll(edges, 1, 0) | np.roll(edges, 1, 1)
    pixels[edges] = colours.ink
    return ImageOps.flip(Image.fromarray((pixels.clip(0, 1) * 255).astype(np.uint8)))


@functools.lru_cache(4)
def _ornamented(plaster: Colour, line: Colour, *, has_arrow: bool) -> Image.Image:
    width, height = 2 * SIZE[0], 2 * SIZE[1]
    sheet = Image.new("RGB", (width, height), _bytes(plaster))
    draw, ink = ImageDraw.Draw(sheet), _bytes(line)
    draw.rectangle((22, 22, width - 23, height - 23), outline=ink, width=4)
    if has_arrow:
        x, y = width // 2, height // 2
        head = ((x - 2, y - 42), (x + 52, y), (x - 2, y + 42))
        draw.polygon(head, ink)
        draw.rectangle((x - 50, y - 13, x, y + 13), ink)
    return sheet.reduce(2)
