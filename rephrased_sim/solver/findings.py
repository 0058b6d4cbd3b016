"""What a search found, as plain data."""

import attrs

from rephrased_sim.basics.units import Vector


@attrs.frozen
class Said:
    """One sentence of a route."""

    verb: str
    noun: str
    verb_rune: str | None
    """None for a drawn word."""
    noun_rune: str | None
    targets: tuple[str, ...]
    """The receivers that apply a rule."""

    def __str__(self) -> str:
        return f"{self.verb} {self.noun} on {', '.join(self.targets)}"


@attrs.frozen
class Passage:
    """The lines of one move."""

    lines: tuple[str, ...]
    said: tuple[Said, ...] = ()
    carried: tuple[str, ...] = ()
    """The runes that are picked up or put down."""
    places: tuple[Vector, ...] = ()
    """Where it matters that the player goes, in order."""


@attrs.frozen
class Route:
    """Scenario lines that have been played with real input, from the state that was searched."""

    passages: tuple[Passage, ...]
    mechanics: tuple[str, ...]

    @property
    def lines(self) -> list[str]:
        return [line for passage in self.passages for line in passage.lines]

    @property
    def sentences(self) -> list[Said]:
        return [said for passage in self.passages for said in passage.said]

    @property
    def words(self) -> list[str]:
        return sorted({word for it in self.sentences for word in (it.verb, it.noun)})


@attrs.frozen
class DeadEnd:
    cause: str
    """The move after which the level can no longer be solved."""
    route: Route
    reset_helps: bool
    checkpoint: str | None
    """The one that Reset goes back to. With none, it is the level's start."""

    def __str__(self) -> str:
        if self.reset_helps:
            return f"dead end after {self.cause}; Reset gets the player out"
        saver = f"the checkpoint {self.checkpoint}" if self.checkpoint else "the last save"
        return f"dead end after {self.cause}; {saver} keeps it, so Reset does not help"


@attrs.frozen
class Findings:
    solution: Route | None
    """One with the fewest sentences among the moves that are tried."""
    par: int | None
    states: int
    gave_up: str | None
    """Why the search stopped short. With none, what it did not find does not exist."""
    dead_ends: tuple[DeadEnd, ...] = ()
    out_of_reach: tuple[str, ...] = ()
    """If there is no solution: what no play gets to, or changes."""
    exit: str | None = None
    """The one that the solution ends in."""

    @property
    def fewest(self) -> int | None:
        return len(self.solution.sentences) if self.solution else None

    @property
    def is_shortcut(self) -> bool:
        return self.fewest is not None and self.par is not None and self.fewest < self.par

    @property
    def traps(self) -> list[DeadEnd]:
        """The dead ends that Reset does not undo."""
        return [it for it in self.dead_ends if not it.reset_helps]

    @property
    def faults(self) -> list[str]:
        """All that keeps the level from passing: it is empty for a sound one."""
        faults = [f"gave up {self.gave_up}"] if self.gave_up else []
        if self.fewest is None and not self.gave_up:
            reasons = "".join(f"\n  {it}" for it in self.out_of_reach)
            faults.append(f"no solution exists among the moves that are tried{reasons}")
        elif self.is_shortcut:
            faults.append(f"shortcut: it is solved in {self.fewest}, and its par is {self.par}")
        elif self.fewest is not None and self.par is not None and self.fewest > self.par:
            faults.append(f"its par is {self.par}, but the fewest sentences found is {self.fewest}")
        return [*faults, *map(str, self.traps)]
