"""What the analysis finds, as plain data."""

from typing import Literal

import attrs

from rephrased_sim.content.schema.key_lines import Keys

Kind = Literal[
    "verdict", "check", "par", "shortcut", "quick hands", "dead end", "unneeded", "unseen", "crash"
]
Severity = Literal["error", "fault", "warning", "note"]
Verdict = Literal["solved", "unsolvable", "undecided"]


@attrs.frozen
class Finding:
    """One thing to tell the designer.

    | Kind | Says |
    | --- | --- |
    | `verdict` | That the room is solved, and in how many sentences; unsolvable; or undecided |
    | `check` | What `rephrased check` says, of this room or any other file of the content |
    | `par` | That the room has no par, or that no solution found is as short as it |
    | `shortcut` | That a solution is shorter than the par |
    | `quick hands` | That a player who takes 0.8 s for each press cannot reach the par |
    | `dead end` | A move after which it cannot be solved. It is a fault if Reset does not help |
    | `unneeded` | That the room is solved in as few sentences without a thing |
    | `unseen` | That the camera cannot see a thing |
    | `crash` | That the analysis itself failed. It starts afresh with the next edit |
    """

    kind: Kind
    severity: Severity
    """An error does not load, and a fault fails `rephrased check` or `solve --softlocks`."""
    message: str
    """It may have several lines."""
    file: str | None = None
    line: int | None = None
    keys: Keys = ()
    """Its place in that file, as a `Document` takes it."""
    things: tuple[str, ...] = ()
    """The ids in the room that it is about."""
    point: tuple[float, float] | None = None
    """Where to look in the room, in metres."""
    scenario: tuple[str, ...] = ()
    """Lines that play it from the room's start. They follow a scenario's `level` line."""
    is_stale: bool = False
    """It was found before the last edit, and is kept until that part has been looked at again."""


@attrs.frozen
class Report:
    findings: tuple[Finding, ...] = ()
    """The verdict first, and then the gravest."""
    verdict: Verdict | None = None
    """None until the room as it now stands has one, and while it does not load."""
    fewest: int | None = None
    """The sentences of the shortest solution so far. It can still fall while `doing` is set."""
    doing: str | None = None
    """What is being worked out, for a status line. None once all is done."""
