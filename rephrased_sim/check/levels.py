"""Faults of levels: things that can never work where they stand."""

import contextlib
import functools
from collections.abc import Iterable, Iterator, Set
from pathlib import Path

from rephrased_sim.basics.problems import BadInput, Problem, Severity, fold
from rephrased_sim.basics.units import format_thousandths
from rephrased_sim.check.appearance import check_legend
from rephrased_sim.check.campaign import check_campaign, check_listings
from rephrased_sim.check.devices import statuses_shown
from rephrased_sim.check.faults import fault
from rephrased_sim.check.murals import check_pictures
from rephrased_sim.check.progression import words_brought
from rephrased_sim.check.reactions import check_reactions, impossible_statuses
from rephrased_sim.check.salvage import Salvage, salvage_level
from rephrased_sim.check.shipped import is_level_out_of_use
from rephrased_sim.check.sounds import check_music
from rephrased_sim.check.themes import check_surfaces
from rephrased_sim.check.timelines import check_things_in_view
from rephrased_sim.content.campaign.outline import Campaign
from rephrased_sim.content.campaign.planning import plan_campaign
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import is_shipped, load_content
from rephrased_sim.content.schema.inscriptions import glyphs_in, has_stray_brace
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.things import ReceiverThing
from rephrased_sim.content.schema.vocabulary import has_tag
from rephrased_sim.engine.knowledge.words import grant
from rephrased_sim.engine.reactions.binding import reactions_on
from rephrased_sim.engine.records import Token
from rephrased_sim.engine.scenes import new_scene
from rephrased_sim.engine.speech.answers import warded_words
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.solver.bounds.possibilities import Possibilities


def check_levels(
    content: Content, files: Iterable[Path], asked: Iterable[Path] = ()
) -> Iterator[Problem]:
    """The files are those of the content's own levels, and any others that were given by path.

    Searching a level is the slow part, so one that plays as shipped is spared it unless `asked`.
    """
    salvages, is_all_read = dict[Path, Salvage](), True
    for path in files:
        if is_level_out_of_use(content, path):
            continue
        try:
            salvages[path.resolve()] = salvage_level(content, path)
        except BadInput as error:
            yield from error.problems
            is_all_read = False
    # A level that is only given by its path is no part of the game, whatever its chapter.
    levels, is_all_linked = dict[str, Level](), True
    for name, path in content.level_files.items():
        if salvage := salvages.get(path.resolve()):
            levels[name], is_all_linked = salvage.level, is_all_linked and salvage.is_linked
        elif is_level_out_of_use(content, path):
            with contextlib.suppress(BadInput):
                levels[name] = content.level(name)
    campaign = order = plan_campaign(content.chapters.values(), levels.values())[0]
    with_given = levels | {salvage.level.name: salvage.level for salvage in salvages.values()}
    if with_given != levels:
        order = plan_campaign(content.chapters.values(), with_given.values())[0]
    unasked = salvages.keys() - map(Path.resolve, asked)
    spared = set(filter(_plays_as_shipped, (salvages[path].stage for path in unasked)))
    yield from _check_each(content, order, list(salvages.values()), is_all_read, spared)
    yield from check_music(content, (salvage.level for salvage in salvages.values()))
    yield from check_pictures(content, (salvage.level for salvage in salvages.values()))
    yield from check_listings(content.chapters.values())
    if is_all_linked and len(levels) == len(content.level_files):
        yield from check_campaign(campaign, levels)


def _plays_as_shipped(stage: Stage) -> bool:
    if not is_shipped(stage.level.source):
        return False
    shipped = load_content() if stage.content.folders else stage.content
    return stage.content.tuning == shipped.tuning and all(
        receiver.noun == shipped.words.get(receiver.noun.name)
        and receiver.shape.device == shipped.devices.get(receiver.shape.device.name)
        for receiver in stage.receivers.values()
    )


def _check_each(
    content: Content,
    order: Campaign,
    salvages: list[Salvage],
    is_all_read: bool,
    spared: Set[Stage],
) -> Iterator[Problem]:
    is_order_known = is_all_read and all(salvage.is_linked for salvage in salvages)
    every_word, possibilities = (
        set(content.vocabulary.words),
        functools.cache(lenient_possibilities),
    )

    def teach(index: int, brought: Set[str]) -> Set[str]:
        # What could not be read might teach anything, and is not held against later levels.
        salvage = salvages[index]
        if not (salvage.is_whole and len(content.words) == len(every_word)):
            return every_word
        new = {*salvage.level.offered, *(rune.word for rune in salvage.level.runes)} - brought
        if not new or salvage.stage in spared:
            return new
        return new & possibilities(salvage.stage, frozenset(brought)).successes

    levels = [salvage.level for salvage in salvages]
    for index, brought in enumerate(words_brought(order, levels, teach)):
        salvage = salvages[index]
        if not is_order_known and brought is not None:
            brought = every_word
        yield from salvage.problems
        if salvage.level == Level(salvage.level.name) and not salvage.problems:
            yield fault(salvage.level.source, "the level is empty")
        yield from _settings(salvage.level, salvage.stage)
        yield from _unshown(salvage)
        yield from _without_looks(salvage.stage)
        yield from check_legend(salvage.level)
        yield from check_surfaces(salvage.stage)
        yield from impossible_statuses(salvage.stage, salvage.stage.dependencies.watches)
        if salvage.is_whole:
            yield from check_things_in_view(salvage.stage)
        if brought is not None:
            yield from _untaught(salvage.level, brought)
        has_start = salvage.stage.tiles.floor(*salvage.level.start[:2]) is not None
        if salvage.is_whole and has_start and salvage.stage not in spared:
            possible = possibilities(salvage.stage, frozenset(brought or ()))
            yield from _out_of_reach(possible)
            yield from _off_the_ground(possible)
            yield from check_reactions(possible)


def lenient_possibilities(stage: Stage, brought: frozenset[str]) -> Possibilities:
    """Conditions, solids and the order of play are not considered; the solver does that."""
    state = State(new_scene(stage))
    grant(state, sorted({*brought, *stage.level.known} & stage.content.words.keys()))
    possible = Possibilities(state, is_lenient=True)
    while possible.grow(lambda _: True, lambda _: True):
        pass
    return possible


def _settings(level: Level, stage: Stage) -> Iterator[Problem]:
    tuning = stage.tuning
    for thing in level.things:
        is_deaf = isinstance(thing, ReceiverThing) and not thing.collision
        if is_deaf and not _is_spoken_to_by_the_world(stage, thing.id):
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


def _unshown(salvage: Salvage) -> Iterator[Problem]:
    level = salvage.level
    shown = set[str]()
    for thing in (*level.inscriptions, *level.murals):
        shown.update(map(fold, (*thing.words, *glyphs_in(thing.text))))
        if has_stray_brace(thing.text):
            message = "a brace has no partner, so it is printed; a word is written like {Open}"
            yield (thing.source / "text").problem(message, Severity.WARNING)
    for index, word in enumerate(level.offered if salvage.is_whole else ()):
        source = level.source / "offered" / index
        if not level.board:
            yield fault(source, f"the level has no board to draw {word} on")
        elif fold(word) not in shown:
            message = f"no inscription or mural here has {word} among its words, to draw it from"
            yield source.problem(message, Severity.WARNING)


def _without_looks(stage: Stage) -> Iterator[Problem]:
    for receiver in stage.receivers.values():
        device, noun, status = receiver.shape.device, receiver.noun, receiver.initial.status
        if status not in device.poses and status not in statuses_shown(device, noun):
            yield fault(receiver.thing.source, f"the device {device.name} has no look for {status}")


def _untaught(level: Level, brought: Set[str]) -> Iterator[Problem]:
    for index, word in enumerate(level.known):
        if word not in brought:
            yield fault(level.source / "known" / index, f"no earlier level teaches {word}")


def _out_of_reach(possible: Possibilities) -> Iterator[Problem]:
    words = possible.stage.content.words
    offered = {token.word for token in possible.tokens}
    verbs = [token for token in possible.tokens if words[token.word].type == "verb"]
    for receiver in possible.stage.receivers.values():
        noun = receiver.noun.name
        is_for_the_world = _is_spoken_to_by_the_world(possible.stage, receiver.id)
        is_scenery = _is_scenery(receiver, noun in offered, possible.stage.tuning.broken_tag)
        if receiver in possible.heard or is_for_the_world or is_scenery:
            continue
        if noun not in offered:
            cause = f"the level has no rune of {noun}, and the player cannot draw it"
        elif all(warded_words(receiver, verb, Token(noun, "physical")) for verb in verbs):
            cause = "the level offers no verb that it accepts"
        else:
            cause = "it is out of range of every place where one that it accepts can start"
        yield fault(
            receiver.thing.source,
            f"no orb of {noun} can reach {receiver.id}: {cause}; if it is scenery, "
            "give it enabled = false",
        )


def _is_spoken_to_by_the_world(stage: Stage, id: str) -> bool:
    receiver = stage.receivers.get(id)
    return receiver is not None and bool(reactions_on(stage, receiver))


def _is_scenery(receiver: Receiver, is_noun_offered: bool, broken_tag: str) -> bool:
    """Return whether it is not there to be spoken to. That it could be broken says nothing."""
    thing, status = receiver.thing, receiver.initial.status
    rules = (rule for rule in receiver.noun.all_rules if not has_tag(rule.to, broken_tag))
    if not (thing.enabled and thing.collision and any(rule.from_ == status for rule in rules)):
        return True
    device = receiver.shape.device
    optics = device.beam or device.mirror
    return bool(optics and device.is_active(optics.part, status) and not is_noun_offered)


def _off_the_ground(possible: Possibilities) -> Iterator[Problem]:
    stage = possible.stage
    runes = list(stage.runes.values()) if stage.level.interaction else []
    for actor in (*stage.trigger_grid, *stage.inscription_grid, *runes):
        if not possible.can_come_near(actor):
            reach = format_thousandths(actor.reach or 0)
            message = f"no floor that leads from the start is within {reach} m of {actor.id}"
            yield fault(actor.thing.source, message)
    for rune in runes:
        if rune.thing.carved is not None and not possible.is_faced(rune):
            yield fault(rune.thing.source / "carved", f"no mirror can face {rune.id}")
