"""Things in words: a list of those around, and all about one."""

import heapq
from collections.abc import Iterator

from rephrased_sim.basics.units import format_thousandths, format_value
from rephrased_sim.content.schema.things import Exit
from rephrased_sim.engine.devices.bodies import body, receiver_state
from rephrased_sim.engine.light.beams import is_lit
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.actor import Actor, Trigger
from rephrased_sim.engine.things.inscription import WorldInscription, WorldMural
from rephrased_sim.engine.things.plate import PLAYER, WorldPlate
from rephrased_sim.engine.things.receiver import Receiver
from rephrased_sim.engine.things.rune import WorldRune
from rephrased_sim.engine.things.zone import CameraZone
from rephrased_sim.repl.screen import FAINT, NOUN, PLAIN, STRONG, THING, VERB, Row, columns
from rephrased_sim.repl.views.reactions import list_reactions, reaction_facts
from rephrased_sim.script.explain.standing import explain_conditions
from rephrased_sim.script.explain.wording import distance, duration, metres, point

_MOST_LISTED = 20


def style_of(scene: Scene, actor: Actor) -> str:
    if not isinstance(actor, WorldRune):
        return THING if isinstance(actor, Receiver) else PLAIN
    return VERB if scene.stage.content.words[actor.thing.word].type == "verb" else NOUN


def describe(scene: Scene, actor: Actor) -> str:
    """Say in a few words what it is, and how it stands."""
    if isinstance(actor, WorldRune):
        notes = [f"rune {actor.thing.word}"]
    elif isinstance(actor, Receiver):
        notes = [str(actor.noun.name)]
    elif isinstance(actor, Trigger):
        notes = [actor.kind]
    elif isinstance(actor, WorldPlate):
        notes = ["plate"]
    else:
        notes = ["camera zone"]
    if receiver := scene.stage.receivers.get(actor.id):
        notes.append(receiver_state(scene, receiver).status)
    activity, id = scene.activity, actor.id
    conditions = {
        "being read": isinstance(actor, WorldInscription) and id in activity.inside,
        "pressed": id in activity.pressed,
        "busy": id in activity.performances,
        "asleep": id in activity.asleep,
        "lit": is_lit(scene, id),
        "candidate": id == activity.candidate,
        "pending": activity.pending is not None and id == activity.pending.rune,
        "carried": id == scene.puzzle.carrying,
        "current": id == scene.puzzle.checkpoint,
    }
    return ", ".join((*notes, *(note for note, holds in conditions.items() if holds)))


def surroundings(state: State) -> list[Row]:
    scene, here = state.scene, state.scene.player.position
    actors = [actor for actor in scene.stage.actors.values() if not isinstance(actor, CameraZone)]
    places = [(distance(here, actor.position(scene)), actor.order, actor) for actor in actors]
    rows: list[Row] = [
        [
            (style_of(scene, actor), actor.id),
            (PLAIN, f"{away / 1000:5.1f} m"),
            (FAINT, f"at {point(actor.position(scene))}"),
            (PLAIN, describe(scene, actor)),
        ]
        for away, _, actor in heapq.nsmallest(_MOST_LISTED, places)
    ]
    heading = f"Sol is at {point(here)} in {scene.stage.level.name}, at tick {state.tick}"
    notes = [f"{len(actors) - _MOST_LISTED} more are further off"] * (len(actors) > _MOST_LISTED)
    if pending := scene.activity.pending:
        notes.append(f"{pending.word} is pending")
    if orb := scene.activity.orb:
        size = f"{metres(orb.radius(scene.clock))} of {metres(orb.range)}"
        notes.append(f"the orb of {orb.verb.word} {orb.noun.word} has grown to {size}")
    if learned := sorted(word for word, memory in state.knowledge.items() if memory.learned):
        notes.append(f"Sol knows {', '.join(learned)}")
    reactions = list_reactions(scene, scene.stage.reactions.values())
    return [[(STRONG, heading)], *columns(rows), *reactions, *([(PLAIN, note)] for note in notes)]


def details(state: State, id: str) -> list[Row]:
    world = state.world
    actor = world.stage.actors[id]
    rows: list[Row] = [[(FAINT, f"  {key}"), (PLAIN, value)] for key, value in _facts(state, actor)]
    return [[(style_of(world, actor), id), (PLAIN, f": {describe(world, actor)}")], *columns(rows)]


def _facts(state: State, actor: Actor) -> Iterator[tuple[str, str]]:
    world, at = state.world, actor.position(state.world)
    yield "at", f"{point(at)}, {metres(distance(world.player.position, at))} from Sol"
    if isinstance(actor, CameraZone | WorldPlate):
        area = actor.area
        yield "size", f"{metres(area.east - area.west)} by {metres(area.north - area.south)}"
    if weights := world.activity.pressed.get(actor.id):
        yield "under", ", ".join("Sol" if id == PLAYER else id for id in sorted(weights))
    if isinstance(actor, CameraZone):
        yield "priority", str(actor.thing.priority)
        yield "blend", duration(actor.blend)
    elif isinstance(actor, Trigger):
        yield "radius", metres(actor.radius)
        if isinstance(actor.thing, Exit):
            yield "to", format_value(actor.thing.to or _onward(world))
        if isinstance(actor, WorldInscription):
            yield from _inscription_facts(actor)
    elif isinstance(actor, WorldRune):
        yield "origin", f"{actor.thing.origin} {actor.form}" + ", portable" * actor.thing.portable
        yield "interaction", metres(actor.interaction)
        yield "command", metres(actor.command)
        yield "deactivation", metres(actor.deactivation)
        if actor.thing.carved is not None:
            yield "carved", " ".join(actor.thing.carved)
    for explanation in explain_conditions(state, ("awake", actor.id)):
        yield "when", explanation.replace(actor.id, "it", 1)
    if receiver := world.stage.receivers.get(actor.id):
        yield from _receiver_facts(world, receiver)
    yield from reaction_facts(world, actor)


def _onward(world: Scene) -> str | None:
    content = world.stage.content
    room = content.room_of(world.stage.level)
    following = next(content.campaign.ways_on(room), None) if room and room.leads_on else None
    return following.name if following else None


def _inscription_facts(actor: WorldInscription) -> Iterator[tuple[str, str]]:
    if isinstance(actor, WorldMural):
        thing, statuses = actor.thing, [body.state.status for body in actor.bodies]
        cause = f", by the verb {thing.verb}" if thing.verb else ""
        yield "picture", thing.picture or f"{thing.noun}, {' to '.join(statuses)}{cause}"
    if actor.thing.words:
        yield "words", " ".join(actor.thing.words)
    for line in filter(str.strip, actor.thing.text.splitlines()):
        yield "text", line.strip()


def _receiver_facts(world: Scene, receiver: Receiver) -> Iterator[tuple[str, str]]:
    thing, now = receiver.thing, body(world, receiver)
    yield "device", f"{receiver.shape.device.name}, facing {format_thousandths(now.angle)} degrees"
    yield "radius", metres(receiver.radius)
    switches = {"enabled": thing.enabled, "collision": thing.collision}
    gates = [f"{key}={'on' if is_on else 'off'}" for key, is_on in switches.items()]
    yield "gates", " ".join((*gates, f"drawn={thing.drawn}"))
    if receiver.beam_length:
        yield "beam", metres(receiver.beam_length)
    if receiver.mirror_reach:
        yield "reach", metres(receiver.mirror_reach)
    if playing := world.activity.performances.get(receiver.id):
        yield "busy", f"for {duration(playing.end - world.clock)} more"
    for rule in receiver.noun.all_rules:
        if rule.from_ == now.state.status:
            yield rule.verb, f"leaves it {rule.to}" if rule.to == rule.from_ else f"to {rule.to}"
