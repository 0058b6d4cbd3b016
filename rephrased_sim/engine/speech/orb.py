"""The orb: it grows from the noun, and contacts each receiver once."""

import bisect

import attrs

from rephrased_sim.engine import events
from rephrased_sim.engine.devices.bodies import body, rune_position
from rephrased_sim.engine.knowledge.recorder import start_or_join
from rephrased_sim.engine.light.mirrors import panes_facing
from rephrased_sim.engine.records import Arrival, Orb, Token
from rephrased_sim.engine.space.geometry import around
from rephrased_sim.engine.speech.answers import receive
from rephrased_sim.engine.speech.hearing import arrival_by, arrivals
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.actors import Receiver


def launch(state: State, verb: Token, noun: Token) -> None:
    scene, stage = state.scene, state.scene.stage
    if noun.rune is None:
        centre, reach = scene.player.position, int(stage.tuning.drawn_range)
    else:
        rune = stage.runes[noun.rune]
        centre, reach = rune_position(scene, rune), rune.command
    state.emit(events.OrbStarted, noun.rune)
    panes = panes_facing(scene, centre)
    for pane in panes:
        state.emit(events.OrbReflected, pane.mirror.id)
    centres = (centre, *(pane.image(centre) for pane in panes))
    end = scene.clock + stage.tuning.orb_duration
    orb = Orb(verb, noun, centres, reach, scene.clock, end, start_or_join(state))

    near = {
        receiver.id: receiver
        for it in centres
        for receiver in stage.receiver_grid.overlapping(around(it.x, it.y, reach))
        if receiver.thing.collision
    }
    # Only this orb can set another receiver going, and by then it has contacted it.
    moving = {id for id, playing in scene.activity.performances.items() if playing.moves}
    still = [receiver for id, receiver in near.items() if id not in moving]
    scene.activity.orb = attrs.evolve(
        orb,
        arrivals=tuple(arrivals(orb, still, [body(scene, it).position for it in still])),
        chased=tuple(sorted(id for id in near if id in moving)),
    )


def next_delivery(orb: Orb) -> int:
    """Return the clock of the next tick in which the orb can do anything."""
    if orb.chased:
        return orb.start + 1
    return orb.arrivals[orb.delivered].clock if orb.delivered < len(orb.arrivals) else orb.end


def deliver(state: State, orb: Orb) -> None:
    scene = state.scene
    if scene.clock < next_delivery(orb):
        return
    delivered = bisect.bisect(orb.arrivals, scene.clock, orb.delivered, key=lambda it: it.clock)
    caught = [it for id in orb.chased if (it := _catch(scene, orb, scene.stage.receivers[id]))]
    contacts = sorted((*orb.arrivals[orb.delivered : delivered], *caught))
    if contacts:
        caught_ids = dict.fromkeys(it.target for it in caught)
        scene.activity.orb = attrs.evolve(
            orb,
            delivered=delivered,
            chased=tuple(id for id in orb.chased if id not in caught_ids),
            caught=(*orb.caught, *caught_ids),
        )
    for contact in contacts:
        state.emit(events.OrbContact, contact.target)
        receive(state, scene.stage.receivers[contact.target], orb)
    if scene.clock == orb.end:
        scene.activity.orb = None
        state.emit(events.OrbEnded)


def chase(scene: Scene, receiver: Receiver) -> None:
    """Have an orb in flight look again at a receiver that a scenario has placed or moved."""
    orb, id = scene.activity.orb, receiver.id
    if orb is None or not receiver.thing.collision or id in orb.chased or id in orb.caught:
        return
    if all(it.target != id for it in orb.arrivals[: orb.delivered]):
        others = tuple(it for it in orb.arrivals if it.target != id)
        scene.activity.orb = attrs.evolve(orb, arrivals=others, chased=(*orb.chased, id))


def _catch(scene: Scene, orb: Orb, receiver: Receiver) -> Arrival | None:
    arrival = arrival_by(orb, receiver, body(scene, receiver).position, scene.clock)
    return arrival._replace(clock=scene.clock) if arrival else None
