"""The names of the invariants, and what is raised when one does not hold."""

import traceback
from pathlib import Path
from typing import Literal

from rephrased_sim.basics.units import Vector, format_thousandths
from rephrased_sim.qa.shrinking.crashes import crash_site

Invariant = Literal[
    "one orb",
    "one contact",
    "orb reach",
    "one performance",
    "pose",
    "matrix",
    "knowledge",
    "clips",
    "footing",
    "stuck",
    "pace",
    "riding",
    "push",
    "far side",
    "return",
    "carrying",
    "beams",
    "conditions",
    "plates",
    "counts",
    "reactions",
    "no lesson",
    "candidate",
    "triggers",
    "camera",
    "rewind",
    "skipping",
    "save",
    "unsay",
    "crash",
    "hang",
]


class Violation(Exception):
    def __init__(self, invariant: Invariant, message: str, site: str = "") -> None:
        super().__init__(invariant, message, site)
        self.invariant = invariant
        self.message = message
        self.kind = f"{invariant} {site}".strip()
        """Violations of one kind count as one bug, while shrinking and in the report."""

    def __str__(self) -> str:
        return f"{self.invariant}: {self.message}"


def crash(error: Exception) -> Violation:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    site = crash_site(error)
    return Violation("crash", f"{site} ({Path(frame.filename).name}): {error}", site)


def hang(stop: BaseException, seconds: int) -> Violation:
    frame = traceback.extract_tb(stop.__traceback__)[-1]
    where = f"{frame.name} ({Path(frame.filename).name})"
    return Violation("hang", f"it had not ended after {seconds} s, and was stopped in {where}")


def spot(position: Vector) -> str:
    return " ".join(map(format_thousandths, position))
