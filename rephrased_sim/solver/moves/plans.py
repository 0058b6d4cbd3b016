"""What a move asks the player to do, as steps. `playing` turns them into real input."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

import attrs

from rephrased_sim.engine.records import Token
from rephrased_sim.solver.model.situations import Effect
from rephrased_sim.solver.model.spots import EVERYWHERE, Area
from rephrased_sim.solver.moves.motions import Frame, Motion, Trail
from rephrased_sim.solver.moves.sentences import Sentence, Source, Way


class Step(NamedTuple):
    """Go somewhere in an area, and there do one thing, or nothing."""

    area: Area = EVERYWHERE
    action: Literal["say", "pick up", "put down", "type", "wait"] | None = None
    token: Token | None = None
    """The word that is said, or that of the rune which is handled."""
    lines: tuple[str, ...] = ()
    """Those that are typed."""
    frame: Frame | None = None
    """In a motion: when the way there is open, and when the action is to have its effect."""
    deadline: int = 0
    """The tick of that motion after which it is too late."""
    ends: Sentence | None = None
    """The sentence that this word completes."""


Plan = tuple[Step, ...]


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
    """Whether it needs no haste and no luck, so that it need not be played to be believed."""
    wins: bool = False
    stand: Area = EVERYWHERE
    """Where the player must be for it."""


def taking(source: Source, area: Area, ends: Sentence | None = None) -> Iterator[Step]:
    """Yield the steps that give one word."""
    yield from fetching(source, area)
    yield Step(area, "say", source.token, ends=ends)


def fetching(source: Source, area: Area) -> Iterator[Step]:
    if source.is_fetched:
        yield Step(EVERYWHERE, "pick up", source.token)
        yield Step(area, "put down", source.token)


def saying(sentence: Sentence, way: Way, stand: Area = EVERYWHERE) -> Plan:
    """A rune that is fetched is put in place before any word is pending."""
    steps = list(fetching(way.last, way.stand & stand))
    steps += taking(way.first, way.start) if way.start else ()
    return (*steps, Step(way.stand & stand, "say", way.last.token, ends=sentence))


def following(motion: Motion, trail: Trail, first: int, last_step: Step) -> Plan:
    """Return the walks along a trail that end with a step in its last frame, each made early."""
    frames, steps, area = (
        motion.frames[first : first + len(trail)],
        list[Step](),
        last_step.area & trail[-1].area,
    )
    for index in range(len(trail) - 1, -1, -1):
        kept = area & trail[index - 1].area if index else 0
        if not kept:
            kept = trail[index].area & trail[index - 1].area if index else trail[0].area
            deadline = _last_chance(motion, first + index, kept & ~area or kept, area)
            steps.append(Step(area, frame=frames[index], deadline=deadline))
        area = kept
    if last_step.action:
        steps.insert(
            0, last_step._replace(area=steps[0].area, frame=frames[-1], deadline=frames[-1].until)
        )
    return tuple(reversed(steps))


def _last_chance(motion: Motion, first: int, start: Area, end: Area) -> int:
    """Return when the way from one area to another closes, which is open in this frame."""
    for frame in motion.frames[first:]:
        if not any(region.area & start and region.area & end for region in frame.layout.regions):
            return frame.tick
    return motion.frames[-1].tick + 3_600
