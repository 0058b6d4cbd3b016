"""Faults of meshes, models, materials and legends: what the renderer would pass over."""

from collections.abc import Iterator

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import Problem, Severity, quoted, unknown
from rephrased_sim.check.assets import AssetKind, check_assets
from rephrased_sim.check.faults import fault, repeats
from rephrased_sim.check.themes import has_every_theme
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.appearance import COLOUR, MeshName, is_model_file
from rephrased_sim.content.schema.devices import Device, Part, PartChange
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.sources import Source

_MOST_STRETCH = 3


def check_models(content: Content) -> Iterator[Problem]:
    sizes: dict[str, list[float]] = {}

    def measure(content: Content, path: str) -> None:
        from rephrased_render.world.artwork.models import read_model

        sizes[path] = read_model(content.folders, path).size

    uses = (use for device in content.devices.values() for use in device.model_files())
    yield from check_assets(content, AssetKind("models", limits.MODEL_BYTES, measure), uses)
    for part in (part for device in content.devices.values() for part in device.parts):
        if part.mesh in sizes:
            yield from _distortion(part, sizes[part.mesh])


def _distortion(part: Part, size: list[float]) -> Iterator[Problem]:
    """A model that was made facing another way is squashed, with nothing to say why."""
    stretches = [length / own for length, own in zip(part.size, size, strict=True) if own]
    if stretches and max(stretches) > _MOST_STRETCH * min(stretches):
        fitting = ", ".join(f"{own * max(part.size) / max(size) / 1000:.3g}" for own in size)
        message = f"this distorts {quoted(part.mesh)}, which has the shape of [{fitting}]"
        yield (part.source / "size").problem(message, Severity.WARNING)


def check_parts(device: Device, content: Content) -> Iterator[Problem]:
    for part in device.styled_parts():
        yield from _mesh(part)
        yield from _materials(part, content)


def check_legend(level: Level) -> Iterator[Problem]:
    for _, tile in repeats(level.legend, lambda tile: tile.symbol):
        yield fault(tile.source / "symbol", f"there is already a row for {quoted(tile.symbol)}")


def _mesh(part: Part | PartChange) -> Iterator[Problem]:
    if (
        part.mesh is not None
        and part.mesh not in list[str](MeshName)
        and not is_model_file(part.mesh)
    ):
        yield fault(part.source / "mesh", str(unknown("mesh", part.mesh, MeshName)))


def _materials(part: Part | PartChange, content: Content) -> Iterator[Problem]:
    if part.materials is None:
        return
    source = part.source / "materials"
    if len(part.materials) not in (1, 2):
        yield fault(source, f"expected one or two materials, found {len(part.materials)}")
    for index, name in enumerate(part.materials):
        yield from check_material(source / index, name, content)


def check_material(source: Source, name: str, content: Content) -> Iterator[Problem]:
    """It passes if any theme has it: which theme will draw it depends on the level."""
    known = dict.fromkeys(row.name for theme in content.themes.values() for row in theme.materials)
    if name.startswith("#") and not COLOUR.fullmatch(name):
        advice = "write # and six hex digits, as in #80c0ff"
        yield fault(source, f"{quoted(name)} is not a colour: {advice}")
    elif not name.startswith("#") and name not in known and has_every_theme(content):
        yield fault(source, str(unknown("material", name, known)))
