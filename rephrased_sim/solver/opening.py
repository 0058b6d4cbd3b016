"""Gets from any state to one that the search can start from."""

import contextlib

from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.units import format_thousandths
from rephrased_sim.engine.resting import Restless, is_at_rest
from rephrased_sim.engine.space.geometry import HEADINGS
from rephrased_sim.engine.state import State
from rephrased_sim.engine.things.plate import PLAYER
from rephrased_sim.script.session import Session
from rephrased_sim.solver.model.one_room import OneRoom

_CLEAR_OF_A_PLATE_MM = 300


def opened(state: State) -> tuple[list[str], State]:
    """Return some lines, and the state that they lead to. Raise `Restless` if none is at rest."""
    lines = ["palace leave"] * bool(state.parked) + [
        "board close"
    ] * state.world.activity.board.open
    lines, state = _typed(state, [], *lines)
    if is_at_rest(state.scene) or not state.scene.clock:
        return lines, state
    try:
        return _typed(state, lines, "settle")
    except Restless:
        # A door that shuts itself is opened again and again by a plate that is stood on.
        for walk in _walks_off_plates(state):
            with contextlib.suppress(Failure):
                return _typed(state, lines, walk, "settle")
        raise


def _typed(state: State, so_far: list[str], *more: str) -> tuple[list[str], State]:
    playthrough, state, lines = OneRoom(state.scene.stage.content), state.copy(), [*so_far]
    session = Session(playthrough)
    for text in more:
        lines += playthrough.run(session, state, text)[0]
    return lines, state


def _walks_off_plates(state: State) -> list[str]:
    scene, walks = state.scene, []
    for id in scene.activity.resting.get(PLAYER, ()):
        plate = scene.stage.plates[id]
        beyond = plate.area.grown(_CLEAR_OF_A_PLATE_MM)
        for east, north in HEADINGS:
            far = (plate.home.x + east * (1 << 40), plate.home.y + north * (1 << 40))
            walks.append(f"walk {' '.join(map(format_thousandths, beyond.nearest(*far)))}")
    return walks
