"""The Mind Palace: a level made from knowledge, with a pedestal for each learned word."""

import math

import attrs

from rephrased_sim.basics.units import TILE_MM, Coordinate, Vector
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.things import Rune
from rephrased_sim.content.schema.tile_map import Tile
from rephrased_sim.content.schema.vocabulary import Name, ThemeName, WordName
from rephrased_sim.engine import events
from rephrased_sim.engine.consequences import follow_between_ticks
from rephrased_sim.engine.knowledge import recorder
from rephrased_sim.engine.knowledge.words import recall
from rephrased_sim.engine.records import Viewing
from rephrased_sim.engine.scenes import new_scene
from rephrased_sim.engine.staging import build_stage
from rephrased_sim.engine.state import State

LEVEL_NAME = "mind_palace"

_PEDESTAL = Tile("o", height=Coordinate(800), surface="pedestal")
_TILES_APART = 4


def pedestal_id(word: str) -> Name:
    return Name(f"pedestal_{word}")


def enter(state: State) -> None:
    content = state.scene.stage.content
    # The world's clock stops, so a clip that ran on would show the palace instead.
    recorder.end_clip(state)
    # The rest of this tick is the palace's, so the world must first follow what changed in it.
    follow_between_ticks(state)
    words = [word for word in content.words if recall(state, word).learned]
    state.parked, state.scene = state.scene.copy(), new_scene(build_stage(content, _level(words)))
    state.emit(events.PalaceEntered)


def leave(state: State) -> None:
    if state.parked:
        step_back(state)
        state.scene, state.parked = state.parked.copy(), None
        state.emit(events.PalaceLeft)
        # Entering dropped the clip of an orb that has yet to do anything, so it needs another.
        activity = state.scene.activity
        if activity.orb and activity.orb.clip not in state.shelf.lengths:
            activity.orb = attrs.evolve(activity.orb, clip=recorder.start_or_join(state))


def focus_on_candidate(state: State) -> None:
    pedestal = state.scene.activity.candidate
    if pedestal is None or state.viewing:
        return
    word = state.scene.stage.runes[pedestal].thing.word
    clips, stored = recall(state, word).clips, state.shelf.lengths
    state.viewing = Viewing(
        word, pedestal, state.tick, tuple(clip for clip in clips if clip in stored)
    )
    state.emit(events.PalaceFocused, word)
    for clip in clips:
        state.emit(events.PlaybackStarted if clip in stored else events.PlaybackMissing, clip)


def step_back(state: State) -> None:
    if state.viewing:
        for clip in state.viewing.clips:
            state.emit(events.PlaybackStopped, clip)
        state.viewing = None
        state.emit(events.PalaceFocused, None)


def ticks_to_loop(state: State, viewing: Viewing, clip: int) -> int:
    length = state.shelf.lengths[clip]
    return length - (state.tick - viewing.since) % length


def follow_playback(state: State, viewing: Viewing) -> None:
    for clip in viewing.clips:
        if (
            state.tick > viewing.since
            and (state.tick - viewing.since) % state.shelf.lengths[clip] == 0
        ):
            state.emit(events.PlaybackLooped, clip)


def _level(words: list[str]) -> Level:
    """Lay the pedestals out in rows, on a terrace just large enough for them."""
    per_row = math.isqrt(max(len(words), 1) - 1) + 1
    width = per_row * _TILES_APART + 3
    depth = -(-max(len(words), 1) // per_row) * _TILES_APART + 4
    rows = [["."] * width for _ in range(depth)]
    rows[-1] = ["#"] * width
    for tiles in rows:
        tiles[0] = "#"
    pedestals = []
    for index, word in enumerate(words):
        row, column = (_TILES_APART * place for place in divmod(index, per_row))
        row, column = row + 4, column + 3
        rows[row][column] = _PEDESTAL.symbol
        x, y = Coordinate(column * TILE_MM), Coordinate(row * TILE_MM)
        pedestals.append(
            Rune(id=pedestal_id(word), word=WordName(word), x=x, y=y, form="structure")
        )
    return Level(
        LEVEL_NAME,
        title="The Mind Palace",
        theme=ThemeName(LEVEL_NAME),
        map="\n".join("".join(row) for row in reversed(rows)),
        legend=(_PEDESTAL,),
        start=Vector(width // 2 * TILE_MM, TILE_MM),
        board=False,
        runes=tuple(pedestals),
    )
