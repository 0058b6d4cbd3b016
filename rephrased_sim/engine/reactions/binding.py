"""A reaction on a stage, and the receivers that it can speak to."""

import attrs

from rephrased_sim.basics.problems import BadInput, fold
from rephrased_sim.content.schema.conditions import SELF
from rephrased_sim.content.schema.reactions import DeviceReaction, Reaction
from rephrased_sim.engine.dependencies import Fact, Watch
from rephrased_sim.engine.records import Token
from rephrased_sim.engine.space.geometry import Rect, around
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.things.receiver import Receiver


@attrs.frozen(eq=False, repr=False)
class WorldReaction:
    id: str
    key: str
    """Unlike its id, this is its own."""
    order: tuple[str, int]
    """Those of the level come first, and then each object's."""
    written: Reaction | DeviceReaction
    owner: Receiver | None
    target: Receiver | None
    """With none, it speaks to the neighbours of its owner."""
    noun: str
    range: int
    sentence: tuple[Token, Token] = attrs.field(init=False)
    """The world's words are not drawn, so no ward refuses them."""
    area: Rect = attrs.field(init=False)
    """The route of each receiver that it concerns overlaps this."""

    @sentence.default
    def _sentence(self) -> tuple[Token, Token]:
        return Token(self.verb, "environmental"), Token(self.noun, "environmental")

    @area.default
    def _area(self) -> Rect:
        if self.target:
            return around(self.target.home.x, self.target.home.y, 0)
        assert self.owner is not None
        return self.owner.route.grown(self.range)

    @property
    def verb(self) -> str:
        return self.written.verb

    @property
    def delay(self) -> int:
        """The ticks from when its condition comes to hold until it is due."""
        return max(1, self.written.after)

    @property
    def fact(self) -> Fact:
        return "due", self.key

    def watch(self, stage: Stage) -> Watch:
        return stage.dependencies.deciders[self.fact][0]

    def possible_targets(self, stage: Stage) -> list[Receiver]:
        """Return each receiver that it can ever speak to, and maybe some that stay too far off."""
        if self.target:
            return [self.target]
        return list(filter(self.can_target, stage.receiver_grid.overlapping(self.area)))

    def can_target(self, receiver: Receiver) -> bool:
        if self.target:
            return receiver is self.target
        is_of_noun = receiver.noun.name == self.noun and receiver is not self.owner
        return is_of_noun and receiver.route.overlaps(self.area)


def bind_reaction(
    stage: Stage, written: Reaction | DeviceReaction, owner: Receiver | None, number: int
) -> WorldReaction:
    """`number` orders the reactions of one owner, or of the level."""
    id = written.id or (owner.id if owner else "")
    key = device_reaction_key(owner.id, number) if owner else id
    order = (owner.order if owner else "", number)
    if isinstance(written, DeviceReaction) and written.noun:
        return WorldReaction(id, key, order, written, owner, None, written.noun, written.range or 0)
    name = written.target or SELF
    target = owner if owner and fold(name) == SELF else _receiver(stage, name)
    return WorldReaction(id, key, order, written, owner, target, target.noun.name, 0)


def device_reaction_key(owner: str, number: int) -> str:
    """A level's reaction has its id for a key, and no id holds a dot."""
    return f"{owner}.{number}"


def reactions_concerning(stage: Stage, receiver: Receiver) -> list[WorldReaction]:
    """Return those that can speak to a receiver, or to whatever is near it."""
    return [
        reaction
        for reaction in stage.reaction_grid.overlapping(receiver.route)
        if reaction.can_target(receiver) or reaction.owner is receiver
    ]


def reactions_on(stage: Stage, receiver: Receiver) -> list[WorldReaction]:
    near = stage.reaction_grid.overlapping(receiver.route)
    return [reaction for reaction in near if reaction.can_target(receiver)]


def _receiver(stage: Stage, name: str) -> Receiver:
    id = stage.ids.find(name)
    if id not in stage.receivers:
        raise BadInput(f"{id} is not a receiver: only objects and environmental runes are")
    return stage.receivers[id]
