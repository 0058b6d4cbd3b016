"""`rephrased run`, and how every tool finds and reads many scenarios."""

from rephrased_sim.tools.run.command import add_arguments, main

__all__ = ["add_arguments", "main"]
