"""Pickles a snapshot by what its stages were made from, and leaves out all that is worked out.

Stages and their caches are known by identity, and are large. So the other process builds each
stage again, once, and binds the scenes to it. The shipped content goes by name; a team's travels.
"""

import copyreg
import functools
import io
import pickle
import weakref
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import attrs

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.copies import content_from_copies, copies_of
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.schema.tile_map import tile_index
from rephrased_sim.engine.caches import caches_of
from rephrased_sim.engine.devices.performances import played
from rephrased_sim.engine.hashing import stage_digest
from rephrased_sim.engine.knowledge.unsaying import takeable_back
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.staging import build_stage, with_things
from rephrased_sim.engine.state import Activity, Player, Puzzle, Scene
from rephrased_sim.script.session import Seen, Snapshot

__all__ = ["Snapshot"]

_CHAINS = [name for name, kind in Snapshot.__annotations__.items() if kind == Seen]


class _Recipe(NamedTuple):
    """What a stage is made from. Snapshots that are pickled together share it."""

    team_content: bytes
    level_and_placed: bytes
    digest: str


_RECIPES = weakref.WeakKeyDictionary[Stage, _Recipe]()


def _reduced(snapshot: Snapshot) -> tuple[Callable[..., Snapshot], tuple[Any, ...]]:
    # A chain is nested as deep as it is long, which is too deep for pickle.
    fields = snapshot._asdict() | {name: _unchained(getattr(snapshot, name)) for name in _CHAINS}
    stream = io.BytesIO()
    pickler = _Pickler(stream)
    # So is all that unsay can take back, unless each link is met after the one that it leads to.
    pickler.dump((list(takeable_back(snapshot.state))[::-1], fields))
    return _snapshot, (tuple(map(_recipe, pickler.stages)), zlib.compress(stream.getvalue()))


copyreg.pickle(Snapshot, _reduced)


def _snapshot(recipes: tuple[_Recipe, ...], packed: bytes) -> Snapshot:
    _, fields = _Unpickler(zlib.decompress(packed), list(map(_stage, recipes))).load()
    return Snapshot(**fields | {name: _chained(fields[name]) for name in _CHAINS})


def _unchained(seen: Seen) -> list[Any]:
    batches = []
    while seen:
        batch, seen = seen
        batches.append(batch)
    return batches


def _chained(batches: list[Any]) -> Seen:
    seen: Seen = None
    for batch in reversed(batches):
        seen = batch, seen
    return seen


class _Pickler(pickle.Pickler):
    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream)
        self.stages: dict[Stage, int] = {}

    def persistent_id(self, value: object) -> int | None:
        return self.stages.setdefault(value, len(self.stages)) if type(value) is Stage else None

    def reducer_override(self, scene: object) -> Any:
        if not isinstance(scene, Scene):
            return NotImplemented
        player = attrs.asdict(scene.player, recurse=False)
        del player["cell"]
        performances = {}
        for id, playing in scene.activity.performances.items():
            row = scene.stage.receivers[id].shape.device.performances.index(playing.performance)
            plan = playing.plan._replace(performance=row)  # type: ignore[arg-type]
            performances[id] = (plan, playing.start, playing.clip)
        activity = attrs.evolve(scene.activity, performances={})
        return _scene, (scene.stage, player, scene.puzzle, activity, scene.clock, performances)


class _Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes, stages: list[Stage]) -> None:
        super().__init__(io.BytesIO(data))
        self._stages = stages

    def persistent_load(self, number: int) -> Stage:
        return self._stages[number]


def _scene(
    stage: Stage,
    player: dict[str, Any],
    puzzle: Puzzle,
    activity: Activity,
    clock: int,
    performances: dict[str, Any],
) -> Scene:
    caches = caches_of(stage)
    cell = caches.cells[tile_index(player["x"]), tile_index(player["y"])]
    scene = Scene(stage, caches, Player(cell=cell, **player), puzzle, activity, clock)
    for id, (plan, start, clip) in performances.items():
        receiver = stage.receivers[id]
        plan = plan._replace(performance=receiver.shape.device.performances[plan.performance])
        activity.performances[id] = played(scene, receiver, plan, start, clip)
    return scene


def _recipe(stage: Stage) -> _Recipe:
    if stage not in _RECIPES:
        content, level = stage.content, stage.level
        path = content.level_files.get(level.name)
        has_name = level.source.document and level.source.document.file == str(path)
        _RECIPES[stage] = _Recipe(
            _packed(([folder.as_posix() for folder in content.folders], copies_of(content))),
            _packed((level.name if has_name else level, stage.placed)),
            stage_digest(stage),
        )
    return _RECIPES[stage]


@functools.lru_cache(maxsize=64)
def _stage(recipe: _Recipe) -> Stage:
    content, (level, placed) = _content(recipe.team_content), _unpacked(recipe.level_and_placed)
    stage = build_stage(content, content.level(level) if isinstance(level, str) else level)
    stage = with_things(stage, placed) if placed else stage
    if stage_digest(stage) != recipe.digest:
        raise BadInput("the snapshot was made with other shipped content, or another version")
    _RECIPES[stage] = recipe
    return stage


@functools.lru_cache(maxsize=8)
def _content(team_content: bytes) -> Content:
    folders, copies = _unpacked(team_content)
    return content_from_copies(map(Path, folders), copies) if folders else load_content()


def _packed(value: object) -> bytes:
    return zlib.compress(pickle.dumps(value))


def _unpacked(data: bytes) -> Any:
    return pickle.loads(zlib.decompress(data))
