"""A rune gives its word to a player who is near. An environmental one is also a receiver."""

import attrs

from rephrased_sim.basics.problems import BadInput, fold
from rephrased_sim.basics.units import Vector
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.things import Rune
from rephrased_sim.engine.space.geometry import around
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.actor import Actor, Listings, given
from rephrased_sim.engine.things.receiver import Receiver, place_rune_stone


@attrs.frozen(eq=False, repr=False)
class WorldRune(Actor):
    kind = "rune"

    thing: Rune
    interaction: int
    command: int
    deactivation: int
    receiver: Receiver | None
    """What an environmental rune also is."""
    is_fixed: bool
    """Whether it is always at its home."""

    def enlist(self, listings: Listings) -> None:
        route = self.receiver.route if self.receiver else around(self.home.x, self.home.y, 0)
        listings.runes.append((route.grown(self.interaction), self))
        if self.receiver:
            self.receiver.enlist(listings)

    @property
    def reach(self) -> int:
        return self.interaction

    @property
    def form(self) -> str:
        return self.thing.form or ("carving" if self.receiver else "object")

    def position(self, scene: Scene) -> Vector:
        if self.is_fixed:
            return self.home
        if self.receiver:
            return self.receiver.position(scene)
        if scene.puzzle.carrying == self.id:
            return scene.player.position
        return scene.puzzle.dropped.get(self.id, self.home)


def place_rune(stage: Stage, thing: Rune, home: Vector) -> WorldRune:
    content, tuning = stage.content, stage.tuning
    if thing.carved is not None and thing.word in content.words:
        _require_completion(content, thing.word, content.board.mask(thing.carved))
    receiver = None
    if thing.origin == "environmental":
        receiver = place_rune_stone(stage, thing, home, thing.noun or tuning.rune_noun)
    return WorldRune(
        thing.id,
        fold(thing.id),
        home,
        thing,
        given(thing.interaction, tuning.interaction_range),
        given(thing.command, tuning.command_range),
        given(thing.deactivation, tuning.deactivation_range),
        receiver,
        is_fixed=not (receiver or thing.portable),
    )


def carried_rune(scene: Scene) -> WorldRune | None:
    """An old save may carry a rune that is gone, or that is no longer portable."""
    rune = scene.stage.runes.get(scene.puzzle.carrying or "")
    return rune if rune and rune.thing.portable else None


def dropped_runes(scene: Scene) -> list[WorldRune]:
    """Return the runes that have left their homes, where the stage's indexes still have them."""
    runes = scene.stage.runes
    return [runes[id] for id in scene.puzzle.dropped if id in runes]


def _require_completion(content: Content, word: str, carved: int) -> None:
    board, pattern = content.board, content.patterns[word]
    if carved == pattern:
        raise BadInput(f"the carved strokes are all of {word}; leave the key carved out")
    if difference := (carved | board.mirrored(carved)) ^ pattern:
        strokes = ", ".join(board.ids(difference))
        raise BadInput(f"the carved strokes and their mirror image differ from {word} in {strokes}")
