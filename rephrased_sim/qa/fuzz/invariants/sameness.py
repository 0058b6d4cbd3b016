"""Says where two states differ, in just the parts that the hash covers."""

from collections.abc import Mapping

import attrs

from rephrased_sim.engine.stage import Stage


def difference(first: object, second: object, path: str = "state") -> str | None:
    """Much quicker than two hashes, since parts that the two states share compare at once."""
    if first == second:
        return None
    if isinstance(first, Stage) and isinstance(second, Stage):
        return difference((first.level, first.placed), (second.level, second.placed), path)
    if attrs.has(kind := type(first)) and kind is type(second):
        names = [field.name for field in attrs.fields(kind) if field.eq]
        parts = [(name, getattr(first, name), getattr(second, name)) for name in names]
    elif isinstance(first, Mapping) and isinstance(second, Mapping):
        parts = [(key, first.get(key), second.get(key)) for key in sorted({*first, *second})]
    else:
        return f"{path} is {_brief(first)} and then {_brief(second)}"
    found = (difference(one, other, f"{path}.{name}") for name, one, other in parts)
    return next((text for text in found if text), None)


def _brief(value: object) -> str:
    if isinstance(value, set | frozenset):
        return str(sorted(value))
    return f"a {type(value).__name__}" if attrs.has(type(value)) else str(value)
