"""A hash of the whole state that is equal on every platform and in every process."""

import hashlib
import json

import attrs

from rephrased_sim.engine.caches import caches_of
from rephrased_sim.engine.stage import Stage


def digest(value: object) -> str:
    text = json.dumps(value, default=_plain, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def stage_digest(stage: Stage) -> str:
    caches = caches_of(stage)
    caches.digest = caches.digest or digest((stage.content, stage.level, stage.placed))
    return caches.digest


def _plain(value: object) -> object:
    if isinstance(value, Stage):
        return stage_digest(value)
    if isinstance(value, set | frozenset):
        return sorted(value)
    kind: type = type(value)
    return [
        kind.__name__,
        *(getattr(value, field.name) for field in attrs.fields(kind) if field.eq),
    ]
