"""Says what holds a thing back now: its condition, its light, or how far off the player is."""

from collections.abc import Iterable, Iterator

from rephrased_sim.basics.units import format_value
from rephrased_sim.engine.comparisons import BoundComparison, BoundCondition
from rephrased_sim.engine.dependencies import SOLVED, Fact
from rephrased_sim.engine.events import RuneRefused
from rephrased_sim.engine.speech.runes import refusal
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.actor import Trigger
from rephrased_sim.engine.things.rune import WorldRune
from rephrased_sim.engine.things.zone import CameraZone
from rephrased_sim.script.explain.wording import distance, metres, point

_MOST_BEAMS_TOLD = 5


def explain_conditions(state: State, fact: Fact) -> Iterator[str]:
    """Tell of the conditions that decide a fact, with each value that keeps one from holding."""
    aspect, name = fact
    outcome = {"awake": f"{name} works", "flag": f"{name} is raised"}.get(
        aspect, "the level is solved"
    )
    for watch in state.world.stage.dependencies.deciders.get(fact, ()):
        yield f"{outcome} when {how_it_stands(state, watch.condition)}"


def how_it_stands(state: State, condition: BoundCondition) -> str:
    if condition.holds(state):
        return f"{condition}, which holds"
    return f"{condition}, but {values_read(state, condition.deciding(state))}"


def values_read(state: State, comparisons: Iterable[BoundComparison]) -> str:
    queries = {query.text: query for comparison in comparisons for query in comparison.queries}
    return " and ".join(
        f"{text} is {format_value(query.read(state))}" for text, query in queries.items()
    )


def explain_goal(state: State) -> Iterator[str]:
    if state.world.stage.level.goal is None:
        yield "the level has no goal, so reaching an exit solves it"
    yield from explain_conditions(state, SOLVED)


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
    if trigger.ends_level and world.stage.level.goal and not world.puzzle.solved:
        yield "an exit works only once the level is solved"
        yield from explain_goal(state)


def explain_zone(state: State, zone: CameraZone) -> Iterator[str]:
    player, owner = state.world.player, state.camera.owner
    side = "inside" if zone.area.holds(player.x, player.y) else "outside"
    yield f"Sol is {side} {zone.id}, whose priority is {zone.thing.priority}"
    yield f"the camera frames {owner}" if owner else "the camera follows Sol"


def _explain_range(state: State, actor: WorldRune | Trigger, reach: int, name: str) -> str:
    away = distance(state.world.player.position, actor.position(state.world))
    verdict = f"{metres(away - reach)} beyond" if away > reach else "within"
    return f"Sol is {metres(away)} from {actor.id}, {verdict} its {name} of {metres(reach)}"
