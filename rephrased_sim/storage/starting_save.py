"""The save and the shelf that a playthrough began from, as one line of JSON for a scenario."""

import json

import attrs

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.engine.records import Shelf
from rephrased_sim.engine.state import Save
from rephrased_sim.storage import documents
from rephrased_sim.storage.save_format import SAVE_VERSION, check_save


@attrs.frozen
class _Start:
    save: Save | None
    clip_ticks: tuple[tuple[int, ...], ...]
    """Each stored clip's id and length."""
    next_clip: int
    in_backup: tuple[int, ...]
    guarded: bool


def start_to_text(save: Save | None, shelf: Shelf) -> str:
    """Return ASCII with no apostrophe, so that any part of it can be put in quotes."""
    lengths = tuple(sorted(shelf.lengths.items()))
    start = _Start(save, lengths, shelf.next_clip, shelf.in_backup, shelf.guarded)
    text = json.dumps(documents.to_document(start, SAVE_VERSION), separators=(",", ":"))
    return text.replace("'", "\\u0027")


def start_from_text(text: str) -> tuple[Save | None, Shelf]:
    start = documents.from_document(documents.from_text(text), _Start, SAVE_VERSION)
    if not all(
        len(pair) == 2 and 0 < pair[0] < start.next_clip and pair[1] > 0
        for pair in start.clip_ticks
    ):
        raise BadInput("expected clip_ticks to hold pairs: an id below next_clip, and a length")
    lengths = {pair[0]: pair[1] for pair in start.clip_ticks}
    shelf = Shelf(lengths, start.next_clip, start.in_backup, start.guarded)
    return start.save and check_save(start.save), shelf
