"""Says how a reaction or a plate stands now."""

from collections.abc import Iterator, Sequence

from rephrased_sim.basics.wording import listed
from rephrased_sim.engine import events
from rephrased_sim.engine.devices.bodies import receiver_state
from rephrased_sim.engine.reactions.acting import targets, ticks_left
from rephrased_sim.engine.reactions.binding import WorldReaction
from rephrased_sim.engine.speech.answers import resolve
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.plate import PLAYER, WorldPlate
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.script.explain.standing import how_it_stands
from rephrased_sim.script.explain.wording import distance, duration, metres

_MOST_TOLD = 5


def explain_reactions(
    state: State, reactions: Sequence[WorldReaction], only: Receiver | None = None
) -> Iterator[str]:
    """With `only`, tell of no other target."""
    for reaction in sorted(reactions, key=lambda reaction: reaction.order)[:_MOST_TOLD]:
        yield from _explain_reaction(state, reaction, only)
    if len(reactions) > _MOST_TOLD:
        yield f"there are {len(reactions) - _MOST_TOLD} more such reactions"


def _explain_reaction(
    state: State, reaction: WorldReaction, only: Receiver | None
) -> Iterator[str]:
    world, verb = state.world, reaction.verb
    whom = reaction.target.id if reaction.target else f"each {reaction.noun}"
    within = "" if reaction.target else f" within {metres(reaction.range)}"
    delay = f", after {duration(reaction.written.after)}," if reaction.written.after else ""
    condition = how_it_stands(state, reaction.watch(world.stage).condition)
    yield f"the reaction {reaction.id} says {verb} to {whom}{within}{delay} when {condition}"
    left = ticks_left(world, reaction)
    if left is None:
        return
    if left:
        yield f"  it is due in {duration(left)}"
    near = targets(world, reaction)
    if only and only not in near and reaction.owner:
        away = distance(reaction.owner.position(world), only.position(world))
        yield f"  {only.id} is {metres(away)} from {reaction.owner.id}, out of its range"
    elif not near:
        yield f"  no {reaction.noun} is in range"
    for target in [target for target in near if only in (None, target)][:_MOST_TOLD]:
        reply = resolve(world, target, *reaction.sentence)
        if isinstance(reply, str):
            status = receiver_state(world, target).status
            yield f"  {events.Rejected(state.tick, target.id, reply, verb, status).story()}"


def explain_plate(state: State, plate: WorldPlate) -> Iterator[str]:
    weights = sorted(state.world.activity.pressed.get(plate.id, ()))
    if weights:
        names = ["Sol" if weight == PLAYER else weight for weight in weights]
        yield f"{plate.id} is pressed by {listed(names)}"
        return
    here = state.world.player.position
    x, y = plate.area.nearest(here.x, here.y)
    away = metres(distance(here, plate.home._replace(x=x, y=y)))
    yield f"nothing rests on {plate.id}; Sol is {away} from it"
