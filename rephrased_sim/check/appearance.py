"""Faults of meshes, materials and surfaces: names that the renderer would pass over."""

from collections.abc import Iterator
from pathlib import PurePath

from rephrased_sim.basics.problems import Problem, quoted, unknown
from rephrased_sim.check.faults import fault, repeats
from rephrased_sim.content.schema.appearance import COLOUR, SURFACES, Material, MeshName
from rephrased_sim.content.schema.devices import Device, Part, PartChange
from rephrased_sim.content.schema.levels import Level


def check_parts(device: Device) -> Iterator[Problem]:
    parts: list[Part | PartChange] = list(device.parts)
    parts += (change for look in device.looks for change in look.parts)
    for part in parts:
        yield from _mesh(part)
        yield from _materials(part)


def check_legend(level: Level) -> Iterator[Problem]:
    for _, tile in repeats(level.legend, lambda tile: tile.symbol):
        yield fault(tile.source / "symbol", f"there is already a row for {quoted(tile.symbol)}")
    for tile in level.legend:
        kinds = [kind for kind, surfaces in SURFACES.items() if tile.surface in list(surfaces)]
        if not tile.surface or tile.kind in kinds:
            continue
        if kinds:
            message = (
                f"{tile.surface} is a surface of a {' or a '.join(kinds)}, not of a {tile.kind}"
            )
        else:
            message = str(unknown(f"{tile.kind} surface", tile.surface, SURFACES[tile.kind]))
        yield fault(tile.source / "surface", message)


def _mesh(part: Part | PartChange) -> Iterator[Problem]:
    if part.mesh is None or part.mesh in list(MeshName):
        return
    if PurePath(part.mesh).suffix:
        message = f"{quoted(part.mesh)} is a model file, and those are not supported yet"
        yield fault(part.source / "mesh", f"{message}; name a built-in mesh, such as box")
    else:
        yield fault(part.source / "mesh", str(unknown("mesh", part.mesh, MeshName)))


def _materials(part: Part | PartChange) -> Iterator[Problem]:
    if part.materials is None:
        return
    source = part.source / "materials"
    if len(part.materials) not in (1, 2):
        yield fault(source, f"expected one or two materials, found {len(part.materials)}")
    for index, name in enumerate(part.materials):
        if name in list(Material) or COLOUR.fullmatch(name):
            continue
        if name.startswith("#"):
            message = f"{quoted(name)} is not a colour: write # and six hex digits, as in #80c0ff"
        else:
            message = str(unknown("material", name, Material))
        yield fault(source / index, message)
