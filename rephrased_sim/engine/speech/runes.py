"""World runes: which one is within reach, and whether it gives its word."""

from rephrased_sim.content.schema.vocabulary import has_tag
from rephrased_sim.engine import events
from rephrased_sim.engine.devices.bodies import receiver_state
from rephrased_sim.engine.light.mirrors import panes_facing
from rephrased_sim.engine.records import Token
from rephrased_sim.engine.space.cells import Cell
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.rune import WorldRune, dropped_runes


def candidate_at(scene: Scene, cell: Cell, x: int, y: int, z: int) -> str | None:
    """Return the nearest rune whose own interaction range holds that point."""
    if not scene.stage.level.interaction:
        return None
    nearest, shortest = None, 0
    for rune in (*cell.runes, *dropped_runes(scene)) if scene.puzzle.dropped else cell.runes:
        rune_x, rune_y, rune_z = rune.home if rune.is_fixed else rune.position(scene)
        by_x, by_y, by_z = rune_x - x, rune_y - y, rune_z - z
        distance = by_x * by_x + by_y * by_y + by_z * by_z
        if (
            distance <= rune.interaction * rune.interaction
            and rune.id not in scene.activity.asleep
            and not (rune.id == scene.puzzle.carrying and rune.thing.portable)
            and (nearest is None or (distance, rune.order) < (shortest, nearest.order))
        ):
            nearest, shortest = rune, distance
    return nearest.id if nearest else None


def choose_candidate(state: State) -> None:
    scene, player = state.scene, state.scene.player
    candidate = candidate_at(scene, player.cell, player.x, player.y, player.z)
    if candidate != scene.activity.candidate:
        scene.activity.candidate = candidate
        state.note("candidate")
        state.emit(events.CandidateChanged, candidate)


def refusal(scene: Scene, rune: WorldRune) -> events.RuneRefusal | None:
    if rune.receiver and is_broken(scene.stage, receiver_state(scene, rune.receiver).status):
        return "broken"
    if rune.thing.carved is not None and not panes_facing(scene, rune.position(scene)):
        return "incomplete"
    return None


def is_broken(stage: Stage, status: str) -> bool:
    return has_tag(status, stage.tuning.broken_tag)


def token_of(rune: WorldRune) -> Token:
    return Token(rune.thing.word, rune.thing.origin, rune.id)


def is_left_behind(scene: Scene, token: Token) -> bool:
    """Return whether the token's rune is asleep or out of range."""
    if token.rune is None:
        return False
    if token.rune in scene.activity.asleep:
        return True
    rune, player = scene.stage.runes[token.rune], scene.player
    x, y, z = rune.position(scene)
    by_x, by_y, by_z = x - player.x, y - player.y, z - player.z
    return by_x * by_x + by_y * by_y + by_z * by_z > rune.deactivation * rune.deactivation
