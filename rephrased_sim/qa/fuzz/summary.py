"""Adds up the results of a round of runs."""

import hashlib
from collections import Counter

from rephrased_sim.basics.problems import printable
from rephrased_sim.basics.wording import counted
from rephrased_sim.engine.events import EVENTS, Shown
from rephrased_sim.qa.fuzz.referee import ACTS, WEIGHTS
from rephrased_sim.qa.fuzz.runs import Result

_SEEDS_LISTED = 8


class Summary:
    def __init__(self) -> None:
        self.runs = 0
        self.tally: Counter[str] = Counter()
        self.ticks_by_level: Counter[str] = Counter()
        self.failed_seeds: dict[str, list[int]] = {}
        """By the kind of violation."""
        self._hash = hashlib.sha256()

    def add(self, result: Result) -> None:
        self.runs += 1
        self.tally += result.tally
        self.ticks_by_level[result.run.level or "(generated)"] += result.tally["ticks"]
        self._hash.update(result.hash.encode())
        if result.finding:
            self.failed_seeds.setdefault(result.finding.violation.kind, []).append(result.run.seed)

    def lines(self) -> list[str]:
        tally, failed = self.tally, sum(map(len, self.failed_seeds.values()))
        return [
            *seed_lines(self.failed_seeds),
            f"{counted(self.runs, 'run')}, {counted(tally['ticks'], 'tick')} "
            f"({tally['busy ticks']:,} busy), {counted(tally['command'], 'sentence')}: "
            + (f"{failed:,} failed" if failed else "every invariant held"),
            f"hash {self._hash.hexdigest()[:16]}",
        ]

    def statistics(self) -> list[str]:
        """What the bots exercised, with a nought for each event that never came."""
        never = (
            f"{kind} {reason}".strip()
            for kind, event in EVENTS.items()
            for reason in event.reasons or ("",)
            if event is not Shown
        )
        counts = {**dict.fromkeys((*never, *WEIGHTS, *ACTS), 0), **self.tally}
        rows = [
            (f"ticks on {level}", ticks) for level, ticks in sorted(self.ticks_by_level.items())
        ]
        return [f"{count:>13,}  {printable(name)}" for name, count in rows + sorted(counts.items())]


def seed_lines(seeds_by_kind: dict[str, list[int]]) -> list[str]:
    lines = []
    for kind, seeds in seeds_by_kind.items():
        more = f" and {len(seeds) - _SEEDS_LISTED} more" if len(seeds) > _SEEDS_LISTED else ""
        listed = ", ".join(map(str, seeds[:_SEEDS_LISTED]))
        lines.append(f"{kind}: {'seeds' if seeds[1:] else 'seed'} {listed}{more}")
    return lines
