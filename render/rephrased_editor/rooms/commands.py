"""Every command of the Rooms workspace, with its keys."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rephrased_render.world.options import QUALITIES

from rephrased_editor.rooms import arranging
from rephrased_editor.rooms.view.overlays import SWITCHES
from rephrased_editor.window.commands import Command

if TYPE_CHECKING:
    from rephrased_editor.rooms.tab import RoomsTab

GESTURES = (
    ("Right drag", "Pan"),
    ("Space+drag", "Pan"),
    ("Wheel", "Zoom"),
    ("Drag", "Move, or select in a box"),
    ("Ctrl+drag", "Move by 0.1 m"),
    ("Shift+click", "Select more, or place more"),
    ("Click again", "Select what is under it"),
    ("Shift+drag", "Paint a rectangle's rim"),
    ("Ctrl+click", "Pick a tile up"),
    ("Arrows", "Nudge"),
    ("0 to 9", "Paint at that height"),
)
_NUDGES = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}


def commands_of(tab: RoomsTab) -> list[Command]:
    view = tab.viewport

    def has_pieces() -> bool:
        return bool(tab.room.selected)

    def nudge(east: int, north: int) -> None:
        arranging.move(tab.document, tab.room.selected, east * view.step, north * view.step)

    def duplicate() -> None:
        arranging.paste(tab.room, arranging.copied(tab.room), 1, 0, "Duplicate")

    def select_all() -> None:
        tab.room.selection = list(tab.room.now.pieces)

    def zoom(factor: float) -> None:
        view.viewpoint.zoom(factor, view.viewpoint.middle)

    def is_quality(quality: str) -> bool:
        return view.scenery.view.options.quality == quality

    # fmt: off
    return [
        Command("File", "New room", "Ctrl+N", tab.new),
        Command("File", "Open...", "Ctrl+O", tab.ask_to_open),
        Command("File", "Save as...", "Ctrl+Shift+S", lambda: tab.save_as(tab.document)),

        Command("Edit", "Cut", "Ctrl+X", tab.cut, has_pieces),
        Command("Edit", "Copy", "Ctrl+C", tab.copy, has_pieces),
        Command("Edit", "Paste", "Ctrl+V", tab.paste, lambda: tab.can_paste),
        Command("Edit", "Duplicate", "Ctrl+D", duplicate, has_pieces),
        Command("Edit", "Delete", "Delete, Backspace", lambda: arranging.delete(tab.room),
                lambda: tab.room.selection),
        Command("Edit", "Turn left", "R", lambda: arranging.turn(tab.room, 45), has_pieces),
        Command("Edit", "Turn right", "Shift+R", lambda: arranging.turn(tab.room, -45), has_pieces),
        Command("Edit", "Select all", "Ctrl+A", select_all),
        Command("Edit", "Stop, or select nothing", "Esc", tab.step_back),
        *(Command("", "", key, partial(nudge, *way), has_pieces, repeats=True)
          for key, way in _NUDGES.items()),
        *(Command("", "", str(metres), partial(tab.set_height, metres)) for metres in range(10)),

        Command("Tools", "Select", "V", tab.start_selecting),
        Command("Tools", "Brush", "B", partial(tab.start_painting, "brush")),
        Command("Tools", "Rectangle", "X", partial(tab.start_painting, "rectangle")),
        Command("Tools", "Fill", "G", partial(tab.start_painting, "fill")),
        Command("Tools", "Link", "L", tab.start_linking),

        Command("View", "From above", "T", view.flip, is_on=lambda: view.viewpoint.is_plan),
        Command("View", "Frame the room", "F", view.frame_room),
        Command("View", "Zoom in", "=", partial(zoom, 1.25), repeats=True),
        Command("View", "Zoom out", "-", partial(zoom, 0.8), repeats=True),
        *(Command("View", f"Quality: {quality}", "", partial(view.scenery.set_quality, quality),
                  is_on=partial(is_quality, quality))
          for quality in QUALITIES),
        *(Command("Show", switch.label, switch.keys, partial(view.switch, name),
                  is_on=partial(view.shown.__contains__, name))
          for name, switch in SWITCHES.items()),

        Command("Play", "Play from the pointer", "F5", partial(tab.play, from_pointer=True)),
        Command("Play", "Play from the start", "Shift+F5", partial(tab.play, from_pointer=False)),
        Command("Play", "Keep the play as a scenario...", "F6", tab.keep_play,
                lambda: tab.can_keep_play),
    ]
    # fmt: on
