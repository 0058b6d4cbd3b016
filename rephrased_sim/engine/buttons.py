"""Routes the buttons of one tick to the world, the board or the Mind Palace."""

from rephrased_sim.engine.input import Input
from rephrased_sim.engine.knowledge import palace, saves, unsaying
from rephrased_sim.engine.speech import carrying, drawing
from rephrased_sim.engine.speech.sentences import use_candidate
from rephrased_sim.engine.state import State


def press_buttons(state: State, input: Input) -> None:
    if state.parked:
        _press_in_palace(state, input)
    else:
        _press_in_world(state, input)
    if input.reset or input.replay:
        palace.leave(state)
        saves.replay(state) if input.replay else saves.reset(state)
    elif input.unsay:
        unsaying.unsay(state)


def _press_in_world(state: State, input: Input) -> None:
    hands_are_free = not state.scene.activity.board.open
    if input.interact and hands_are_free:
        use_candidate(state)
    if input.board:
        drawing.act(state, input.board)
    if input.stroke:
        drawing.toggle(state, input.stroke)
    if input.recall:
        drawing.pick(state, input.recall)
    if input.pickup and hands_are_free:
        carrying.pick_up(state)
    if input.drop and hands_are_free:
        carrying.drop(state)
    if input.palace == "enter":
        drawing.close(state)
        palace.enter(state)


def _press_in_palace(state: State, input: Input) -> None:
    if input.interact:
        palace.focus_on_candidate(state)
    if input.palace == "back":
        palace.step_back(state)
    elif input.palace == "leave":
        palace.leave(state)
