"""The keys of what is selected, the level's own keys, and a list of all that is in the room."""

import functools
from typing import Any

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from rephrased_editor.rooms.arranging import shown_id
from rephrased_editor.rooms.panels.form import Form, Subject
from rephrased_editor.rooms.pieces import START, Piece
from rephrased_editor.rooms.room import Room
from rephrased_editor.rooms.schema import keys_of
from rephrased_editor.rooms.view.marks import icon_and_colour
from rephrased_editor.rooms.view.viewport import Viewport
from rephrased_editor.window import style
from rephrased_editor.window.editor import Editor
from rephrased_editor.window.widgets import em, say
from rephrased_sim.basics.units import Size
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.reactions import Reaction
from rephrased_sim.content.schema.things import THING_KINDS, THING_LISTS

_EDITED_IN_THE_VIEW = ("name", "map", "reactions", *THING_LISTS)


class Inspector:
    def __init__(self, editor: Editor, viewport: Viewport) -> None:
        self._editor, self._viewport, self._form = editor, viewport, Form(editor)

    def draw(self) -> None:
        """With nothing selected, it shows the level's own keys."""
        room = self._viewport.room
        things = [piece for piece in room.selected if piece.id != START]
        if things:
            self._draw_things(room, things)
        elif reactions := room.selected_reactions:
            self._draw_reaction(room, reactions[0])
        else:
            _heading("level", f"The room {room.document.path.stem}")
            defaults = {"theme": room.content.theme_of(room.now.stage.level)}
            subject = Subject(
                room.document, Level, [()], room.now.errors, defaults, hidden=_EDITED_IN_THE_VIEW
            )
            self._form.draw(subject)

    def end_frame(self) -> None:
        self._form.end_frame()

    def _draw_things(self, room: Room, things: list[Piece]) -> None:
        first, kinds = things[0], {piece.kind for piece in things}
        if len(kinds) > 1:
            _heading("", f"{len(things)} things")
            say("Select things of one kind to set their keys together.", style.QUIET)
            return
        is_one = len(things) == 1
        _heading(
            first.kind, f"The {first.kind} {first.id}" if is_one else f"{len(things)} {first.kind}s"
        )
        subject = Subject(
            room.document,
            THING_KINDS[first.kind],
            [piece.keys for piece in things],
            room.now.errors,
            _filled_in(first) if is_one else {},
            setters={"id": functools.partial(self._rename, room, first.id)},
            hidden=() if is_one else ("id",),
        )
        self._form.draw(subject)
        links = (link for link in room.now.links if first in (link.cause, link.target))
        reactions = [
            id for id in dict.fromkeys(link.owner for link in links) if id in room.now.reactions
        ]
        if reactions and is_one:
            imgui.separator_text("Its reactions")
            for id in reactions:
                self._draw_entry(room, id, "reaction", _in_words(room, id))

    def _draw_reaction(self, room: Room, id: str) -> None:
        _heading("reaction", f"The reaction {id}")
        subject = Subject(
            room.document,
            Reaction,
            [room.now.reactions[id][0]],
            room.now.errors,
            choices={"target": list(room.now.stage.receivers)},
            setters={"id": functools.partial(self._rename, room, id)},
        )
        self._form.draw(subject)

    def _rename(self, room: Room, id: str, new_id: str | None) -> None:
        left = room.workspace.rename(room.document, id, (new_id or "").strip())
        room.selection = [(new_id or "").strip() if one == id else one for one in room.selection]
        if left:
            self._editor.banners.tell("\n".join(left), style.WARNING)

    def draw_contents(self) -> None:
        room = self._viewport.room
        rows = [(piece.id, piece.kind, _what(piece)) for piece in room.now.pieces.values()]
        rows += [(id, "reaction", _in_words(room, id)) for id in room.now.reactions]
        clipper = imgui.ListClipper()
        clipper.begin(len(rows))
        while clipper.step():
            for row in rows[clipper.display_start : clipper.display_end]:
                self._draw_entry(room, *row)

    def _draw_entry(self, room: Room, id: str, kind: str, remark: str) -> None:
        (icon, colour), version = icon_and_colour(kind), room.now
        piece = version.pieces.get(id)
        is_bad = (piece.keys if piece else version.reactions[id][0]) in version.bad_rows
        imgui.push_style_color(imgui.Col_.text, imgui.ImVec4(*style.BAD if is_bad else colour))
        imgui.text_unformatted(icons.ICON_FA_TRIANGLE_EXCLAMATION if is_bad else icon)
        imgui.pop_style_color()
        imgui.same_line(em(1.9))
        if imgui.selectable(f"{shown_id(id)}##{kind}", id in room.selection)[0]:
            room.select(id, toggles=imgui.get_io().key_shift or imgui.get_io().key_ctrl)
            self._viewport.point_out([piece.home] if piece else [])
        imgui.same_line()
        imgui.push_style_color(imgui.Col_.text, imgui.ImVec4(*style.UNSET))
        imgui.text_unformatted(remark)
        imgui.pop_style_color()


def _heading(kind: str, text: str) -> None:
    icon, colour = icon_and_colour(kind)
    say(icon, colour)
    imgui.same_line()
    say(text)
    imgui.separator()


def _what(piece: Piece) -> str:
    return str(piece.row.get("word") or piece.row.get("device") or piece.row.get("noun") or "")


def _in_words(room: Room, id: str) -> str:
    row = room.now.reactions[id][1]
    return f"when {row.get('when')}"


def _filled_in(piece: Piece) -> dict[str, Any]:
    """Return what the engine made of the keys that are left out. Mostly it keeps their names."""
    actor, receiver = piece.actor, piece.receiver
    keys = keys_of(THING_KINDS[piece.kind]).keys() - {"when", "reach"}
    found = {key: getattr(actor, key) for key in keys if hasattr(actor, key)}
    found |= {
        "z": round(piece.home[2] * 1000),
        "size": Size(*(round(side * 1000) for side in piece.size)),
    }
    if receiver:
        found |= {
            "noun": receiver.noun.name,
            "device": receiver.shape.device.name,
            "status": receiver.initial.status,
            "radius": receiver.radius,
            "path": receiver.shape.path[1:],
            "beam": receiver.beam_length or None,
            "reach": receiver.mirror_reach or None,
        }
    return found
