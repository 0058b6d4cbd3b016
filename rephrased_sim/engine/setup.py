"""Changes that a scenario makes between ticks. They take no time and fire no trigger."""

from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.units import Vector, format_thousandths
from rephrased_sim.content.schema.reactions import Reaction
from rephrased_sim.content.schema.things import Thing
from rephrased_sim.content.schema.vocabulary import Status
from rephrased_sim.engine.camera import follow_camera
from rephrased_sim.engine.consequences import follow_between_ticks
from rephrased_sim.engine.dependencies import Fact
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.devices.performances import perform
from rephrased_sim.engine.events import PlayerPushed
from rephrased_sim.engine.knowledge.words import grant
from rephrased_sim.engine.reactions.binding import device_reaction_key
from rephrased_sim.engine.records import ReceiverState
from rephrased_sim.engine.space.riding import (
    follow_sudden_changes,
    is_free,
    put_near,
    return_to_refuge,
    set_down,
    surfaces,
)
from rephrased_sim.engine.speech.orb import aim_again
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.staging import with_things
from rephrased_sim.engine.state import State


def place(state: State, thing: Thing) -> None:
    scene = state.scene
    scene.restage(with_things(scene.stage, [thing]))
    if thing.id in scene.stage.receivers:
        aim_again(scene, scene.stage.receivers[thing.id])
    state.touch(thing.id)
    follow_sudden_changes(state, {thing.id: None})
    follow_between_ticks(state, [("awake", thing.id), *_reactions_of(scene.stage, thing.id)])


def place_reaction(state: State, reaction: Reaction) -> None:
    scene = state.scene
    scene.restage(with_things(scene.stage, [reaction]))
    follow_between_ticks(state, [scene.stage.reactions[reaction.id].fact])


def _reactions_of(stage: Stage, id: str) -> list[Fact]:
    rows = stage.receivers[id].shape.device.reactions if id in stage.receivers else ()
    return [("due", device_reaction_key(id, number)) for number in range(len(rows))]


def set_status(state: State, id: str, status: Status) -> None:
    scene = state.scene
    receiver = scene.stage.receivers[id]
    receiver.noun.require_status(status)
    perform(state, receiver, ReceiverState(status, body(scene, receiver).state.turn), None)
    aim_again(scene, receiver)
    follow_between_ticks(state)
    if state.camera.owner == id:
        follow_camera(state)


def set_flag(state: State, flag: str, is_raised: bool) -> None:
    puzzle = state.scene.puzzle
    puzzle.flags = puzzle.flags | {flag} if is_raised else puzzle.flags - {flag}
    state.note("flag", flag)
    follow_between_ticks(state, [("flag", flag)])


def learn(state: State, words: list[str]) -> None:
    grant(state, words)
    follow_between_ticks(state)


def teleport(state: State, x: int, y: int) -> None:
    """Put the player on the highest ground at a point, or beside the solid that stands there."""
    scene = state.scene
    heights = surfaces(scene, x, y)
    if not heights:
        raise Failure(f"there is no floor at {format_thousandths(x)} {format_thousandths(y)}")
    spots = [Vector(x, y, height) for height in heights]
    if not any(is_free(scene, *spot) and set_down(scene, spot) for spot in spots):
        if put_near(scene, spots[-1]):
            state.emit(PlayerPushed)
        else:
            return_to_refuge(state)
    follow_between_ticks(state)
