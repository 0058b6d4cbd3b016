"""Worlds of any size for the benchmarks."""

import math
import random
from collections.abc import Iterable
from pathlib import Path

from rephrased_sim import Simulation


def door_places(count: int) -> list[tuple[float, float]]:
    """Return 16 places within an orb's range of 0 0, then the rest in rows beyond it."""
    angles = [index * math.pi / 8 for index in range(16)]
    near = [(5 * math.cos(angle), 5 * math.sin(angle)) for angle in angles]
    side = math.isqrt(count) + 1
    far = [(10 + 3 * (n % side), 3 * (n // side - side // 2)) for n in range(count - 16)]
    return [*near, *far][:count]


def field_of_doors(count: int) -> Simulation:
    simulation = Simulation()
    places = enumerate(door_places(count))
    simulation.run("\n".join(f"place object d{n} Door {x:.3f} {y:.3f}" for n, (x, y) in places))
    simulation.run("learn Open Close Door")
    return simulation


def write_level(
    path: Path, objects: Iterable[str], rows: Iterable[str] = (), start: str = "0, 0"
) -> Path:
    """Each object is the inside of a TOML table. With no rows, the level is an open floor."""
    lines = [f"start = [{start}]", 'known = ["Open", "Close", "Door", "Light"]']
    if picture := "\n".join(rows):
        lines += ['map = """', picture, '"""']
    lines += ["objects = [", *(f"{{ {keys} }}," for keys in objects), "]"]
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def walled(side: int, pillars: float = 0) -> list[str]:
    """Return the rows of a square room, in which this share of the tiles are pillars."""
    dice = random.Random(0)
    floor = ("".join(dice.choices(".#", (1 - pillars, pillars), k=side)) for _ in range(side))
    return ["#" * (side + 2), *(f"#{row}#" for row in floor), "#" * (side + 2)]
