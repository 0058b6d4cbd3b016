"""Nothing learned is forgotten, clips last as long as they are linked, and a save loads alike."""

from collections.abc import Sequence

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.basics.units import Vector
from rephrased_sim.engine.input import IDLE
from rephrased_sim.engine.knowledge import saves
from rephrased_sim.engine.reactions.acting import forget_counts
from rephrased_sim.engine.state import Save, Scene, State
from rephrased_sim.engine.tick import step
from rephrased_sim.qa.fuzz.invariants.layout import Layout, can_walk
from rephrased_sim.qa.fuzz.invariants.plates import check_plates
from rephrased_sim.qa.fuzz.invariants.player import check_can_leave, check_footing
from rephrased_sim.qa.fuzz.invariants.pushes import last_firm_ground
from rephrased_sim.qa.fuzz.invariants.reactions import check_counts
from rephrased_sim.qa.fuzz.invariants.sameness import difference
from rephrased_sim.qa.fuzz.invariants.violation import Violation, spot
from rephrased_sim.storage.save_format import save_from_text, save_to_text


def check_knowledge(before: State, after: State) -> None:
    if after.knowledge is not before.knowledge:
        for word, was in before.knowledge.items():
            now = after.knowledge.get(word)
            if now is None or now.learned < was.learned or now.used < was.used:
                raise Violation("knowledge", f"{word} was forgotten")
            if was.first_clip not in (None, now.first_clip):
                raise Violation("knowledge", f"{word} lost its first clip")


def check_clips(before: State, after: State) -> None:
    recording = after.recording
    if recording and not recording.start <= after.tick < recording.end:
        raise Violation("clips", f"clip {recording.clip} is recorded past its end")
    if after.shelf is before.shelf and after.knowledge is before.knowledge:
        return
    # A save can come with clips missing, but play loses none.
    if lost := _missing_clips(after) - _missing_clips(before):
        raise Violation("clips", f"a word links to clip {min(lost)}, which is not stored")


def _missing_clips(state: State) -> set[int]:
    linked = {clip for memory in state.knowledge.values() for clip in memory.clips}
    return linked - {*state.shelf.lengths, state.recording.clip if state.recording else None}


def check_save(state: State, trail: Sequence[Vector]) -> None:
    """Save a copy of this moment, write that as text, read it back and load it."""
    loaded = state.copy()
    saves.save(loaded)
    assert loaded.save
    read = _written_and_read(loaded.save)
    if found := difference(loaded.save, read, "save"):
        raise Violation("save", f"written and read back, {found}")
    saves.load(loaded, read, loaded.shelf)
    loaded.take_events()

    was, now = state.world, loaded.scene
    if found := difference(was.puzzle, now.puzzle, "puzzle"):
        raise Violation("save", f"saved and loaded, {found}")
    if found := difference(_learned(state), _learned(loaded), "what is learned"):
        raise Violation("save", f"saved and loaded, {found}")
    try:
        check_footing(Layout.of(now), now.player.position)
        check_can_leave(now)
        check_plates(now)
        check_counts(loaded, {})
    except Violation as violation:
        raise Violation("save", f"once loaded, {violation.message}") from None
    # One who was shut inside a solid stood nowhere, and a load may well set them beside it.
    if any(Layout.of(scene).shuts_in(scene.player.position) for scene in (was, now)):
        return
    # What is in motion is saved as settled, and that can move the player and the light.
    if was.activity.performances:
        _check_same_side(state, now, trail)
    else:
        if was.player.position != now.player.position:
            places = (spot(scene.player.position) for scene in (was, now))
            raise Violation("save", "the player saved at {} loads at {}".format(*places))
        if found := difference(was.activity.beams, now.activity.beams, "beams"):
            raise Violation("save", f"saved and loaded, {found}")


def _check_same_side(state: State, loaded: Scene, trail: Sequence[Vector]) -> None:
    """Saving in mid-motion and loading gets the player past nothing that waiting would not."""
    waiting = State(state.world.copy(), knowledge=state.knowledge, shelf=state.shelf)
    waiting.scene.activity.orb = None  # A save leaves it out.
    while waiting.scene.activity.performances:
        forget_counts(waiting.scene)  # What they go on to do, they do after a load too.
        step(waiting, IDLE)
    rest, place = waiting.scene.player.position, loaded.player.position
    # Going back to firm ground gets past nothing. Set-up can leave it unknown where that was.
    firm = last_firm_ground(loaded, trail) or last_firm_ground(loaded, [place])
    if not can_walk([Layout.of(loaded)], [rest, firm or rest], place):
        places = spot(state.world.player.position), spot(place), spot(rest)
        message = (
            "the player saved at {} loads at {}, with no way there from {}, where waiting ends"
        )
        raise Violation("far side", message.format(*places), "in a save")


def _written_and_read(save: Save) -> Save:
    try:
        return save_from_text(save_to_text(save))
    except BadInput as error:
        raise Violation("save", f"it cannot be read back: {error}") from None


def _learned(state: State) -> set[str]:
    return {word for word, memory in state.knowledge.items() if memory.learned}
