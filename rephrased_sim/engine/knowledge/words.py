"""What the player knows of each word, and which clips show it."""

from collections.abc import Iterable

import attrs

from rephrased_sim.engine import events
from rephrased_sim.engine.records import Knowledge, WordMemory
from rephrased_sim.engine.state import State

_UNKNOWN = WordMemory()


def recall(state: State, word: str) -> WordMemory:
    return state.knowledge.get(word, _UNKNOWN)


def linked_clips(knowledge: Knowledge) -> set[int]:
    return {clip for memory in knowledge.values() for clip in memory.clips}


def mark_used(state: State, *words: str) -> None:
    for word in words:
        if not recall(state, word).used:
            _remember(state, word, attrs.evolve(recall(state, word), used=True))


def grant(state: State, words: Iterable[str]) -> None:
    """Let the player know words that they did not learn by use."""
    for word in words:
        if not recall(state, word).learned:
            _remember(state, word, attrs.evolve(recall(state, word), learned=True))


def succeed(state: State, words: Iterable[str], clip: int | None) -> None:
    """A receiver applied a rule: learn the sentence's words, and keep its clip for them."""
    recording = state.recording
    if recording is None or recording.clip != clip:
        clip = None  # It ended before the sentence did anything, so it does not show that.
    elif not recording.keep:
        state.recording = attrs.evolve(recording, keep=True)
    for word in words:
        memory = recall(state, word)
        if not memory.learned:
            state.emit(events.Learned, word)
        first, recent = memory.first_clip, memory.recent_clips
        if clip is not None and clip not in recent:
            first, recent = first or clip, (clip, *recent)[: state.scene.stage.tuning.recent_clips]
        _remember(state, word, WordMemory(True, True, first, recent))


def _remember(state: State, word: str, memory: WordMemory) -> None:
    if memory != recall(state, word):
        state.knowledge = {**state.knowledge, word: memory}
        state.changed += (("used", word), ("learned", word), ("clips", None))
