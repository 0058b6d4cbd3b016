"""How cost grows with the size of the level and the length of the scenario."""

import math
import tempfile
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

from timing import against, best_seconds, report
from worlds import door_places, field_of_doors, walled, write_level

from rephrased_sim import Failure, Input, Simulation
from rephrased_sim.basics.limits import MAP_TILES_ACROSS

TICKS = 20_000
ORBS = 20

Job = Callable[[], object]


def pacing(receivers: int) -> Job:
    simulation = field_of_doors(receivers)
    inputs = [Input(move=(1 if tick // 30 % 2 else -1, 0)) for tick in range(TICKS)]
    return lambda: [simulation.step(input) for input in inputs]


def speaking(receivers: int) -> Job:
    simulation = field_of_doors(receivers)
    return lambda: simulation.run(
        "draw Open\ndraw Door\nsettle\ndraw Close\ndraw Door\nsettle\n" * (ORBS // 2)
    )


def crossing(folder: Path, objects: int) -> Job:
    """Load a walled level with a door for every nine tiles, and walk from corner to corner."""
    across = math.isqrt(objects)
    side, lines = 3 * across + 3, range(3, 3 * across + 1, 3)
    doors = (f'id = "d{x}_{y}", noun = "Door", x = {x}, y = {y}' for x in lines for y in lines)
    path = write_level(folder / f"crossing{objects}.toml", doors, walled(side), start="1, 1")
    return lambda: Simulation(path).run(f"walk {side} {side}")


def lighting(folder: Path, count: int) -> Job:
    """Load a field of lit lamps that face every way, and put the nearest out and on again."""
    lamps = (
        f'id = "l{n}", noun = "Light", status = "On", '
        f"x = {x:.3f}, y = {y:.3f}, angle = {n % 8 * 45}"
        for n, (x, y) in enumerate(door_places(count))
    )
    path = write_level(folder / f"lamps{count}.toml", lamps)
    text = "draw Close\ndraw Light\nsettle\ndraw Open\ndraw Light\nsettle\nexpect l0.status == On"
    return lambda: Simulation(path).run(text)


def conditional_doors(path: Path, conditions: list[str]) -> Path:
    places = door_places(len(conditions))
    doors = (
        f'id = "d{n}", noun = "Door", x = {x:.3f}, y = {y:.3f}, when = "{condition}"'
        for n, ((x, y), condition) in enumerate(zip(places, conditions, strict=True))
    )
    return write_level(path, doors)


def chaining(folder: Path, count: int) -> Job:
    """Wake a chain of doors, each by the one after it in the file, and put it to sleep again."""
    conditions = [*(f"d{n}.awake == true" for n in range(1, count)), "board.open == true"]
    path = conditional_doors(folder / f"chain{count}.toml", conditions)
    text = "board open\nexpect d0.awake == true\nboard close\nexpect d0.awake == false\n" * 5
    return lambda: Simulation(path).run(text)


def watching(folder: Path, count: int) -> Job:
    """Walk past the lines at which each of the doors wakes."""
    conditions = [f"player.x > {3 * n / count:.3f}" for n in range(count)]
    path = conditional_doors(folder / f"watch{count}.toml", conditions)
    return lambda: Simulation(path).run(f"walk 3.5 0\nexpect d{count - 1}.awake == true")


def cut_off(folder: Path, pillars: float, lamps: int) -> tuple[Job, Job]:
    """Return jobs that load the largest map, and that then fail to get past its one shut door."""
    side, middle = MAP_TILES_ACROSS - 2, MAP_TILES_ACROSS // 2
    rows = walled(side, pillars)
    for row in (1, middle - 2, middle, side):
        rows[row] = f"#{'.' * side}#"
    rows[middle - 1] = f"#####.{'#' * (side - 4)}"
    door = f'id = "gate", noun = "Door", x = 5, y = {middle}, angle = 90'
    places = ((10 + n % 45 * 22, 10 + n // 45 * 22) for n in range(lamps))
    others = (f'id = "l{x}_{y}", noun = "Light", x = {x}, y = {y}' for x, y in places)
    path = write_level(folder / f"cut_off{pillars}.toml", [door, *others], rows, start="1, 1")

    def fail() -> None:
        try:
            Simulation(path).run(f"walk {side} {side}")
        except Failure:
            return
        raise AssertionError("the walk found a way")

    return lambda: Simulation(path), fail


def scripting(rounds: int) -> Job:
    text = "place rune a Open 0 0\nplace rune b Close 0 4\nplace rune c Door 4 0\n"
    text += "place object g Door 7 0\n"
    text += "use a\nuse c\nsettle\nexpect g.status == Open\nuse b\nuse c\nsettle\n" * rounds
    return lambda: Simulation().run(text)


def repeat(job: Job, times: int) -> None:
    for _ in range(times):
        job()


def peak_bytes(job: Job) -> int:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def report_growth(folder: Path) -> None:
    for name, job_of, size in (
        ("A level of 25,000 objects, loaded and crossed", partial(crossing, folder), 25_000),
        ("2,000 lit lamps", partial(lighting, folder), 2_000),
        ("A chain of 2,000 conditions", partial(chaining, folder), 2_000),
        ("2,000 conditions on the player's position", partial(watching, folder), 2_000),
        ("A scenario of 7,000 lines", scripting, 1_000),
    ):
        small, large = job_of(size // 10), job_of(size)
        # The best of single short runs would be one that the garbage collector happened to miss.
        ten_small, many = best_seconds(partial(repeat, small, 10), large, rounds=3)
        note = against(10 * many / ten_small, 12, "a tenth", at_most=True)
        report(f"{name}: time", f"{many:.2f} s", note)
        few, many = peak_bytes(small), peak_bytes(large)
        note = against(many / few, 12, "a tenth", at_most=True)
        report(f"{name}: memory", f"{many / 1e6:.0f} MB", note)


def report_failed_paths(folder: Path) -> None:
    for name, pillars, lamps in (("bare", 0, 0), ("with pillars and 2,000 lamps", 0.1, 2_000)):
        loading, both = best_seconds(*cut_off(folder, pillars, lamps), rounds=3)
        note = against((both - loading) / loading, 1, "loading it", at_most=True)
        report(f"Finding no path on the largest map, {name}", f"{both - loading:.3f} s", note)


def main() -> None:
    few, many = best_seconds(pacing(10), pacing(100_000))
    note = against(many / few, 1.5, "a tick among 10", at_most=True)
    report("A tick among 100,000 idle receivers", f"{many / TICKS * 1e6:.2f} us", note)
    few, many = best_seconds(speaking(16), speaking(100_000))
    note = against(many / few, 20, "among those 16", at_most=True)
    report("A sentence among 100,000 receivers, 16 in range", f"{many / ORBS * 1e3:.2f} ms", note)

    with tempfile.TemporaryDirectory() as folder:
        report_growth(Path(folder))
        report_failed_paths(Path(folder))


if __name__ == "__main__":
    main()
