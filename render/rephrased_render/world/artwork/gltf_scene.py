"""The triangles of a glTF scene, each primitive where its node puts it.

trimesh decodes the buffers and follows the nodes. It is given only a copy of the scene's geometry,
made once that is known to be within the limits, so it opens no file. Materials are not left to it,
since it drops samplers and texture transforms, and passes over a texture that is missing.
"""

import io
import json
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import trimesh
from numpy.typing import NDArray

from rephrased_render.world.artwork.gltf_file import GltfFile, Json
from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput

_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_ATTRIBUTES = ("POSITION", "NORMAL", "COLOR_0", "TEXCOORD_0", "TEXCOORD_1", "TEXCOORD_2")
_TRANSFORM_KEYS = ("matrix", "translation", "rotation", "scale")


class Primitive(NamedTuple):
    attributes: dict[str, NDArray[np.float64]]
    """By glTF's names, in the scene's space."""
    triangles: NDArray[np.intp]
    material: int | None


def read_primitives(file: GltfFile) -> Iterator[Primitive]:
    outline = _Outline(file)
    if not outline.primitives:
        return
    text = io.BytesIO(json.dumps(outline.header).encode())
    scene = trimesh.load_scene(text, file_type="gltf", resolver=outline.buffers)
    for node in sorted(scene.graph.nodes_geometry):
        matrix, name = scene.graph[node]
        mesh, primitive = scene.geometry[name], outline.primitives[int(name)]
        used, triangles = np.unique(mesh.faces, return_inverse=True)
        attributes = {}
        for key, index in primitive["attributes"].items():
            if key in _ATTRIBUTES:
                values = mesh.vertex_attributes[f"_{key}"][used]
                is_fraction = file.header["accessors"][index].get("normalized") or key == "COLOR_0"
                is_whole = values.dtype.kind != "f"
                attributes[key] = values / float(
                    np.iinfo(values.dtype).max if is_fraction and is_whole else 1
                )
        axes = matrix[:3, :3]
        attributes["POSITION"] = attributes["POSITION"] @ axes.T + matrix[:3, 3]
        if "NORMAL" in attributes:
            attributes["NORMAL"] = attributes["NORMAL"] @ np.linalg.pinv(axes)
        # A mirror image is inside out, unless its triangles go round the other way.
        winding = -1 if np.linalg.det(axes) < 0 else 1
        yield Primitive(
            attributes, triangles.reshape(-1, 3)[:, ::winding], primitive.get("material")
        )


class _Outline:
    """The copy of the scene. It has a node and a mesh for each primitive that is drawn."""

    def __init__(self, file: GltfFile) -> None:
        self._file = file
        self._triangles = self._vertices = self._nodes_seen = 0
        self.primitives: list[Json] = []
        self.buffers: dict[str, memoryview] = {}
        self.header: Json = {
            key: [] for key in ("nodes", "meshes", "accessors", "bufferViews", "buffers")
        }
        self.header["scenes"] = [{"nodes": [self._node(root, 1) for root in _roots(file.header)]}]

    def _add(self, key: str, entry: Json) -> int:
        self.header[key].append(entry)
        return len(self.header[key]) - 1

    def _node(self, index: int, depth: int) -> int:
        self._nodes_seen += 1
        _require(depth, limits.MODEL_DEPTH, "nodes inside one another")
        _require(self._nodes_seen, limits.MODEL_NODES, "nodes")
        node = self._file.header["nodes"][index]
        children = [self._node(child, depth + 1) for child in node.get("children", ())]
        if "mesh" in node:
            for primitive in self._file.header["meshes"][node["mesh"]]["primitives"]:
                children += self._primitive(primitive)
        transform = {key: node[key] for key in _TRANSFORM_KEYS if key in node}
        return self._add("nodes", {**transform, "children": children})

    def _primitive(self, primitive: Json) -> list[int]:
        """Return its node. Points and lines have none."""
        mode, given = primitive.get("mode", _TRIANGLES), primitive["attributes"]
        if mode == _FAN:
            raise BadInput("it has triangle fans, which are not supported; export it as triangles")
        if mode not in (_TRIANGLES, _STRIP) or "POSITION" not in given:
            return []
        corners = self._count(primitive.get("indices", given["POSITION"]))
        if corners < 3:
            return []
        self._triangles += corners // 3 if mode == _TRIANGLES else corners - 2
        self._vertices += max(self._count(given[key]) for key in given if key in _ATTRIBUTES)
        _require(self._triangles, limits.MODEL_TRIANGLES, "triangles")
        _require(self._vertices, limits.MODEL_VERTICES, "vertices")
        _require(len(self.primitives) + 1, limits.MODEL_NODES, "meshes")
        # trimesh hands back an attribute whose name starts with _ just as it is stored.
        attributes = {f"_{key}": self._accessor(given[key]) for key in given if key in _ATTRIBUTES}
        copy = {"mode": mode, "attributes": {**attributes, "POSITION": attributes["_POSITION"]}}
        if "indices" in primitive:
            copy["indices"] = self._accessor(primitive["indices"])
        mesh = self._add("meshes", {"name": str(len(self.primitives)), "primitives": [copy]})
        self.primitives.append(primitive)
        return [self._add("nodes", {"mesh": mesh})]

    def _count(self, accessor: int) -> int:
        return abs(int(self._file.header["accessors"][accessor]["count"]))

    def _accessor(self, index: int) -> int:
        accessor = self._file.header["accessors"][index]
        if "sparse" in accessor or "bufferView" not in accessor:
            raise BadInput("it has sparse accessors, which are not supported; export it without")
        view = self._file.header["bufferViews"][accessor["bufferView"]]
        name = str(len(self.buffers))
        self.buffers[name] = self._file.view(accessor["bufferView"])
        whole = {**view, "buffer": self._add("buffers", {"uri": name}), "byteOffset": 0}
        return self._add("accessors", {**accessor, "bufferView": self._add("bufferViews", whole)})


def _roots(header: Json) -> list[int]:
    if header.get("scenes"):
        return list(header["scenes"][header.get("scene", 0)].get("nodes", ()))
    nodes = header.get("nodes", ())
    children = {child for node in nodes for child in node.get("children", ())}
    return [index for index in range(len(nodes)) if index not in children]


def _require(count: int, most: int, what: str) -> None:
    if count > most:
        raise BadInput(f"it has more than the limit of {most:,} {what}")
