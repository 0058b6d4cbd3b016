"""How cost grows with the size of the level and the length of the scenario."""

import math
import tempfile
import tracemalloc
from collections.abc import Callable
from pathlib import Path

from timing import against, best_seconds, report
from worlds import field_of_doors

from rephrased_sim import Input, Simulation

TICKS = 20_000
ORBS = 20

Job = Callable[[], object]


def pacing(receivers: int) -> Job:
    simulation = field_of_doors(receivers)
    inputs = [Input(move=(1 if it // 30 % 2 else -1, 0)) for it in range(TICKS)]
    return lambda: [simulation.step(it) for it in inputs]


def speaking(receivers: int) -> Job:
    simulation = field_of_doors(receivers)
    return lambda: simulation.run(
        "draw Open\ndraw Door\nsettle\ndraw Close\ndraw Door\nsettle\n" * (ORBS // 2)
    )


def crossing(folder: Path, objects: int) -> Job:
    """Load a walled level with a door for every nine tiles, and walk from corner to corner."""
    across = math.isqrt(objects)
    side, lines = 3 * across + 3, range(3, 3 * across + 1, 3)
    rows = ["#" * (side + 2), *["#" + "." * side + "#"] * side, "#" * (side + 2)]
    doors = (
        f'{{ id = "d{x}_{y}", noun = "Door", x = {x}, y = {y} }},' for x in lines for y in lines
    )
    path = folder / f"level{objects}.toml"
    path.write_text(
        "\n".join(("start = [1, 1]", 'map = """', *rows, '"""', "objects = [", *doors, "]"))
    )
    return lambda: Simulation(path).run(f"walk {side} {side}")


def scripting(rounds: int) -> Job:
    text = "place rune a Open 0 0\nplace rune b Close 0 4\nplace rune c Door 4 0\n"
    text += "place object g Door 7 0\n"
    text += "use a\nuse c\nsettle\nexpect g.status == Open\nuse b\nuse c\nsettle\n" * rounds
    return lambda: Simulation().run(text)


def peak_bytes(job: Job) -> int:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> None:
    few, many = best_seconds(pacing(10), pacing(100_000))
    note = against(many / few, 1.5, "a tick among 10", at_most=True)
    report("A tick among 100,000 idle receivers", f"{many / TICKS * 1e6:.2f} us", note)
    few, many = best_seconds(speaking(16), speaking(100_000))
    note = against(many / few, 20, "among those 16", at_most=True)
    report("A sentence among 100,000 receivers, 16 in range", f"{many / ORBS * 1e3:.2f} ms", note)

    with tempfile.TemporaryDirectory() as folder:
        for name, small, large in (
            (
                "A level of 25,000 objects, loaded and crossed",
                crossing(Path(folder), 2_500),
                crossing(Path(folder), 25_000),
            ),
            ("A scenario of 7,000 lines", scripting(100), scripting(1_000)),
        ):
            few, many = best_seconds(small, large, rounds=3)
            report(
                f"{name}: time", f"{many:.2f} s", against(many / few, 12, "a tenth", at_most=True)
            )
            few, many = peak_bytes(small), peak_bytes(large)
            note = against(many / few, 12, "a tenth", at_most=True)
            report(f"{name}: memory", f"{many / 1e6:.0f} MB", note)


if __name__ == "__main__":
    main()
