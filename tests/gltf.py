"""Writes small glTF models, in the ways that exporters do."""

import base64
import io
import itertools
import json
import struct

import numpy as np
from PIL import Image

_COMPONENTS = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125}
CUBE_POINTS = np.array(list(itertools.product((-1, 1), repeat=3)), np.float32)
_QUADS = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
CUBE_CORNERS = np.array([(a, b, c, a, c, d) for a, b, c, d in _QUADS], np.uint16).ravel()
CARD_POINTS = np.array(((0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)), np.float32)
CARD_CORNERS = np.array((0, 1, 2, 0, 2, 3), np.uint16)
CARD_PLACES = np.array(((0, 1), (1, 1), (1, 0), (0, 0)), np.float32)


def png(rows):
    stream = io.BytesIO()
    Image.fromarray(np.array(rows, np.uint8)).save(stream, "PNG")
    return stream.getvalue()


def data_uri(data):
    return f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"


class Gltf:
    def __init__(self):
        self.header = {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]}
        self.binary = b""

    def add(self, key, **entry):
        self.header.setdefault(key, []).append(entry)
        return len(self.header[key]) - 1

    def view(self, data):
        start, self.binary = len(self.binary), self.binary + data + bytes(-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=start, byteLength=len(data))

    def accessor(self, values):
        is_fraction = values.ndim > 1 and values.dtype.kind != "f"
        return self.add(
            "accessors",
            bufferView=self.view(values.tobytes()),
            componentType=_COMPONENTS.get(values.dtype.name, 5126),
            count=len(values),
            type=f"VEC{values.shape[1]}" if values.ndim > 1 else "SCALAR",
            normalized=is_fraction,
        )

    def material(self, colour=(1, 1, 1, 1), image=None, sampler=None, use=(), **keys):
        """`image` is a picture's bytes, or its URI."""
        pbr = {"baseColorFactor": list(colour)}
        if image is not None:
            entry = {"uri": image} if isinstance(image, str) else {"bufferView": self.view(image)}
            sampler = self.add("samplers", **(sampler or {"magFilter": 9728}))
            texture = self.add("textures", source=self.add("images", **entry), sampler=sampler)
            pbr["baseColorTexture"] = {"index": texture, **dict(use)}
        return self.add("materials", pbrMetallicRoughness=pbr, **keys)

    def primitive(self, points=CUBE_POINTS, corners=CUBE_CORNERS, material=None, **attributes):
        attributes = {"POSITION": points, **attributes}
        return {
            "attributes": {key: self.accessor(values) for key, values in attributes.items()},
            **({} if corners is None else {"indices": self.accessor(corners)}),
            **({} if material is None else {"material": material}),
        }

    def card(self, material, places=CARD_PLACES):
        """A square that faces the front."""
        return self.primitive(CARD_POINTS, CARD_CORNERS, material, TEXCOORD_0=places)

    def node(self, *primitives, is_root=True, **keys):
        if primitives:
            keys["mesh"] = self.add("meshes", name="Cube", primitives=list(primitives))
        index = self.add("nodes", name="Node", **keys)
        self.header["scenes"][0]["nodes"] += [index] * is_root
        return index

    def save(self, path, buffer_uri=None):
        path.parent.mkdir(parents=True, exist_ok=True)
        buffer = {"byteLength": len(self.binary)}
        if path.suffix.lower() != ".glb":
            buffer["uri"] = buffer_uri or data_uri(self.binary)
        data = json.dumps({**self.header, "buffers": [buffer]}).encode()
        if path.suffix.lower() == ".glb":
            data += b" " * (-len(data) % 4)
            chunks = ((b"JSON", data), (b"BIN\0", self.binary))
            data = b"".join(struct.pack("<I", len(body)) + kind + body for kind, body in chunks)
            data = b"glTF" + struct.pack("<II", 2, 12 + len(data)) + data
        path.write_bytes(data)
        return path


def cube(colour=(1, 1, 1, 1)):
    model = Gltf()
    model.node(model.primitive(material=model.material(colour)))
    return model
