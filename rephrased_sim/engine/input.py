"""The one way into the simulation: what the player does in one tick."""

import typing
from collections.abc import Sequence
from typing import Literal, NamedTuple

import attrs

from rephrased_sim.basics.problems import BadInput, quoted

STICK_FULL = 1000

BoardAction = Literal["open", "close", "confirm", "clear", "toggle", "up", "down", "left", "right"]
PalaceAction = Literal["enter", "back", "leave"]


class Stick(NamedTuple):
    """The stick in world axes, in thousandths of its full throw."""

    x: int = 0
    y: int = 0


def _round_stick(move: Sequence[float]) -> Stick:
    if isinstance(move, Stick):
        return move
    if len(move) != 2 or not (-1 <= move[0] <= 1 and -1 <= move[1] <= 1):
        raise BadInput(f"move is two numbers, each from -1 to 1; found {quoted(move)}")
    return Stick(round(float(move[0]) * STICK_FULL), round(float(move[1]) * STICK_FULL))


@attrs.frozen
class Input:
    """A button that is set is pressed in this tick, so holding one presses it in every tick."""

    move: Stick = attrs.field(default=Stick(), converter=_round_stick)
    interact: bool = False
    pickup: bool = False
    drop: bool = False
    board: BoardAction | None = None
    stroke: str | None = None
    """A click on this stroke of the board."""
    palace: PalaceAction | None = None
    reset: bool = False
    replay: bool = False
    """Start the level again from its beginning."""
    unsay: bool = False
    """Take back the last sentence that changed something."""
    recall: str | None = None
    """Pick this learned word on the open board, instead of drawing it."""

    moving: bool = attrs.field(init=False, repr=False, eq=False)
    pressed: bool = attrs.field(init=False, repr=False, eq=False)

    @moving.default
    def _is_moving(self) -> bool:
        return self.move != (0, 0)

    @pressed.default
    def _is_pressed(self) -> bool:
        switches = self.interact or self.pickup or self.drop or self.reset or self.replay
        return bool(
            switches or self.unsay or self.board or self.stroke or self.recall or self.palace
        )

    def __attrs_post_init__(self) -> None:
        if self.pressed:
            for action, choices in ((self.board, _BOARD_ACTIONS), (self.palace, _PALACE_ACTIONS)):
                if action is not None and action not in choices:
                    raise BadInput(f"expected one of {', '.join(choices)}; found {quoted(action)}")


_BOARD_ACTIONS = typing.get_args(BoardAction)
_PALACE_ACTIONS = typing.get_args(PalaceAction)

IDLE = Input()
