"""A tool says what a press of the left button starts. A drag then has the pointer until release."""

from collections.abc import Sequence

import attrs
from rephrased_render.world.projection import Point

from rephrased_editor.documents.painting import Cell
from rephrased_editor.rooms.pieces import Piece
from rephrased_editor.rooms.view.ground import Ground
from rephrased_editor.rooms.view.ink import Ink
from rephrased_editor.rooms.view.viewpoint import Pixel, Viewpoint, cell_of

_FINE_STEP = 0.1


@attrs.frozen
class Pointer:
    viewpoint: Viewpoint
    ground: Ground
    pixel: Pixel
    point: Point
    """On the ground that it is over."""
    pieces: Sequence[Piece]
    """All that are under it, the likeliest first."""
    tag: str | None
    """The id whose label it is on."""
    step: float
    shift: bool
    ctrl: bool

    @property
    def cell(self) -> Cell:
        return cell_of(self.point)

    @property
    def piece(self) -> Piece | None:
        return self.pieces[0] if self.pieces else None

    def at_height(self, height: float) -> Point:
        return self.viewpoint.point_at(self.pixel, height)

    def snapped(self, metres: float, like: float = 0, coarsest: float = 1) -> float:
        """In whole tiles, what lay between two tiles, as `like` may, stays between two."""
        step, phase = min(coarsest, _FINE_STEP if self.ctrl else self.step), round(like * 2) % 2 / 2
        return round(round((metres - phase) / step) * step + phase, 3)


class Drag:
    def move(self, pointer: Pointer) -> None:
        """Called in each frame while the button is down."""

    def draw(self, ink: Ink) -> None:
        pass

    def finish(self, pointer: Pointer) -> None:
        pass


class Tool:
    hint = ""
    """How to use it, for the line under the view."""
    points_at_things = False

    def hover(self, ink: Ink, pointer: Pointer) -> None:
        """Show what a press would do."""

    def draw(self, ink: Ink) -> None:
        """Show its handles, wherever the pointer is."""

    def press(self, pointer: Pointer) -> Drag | None:
        raise NotImplementedError
