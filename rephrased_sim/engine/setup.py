"""Changes that a scenario makes between ticks. They take no time and fire no trigger."""

from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.units import format_thousandths
from rephrased_sim.content.schema.things import Thing
from rephrased_sim.content.schema.vocabulary import Status
from rephrased_sim.engine.camera import follow_camera
from rephrased_sim.engine.conditions import ANY_EVENT, PLAYER, follow_conditions
from rephrased_sim.engine.devices.bodies import receiver_state
from rephrased_sim.engine.devices.performances import record
from rephrased_sim.engine.events import PlayerPushed
from rephrased_sim.engine.knowledge.words import grant
from rephrased_sim.engine.light.beams import follow_beams
from rephrased_sim.engine.records import ReceiverState
from rephrased_sim.engine.space.movement import put
from rephrased_sim.engine.space.riding import is_free, keep_footing, put_near, surfaces
from rephrased_sim.engine.speech.orb import chase
from rephrased_sim.engine.staging import with_thing
from rephrased_sim.engine.state import NO_SLACK, State


def place(state: State, thing: Thing) -> None:
    scene, player = state.scene, state.scene.player
    scene.stage = with_thing(scene.stage, thing)
    player.cell = scene.stage.cell(player.x, player.y)
    if thing.id in scene.stage.receivers:
        chase(scene, scene.stage.receivers[thing.id])
    state.touched.append(thing.id)
    _catch_up(state)


def set_status(state: State, id: str, status: Status) -> None:
    scene = state.scene
    receiver = scene.stage.receivers[id]
    receiver.noun.require_status(status)
    scene.activity.performances.pop(id, None)
    record(state, receiver, ReceiverState(status, receiver_state(scene, receiver).turn))
    chase(scene, receiver)
    _catch_up(state)
    if state.camera.owner == id:
        follow_camera(state)


def set_flag(state: State, flag: str, is_raised: bool) -> None:
    puzzle = state.scene.puzzle
    puzzle.flags = puzzle.flags | {flag} if is_raised else puzzle.flags - {flag}
    _catch_up(state)


def learn(state: State, words: list[str]) -> None:
    grant(state, words)
    _catch_up(state)


def teleport(state: State, x: int, y: int) -> None:
    """Put the player on the highest ground at a point, or beside the solid that stands there."""
    scene, player = state.scene, state.scene.player
    heights = surfaces(scene, x, y)
    if not heights:
        raise Failure(f"there is no floor at {format_thousandths(x)} {format_thousandths(y)}")
    player.slack_x = player.slack_y = NO_SLACK
    if not any(is_free(scene, x, y, it) and put(scene, player, x, y, it) for it in heights):
        put_near(scene, x, y, heights[-1])
        state.emit(PlayerPushed)
    _catch_up(state)


def _catch_up(state: State) -> None:
    keep_footing(state)
    relit = follow_beams(state, state.touched)
    follow_conditions(state, (*state.touched, *relit, PLAYER, ANY_EVENT))
    state.touched.clear()
    state.scene.activity.stirred = True
