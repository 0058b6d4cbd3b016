"""Rephrased as a headless, deterministic, fixed-timestep simulation."""

from typing import TYPE_CHECKING

from rephrased_sim.basics.problems import BadInput, Failure, RephrasedError
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input

__all__ = ["BadInput", "Event", "Failure", "Input", "RephrasedError", "Simulation"]

if TYPE_CHECKING:
    from rephrased_sim.simulation import Simulation
else:

    def __getattr__(name: str) -> object:
        """Import the whole engine only for a program that asks for it."""
        if name != "Simulation":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from rephrased_sim.simulation import Simulation

        return Simulation
