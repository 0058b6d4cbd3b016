"""Adds reactions to a stage: a level's own, and one for each row of each new object's device."""

from collections.abc import Sequence

import attrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput, Problem, fold
from rephrased_sim.basics.tables import extended
from rephrased_sim.content.schema.reactions import DeviceReaction, Reaction
from rephrased_sim.engine.conditions import bind_watch
from rephrased_sim.engine.dependencies import Watch
from rephrased_sim.engine.reactions.binding import WorldReaction, bind_reaction
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.things.receiver import Receiver


def with_reactions(
    stage: Stage, of_the_level: Sequence[Reaction], owners: Sequence[Receiver]
) -> tuple[Stage, list[Watch], list[Problem]]:
    """Return the stage, the conditions that its graph must gain, and the problems with the rest."""
    count = len(of_the_level) + sum(len(owner.shape.device.reactions) for owner in owners)
    if not count:
        return stage, [], []
    if len(stage.reactions) + count > limits.REACTIONS:
        message = f"a level has at most {limits.REACTIONS} reactions, with those of its objects"
        return stage, [], [stage.level.source.problem(message)]
    rows: list[tuple[int, Reaction | DeviceReaction, Receiver | None]] = [
        (number, row, None) for number, row in enumerate(of_the_level, len(stage.reactions))
    ]
    for owner in owners:
        rows += ((*row, owner) for row in enumerate(owner.shape.device.reactions))
    reactions, watches, problems = dict[str, WorldReaction](), list[Watch](), list[Problem]()
    taken = set[str]()
    for number, row, its_owner in rows:
        key = "id"
        try:
            if isinstance(row, Reaction):
                if fold(row.id) in taken or stage.reaction_ids.get(row.id) in stage.reactions:
                    raise BadInput(f"there is already a reaction named {row.id}")
                taken.add(fold(row.id))
            key = "target"
            reaction = bind_reaction(stage, row, its_owner, number)
            key, own_id = "when", its_owner.id if its_owner else None
            watches.append(bind_watch(stage, reaction.fact, row.when, row.source / key, own_id))
            reactions[reaction.key] = reaction
        except BadInput as error:
            problems += _blamed(row, key, its_owner, error)
    stage = attrs.evolve(
        stage,
        reactions=extended(stage.reactions, reactions),
        reaction_ids=stage.reaction_ids.with_more(reaction.id for reaction in reactions.values()),
        reaction_grid=stage.reaction_grid.with_items(
            [(reaction.area, reaction) for reaction in reactions.values()]
        ),
    )
    return stage, watches, problems


def _blamed(
    row: Reaction | DeviceReaction, key: str, owner: Receiver | None, error: BadInput
) -> list[Problem]:
    """A device's reaction can name a thing that one level has and another lacks."""
    problems = list((row.source / key).locate(error))
    if owner is None:
        return problems
    device = owner.shape.device.name
    return [
        owner.thing.source.problem(f"a reaction of its {device} does not fit here: {problem}")
        for problem in problems
    ]
