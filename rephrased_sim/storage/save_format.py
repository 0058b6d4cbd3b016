"""A save as JSON text, and back."""

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.engine.knowledge.words import linked_clips
from rephrased_sim.engine.state import Save
from rephrased_sim.storage import documents

SAVE_VERSION = 1


def save_to_text(save: Save) -> str:
    return documents.to_text(documents.to_document(save, SAVE_VERSION))


def save_from_text(text: str) -> Save:
    """Raise `NewerVersion` for a later release's save, and `BadInput` for a damaged one."""
    return check_save(documents.from_document(documents.from_text(text), Save, SAVE_VERSION))


def check_save(save: Save) -> Save:
    linked = linked_clips(save.knowledge)
    if save.next_clip < 1 or not all(0 < clip < save.next_clip for clip in linked):
        raise BadInput("expected clip ids that count from 1, and are below next_clip")
    return save
