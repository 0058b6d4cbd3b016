"""Moves a game in play onto an edited version of its room, keeping what still makes sense."""

import itertools
import math

import attrs

from rephrased_sim.basics.units import TILE_MM, Vector
from rephrased_sim.content.schema.tile_map import tile_index
from rephrased_sim.engine.camera import follow_camera
from rephrased_sim.engine.devices.bodies import body, body_at_rest
from rephrased_sim.engine.knowledge import recorder
from rephrased_sim.engine.scenes import new_scene, open_scene
from rephrased_sim.engine.space.riding import put_near
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import Puzzle, Scene, State

_TILES_TO_FLOOR = 3
"""How far Sol is moved from a tile that is no longer floor, before he goes back to the start."""


def carry_over(state: State, new: Stage) -> None:
    """Motions are finished, and a pending word, an orb and what unsay could undo are dropped."""
    world, old = state.world, state.world.stage
    shift = _shift(old, new)
    puzzle = _kept(world.puzzle, old, new, shift)
    place = _ridden_place(world, new_scene(new, puzzle.copy())) or _moved(
        world.player.position, shift
    )
    if (save := state.save) and save.level == old.level.name:
        saved_place = save.player and _moved(save.player, shift)
        state.save = attrs.evolve(
            save, player=saved_place, puzzle=_kept(save.puzzle, old, new, shift)
        )
    recorder.end_clip(state)
    # A word that the room no longer grants stays only if Sol has used it.
    state.knowledge = {
        word: memory
        for word, memory in state.knowledge.items()
        if memory.used or word not in old.level.known
    }
    state.past = None
    open_scene(state, new, puzzle, _on_ground(new, puzzle, place))
    follow_camera(state)


def _shift(old: Stage, new: Stage) -> Vector:
    """A map that grows to the west or the south moves the start and every thing alike."""
    pairs = [(old.level.start, new.level.start)]
    pairs += [(old.actors[id].home, new.actors[id].home) for id in old.actors if id in new.actors]
    shifts = {Vector(after.x - before.x, after.y - before.y) for before, after in pairs}
    return shifts.pop() if len(shifts) == 1 and old.level.map != new.level.map else Vector()


def _moved(point: Vector, shift: Vector) -> Vector:
    return Vector(point.x + shift.x, point.y + shift.y, point.z + shift.z)


def _kept(puzzle: Puzzle, old: Stage, new: Stage, shift: Vector) -> Puzzle:
    """A thing whose first state was edited shows that state, since that is what was asked for."""

    def is_same_receiver(id: str) -> bool:
        before, after = old.receivers.get(id), new.receivers.get(id)
        if not (before and after and before.noun.name == after.noun.name):
            return False
        return (before.initial, before.thing.angle) == (after.initial, after.thing.angle)

    def is_same_rune(id: str) -> bool:
        before, after = old.runes.get(id), new.runes.get(id)
        if not (before and after and after.thing.portable):
            return False
        return _moved(before.home, shift)[:2] == after.home[:2]

    def floored(point: Vector) -> Vector | None:
        moved = _moved(point, shift)
        before, after = old.tiles.floor(point.x, point.y), new.tiles.floor(moved.x, moved.y)
        return moved if before == after else None if after is None else moved._replace(z=after)

    dropped = {id: floored(at) for id, at in puzzle.dropped.items() if is_same_rune(id)}
    return attrs.evolve(
        puzzle,
        receivers={id: kept for id, kept in puzzle.receivers.items() if is_same_receiver(id)},
        dropped={id: at for id, at in dropped.items() if at},
        carrying=puzzle.carrying if is_same_rune(puzzle.carrying or "") else None,
        checkpoint=puzzle.checkpoint if puzzle.checkpoint in new.actors else None,
        solved=puzzle.solved and bool(new.level.goal) and new.level.goal == old.level.goal,
    )


def _ridden_place(old: Scene, new: Scene) -> Vector | None:
    """Sol stays on what he rides, wherever that now comes to rest."""
    id = old.player.mount[0] if old.player.mount else ""
    if id not in new.stage.receivers:
        return None
    before = body(old, old.stage.receivers[id]).position
    after = body_at_rest(new, new.stage.receivers[id]).position
    return _moved(
        old.player.position, Vector(*(to - at for at, to in zip(before, after, strict=True)))
    )


def _on_ground(stage: Stage, puzzle: Puzzle, place: Vector) -> Vector:
    scene, steps = new_scene(stage, puzzle.copy()), range(-_TILES_TO_FLOOR, _TILES_TO_FLOOR + 1)
    column, row = tile_index(place.x), tile_index(place.y)
    tiles = [
        Vector((column + east) * TILE_MM, (row + north) * TILE_MM, place.z)
        for east, north in itertools.product(steps, steps)
    ]
    spots = (place, *sorted(tiles, key=lambda tile: math.dist(tile, place)))
    return next((scene.player.position for spot in spots if put_near(scene, spot)), place)
