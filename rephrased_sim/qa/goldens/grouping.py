"""Groups goldens by the changes that they share.

Two runs are the same up to their first difference, so that one is a change in its own right, in
every golden that has it. What is never first is told with the change that it follows. An outcome
is never told under a change of timing, where it would be accepted unseen.
"""

import collections
import statistics
from collections.abc import Hashable, Mapping, Sequence
from typing import Generic, Literal, NamedTuple, TypeVar

import attrs

from rephrased_sim.basics.problems import printable
from rephrased_sim.basics.wording import counted, listed

Sort = Literal["edit", "outcome", "timing"]
Golden = TypeVar("Golden", bound=Hashable)

_SORTS: tuple[Sort, ...] = ("edit", "outcome", "timing")


class Difference(NamedTuple):
    """It is plain, so that a pytest worker can send it."""

    sort: Sort
    pattern: str
    """The same for like differences: it has no number, and a noun for each thing."""
    story: str
    shift: int | None
    """In timing: the ticks by which it is later, or none if it has gone to another line."""
    way: str
    """In timing: sooner or later."""
    case: int
    old_line: int
    new_line: int
    """These two are the indexes of the scenario's line behind it, in the golden and the trace."""
    tick: int
    """From the start of that line."""


@attrs.define(eq=False)
class Group(Generic[Golden]):
    sort: Sort
    goldens: dict[Golden, Difference] = attrs.Factory(dict)
    """Each that has the change, with where it first shows."""
    _found: dict[str, list[tuple[Golden, Difference]]] = attrs.Factory(dict)
    """By pattern: the change itself, and then what follows it."""

    def add(self, golden: Golden, difference: Difference) -> None:
        self.goldens.setdefault(golden, difference)
        self._found.setdefault(difference.pattern, []).append((golden, difference))

    @property
    def heading(self) -> str:
        return f"{self.sort}: {_told(next(iter(self._found.values())))}"

    def consequences(self) -> list[str]:
        """Tell what follows it, outcomes first."""
        later = list(self._found.values())[1:]
        later.sort(key=lambda found: (_SORTS.index(found[0][1].sort), -len(found)))
        return [_told(found) for found in later]

    @property
    def example(self) -> Golden:
        """Of the goldens that have it as the heading tells it, that in which it comes soonest."""
        usual = statistics.mode(one.story for _, one in next(iter(self._found.values())))
        ranks = {golden: (one.story != usual, one.new_line) for golden, one in self.goldens.items()}
        return min(ranks, key=ranks.__getitem__)


def grouped(goldens: Mapping[Golden, Sequence[Difference]]) -> list[Group[Golden]]:
    """Return edits, outcomes and then timings, each with the widest first."""
    causes = set[str]()
    for found in goldens.values():
        causes.update({one.case: one.pattern for one in reversed(found)}.values())
        causes.update(one.pattern for one in found if one.sort == "edit")
    groups: dict[str, Group[Golden]] = {}
    for golden, found in goldens.items():
        latest: dict[tuple[int, bool], Group[Golden]] = {}
        """By case, and by whether it can take an outcome."""
        for one in found:
            group = None if one.pattern in causes else latest.get((one.case, one.sort != "timing"))
            if group is None:
                group = groups.setdefault(one.pattern, Group(one.sort))
                latest[one.case, False] = latest[one.case, one.sort != "timing"] = group
            group.add(golden, one)
    return sorted(groups.values(), key=lambda one: (_SORTS.index(one.sort), -len(one.goldens)))


def _told(found: Sequence[tuple[Hashable, Difference]]) -> str:
    """Tell the commonest of like differences, and then how the others vary from it."""
    alike = [difference for _, difference in found]
    stories = collections.Counter(one.story for one in alike).most_common()
    story, others = stories[0][0], [other.partition(" ") for other, _ in stories[1:]]
    # What has gone to another line of the scenario has moved by no amount that a golden shows.
    sizes = [abs(one.shift) for one in alike if one.shift]
    own = [abs(one.shift) for one in alike if one.shift and one.story == story]
    amount = counted(statistics.mode(own), "tick") if own else ""
    notes = []
    if any(rest != story.partition(" ")[2] for _, _, rest in others):
        notes.append(f"with {len(others):,} more like it")
    elif others:
        notes.append(f"also {listed([subject for subject, _, _ in others], most=2)}")
    if len(set(sizes)) > 1:
        notes.append(f"by {min(sizes):,} to {max(sizes):,} ticks")
    what = " ".join(filter(None, (story, amount, alike[0].way)))
    told = f"{what}, in {counted(len({golden for golden, _ in found}), 'golden')}"
    return printable(f"{told} ({'; '.join(notes)})" if notes else told)


def followed_by(consequences: Sequence[str], most: int | None) -> list[str]:
    """Return the lines that go under a group's heading."""
    shown = [f"  then {consequence}" for consequence in consequences[:most]]
    more = len(consequences) - len(shown)
    return [*shown, *[f"  and {counted(more, 'more consequence')}"] * bool(more)]
