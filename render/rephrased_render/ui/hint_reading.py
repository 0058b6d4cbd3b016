"""What the world adds to a hint: the plates in it, its words on walls, and the place to speak."""

from rephrased_render.world.figures.earshot import Voice
from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.knowledge.words import recall
from rephrased_sim.engine.records import Token
from rephrased_sim.engine.space.geometry import around
from rephrased_sim.engine.speech.runes import token_of
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.inscription import WorldInscription
from rephrased_sim.solver.hints import Hint


def is_on_a_plate(scene: Scene, place: Vector) -> bool:
    near = scene.stage.plate_grid.overlapping(around(place.x, place.y, 0))
    return any(plate.is_under_point(place) for plate in near)


def walls_with_words(state: State, hint: Hint) -> list[str]:
    """Return the murals and inscriptions that show a word of the hint which has no rune."""
    scene = state.scene
    offered = {word for word in hint.words if word in scene.stage.level.offered}
    unknown = {word for word in offered if not recall(state, word).learned}
    return [
        actor.id
        for actor in (scene.stage.actors.values() if unknown else ())
        if isinstance(actor, WorldInscription)
        and actor.id not in scene.activity.asleep
        and unknown.intersection(_words_on(actor))
    ]


def advised_voice(scene: Scene, hint: Hint) -> Voice | None:
    """Return where the first sentence's orb should start, if the player has any say in that."""
    if not hint.runes:
        return None
    rune, place, voice = scene.stage.runes.get(hint.runes[1] or ""), None, None
    missing = set(hint.words[:2])
    for step in hint.steps:
        place = step.place or place
        if step.action in ("use", "draw"):
            missing.discard(step.word or "")
        if rune and step.action == "put_down" and step.rune == rune.id:
            voice = Voice(token_of(rune), place or scene.player.position)
        elif not rune and step.action in ("use", "draw"):
            voice = Voice(Token(hint.words[1], "drawn"), place) if place and not step.rune else None
        if not missing or step.is_timed:
            break
    return voice


def _words_on(actor: WorldInscription) -> list[str]:
    in_text = (piece.text for line in actor.lines for piece in line if piece.is_glyph)
    return [*actor.thing.words, *in_text]
