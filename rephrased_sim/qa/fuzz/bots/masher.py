"""A bot that holds the stick and presses buttons with no idea of what they do."""

import typing
from typing import Any

from rephrased_sim.engine.input import STICK_FULL, BoardAction, Input, PalaceAction, Stick
from rephrased_sim.engine.space.geometry import DIRECTIONS
from rephrased_sim.qa.fuzz.dice import Dice
from rephrased_sim.qa.fuzz.trial import Trial
from rephrased_sim.script.writing import input_line

# How rarely each is among the buttons of one press.
_SWITCH_ODDS = {"interact": 2, "pickup": 4, "drop": 5, "unsay": 20, "reset": 40, "replay": 120}


def mash(dice: Dice, trial: Trial) -> None:
    for _ in range(dice.between(1, 12)):
        state = trial.session.state
        if dice.one_in(2) and not state.scene.activity.board.open:
            trial.attempt(input_line(Input(move=_stick(dice)), dice.between(1, 90)))
            continue
        buttons: dict[str, Any] = {
            button: dice.one_in(odds) for button, odds in _SWITCH_ODDS.items()
        }
        if state.scene.activity.board.open or dice.one_in(6):
            buttons["board"] = dice.pick(("open", "close", *typing.get_args(BoardAction)))
        if dice.one_in(4):
            buttons["stroke"] = dice.pick(list(trial.referee.content.board.bits))
        if dice.one_in(8):
            buttons["recall"] = dice.pick(list(trial.referee.content.words))
        if dice.one_in(2 if state.parked else 40):
            buttons["palace"] = dice.pick(typing.get_args(PalaceAction))
        stick = _stick(dice) if dice.one_in(2) else Stick()
        trial.attempt(input_line(Input(move=stick, **buttons), dice.pick((1, 1, 1, 2, 5))))


def _stick(dice: Dice) -> Stick:
    """Keys give the eight directions, and a pad anything down to a drift."""
    if dice.one_in(2):
        return Stick(*(axis * STICK_FULL for axis in dice.pick(DIRECTIONS)))
    throw = dice.pick((STICK_FULL, STICK_FULL, STICK_FULL, 20))
    return Stick(dice.between(-throw, throw), dice.between(-throw, throw))
