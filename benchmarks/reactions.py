"""What reactions and plates cost: nothing while they are idle, and in step with their number."""

import math
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from timing import against, best_seconds, report
from worlds import write_level

from rephrased_sim import Failure, Input, Simulation

TICKS = 20_000

Job = Callable[[], object]


def places(count: int) -> list[tuple[int, int, int]]:
    side = math.isqrt(count) + 1
    return [(n, 6 + 3 * (n % side), 3 * (n // side)) for n in range(count)]


def gates(folder: Path, count: int, after: Callable[[int], int], plates: int) -> Path:
    """Each gate has a reaction that opens it and one that shuts it, by one of some plates."""
    objects = (f'id = "g{n}", noun = "Door", x = {x}, y = {y}' for n, x, y in places(count))
    path = write_level(folder / f"gates{count}_{after(7)}_{plates}.toml", objects)
    rows = [f'[[plates]]\nid = "p{n}"\nx = {x - 6}\ny = {-3 - y}' for n, x, y in places(plates)]
    for n in range(count):
        for verb, value in (("Open", "true"), ("Close", "false")):
            when = f"p{n % plates}.pressed == {value}"
            keys = f'when = "{when}"\nverb = "{verb}"\ntarget = "g{n}"\nafter = "{after(n)}t"'
            rows.append(f'[[reactions]]\nid = "{verb}{n}"\n{keys}')
    path.write_text("\n".join([path.read_text(encoding="utf-8"), *rows]), encoding="utf-8")
    return path


def pacing(level: Path) -> Job:
    simulation = Simulation(level)
    inputs = [Input(move=(1 if tick // 30 % 2 else -1, 0)) for tick in range(TICKS)]
    return lambda: [simulation.step(input) for input in inputs]


def pressing(folder: Path, after: Callable[[int], int], count: int) -> Job:
    level = gates(folder, count // 2, after, plates=1)
    text = "walk p0\nsettle\nexpect g0.status == Open\nwalk 0 0\nsettle\nexpect g0.status == Closed"
    return lambda: Simulation(level).run(text)


def burning(folder: Path, count: int) -> Job:
    beds = (
        f'id = "s{n}", noun = "Swamp", device = "reed_bed", x = {x}, y = {y}'
        for n, x, y in places(count)
    )
    level = write_level(folder / f"fire{count}.toml", beds)
    text = f"set s0.status Dirty\nsettle\nexpect s{count - 1}.status == Dirty"
    return lambda: Simulation(level).run(text)


def never_resting(folder: Path, count: int) -> Job:
    """Sprung gates are opened again and again, each in a rhythm of its own."""
    level = gates(folder, count, lambda n: 1 + n, plates=1)
    text = level.read_text(encoding="utf-8").replace(", x =", ', device = "sprung_gate", x =')
    level.write_text(text, encoding="utf-8")
    simulation = Simulation(level)
    simulation.run("teleport 0 -3")
    start = simulation.snapshot()

    def give_up() -> None:
        simulation.restore(start)
        try:
            simulation.run("settle")
        except Failure:
            return
        raise AssertionError("the world came to rest")

    return give_up


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        bare = write_level(folder / "bare.toml", ['id = "g", noun = "Door", x = 6, y = 0'])
        none, many = best_seconds(pacing(bare), pacing(gates(folder, 5_000, lambda _: 0, 5_000)))
        note = against(many / none, 1.1, "a tick with none", at_most=True)
        report("A tick among 10,000 idle reactions", f"{many / TICKS * 1e6:.2f} us", note)
        for title, job_of in (
            ("set off by one plate", partial(pressing, folder, lambda _: 0)),
            ("each with a timer of its own", partial(pressing, folder, lambda n: n)),
            ("that spread a fire", partial(burning, folder)),
        ):
            small, large = job_of(400), job_of(4_000)
            ten, one = best_seconds(lambda job=small: [job() for _ in range(10)], large, rounds=3)
            note = against(10 * one / ten, 12, "a tenth", at_most=True)
            report(f"4,000 reactions {title}, loaded and played", f"{one:.2f} s", note)
        [seconds] = best_seconds(never_resting(folder, 300), rounds=1)
        report("`settle` giving up on 300 gates that never rest", f"{seconds:.2f} s")


if __name__ == "__main__":
    main()
