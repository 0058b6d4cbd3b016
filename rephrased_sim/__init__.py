"""Rephrased as a headless, deterministic, fixed-timestep simulation."""

from rephrased_sim.basics.problems import BadInput, Failure, RephrasedError
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input
from rephrased_sim.simulation import Simulation

__all__ = ["BadInput", "Event", "Failure", "Input", "RephrasedError", "Simulation"]
