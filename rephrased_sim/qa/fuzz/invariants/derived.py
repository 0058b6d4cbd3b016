"""What the engine keeps up to date bit by bit equals the same worked out from scratch.

One thing can follow another a tick late, so these are asked only after a tick with no events.
"""

from rephrased_sim.content.schema.things import Exit
from rephrased_sim.engine.light.rays import trace
from rephrased_sim.engine.space.geometry import distance_squared
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.actor import Trigger
from rephrased_sim.engine.things.zone import CameraZone
from rephrased_sim.qa.fuzz.invariants.conditions import holds
from rephrased_sim.qa.fuzz.invariants.violation import Invariant, Violation, spot


def check_derived(state: State) -> None:
    _check_beams(state.scene)
    _check_conditions(state)
    _check_candidate(state.scene)
    _check_triggers(state.scene)
    _check_camera(state)


def _require(invariant: Invariant, what: str, found: object, expected: object) -> None:
    if found != expected:
        raise Violation(invariant, f"{what} is {found or 'none'}, not {expected or 'none'}")


def _check_beams(scene: Scene) -> None:
    for id, lamp in scene.stage.receivers.items():
        if lamp.beam_length:
            beams = scene.activity.beams.get(id), trace(scene, lamp)
            if beams[0] != beams[1]:
                found, expected = (
                    beam and f"[{', '.join(beam.lit)}] as far as {spot(beam.points[-1])}"
                    for beam in beams
                )
                message = f"{id} lights {found or 'nothing'}, not {expected or 'nothing'}"
                raise Violation("beams", message)


def _check_conditions(state: State) -> None:
    scene = state.scene
    level = scene.stage.level
    for id, actor in scene.stage.actors.items():
        is_asleep = id in scene.activity.asleep
        if actor.when and holds(state, actor.when) == is_asleep:
            fault = "sleeps, but its `when` holds" if is_asleep else "wakes, but its `when` fails"
            raise Violation("conditions", f"{id} {fault}")
    for rule in level.flags:
        if rule.flag not in scene.puzzle.flags and holds(state, rule.when):
            raise Violation("conditions", f"the flag {rule.flag} is down, but its `when` holds")
    if level.goal and not scene.puzzle.solved and holds(state, level.goal):
        raise Violation("conditions", "the goal holds, but the level is not solved")


def _check_candidate(scene: Scene) -> None:
    here, pending, in_reach = scene.player.position, scene.activity.pending, []
    for id, rune in scene.stage.runes.items():
        distance = distance_squared(here, rune.position(scene))
        if pending and pending.rune == id and distance > rune.deactivation**2:
            raise Violation("candidate", f"{id} is out of range, but its word is still pending")
        is_there = id not in scene.activity.asleep and id != scene.puzzle.carrying
        if distance <= rune.interaction**2 and is_there and scene.stage.level.interaction:
            in_reach.append((distance, rune.order, id))
    nearest = min(in_reach)[-1] if in_reach else None
    _require("candidate", "the candidate", scene.activity.candidate, nearest)


def _check_triggers(scene: Scene) -> None:
    here, exits_work = scene.player.position, scene.puzzle.solved or not scene.stage.level.goal
    inside = [
        id
        for id, actor in scene.stage.actors.items()
        if isinstance(actor, Trigger)
        and distance_squared(here, actor.home) <= actor.radius**2
        and id not in scene.activity.asleep
        and (exits_work or not isinstance(actor.thing, Exit))
    ]
    found, expected = (", ".join(sorted(ids)) for ids in (scene.activity.inside, inside))
    _require("triggers", "what holds the player", found, expected)


def _check_camera(state: State) -> None:
    scene, player = state.scene, state.scene.player
    owners: list[str | None] = [
        id for id, playing in scene.activity.performances.items() if playing.performance.cinematic
    ]
    if state.viewing:
        owners = [state.viewing.pedestal]
    elif not owners:
        zones = [
            (-actor.thing.priority, actor.order, id)
            for id, actor in scene.stage.actors.items()
            if isinstance(actor, CameraZone) and actor.area.holds(player.x, player.y)
        ]
        owners = [min(zones)[-1] if zones else None]
    if state.camera.owner not in owners:
        _require("camera", "the camera's owner", state.camera.owner, owners[0])
