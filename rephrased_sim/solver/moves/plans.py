"""What a move asks the player to do, as steps. `playing` turns them into real input."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple, get_args

import attrs

from rephrased_sim.engine.records import Token
from rephrased_sim.solver.model.situations import Effect
from rephrased_sim.solver.model.spots import EVERYWHERE, Area
from rephrased_sim.solver.moves.causes import Cause
from rephrased_sim.solver.moves.motions import Frame, Motion, Trail
from rephrased_sim.solver.moves.sentences import Sentence, Way
from rephrased_sim.solver.moves.voices import Source


class Step(NamedTuple):
    """Go somewhere in an area, and there do one thing, or nothing."""

    area: Area = EVERYWHERE
    action: Literal["say", "pick up", "put down", "type", "wait", "linger", "settle"] | None = None
    token: Token | None = None
    """The word that is said, or that of the rune which is handled."""
    lines: tuple[str, ...] = ()
    """Those that are typed."""
    frame: Frame | None = None
    """In a motion, a step either walks or acts: while this frame's way is open, or for its sake."""
    deadline: int = 0
    """The tick of that motion after which a walk is too late, or at which a wait ends."""
    ends: Sentence | None = None
    """The sentence that this word completes."""
    ticks: int = 0
    """How long to linger. A motion is timed from the start of that."""
    awaits_motion: bool = False
    """Whether to let the orb arrive first, since the deed could put its receiver to sleep."""


Plan = tuple[Step, ...]
_Crossing = Literal["board first", "from upstream", "from anywhere"]
"""The ways to run over a top that is passing by."""


@attrs.frozen(eq=False, repr=False, kw_only=True)
class Nudge(Cause):
    """A deed with no sentence that sets a reaction off, such as stepping on a plate."""

    sentences = 0

    name: str
    steps: Plan

    def __str__(self) -> str:
        return self.name


@attrs.frozen(eq=False, repr=False)
class Move:
    """One edge of the search. Situations that agree in all that it depends on share it."""

    summary: str
    plans: Callable[[], Iterable[Plan]]
    """Any that works will do."""
    effect: Effect | None
    """What it is foreseen to do. With none, that is known only once it has been played."""
    sentences: int = 0
    effort: int = 1
    """Decides between solutions of as many sentences: the less fuss, the better."""
    is_sure: bool = False
    """Whether it need not be played to be believed."""
    is_timed: bool = False
    wins: bool = False
    stand: Area = EVERYWHERE
    """Where the player must be for it."""


def fetching(source: Source, area: Area) -> Plan:
    if not source.is_fetched:
        return ()
    return Step(source.within_reach, "pick up", source.token), Step(area, "put down", source.token)


def taking(source: Source, area: Area) -> Plan:
    return (*fetching(source, area), Step(area, "say", source.token))


def saying(sentence: Sentence, way: Way, stand: Area = EVERYWHERE) -> Plan:
    """A rune that is fetched is put in place before any word is pending."""
    return (
        *fetching(way.last, way.stand & stand),
        *(taking(way.first, way.start) if way.start else ()),
        Step(way.stand & stand, "say", way.last.token, ends=sentence),
    )


def causing(cause: Cause, motion: Motion) -> list[Plan]:
    """Return the ways to set a motion going."""
    if isinstance(cause, Nudge):
        return [(*cause.steps, Step(action="linger", ticks=motion.dwell))]
    assert isinstance(cause, Sentence)
    return [saying(cause, way) for way in cause.ways]


def after_causing(cause: Cause, trail: Trail, *last_steps: Step) -> Iterator[Plan]:
    for race in racing(trail, *last_steps):
        yield from ((*start, *race) for start in causing(cause, trail.motion))


def racing(trail: Trail, *last_steps: Step) -> Iterator[Plan]:
    """Yield ways along a trail, at whose end a word may be taken and one more thing is done."""
    *errand, last = last_steps or (Step(),)
    frame = trail.motion.frames[trail.last]
    action = [last._replace(frame=frame, deadline=frame.until)] if last.action else []
    found: set[tuple[Area, ...]] = set()
    for chance, crossing in itertools.product(_chances(trail, last.area), get_args(_Crossing)):
        walks = _walks(chance, last.area, crossing)
        walks[0] = walks[0]._replace(frame=trail.motion.frames[trail.first])
        areas = tuple(walk.area for walk in walks)
        if areas not in found:
            found.add(areas)
            yield (*(_with_word(trail, errand[0], walks) if errand else walks), *action)


def _chances(trail: Trail, goal: Area) -> Iterator[Trail]:
    """Yield the trail, and then the same for one who lets its first way open and close."""
    yield trail
    motion, walks = trail.motion, _walks(trail, goal, "from anywhere")
    closing = walks[1 if walks[1:] else 0].deadline
    later = (
        index
        for index in range(trail.first + 1, trail.last)
        if motion.frames[index].tick >= closing
    )
    if first := next(later, None):
        waiting = motion.ashore(trail.start)
        if trail.end in motion.regions_from(waiting, first)[trail.last - first]:
            yield trail._replace(start=waiting, first=first)


def _walks(trail: Trail, goal: Area, crossing: _Crossing) -> list[Step]:
    """Go back from the goal, staying put as long as that will do. So each walk is made early."""
    motion, region, steps = trail.motion, trail.end, list[Step]()
    reached, area = motion.regions_from(trail.start, trail.first), goal & trail.end.area
    for index in range(trail.last, trail.first - 1, -1):
        frame, is_first = motion.frames[index], index == trail.first
        earlier = [trail.start] if is_first else reached[index - 1 - trail.first]
        before = max(
            earlier, key=lambda one: (bool(one.area & area), (one.area & region.area).bit_count())
        )
        foothold = before.area & region.area
        if is_first or not foothold & area:
            deadline = motion.last_chance(index, foothold & ~area or foothold, area)
            steps.append(Step(area, frame=frame, deadline=deadline))
            # A way from floor to floor that has only now opened is likely to be over a top.
            tops = region.area & motion.tops
            if tops and not (is_first or area & tops):
                if crossing == "board first":
                    steps.append(Step(tops, frame=frame, deadline=deadline))
                    foothold = foothold & tops or foothold
                elif crossing == "from upstream":
                    # Running against the drift keeps the far bank within reach for longest.
                    foothold = motion.upstream(before.area & ~tops or foothold, tops)
                    corner = motion.trailing_corner(tops, area, deadline)
                    steps.append(Step(corner, frame=frame, deadline=deadline))
            area = foothold
        area, region = area & foothold, before
    return steps[::-1]


def _with_word(trail: Trail, word: Step, walks: list[Step]) -> list[Step]:
    """Fit in a word: a drawn one once aboard, and a rune's as soon as it is at hand."""
    first, *others = walks
    if not (word.token and word.token.rune):
        return [first, word._replace(frame=first.frame), *others]
    if near := word.area & trail.start.area:
        return [first._replace(area=near), word._replace(frame=first.frame), *walks]
    *others, last = walks
    return [*others, last._replace(area=word.area), word._replace(frame=last.frame), last]
