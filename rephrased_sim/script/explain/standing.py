"""Says what holds a thing back now: its condition, its light, or how far off the player is."""

from collections.abc import Iterator

from rephrased_sim.basics.units import format_value
from rephrased_sim.content.schema.conditions import Condition
from rephrased_sim.content.schema.things import Exit
from rephrased_sim.engine.devices.bodies import position
from rephrased_sim.engine.events import RuneRefused
from rephrased_sim.engine.queries import bind_comparison
from rephrased_sim.engine.speech.runes import refusal
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.actors import CameraZone, Trigger, WorldRune
from rephrased_sim.script.explain.wording import distance, metres, point

_MOST_BEAMS_TOLD = 5


def explain_condition(state: State, subject: str, condition: Condition) -> str:
    """Give the condition after its subject, with each value that keeps it from holding."""
    bound = [bind_comparison(it, state.world.stage) for it in condition.comparisons]
    unmet = [
        f"{it.query.text} is {format_value(it.query.read(state))}"
        for it in bound
        if not it.holds(state)
    ]
    verdict = f"but {' and '.join(unmet)}" if unmet else "which holds"
    return f"{subject} when {condition}, {verdict}"


def explain_goal(state: State) -> str:
    goal = state.world.stage.level.goal
    if goal is None:
        return "the level has no goal, so reaching an exit solves it"
    return explain_condition(state, "the level is solved", goal)


def explain_light(state: State) -> Iterator[str]:
    beams = sorted(state.world.activity.beams.items())
    if not beams:
        yield "no beam is shining"
    for lamp, beam in beams[:_MOST_BEAMS_TOLD]:
        way = " to ".join(map(point, beam.points))
        yield f"the beam of {lamp} runs from {way}, and falls on {', '.join(beam.lit) or 'nothing'}"


def explain_rune(state: State, rune: WorldRune) -> Iterator[str]:
    world, id = state.world, rune.id
    if not world.stage.level.interaction:
        yield "this level has rune interaction switched off"
    elif world.puzzle.carrying == id:
        yield f"Sol carries {id}, and must put it down to use it"
    else:
        yield _explain_range(state, rune, rune.interaction, "interaction range")
        if candidate := world.activity.candidate:
            yield f"the candidate is {candidate}"
    if reason := refusal(world, rune):
        yield RuneRefused(state.tick, id, reason).story()


def explain_trigger(state: State, trigger: Trigger) -> Iterator[str]:
    yield _explain_range(state, trigger, trigger.radius, "radius")
    world = state.world
    if isinstance(trigger.thing, Exit) and world.stage.level.goal and not world.puzzle.solved:
        yield "an exit works only once the level is solved"
        yield explain_goal(state)


def explain_zone(state: State, zone: CameraZone) -> Iterator[str]:
    player, owner = state.world.player, state.camera.owner
    side = "inside" if zone.area.holds(player.x, player.y) else "outside"
    yield f"Sol is {side} {zone.id}, whose priority is {zone.thing.priority}"
    yield f"the camera frames {owner}" if owner else "the camera follows Sol"


def _explain_range(state: State, actor: WorldRune | Trigger, reach: int, name: str) -> str:
    away = distance(state.world.player.position, position(state.world, actor))
    verdict = f"{metres(away - reach)} beyond" if away > reach else "within"
    return f"Sol is {metres(away)} from {actor.id}, {verdict} its {name} of {metres(reach)}"
