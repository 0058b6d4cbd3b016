"""The last save, which is part of the state: making it, and going back to it."""

import attrs

from rephrased_sim.basics.units import Vector
from rephrased_sim.engine import events
from rephrased_sim.engine.camera import follow_camera
from rephrased_sim.engine.knowledge import recorder
from rephrased_sim.engine.knowledge.words import grant, linked_clips
from rephrased_sim.engine.records import Shelf, WordMemory
from rephrased_sim.engine.scenes import open_scene
from rephrased_sim.engine.space.riding import place_at_rest
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import Puzzle, Save, Scene, State


def save(state: State) -> None:
    world = state.world
    _write(state, world.stage.level.name, place_at_rest(world), world.puzzle.copy())


def save_knowledge(state: State) -> None:
    """A clean quit: add what was learned to the last save, and leave its world alone."""
    recorder.end_clip(state)
    if state.save:
        _write(state, state.save.level, state.save.player, state.save.puzzle)
    elif state.knowledge:
        _write(state, state.world.stage.level.name, None, Puzzle())


def reset(state: State) -> None:
    """Return the world to the last save, or to its start. No knowledge is forgotten."""
    recorder.end_clip(state)
    state.emit(events.WorldReset)
    resume(state, state.scene.stage, flags_from_elsewhere(state.scene))
    follow_camera(state)


def replay(state: State) -> None:
    """Start the level again from its beginning, and save there."""
    recorder.end_clip(state)
    state.emit(events.WorldReset)
    open_scene(state, state.scene.stage, Puzzle(flags=flags_from_elsewhere(state.scene)))
    state.past = None
    save(state)
    follow_camera(state)


def take_back(state: State, then: Save | None) -> None:
    """Have the save hold no more of this level than it did then, or it could keep a dead end."""
    name, flags = state.scene.stage.level.name, flags_from_elsewhere(state.scene)
    if state.save is then or not (state.save and state.save.level == name):
        return
    if then and then.level == name:
        _write(state, name, then.player, attrs.evolve(then.puzzle, flags=then.puzzle.flags | flags))
    else:
        _write(state, name, None, Puzzle(flags=flags))


def resume(state: State, stage: Stage, flags: frozenset[str] = frozenset()) -> None:
    """Open the stage as the last save has it. A save of another level only adds to `flags`."""
    last = state.save
    if last and last.level == stage.level.name:
        open_scene(state, stage, last.puzzle.copy(), last.player)
    else:
        open_scene(state, stage, Puzzle(flags=flags | last.puzzle.flags if last else flags))


def load(state: State, last: Save | None, shelf: Shelf) -> None:
    """Start as after a crash: all that is left is the last save and the clips that were kept."""
    next_clip = max(state.shelf.next_clip, shelf.next_clip, last.next_clip if last else 1)
    state.shelf = attrs.evolve(shelf, next_clip=next_clip)
    state.save, state.knowledge, state.recording, state.past = last, {}, None, None
    if last:
        # A clip that was finished but has gone is missing. One that never was counts as none.
        written = {*shelf.lengths, *last.finished_clips}
        state.knowledge = {
            word: _with_only(memory, written) for word, memory in last.knowledge.items()
        }
    grant(state, state.world.stage.level.known)
    recorder.sweep(state)
    resume(state, state.world.stage)


def flags_from_elsewhere(scene: Scene) -> frozenset[str]:
    """Return the flags that this level cannot raise. They were there at its start."""
    return scene.puzzle.flags - {rule.flag for rule in scene.stage.level.flags}


def _with_only(memory: WordMemory, clips: set[int]) -> WordMemory:
    return attrs.evolve(
        memory,
        first_clip=memory.first_clip if memory.first_clip in clips else None,
        recent_clips=tuple(clip for clip in memory.recent_clips if clip in clips),
    )


def _write(state: State, level: str, player: Vector | None, puzzle: Puzzle) -> None:
    finished = linked_clips(state.knowledge) - {state.recording.clip if state.recording else None}
    new = Save(
        level, player, puzzle, state.knowledge, tuple(sorted(finished)), state.shelf.next_clip
    )
    if new == state.save:
        return  # Writing it again would only push a different save out of the backup.
    if state.save:
        in_backup = tuple(sorted(linked_clips(state.save.knowledge)))
        state.shelf = attrs.evolve(state.shelf, in_backup=in_backup)
    state.save = new
