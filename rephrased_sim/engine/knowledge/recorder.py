"""Decides when clips start and end, and which are kept. It never sees a frame."""

import attrs

from rephrased_sim.basics.units import seconds
from rephrased_sim.engine import events
from rephrased_sim.engine.knowledge.words import linked_clips
from rephrased_sim.engine.records import Recording
from rephrased_sim.engine.state import State


def start_or_join(state: State) -> int:
    """Hold a clip for a new sentence, and return its id."""
    tuning, recording = state.scene.stage.tuning, state.recording
    if recording and state.tick - recording.start < tuning.clip_join:
        end = recording.start + tuning.clip_longest
        state.recording = attrs.evolve(recording, end=end, held=True)
        return recording.clip
    end_clip(state)
    sweep(state)
    clip = state.shelf.next_clip
    state.shelf = attrs.evolve(state.shelf, next_clip=clip + 1)
    state.recording = Recording(clip, state.tick, state.tick + tuning.clip_longest)
    state.emit(events.ClipStarted, clip)
    return clip


def release_clip(state: State, recording: Recording) -> None:
    """Let a clip run out, once no orb or performance of its sentences is left."""
    if not recording.held:
        return
    activity, tuning = state.scene.activity, state.scene.stage.tuning
    holders = (activity.orb, *activity.performances.values())
    if not any(holder and holder.clip == recording.clip for holder in holders):
        end = max(state.tick + tuning.clip_post_roll, recording.start + tuning.clip_shortest)
        state.recording = attrs.evolve(recording, end=min(end, recording.end), held=False)


def end_clip(state: State) -> None:
    recording, state.recording = state.recording, None
    if recording is None:
        return
    if recording.keep:
        length = max(1, state.tick - recording.start)
        lengths = {**state.shelf.lengths, recording.clip: length}
        state.shelf = attrs.evolve(state.shelf, lengths=lengths)
        state.note("clips")
        state.emit(events.ClipKept, recording.clip, seconds(length))
    else:
        state.emit(events.ClipDropped, recording.clip)


def sweep(state: State) -> None:
    """Forget the clips that neither knowledge, the last save nor its backup refers to."""
    shelf = state.shelf
    if shelf.guarded:
        return
    spared = linked_clips(state.knowledge).union(shelf.in_backup)
    if state.save:
        spared |= linked_clips(state.save.knowledge)
    lengths = {clip: length for clip, length in shelf.lengths.items() if clip in spared}
    state.shelf = attrs.evolve(shelf, lengths=lengths)
    state.note("clips")
