"""Faults of levels: things that can never work where they stand."""

import contextlib
import functools
from collections.abc import Iterable, Iterator, Set
from pathlib import Path

from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.basics.units import format_thousandths
from rephrased_sim.check.faults import fault
from rephrased_sim.check.progression import words_brought
from rephrased_sim.check.reach import Reach
from rephrased_sim.check.salvage import Salvage, salvage_level
from rephrased_sim.check.space import Ground, spot
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.things import ConditionalThing, ReceiverThing
from rephrased_sim.engine.queries import bind_comparison
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.things.actors import Receiver, Trigger


def check_levels(content: Content, files: Iterable[Path]) -> Iterator[Problem]:
    salvages, is_order_known = list[Salvage](), True
    for path in files:
        try:
            salvages.append(salvage_level(content, path))
        except BadInput as error:
            yield from error.problems
            is_order_known = False
    is_order_known &= all(it.is_linked for it in salvages)
    every_word = set(content.vocabulary.words)
    ground = functools.cache(lambda index: Ground(salvages[index].stage))

    def reach(index: int, brought: Set[str]) -> Reach:
        stage = salvages[index].stage
        return Reach(stage, ground(index), {*brought, *stage.level.known})

    def teach(index: int, brought: Set[str]) -> Set[str]:
        # What could not be read might teach anything, and is not held against later levels.
        is_plain = salvages[index].is_whole and len(content.words) == len(every_word)
        return reach(index, brought).taught if is_plain else every_word

    for index, brought in enumerate(words_brought([it.level for it in salvages], teach)):
        salvage = salvages[index]
        if not is_order_known and brought is not None:
            brought = every_word
        yield from salvage.problems
        if salvage.level == Level(salvage.level.name) and not salvage.problems:
            yield fault(salvage.level.source, "the level is empty")
        yield from _settings(salvage.level, content)
        yield from _impossible_statuses(salvage.stage)
        if brought is not None:
            yield from _untaught(salvage.level, brought)
        if salvage.is_whole and salvage.stage.tiles.floor(*salvage.level.start[:2]) is not None:
            reached = reach(index, brought or set())
            yield from _out_of_reach(salvage.stage, reached)
            yield from _off_the_ground(salvage.stage, ground(index), reached)


def _settings(level: Level, content: Content) -> Iterator[Problem]:
    tuning = content.tuning
    for thing in level.things:
        if isinstance(thing, ReceiverThing) and not thing.collision:
            yield fault(thing.source / "collision", f"no orb ever contacts {thing.id}")
    for rune in level.runes:
        inner = tuning.interaction_range if rune.interaction is None else rune.interaction
        outer = tuning.deactivation_range if rune.deactivation is None else rune.deactivation
        if outer < inner:
            yield fault(
                rune.source / "deactivation",
                f"{format_thousandths(outer)} m is inside the interaction range of "
                f"{format_thousandths(inner)} m, so {rune.id} can be left behind as it is used",
            )


def _untaught(level: Level, brought: Set[str]) -> Iterator[Problem]:
    for index, word in enumerate(level.known):
        if word not in brought:
            yield fault(level.source / "known" / index, f"no earlier level teaches {word}")


def _impossible_statuses(stage: Stage) -> Iterator[Problem]:
    level = stage.level
    for source, condition in (
        *((it.source / "when", it.when) for it in level.things if isinstance(it, ConditionalThing)),
        *((it.source / "when", it.when) for it in level.flags),
        (level.source / "goal", level.goal),
    ):
        for comparison in condition.comparisons if condition else ():
            with contextlib.suppress(BadInput):  # Staging has reported it.
                bound = bind_comparison(comparison, stage)
                if bound.query.query.pattern == "ID.status":
                    noun = stage.receivers[str(bound.query.subject)].noun
                    if bound.expected not in noun.statuses:
                        message = f"{bound.query.subject} is a {noun.name}, and is never"
                        yield fault(source, f"{message} {bound.expected}")


def _out_of_reach(stage: Stage, reach: Reach) -> Iterator[Problem]:
    for receiver in stage.receivers.values():
        if receiver in reach.reached or _is_scenery(receiver, reach):
            continue
        noun = receiver.noun.name
        if not reach.offers(noun):
            cause = f"the level has no rune of {noun}, and the player cannot draw it"
        elif not reach.has_verb_for(receiver):
            cause = "the level offers no verb that it accepts"
        else:
            cause = "it is out of range of every place where one that it accepts can start"
        yield fault(
            receiver.thing.source,
            f"no orb of {noun} can reach {receiver.id}: {cause}; if it is scenery, "
            "give it enabled = false",
        )


def _is_scenery(receiver: Receiver, reach: Reach) -> bool:
    """Return whether it is not there to be spoken to."""
    thing, noun, status = receiver.thing, receiver.noun, receiver.initial.status
    if not (thing.enabled and thing.collision and any(it.from_ == status for it in noun.all_rules)):
        return True
    device = receiver.shape.device
    optics = device.beam or device.mirror
    return bool(optics and device.is_active(optics.part, status) and not reach.offers(noun.name))


def _off_the_ground(stage: Stage, ground: Ground, reach: Reach) -> Iterator[Problem]:
    triggers = (it for it in stage.actors.values() if isinstance(it, Trigger))
    needs = [(it.thing, [spot(it.home)], it.radius) for it in triggers]
    runes = list(stage.runes.values()) if stage.level.interaction else []
    for thing, places, distance in (
        *needs,
        *((it.thing, reach.places(it), it.interaction) for it in runes),
    ):
        if not any(any(ground.near(place, distance)) for place in places):
            message = f"no floor that leads from the start is within {format_thousandths(distance)}"
            yield fault(thing.source, f"{message} m of {thing.id}")
    for rune in runes:
        if rune.thing.carved is not None:
            is_carried = rune.thing.portable and stage.mirror_grid
            if not (is_carried or any(map(reach.is_faced, reach.places(rune)))):
                yield fault(rune.thing.source / "carved", f"no mirror can face {rune.id}")
