"""The meshes that a device's parts can name. Each takes up to two materials."""

import functools
import itertools
import math
import random
from collections.abc import Callable

from rephrased_render.world.modelling import scenery, statues, trees, waterworks
from rephrased_render.world.modelling.mesh import (
    Mesh,
    Solid,
    ball,
    block,
    circle,
    hoop,
    lathe,
    lump,
    moved,
    plate,
    slab,
    tiers,
)
from rephrased_sim.content.schema.appearance import MeshName

_MOST_SCATTERED = 600
_BOULDER = ((0.42, 0), (0.53, 0.3), (0.52, 0.68), (0.36, 1))
_CORNERS = ((1, 1), (-1, 1), (-1, -1), (1, -1))


def _panel() -> Mesh:
    bands = (block((0, 0, z), (1.2, 1, 0.035), 1) for z in (0.1, 0.86))
    sun = moved(hoop(0.5, 0.14, 14, 1), (0, 0, 0.52), (1.3, 0.36, 0.3))
    boss = plate([(0, 0.45), (0.075, 0.52), (0, 0.59), (-0.075, 0.52)], -0.7, 0.7, 1)
    return Mesh(block(size=(0.9, 0.98, 1)), *bands, sun, boss)


def _hatch() -> Mesh:
    """A panel that lies flat. It has a door's bands and sun, so as not to pass for a platform."""
    bands = (block((0, y, 0), (1, 0.06, 1.3), 1) for y in (-0.38, 0.38))
    sun = lathe(((0.25, 1), (0.25, 1.4), (0.18, 1.4), (0.18, 1)), 14, 1, top=0)
    boss = slab(((0.08, 0), (0, 0.08), (-0.08, 0), (0, -0.08)), 1, 1.5, 1)
    return Mesh(block(size=(0.98, 0.98, 1.1)), *bands, sun, boss)


def _lintel() -> Mesh:
    arch = [
        (0.36 * math.cos(step * math.pi / 10), 1 + 1.5 * math.sin(step * math.pi / 10))
        for step in range(11)
    ]
    disc = [(y, 1.6 + z * 5) for y, z in circle(0.075, 10)]
    return Mesh(
        block(size=(1.3, 1.08, 0.7)),
        block((0, 0, 0.7), (1.6, 1.18, 0.3), 1),
        plate(arch),
        plate(disc, -0.6, 0.6, 1),
    )


def _lantern() -> Mesh:
    bars = (block((0.4 * x, 0.4 * y, 0.08), (0.09, 0.09, 0.64)) for x, y in _CORNERS)
    roof = tiers(((0.72, 0.72), (0.26, 0.92), (0.05, 1.15), (0, 1.4)))
    return Mesh(tiers(((0.35, 0), (0.55, 0.1))), *bars, roof)


def _slab() -> Mesh:
    """It stands a little proud of its box, so that it shows where it lies flush with a floor."""
    return Mesh(
        tiers(((0.4, 0), (0.5, 0.45), (0.5, 1.04)), 1),
        tiers(((0, -1.9), (0.16, -0.6), (0.32, 0))),
        block((0, 0, 1), (0.86, 0.86, 0.06)),
        *(block((0.43 * x, 0.43 * y, 0.35), (0.18, 0.18, 0.9), 1) for x, y in _CORNERS),
        slab(((0.24, 0), (0, 0.24), (-0.24, 0), (0, -0.24)), 1, 1.08, 1),
        slab(((0.14, 0), (0, 0.14), (-0.14, 0), (0, -0.14)), 1, 1.1),
    )


def _split_slab() -> Mesh:
    tear = [(0.1, -0.5), (-0.08, -0.2), (0.12, 0.1), (-0.04, 0.5)]
    west = [(-0.5, 0), (-0.5, -0.5), *((x - 0.04, y) for x, y in tear), (-0.5, 0.5)]
    east = [
        (0.5, 0),
        (0.5, 0.36),
        (0.36, 0.5),
        *((x + 0.04, y) for x, y in tear[::-1]),
        (0.5, -0.5),
    ]
    return Mesh(slab(west, top=1.2), moved(slab(east), (0.01, 0, 0.05), degrees=-4))


def _boulder() -> Mesh:
    shoulder = moved(lump(6, _BOULDER, 6), (0.27, 0.27, 0), (0.52, 0.52, 0.56))
    return Mesh(lump(9, ((0.5, 0), (0.54, 0.2), (0.46, 0.72), (0.3, 1)), 7, 0.09), shoulder)


def _split_boulder() -> Mesh:
    halves = (
        moved(
            lump(seed, _BOULDER, 6),
            (0.17 * side, 0.17 * side, 0),
            (0.5, 0.95, high),
            45,
            (0.14 * side, 0),
        )
        for seed, side, high in ((3, -1, 1), (4, 1, 0.8))
    )
    return Mesh(*halves, moved(lump(5, _BOULDER, 5), (0.38, -0.38, 0), (0.26, 0.26, 0.2)))


def _cracked_panel() -> Mesh:
    """Two halves, with a dark zigzag between them."""
    crack = [(0.1, 0), (-0.1, 0.3), (0.12, 0.55), (-0.08, 0.78), (0.04, 1)]
    south = [(-0.49, 0.5), (-0.49, 0), *((y - 0.04, z) for y, z in crack), (-0.49, 1)]
    north = [(0.49, 0.5), (0.49, 1), *((y + 0.04, z) for y, z in crack[::-1]), (0.49, 0)]
    return Mesh(plate(south), plate(north), block(size=(0.5, 0.9, 0.98), slot=1))


def _cairn() -> Mesh:
    """Loose pieces round a dark heart, which one blow would scatter."""
    pieces = (
        moved(lump(index, _BOULDER, 5), (x, y, z), (size, size, 0.36), 25 * index)
        for radius, count, z, size in ((0.3, 5, 0, 0.46), (0.24, 4, 0.33, 0.46), (0, 1, 0.66, 0.66))
        for index, (x, y) in enumerate(circle(radius, count))
    )
    return Mesh(lathe(((0.42, 0), (0.3, 0.7)), 7, 1), *pieces)


def _shards() -> Mesh:
    pieces = (
        [(-0.42, 0.25), (0, 0), (0.3, 0.1), (-0.1, 0.42)],
        [(0.12, 0.42), (0.4, 0.2), (0.5, 0.55)],
        [(-0.5, 0.5), (-0.16, 0.6), (-0.1, 0.98), (-0.38, 0.82)],
    )
    return Mesh(*map(plate, pieces))


def _rubble() -> Mesh:
    dice = random.Random(2)
    stones = (
        moved(
            lump(index, _BOULDER, 5),
            (x * 1.5, y, 0),
            (0.42, 0.24, dice.uniform(0.5, 1.1)),
            index * 9,
        )
        for index, (x, y) in enumerate(circle(0.46, 7))
    )
    return Mesh(*stones, ink=0.8)


def _icicles() -> Mesh:
    dice = random.Random(3)
    crystal = lathe(((0, -0.9), (0.5, 0.35), (0.42, 0.9), (0, 1.35)), 4)
    spikes: list[Solid] = []
    for x, y in circle(0.62, 14):
        at = (min(0.52, max(-0.52, x)), min(0.52, max(-0.52, y)), dice.uniform(0, 0.2))
        spikes.append(
            moved(crystal, at, (0.2, 0.16, dice.uniform(0.55, 1.15)), lean=(x / 12, y / 12))
        )
    return Mesh(*spikes, ink=0.6)


def _tablet() -> Mesh:
    head = [
        (math.cos(step * math.pi / 8) / 2, 0.55 + 0.45 * math.sin(step * math.pi / 8))
        for step in range(9)
    ]
    ring = moved(hoop(0.5, 0.13, 12, 1), (0, 0, 0.52), (1.15, 0.56, 0.62))
    return Mesh(plate([(-0.5, 0), (0.5, 0), *head]), ring)


def _frame() -> Mesh:
    """An oval with a crest, and a sun on its back that tells its back from its face."""
    crest = plate([(0, 0.95), (0.13, 1.04), (0, 1.17), (-0.13, 1.04)], -0.8, 0.8)
    sun = [
        (y * (0.5 + index % 2 * 0.5), z * (0.5 + index % 2 * 0.5) + 0.5)
        for index, (y, z) in enumerate(circle(0.3, 16))
    ]
    return Mesh(
        moved(hoop(0.52, 0.1), (0, 0, 0.5), (2.2, 1, 1)),
        plate([(y, z + 0.5) for y, z in circle(0.46, 20)], slot=1),
        plate(sun, -0.8, 0),
        crest,
        block(size=(2.6, 0.4, 0.05)),
    )


def _pool() -> Mesh:
    edge = [
        (math.copysign(abs(x) ** 0.16, x), math.copysign(abs(y) ** 0.16, y))
        for x, y in circle(1, 40)
    ]
    shore = [
        (x * (0.52 + 0.012 * math.sin(9 * y)), y * (0.52 + 0.012 * math.sin(8 * x)))
        for x, y in edge
    ]
    return Mesh(slab(shore), casts_shadow=False)


@functools.lru_cache(64)
def _reeds(long: int, wide: int) -> Mesh:
    """Scatter more of them over more ground, so that they keep their shape."""
    dice, solids = random.Random(long + wide), []
    head = lathe(((0, 0), (0.5, 0.2), (0.5, 0.8), (0, 1)), 4, 1)
    for _ in range(min(long * wide * 3, _MOST_SCATTERED)):
        at = (dice.uniform(-0.45, 0.45), dice.uniform(-0.45, 0.45), 0)
        height = dice.uniform(0.7, 1.3)
        for degrees in (20, 140, 260):
            blade = moved(
                lathe(((0.08, 0), (0, dice.uniform(0.5, 1))), 3)[1:],
                degrees=degrees,
                lean=(0.2, 0),
            )
            solids.append(moved(blade, at, (1 / long, 1 / wide, 1)))
        stalk = lathe(((0.025, 0), (0.012, height)), 3)[1:]
        for solid in (stalk, moved(head, (0, 0, height - 0.1), (0.11, 0.11, 0.3))):
            solids.append(moved(solid, at, (1 / long, 1 / wide, 1)))
    return Mesh(*solids, ink=0)


@functools.lru_cache(64)
def _stepping_stones(long: int, wide: int) -> Mesh:
    dice, spread = random.Random(long), max(1, math.sqrt(long * wide / _MOST_SCATTERED))
    columns, rows = math.ceil(long / spread), math.ceil(wide / spread)
    stones = []
    for column, row in itertools.product(range(columns), range(rows)):
        x, y = (cell + dice.uniform(0.4, 0.6) for cell in (column, row))
        stone = lump(dice.randrange(99), ((0.33, 0), (0.31, 1)), 7)
        stones.append(
            moved(stone, (x / columns - 0.5, y / rows - 0.5, 0), (1 / columns, 1 / rows, 1))
        )
    return Mesh(*stones, ink=0.6)


SCATTERED: dict[str, Callable[[int, int], Mesh]] = {
    MeshName.REEDS: _reeds,
    MeshName.STEPPING_STONES: _stepping_stones,
    **waterworks.SCATTERED,
}
MESHES: dict[str, Mesh] = {
    MeshName.BOX: scenery.BOX,
    MeshName.NONE: Mesh(),
    MeshName.SPHERE: Mesh(ball()),
    MeshName.COLUMN: Mesh(
        lathe(((0.56, 0), (0.56, 0.16), (0.36, 0.26), (0.3, 0.8), (0.52, 0.92), (0.52, 1)), 8)
    ),
    MeshName.POST: Mesh(
        block(size=(1.2, 1.3, 1)),
        block(size=(1.5, 1.8, 0.14), slot=1),
        block((0, 0, 0.84), (1.4, 1.6, 0.04), 1),
    ),
    MeshName.LINTEL: _lintel(),
    MeshName.PANEL: _panel(),
    MeshName.HATCH: _hatch(),
    MeshName.LANTERN: _lantern(),
    MeshName.OVAL: Mesh(plate([(y, z + 0.5) for y, z in circle(0.5, 20)])),
    MeshName.FRAME: _frame(),
    MeshName.SHARDS: _shards(),
    MeshName.SLAB: _slab(),
    MeshName.SPLIT_SLAB: _split_slab(),
    MeshName.BOULDER: _boulder(),
    MeshName.SPLIT_BOULDER: _split_boulder(),
    MeshName.TABLET: _tablet(),
    MeshName.RUBBLE: _rubble(),
    MeshName.ICICLES: _icicles(),
    MeshName.POOL: _pool(),
    MeshName.CRACKED_PANEL: _cracked_panel(),
    MeshName.CAIRN: _cairn(),
    **statues.MESHES,
    **trees.MESHES,
    **waterworks.MESHES,
}


def part_mesh(name: str, long: float, wide: float) -> Mesh:
    """Return the mesh for a part that covers so many metres. An unknown name is a box."""
    if name in SCATTERED:
        return SCATTERED[name](math.ceil(long), math.ceil(wide))
    return MESHES.get(name, scenery.BOX)
