"""All that a package needs to add a behaviour. These names stay, wherever their code moves."""

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.basics.units import (
    FULL_TURN,
    Angle,
    Coordinate,
    Factor,
    Length,
    Ticks,
    Vector,
    between,
    share,
)
from rephrased_sim.content.schema.behaviours import Behaviour
from rephrased_sim.content.schema.poses import PATH_END, PartStyle, PartTransform, Pose

__all__ = [
    "FULL_TURN",
    "PATH_END",
    "Angle",
    "BadInput",
    "Behaviour",
    "Coordinate",
    "Factor",
    "Length",
    "PartStyle",
    "PartTransform",
    "Pose",
    "Ticks",
    "Vector",
    "between",
    "share",
]
