"""Rephrased as a headless, deterministic, fixed-timestep simulation."""

import importlib
from typing import TYPE_CHECKING

from rephrased_sim import events
from rephrased_sim.basics.problems import BadInput, Failure, RephrasedError
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.input import Input

__all__ = [
    "BadInput",
    "Event",
    "Failure",
    "Input",
    "RephrasedError",
    "Simulation",
    "Snapshot",
    "ThingData",
    "WorldData",
    "events",
    "hints",
    "solve",
]

if TYPE_CHECKING:
    from rephrased_sim.engine.plain_data import ThingData, WorldData
    from rephrased_sim.script.session import Snapshot
    from rephrased_sim.simulation import Simulation
    from rephrased_sim.solver.hints import hints
    from rephrased_sim.solver.solving import solve
else:
    _HOMES = {
        "Simulation": "simulation",
        "Snapshot": "simulation",
        "ThingData": "engine.plain_data",
        "WorldData": "engine.plain_data",
        "hints": "solver.hints",
        "solve": "solver.solving",
    }

    def __getattr__(name: str) -> object:
        """Import the whole engine, or the solver, only for a program that asks for it."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
