"""An artist's model, fitted to the unit cube that a built-in mesh fills."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import trimesh
from numpy.typing import NDArray

from rephrased_render.world.artwork.gltf_file import GltfFile
from rephrased_render.world.artwork.gltf_materials import paint, read_images
from rephrased_render.world.artwork.gltf_scene import Primitive, read_primitives
from rephrased_render.world.modelling.art_model import ArtModel, Edges, Finish, Piece
from rephrased_render.world.modelling.mesh import CREASE
from rephrased_sim.basics.problems import BadInput, quoted

_AXES = [2, 0, 1]
"""In glTF the front is +z and the top is +y. A device faces east, and z is up."""


def read_model(folders: Sequence[Path], path: str) -> ArtModel:
    file = GltfFile(folders, path)
    try:
        file.parse()
        with np.errstate(all="ignore"):
            return _model(file)
    except BadInput as error:
        cause = error.problems[0].message
    except Exception as error:  # Any value in the file can be of any type, or lead nowhere.
        cause = f"it is damaged ({type(error).__name__}: {str(error)[:100]})"
    raise BadInput(f"{quoted(path)} cannot be drawn: {cause}")


def _model(file: GltfFile) -> ArtModel:
    groups: dict[Finish, list[Piece]] = {}
    for primitive in map(_with_normals, read_primitives(file)):
        finish, colours = paint(file.header, primitive)
        shape = [primitive.attributes[key][:, _AXES] for key in ("POSITION", "NORMAL")]
        piece = Piece(finish, np.hstack((*shape, colours)), primitive.triangles)
        groups.setdefault(finish, []).append(piece)
    if not groups:
        raise BadInput("its scene has no triangles")
    # What is blended goes last, over what is behind it.
    pieces = sorted(map(_joined, groups.values()), key=lambda piece: piece.finish.is_blended)
    images = read_images(file, {finish.image for finish in groups if finish.image is not None})

    points = np.concatenate([piece.vertices[:, :3] for piece in pieces])
    if not np.isfinite(points).all():
        raise BadInput("it is damaged: a vertex is not a number")
    low, high = points.min(axis=0), points.max(axis=0)
    # A flat model stands in the middle of its part, or lies on top of it.
    is_flat = high - low <= 1e-5 * (high - low).max()
    extent = np.where(is_flat, (high - low).max() or 1, high - low)
    anchor = np.where(is_flat, (0, 0, 1), (-0.5, -0.5, 0))
    for piece in pieces:
        piece.vertices[:, :3] = (piece.vertices[:, :3] - low) / extent + anchor
        piece.vertices[:, 3:6] *= extent / extent.max()

    # The edges of a card that is cut out by its texture are not the edges of what it shows.
    is_cut = {index: np.asarray(image)[..., 3].min() < 128 for index, image in images.items()}
    inked = [
        piece
        for piece in pieces
        if not (piece.finish.cutoff and piece.finish.image in is_cut and is_cut[piece.finish.image])
    ]
    return ArtModel(
        [Piece(f, v.astype(np.float32), t.astype(np.uint32)) for f, v, t in pieces],
        {index: np.asarray(image) for index, image in images.items()},
        _edges(inked, extent / extent.max()) if inked else None,
        np.where(is_flat, 0, extent).tolist(),
    )


def _with_normals(primitive: Primitive) -> Primitive:
    """With none of its own it is shaded flat, so its triangles can share no vertex."""
    if "NORMAL" in primitive.attributes:
        return primitive
    corners = primitive.triangles.ravel()
    attributes = {key: values[corners] for key, values in primitive.attributes.items()}
    attributes["NORMAL"] = _unit(_crosses(attributes["POSITION"].reshape(-1, 3, 3))).repeat(3, 0)
    return Primitive(attributes, np.arange(len(corners)).reshape(-1, 3), primitive.material)


def _joined(pieces: Sequence[Piece]) -> Piece:
    starts = np.cumsum([0, *(len(piece.vertices) for piece in pieces)])
    return Piece(
        pieces[0].finish,
        np.concatenate([piece.vertices for piece in pieces]),
        np.concatenate([piece.triangles + at for piece, at in zip(pieces, starts, strict=False)]),
    )


def _edges(pieces: Sequence[Piece], proportions: NDArray[np.float64]) -> Edges:
    whole = _joined(pieces)
    # Exporters split a vertex wherever its normal or its place in a texture jumps.
    firsts, welded = trimesh.grouping.unique_rows(whole.vertices[:, :3], digits=5)
    points, triangles = whole.vertices[firsts, :3], welded[whole.triangles]
    crosses = _crosses(points[triangles])
    is_real = np.abs(crosses).max(axis=1) > 0
    is_double = np.concatenate([[p.finish.is_double_sided] * len(p.triangles) for p in pieces])
    triangles, crosses, is_double = triangles[is_real], crosses[is_real], is_double[is_real]

    ends = np.sort(triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2), axis=1)
    pairs = np.reshape(trimesh.grouping.group_rows(ends, require_count=2), (-1, 2)).astype(int)
    normals = _unit(crosses / proportions)
    bends = (normals[pairs[:, 0] // 3] * normals[pairs[:, 1] // 3]).sum(axis=1)
    rims = np.ravel(trimesh.grouping.group_rows(ends, require_count=1)).astype(int)
    sides = np.concatenate((pairs[bends < 0.9999], np.column_stack((rims, rims))))
    return Edges(
        points[ends[sides[:, 0]]].astype(np.float32),
        sides // 3,
        np.concatenate((bends[bends < 0.9999] < CREASE, np.zeros(len(rims), bool))),
        normals.astype(np.float32) * proportions.astype(np.float32),
        is_double,
    )


def _crosses(corners: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])


def _unit(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-30))
