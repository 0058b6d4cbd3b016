"""Where things are now. A pose is worked out when someone asks, never ahead of time."""

from rephrased_sim.basics.units import FULL_TURN, Vector
from rephrased_sim.content.schema.poses import Pose
from rephrased_sim.engine.records import Playing, ReceiverState
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.actors import Actor, Body, Receiver, WorldRune


def receiver_state(scene: Scene, receiver: Receiver) -> ReceiverState:
    state = scene.puzzle.receivers.get(receiver.id)
    # An old save may hold a status that this id can no longer have.
    return state if state and state.status in receiver.noun.statuses else receiver.initial


def body(scene: Scene, receiver: Receiver, ticks_ago: int = 0) -> Body:
    """Return its body now, or a little earlier in the performance that it is playing."""
    saved = scene.puzzle.receivers.get(receiver.id)
    playing = scene.activity.performances.get(receiver.id)
    clock = scene.clock - ticks_ago if playing else 0
    memo = receiver.memo
    if memo is None or memo[0] is not saved or memo[1] is not playing or memo[2] != clock:
        now = body_at(receiver, receiver_state(scene, receiver), playing, clock)
        memo = receiver.memo = (saved, playing, clock, now)
    return memo[3]


def body_at(receiver: Receiver, state: ReceiverState, playing: Playing | None, clock: int) -> Body:
    shape, home = receiver.shape, receiver.home
    pose = _settled_pose(receiver, state)
    if playing:
        pose = _performed(playing, pose, clock)
    along = shape.along_path(pose.travel)
    position = Vector(home.x + along.x, home.y + along.y, home.z + along.z + pose.lift)
    turn = state.turn + pose.turn
    boxes = shape.boxes(pose, position, turn) if receiver.sweep else ()
    return Body(state, pose, position, (shape.angle + turn) % FULL_TURN, boxes)


def stays_put(scene: Scene, receiver: Receiver, playing: Playing) -> bool:
    """Return whether a performance moves only parts, and leaves the place and angle alone."""
    if playing.performance.behaviour:
        return False
    first, last = playing.first_pose, _settled_pose(receiver, receiver_state(scene, receiver))
    return (first.travel, first.lift, first.turn) == (last.travel, last.lift, last.turn)


def _settled_pose(receiver: Receiver, state: ReceiverState) -> Pose:
    pose = receiver.shape.device.look(state.status)
    return pose.held_at(state.held) if state.held else pose


def _performed(playing: Playing, look: Pose, clock: int) -> Pose:
    performance, first = playing.performance, playing.first_pose
    elapsed, duration = clock - playing.start, playing.end - playing.start
    pose = first.towards(look, elapsed, duration) if performance.animate else look
    behaviour = performance.behaviour
    return behaviour.pose(first, pose, elapsed, duration) if behaviour else pose


def carried_rune(scene: Scene) -> WorldRune | None:
    """An old save may carry a rune that is gone, or that is no longer portable."""
    rune = scene.stage.runes.get(scene.puzzle.carrying or "")
    return rune if rune and rune.thing.portable else None


def rune_position(scene: Scene, rune: WorldRune) -> Vector:
    if rune.receiver:
        return body(scene, rune.receiver).position
    if not rune.thing.portable:
        return rune.home
    if scene.puzzle.carrying == rune.id:
        return scene.player.position
    return scene.puzzle.dropped.get(rune.id, rune.home)


def position(scene: Scene, actor: Actor) -> Vector:
    if isinstance(actor, WorldRune):
        return rune_position(scene, actor)
    return body(scene, actor).position if isinstance(actor, Receiver) else actor.home


def dropped_runes(scene: Scene) -> list[WorldRune]:
    """Return the runes that have left their homes, where the stage's indexes still have them."""
    runes = scene.stage.runes
    return [runes[id] for id in scene.puzzle.dropped if id in runes]
