"""A hash of the whole state that is equal on every platform and in every process."""

import json

from rephrased_sim.content.record import compared_fields
from rephrased_sim.engine.world.stage import Stage


def digest(value: object) -> str:
    import hashlib  # It loads OpenSSL, and most runs ask for no hash.

    text = json.dumps(value, default=_plain, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def _plain(value: object) -> object:
    if isinstance(value, Stage):
        value.digest = value.digest or digest((value.content, value.level, value.placed))
        return value.digest
    if isinstance(value, set | frozenset):
        return sorted(value)
    kind: type = type(value)
    return [kind.__name__, *(getattr(value, name) for name in compared_fields(kind))]
