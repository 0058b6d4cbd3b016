"""An inscription or a mural is read as the player comes near. It changes nothing."""

import attrs

from rephrased_sim.basics.problems import BadInput, fold
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.inscriptions import Piece, read_lines
from rephrased_sim.content.schema.things import Inscription, Mural, Object
from rephrased_sim.content.schema.words import TemporaryRule
from rephrased_sim.engine import events
from rephrased_sim.engine.devices.performances import outcome
from rephrased_sim.engine.devices.shapes import Body, Shape
from rephrased_sim.engine.records import ReceiverState
from rephrased_sim.engine.space.geometry import around, distance_squared
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import Scene, State
from rephrased_sim.engine.things.actor import Listings, Trigger, given
from rephrased_sim.engine.things.receiver import place_object


@attrs.frozen(eq=False, repr=False)
class WorldInscription(Trigger):
    """It has an index of its own, so that paths, beams and the solver never meet it."""

    kind = "inscription"
    can_be_lit = False
    only_tells = True

    thing: Inscription
    lines: list[list[Piece]]

    def enlist(self, listings: Listings) -> None:
        listings.inscriptions.append((around(self.home.x, self.home.y, self.radius), self))

    def enter(self, state: State) -> None:
        state.emit(events.Read, self.id)


@attrs.frozen(eq=False, repr=False)
class WorldMural(WorldInscription):
    kind = "mural"

    thing: Mural
    shape: Shape | None = None
    bodies: tuple[Body, ...] = ()
    """With no `picture`: a device as it stands before, and perhaps after."""


def being_read(scene: Scene) -> WorldInscription | None:
    """Return the nearest of those that the player is in reach of."""
    actors, here = scene.stage.actors, scene.player.position
    near = (actors.get(id) for id in scene.activity.inside)
    return min(
        (actor for actor in near if isinstance(actor, WorldInscription)),
        key=lambda actor: (distance_squared(here, actor.home), actor.order),
        default=None,
    )


def place_inscription(stage: Stage, thing: Inscription, home: Vector) -> WorldInscription:
    radius = given(thing.radius, stage.tuning.reading_range)
    return WorldInscription(thing.id, fold(thing.id), home, radius, thing, _lines(stage, thing))


def place_mural(stage: Stage, thing: Mural, home: Vector) -> WorldMural:
    radius = given(thing.radius, stage.tuning.reading_range)
    shown = _subject(stage, thing) if thing.noun else ()
    return WorldMural(thing.id, fold(thing.id), home, radius, _lines(stage, thing), thing, *shown)


def _lines(stage: Stage, thing: Inscription) -> list[list[Piece]]:
    words = stage.content.vocabulary.words
    return [
        [piece._replace(text=words.find(piece.text)) if piece.is_glyph else piece for piece in line]
        for line in read_lines(thing.text)
    ]


def _subject(stage: Stage, thing: Mural) -> tuple[Shape, tuple[Body, ...]]:
    """A `verb` is answered by the noun's own rule, so the picture cannot lie."""
    assert thing.noun is not None
    model = Object(
        id=thing.id, x=thing.x, y=thing.y, noun=thing.noun, device=thing.device, status=thing.before
    )
    receiver = place_object(stage, model, Vector())
    noun, shape = receiver.noun, receiver.shape
    before = shape.bodies[receiver.initial]
    if thing.after:
        return shape, (before, shape.bodies[ReceiverState(noun.require_status(thing.after))])
    if thing.verb is None:
        return shape, (before,)
    rules = noun.cells.get((thing.verb, before.state.status))
    if not rules:
        statuses = ", ".join(rule.from_ for rule in noun.all_rules if rule.verb == thing.verb)
        advice = f"; before can be {statuses}" if statuses else ""
        message = f"{noun.name} has no rule for {thing.verb} from {before.state.status}"
        raise BadInput(message + advice)
    after, plan = outcome(stage.content, receiver, before, None, rules[0])
    if plan and isinstance(rules[0], TemporaryRule):
        return shape, (before, shape.tracks[plan][plan.duration // 2])
    return shape, (before, shape.bodies[after])
