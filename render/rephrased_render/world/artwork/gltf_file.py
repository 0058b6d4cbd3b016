"""Opens a glTF or GLB file, and fetches what it refers to from inside its content folder."""

import base64
import json
import posixpath
import struct
import urllib.parse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput, fold, quoted
from rephrased_sim.content.assets import find_asset, read_asset
from rephrased_sim.content.schema.asset_paths import asset_path

Json = dict[str, Any]

_COMPRESSIONS = {
    "KHR_draco_mesh_compression": "Draco",
    "EXT_meshopt_compression": "meshopt",
    "KHR_meshopt_compression": "meshopt",
    "KHR_texture_basisu": "KTX2",
}


class GltfFile:
    """Its errors say what is wrong with "it": the caller names the model."""

    def __init__(self, folders: Sequence[Path], path: str) -> None:
        self._path = path
        self._folder = find_asset(folders, path, limits.MODEL_BYTES).parents[path.count("/")]
        self._data = read_asset([self._folder], path, limits.MODEL_BYTES)
        self._bytes_read = len(self._data)
        self._buffers: dict[int, memoryview] = {}
        self._binary = memoryview(b"")
        self.header: Json = {}

    def parse(self) -> None:
        if not fold(self._path).endswith((".glb", ".gltf")):
            raise BadInput("it is not a .glb or .gltf file; export it as glTF 2")
        text = self._unpack() if self._data.startswith(b"glTF") else self._data
        try:
            self.header = json.loads(text)
            version = str(self.header["asset"]["version"])
        except json.JSONDecodeError as error:
            is_json = error.doc.lstrip().startswith("{")
            raise BadInput(f"it is damaged: {error}" if is_json else "it is not glTF") from None
        except (UnicodeDecodeError, KeyError, TypeError):
            raise BadInput("it is not glTF") from None
        if not version.startswith("2"):
            raise BadInput(f"it is glTF {quoted(version)}; export it as glTF 2")
        for extension in self.header.get("extensionsRequired", ()):
            if name := _COMPRESSIONS.get(extension):
                message = f"it is compressed with {name}, which is not supported"
                raise BadInput(f"{message}; export it without compression")

    def view(self, index: int) -> memoryview:
        view = self.header["bufferViews"][index]
        if (number := view["buffer"]) not in self._buffers:
            uri = self.header["buffers"][number].get("uri")
            self._buffers[number] = memoryview(self.fetch(uri)) if uri else self._binary
        data = self._buffers[number][view.get("byteOffset", 0) :][: view["byteLength"]]
        if len(data) != view["byteLength"]:
            raise BadInput("it is damaged: its data is cut short")
        return data

    def fetch(self, uri: str) -> bytes:
        if uri.startswith("data:"):
            return base64.b64decode(uri.partition(",")[2])
        written = urllib.parse.unquote(uri).replace("\\", "/")
        path = posixpath.normpath(posixpath.join(posixpath.dirname(self._path), written))
        if ":" in written or path.startswith(("/", "../")):
            raise BadInput(f"it refers to {quoted(written)}, which is outside the content folder")
        data = read_asset([self._folder], asset_path(path), limits.MODEL_BYTES)
        self._bytes_read += len(data)
        if self._bytes_read > limits.MODEL_BYTES:
            limit = limits.MODEL_BYTES >> 20
            raise BadInput(f"with its buffers and textures it is over the limit of {limit} MiB")
        return data

    def _unpack(self) -> bytes:
        """Keep a GLB's binary chunk, and return its JSON."""
        data = self._data
        if len(data) < 20 or len(data) < struct.unpack_from("<I", data, 8)[0]:
            raise BadInput("it is damaged: it is cut short")
        end = 20 + struct.unpack_from("<I", data, 12)[0]
        self._binary = memoryview(data)[end + 8 :]
        return data[20:end]
