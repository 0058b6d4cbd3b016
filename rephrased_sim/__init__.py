"""Rephrased as a headless, deterministic, fixed-timestep simulation."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rephrased_sim.basics.problems import BadInput, Failure, RephrasedError
    from rephrased_sim.engine.events import Event
    from rephrased_sim.engine.input import Input
    from rephrased_sim.simulation import Simulation

__all__ = ["BadInput", "Event", "Failure", "Input", "RephrasedError", "Simulation"]

# Each is imported when first asked for, so that a command loads only what it needs.
_HOMES = {
    "BadInput": "basics.problems",
    "Event": "engine.events",
    "Failure": "basics.problems",
    "Input": "engine.input",
    "RephrasedError": "basics.problems",
    "Simulation": "simulation",
}

if not TYPE_CHECKING:  # A type checker would otherwise accept any name.

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__():
        return sorted({*globals(), *__all__})
