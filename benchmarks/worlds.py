"""Worlds of any size for the benchmarks."""

import math

from rephrased_sim import Simulation


def door_places(count: int) -> list[tuple[float, float]]:
    """Return 16 places within an orb's range of 0 0, then the rest in rows beyond it."""
    near = [(5 * math.cos(it * math.pi / 8), 5 * math.sin(it * math.pi / 8)) for it in range(16)]
    side = math.isqrt(count) + 1
    far = [(10 + 3 * (it % side), 3 * (it // side - side // 2)) for it in range(count - 16)]
    return [*near, *far][:count]


def field_of_doors(count: int) -> Simulation:
    simulation = Simulation()
    places = enumerate(door_places(count))
    simulation.run("\n".join(f"place object d{n} Door {x:.3f} {y:.3f}" for n, (x, y) in places))
    simulation.run("learn Open Close Door")
    return simulation
