"""A class for each kind of event, for a program to tell them apart by."""

from rephrased_sim.engine.events import *  # noqa: F403
