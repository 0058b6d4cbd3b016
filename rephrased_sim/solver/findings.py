"""What a search found, as plain data."""

from typing import Literal

import attrs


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
        return f"{self.verb} {self.noun} on {', '.join(self.targets) or 'nothing'}"


@attrs.frozen
class Passage:
    """The lines of one move."""

    lines: tuple[str, ...]
    said: tuple[Said, ...] = ()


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
        return sorted({word for said in self.sentences for word in (said.verb, said.noun)})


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
    states: int = 0
    gave_up: str | None = None
    """Why the search stopped short."""
    dead_ends: tuple[DeadEnd, ...] = ()
    out_of_reach: tuple[str, ...] = ()
    """The proof that there is no solution: what no play gets to, or changes."""
    exit: str | None = None
    """The one that the solution ends in."""
    untried: tuple[str, ...] = ()
    """The kinds of move that the level allows, and that the search did not try."""
    needs_quick_hands: bool = False
    """Whether it found no solution as short as the par at a slow pace."""

    @property
    def verdict(self) -> Literal["solved", "unsolvable", "undecided"]:
        return "solved" if self.solution else "unsolvable" if self.out_of_reach else "undecided"

    @property
    def fewest(self) -> int | None:
        return len(self.solution.sentences) if self.solution else None

    @property
    def is_shortcut(self) -> bool:
        return self.fewest is not None and self.par is not None and self.fewest < self.par

    @property
    def traps(self) -> list[DeadEnd]:
        """The dead ends that Reset does not undo."""
        return [dead_end for dead_end in self.dead_ends if not dead_end.reset_helps]

    @property
    def faults(self) -> list[str]:
        """All that keeps the level from passing: it is empty for a sound one."""
        faults = [f"gave up {self.gave_up}"] if self.gave_up and self.solution else []
        if self.verdict == "unsolvable":
            faults.append("\n  ".join(("unsolvable, whatever the input:", *self.out_of_reach)))
        elif self.gave_up and not self.solution:
            faults.append(f"undecided: gave up {self.gave_up}")
        elif not self.solution:
            doubt = "undecided: none of its moves wins, but it cannot rule out"
            faults.append("\n  ".join((doubt, *self.untried)))
        elif self.is_shortcut:
            faults.append(f"shortcut: it is solved in {self.fewest}, and its par is {self.par}")
        elif self.fewest is not None and self.par is not None and self.fewest > self.par:
            faults.append(f"its par is {self.par}, but the fewest sentences found is {self.fewest}")
        return [*faults, *map(str, self.traps)]
