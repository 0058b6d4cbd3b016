"""What a glTF material says of a primitive's colour. Its shine and its bumps are not drawn."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rephrased_render.world.artwork.gltf_file import GltfFile, Json
from rephrased_render.world.artwork.gltf_scene import Primitive
from rephrased_render.world.artwork.textures import decoded, open_texture
from rephrased_render.world.modelling.art_model import Finish
from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput, quoted

_TEXELS = 1024
"""A part is a few hundred pixels across, so a larger texture would only be slower."""
_NEAREST, _CLAMP, _MIRROR = 9728, 33071, 33648
_FAINTEST = 0.02


def paint(header: Json, primitive: Primitive) -> tuple[Finish, NDArray[np.float64]]:
    """Return its finish, and for each vertex: colour and alpha, glow, and place in the texture."""
    material = {} if primitive.material is None else header["materials"][primitive.material]
    usual = material.get("pbrMetallicRoughness", {})
    older = _extension(material, "KHR_materials_pbrSpecularGlossiness")
    factor = older.get("diffuseFactor", usual.get("baseColorFactor", (1, 1, 1, 1)))
    use = older.get("diffuseTexture", usual.get("baseColorTexture"))

    rows = np.zeros((len(primitive.attributes["POSITION"]), 9))
    rows[:, :4] = factor
    if (colours := primitive.attributes.get("COLOR_0")) is not None:
        rows[:, : min(4, colours.shape[1])] *= colours
    rows[:, :3] = _as_shown(rows[:, :3])
    if "emissiveTexture" not in material:  # Its factor alone would light up the whole surface.
        rows[:, 4:7] = _as_shown(np.array(material.get("emissiveFactor", (0, 0, 0))))

    image, sampler = None, Json()
    if use:
        rows[:, 7:] = _texture_places(primitive, use)
        texture = header["textures"][use["index"]]
        image = texture.get("source", _extension(texture, "EXT_texture_webp").get("source"))
        sampler = header["samplers"][texture["sampler"]] if "sampler" in texture else {}
    across, down = sampler.get("wrapS"), sampler.get("wrapT")
    mode = material.get("alphaMode")
    finish = Finish(
        image,
        (across not in (_CLAMP, _MIRROR), down not in (_CLAMP, _MIRROR)),
        (across == _MIRROR, down == _MIRROR),
        sampler.get("magFilter") == _NEAREST,
        {"MASK": float(material.get("alphaCutoff", 0.5)), "BLEND": _FAINTEST}.get(mode or "", 0),
        mode == "BLEND",
        bool(material.get("doubleSided")),
    )
    return finish, rows


def read_images(file: GltfFile, indices: set[int]) -> dict[int, Image.Image]:
    opened, pixels = {}, 0
    for index in sorted(indices):
        entry = file.header["images"][index]
        uri = entry.get("uri", "")
        data = file.fetch(uri) if uri else bytes(file.view(entry["bufferView"]))
        label = entry.get("name", index + 1) if uri[:5] in ("", "data:") else uri
        name = f"its texture {quoted(label)}"
        image = open_texture(data, name)
        opened[index] = image, name
        pixels += image.width * image.height
        if pixels > limits.MODEL_TEXTURE_PIXELS:
            most = limits.MODEL_TEXTURE_PIXELS
            raise BadInput(f"its textures have more than the limit of {most:,} pixels in all")
    return {index: decoded(*opened.pop(index), _TEXELS) for index in sorted(indices)}


def _extension(entry: Json, name: str) -> Json:
    return dict(entry.get("extensions", {}).get(name, {}))


def _as_shown(linear: NDArray[np.float64]) -> NDArray[np.float64]:
    """glTF gives colours in linear light, and the picture is painted in sRGB, as textures are."""
    linear = linear.clip(0, 1)
    return np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


def _texture_places(primitive: Primitive, use: Json) -> NDArray[np.float64]:
    moved = _extension(use, "KHR_texture_transform")
    key = f"TEXCOORD_{moved.get('texCoord', use.get('texCoord', 0))}"
    places = primitive.attributes.get(key, np.zeros((1, 2))) * moved.get("scale", (1, 1))
    sine, cosine = math.sin(moved.get("rotation", 0)), math.cos(moved.get("rotation", 0))
    return np.asarray(places @ ((cosine, -sine), (sine, cosine)) + moved.get("offset", (0, 0)))
