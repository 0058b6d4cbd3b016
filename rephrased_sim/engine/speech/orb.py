"""The orb: it grows from the noun, and contacts each receiver once."""

import attrs

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine import events
from rephrased_sim.engine.knowledge.recorder import start_or_join
from rephrased_sim.engine.light.mirrors import panes_facing
from rephrased_sim.engine.records import Orb, Token
from rephrased_sim.engine.space.geometry import around
from rephrased_sim.engine.speech.answers import receive
from rephrased_sim.engine.speech.hearing import arrivals
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import Before, Scene, State
from rephrased_sim.engine.things.receiver import Receiver


def orb_range(stage: Stage, noun: Token) -> int:
    return stage.runes[noun.rune].command if noun.rune else stage.tuning.drawn_range


def foresee(scene: Scene, verb: Token, noun: Token, centre: Vector) -> Orb:
    """Return the orb that would start here now. Its arrivals tell who would hear it, and when."""
    stage, reach = scene.stage, orb_range(scene.stage, noun)
    centres = (centre, *(glass.image(centre) for glass in panes_facing(scene, centre)))
    orb = Orb(verb, noun, centres, reach, scene.clock, scene.clock + stage.tuning.orb_duration)
    near = {
        receiver: None
        for x, y, _ in centres
        for receiver in stage.receiver_grid.overlapping(around(x, y, reach))
        if receiver.thing.collision
    }
    return attrs.evolve(orb, arrivals=tuple(arrivals(scene, orb, list(near))))


def launch(state: State, verb: Token, noun: Token, first: Token) -> None:
    scene = state.scene
    touched = tuple(state.touched)
    before = Before(verb.word, noun.word, first, scene.copy(), touched, state.save, state.past)
    centre = scene.stage.runes[noun.rune].position(scene) if noun.rune else scene.player.position
    state.emit(events.OrbStarted, noun.rune)
    for glass in panes_facing(scene, centre):
        state.emit(events.OrbReflected, glass.mirror.id)
    orb = foresee(scene, verb, noun, centre)
    scene.activity.orb = attrs.evolve(orb, clip=start_or_join(state), before=before)


def next_delivery(orb: Orb) -> int:
    """Return the clock of the next tick in which the orb does anything."""
    return orb.arrivals[orb.delivered].clock if orb.delivered < len(orb.arrivals) else orb.end


def deliver(state: State, orb: Orb) -> None:
    scene, delivered = state.scene, orb.delivered
    while delivered < len(orb.arrivals) and orb.arrivals[delivered].clock <= scene.clock:
        target = orb.arrivals[delivered].target
        state.emit(events.OrbContact, target)
        receive(state, scene.stage.receivers[target], orb)
        delivered += 1
    if scene.clock == orb.end:
        scene.activity.orb = None
        state.emit(events.OrbEnded)
    elif delivered != orb.delivered:
        scene.activity.orb = attrs.evolve(orb, delivered=delivered)


def aim_again(scene: Scene, receiver: Receiver) -> None:
    """Have an orb in flight look again at a receiver that is new, or on a new course."""
    orb = scene.activity.orb
    if orb is None or not receiver.thing.collision:
        return
    past, coming = orb.arrivals[: orb.delivered], orb.arrivals[orb.delivered :]
    if all(arrival.target != receiver.id for arrival in past):
        others = [arrival for arrival in coming if arrival.target != receiver.id]
        coming = tuple(sorted((*others, *arrivals(scene, orb, [receiver]))))
        scene.activity.orb = attrs.evolve(orb, arrivals=(*past, *coming))
