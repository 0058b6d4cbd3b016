"""Adds up the bouts of a duel."""

from collections import Counter

from rephrased_sim.basics.problems import printable
from rephrased_sim.basics.wording import counted
from rephrased_sim.qa.fuzz.duel.bouts import Bout
from rephrased_sim.qa.fuzz.summary import seed_lines

_REASONS_LISTED = 12


class DuelSummary:
    def __init__(self) -> None:
        self.verdicts = Counter[str]({"solved": 0, "unsolvable": 0, "undecided": 0})
        self.wins = Counter[str]()
        """By the verdict."""
        self.matches = 0
        """Wins in just the solver's fewest sentences."""
        self.reasons = Counter[str]()
        self.failed_seeds: dict[str, list[int]] = {}
        """By the kind of upset."""

    def add(self, bout: Bout) -> None:
        verdict = bout.verdict
        self.verdicts[verdict.name] += 1
        if bout.won_in is not None:
            self.wins[verdict.name] += 1
            self.matches += verdict.name == "solved" and bout.won_in == verdict.fewest
        if verdict.name == "undecided":
            self.reasons[verdict.reason] += 1
        if bout.evidence:
            self.failed_seeds.setdefault(bout.evidence.upset.kind, []).append(bout.seed)

    def lines(self) -> list[str]:
        lines = []
        for name, count in self.verdicts.items():
            matches = f", {self.matches:,} in the fewest sentences" if name == "solved" else ""
            lines.append(f"{count:>7,} {name}: the bots won {self.wins[name]:,}{matches}")
            if name == "undecided":
                lines += self._reason_lines()
        failed = sum(map(len, self.failed_seeds.values()))
        result = f"{counted(failed, 'verdict')} fell" if failed else "every verdict stood"
        total = f"{counted(self.verdicts.total(), 'room')}, {self.wins.total():,} won: {result}"
        return [*lines, *seed_lines(self.failed_seeds), total]

    def _reason_lines(self) -> list[str]:
        listed = self.reasons.most_common(_REASONS_LISTED)
        if others := self.reasons.total() - sum(count for _, count in listed):
            listed.append(("for other reasons", others))
        return [f"{count:>11,} {printable(reason)}" for reason, count in listed]
