"""A reaction lets the world say a verb itself, for as long as a condition holds."""

import attrs

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.basics.units import Length, Ticks
from rephrased_sim.content.schema.conditions import Condition
from rephrased_sim.content.schema.sources import Authored
from rephrased_sim.content.schema.vocabulary import Name, NounName, VerbName


@attrs.frozen(kw_only=True)
class Reaction(Authored):
    """One of a level, or of a scenario's `place`."""

    id: Name
    when: Condition
    verb: VerbName
    target: Name
    after: Ticks = Ticks(0)
    """How long the condition must have held, without a break."""


@attrs.frozen(kw_only=True)
class DeviceReaction(Authored):
    """Each object of the device has one of its own, in which `self` is that object."""

    id: Name | None = None
    when: Condition
    verb: VerbName
    target: Name | None = None
    noun: NounName | None = None
    range: Length | None = None
    after: Ticks = Ticks(0)

    def __attrs_post_init__(self) -> None:
        if (self.noun is None) != (self.range is None):
            raise BadInput("noun and range go together: they say which neighbours it speaks to")
        if self.noun and self.target:
            raise BadInput("a reaction has a target, or a noun and a range, but not both")
