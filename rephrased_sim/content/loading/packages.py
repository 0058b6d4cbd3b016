"""Finds the behaviours that installed packages offer."""

import functools
import inspect
import sys
from importlib import metadata

import attrs

from rephrased_sim.basics.problems import BadInput, fold, unknown
from rephrased_sim.content.loading.fields import PLAIN_FIELDS
from rephrased_sim.content.schema.added_behaviours import Offer
from rephrased_sim.content.schema.behaviours import BEHAVIOURS, Behaviour

GROUP = "rephrased.behaviours"


def find_behaviour(kind: str) -> tuple[Offer, type[Behaviour]]:
    """Import the one package that offers this kind, and no other."""
    points = _entry_points(tuple(sys.path))
    for point in points:
        if fold(point.name) in BEHAVIOURS:
            raise BadInput(f"{_offer(point)} has the name of a built-in one")
    named = [point for point in points if fold(point.name) == fold(kind)]
    if not named:
        error = unknown("behaviour", kind, (*BEHAVIOURS, *(point.name for point in points)))
        raise BadInput(f"{error} (no installed package adds it)")
    if len(named) > 1:
        rivals = " and ".join(sorted(_offer(point).package for point in named))
        raise BadInput(f"the packages {rivals} each add a behaviour named {kind}; keep one")
    offer = _offer(named[0])
    with offer.blamed(f"cannot be loaded from {named[0].value}"):
        return offer, _checked(named[0].load())


@functools.lru_cache(maxsize=1)
def _entry_points(search_path: tuple[str, ...]) -> metadata.EntryPoints:
    """It reads a file of every installed package, so the answer is kept for one search path."""
    try:
        return metadata.entry_points(group=GROUP)
    except (TypeError, ValueError):
        raise BadInput(f"the entry points of the package {_unreadable()} cannot be read") from None


def _unreadable() -> str:
    for package in metadata.distributions():
        try:
            list(package.entry_points)
        except (TypeError, ValueError):
            return package.name
    return "that was just installed"


def _offer(point: metadata.EntryPoint) -> Offer:
    assert point.dist is not None
    return Offer(fold(point.name), point.dist.name)


def _checked(loaded: object) -> type[Behaviour]:
    if not (isinstance(loaded, type) and issubclass(loaded, Behaviour)):
        raise TypeError("it is not a subclass of rephrased_sim.behaviours.Behaviour")
    if inspect.isabstract(loaded):
        raise TypeError("it has no pose method")
    if "__attrs_attrs__" not in vars(loaded) or loaded.__hash__ is None:
        raise TypeError("it needs the decorator @attrs.frozen")
    for field in attrs.fields(attrs.resolve_types(loaded)):
        if field.type not in PLAIN_FIELDS:
            raise TypeError(
                f"its key {field.name} must be an int, bool, str, Length, Coordinate, Ticks, "
                "Angle, Factor or Vector"
            )
    return loaded
