"""The view in the middle: it follows the mouse, hands it to the tool, and draws the room."""

import math

import attrs
import numpy as np
from imgui_bundle import imgui
from rephrased_render.ui.theme import faded
from rephrased_render.world.projection import Point, metres

from rephrased_editor.rooms.arranging import shown_id
from rephrased_editor.rooms.pieces import START, Area, Piece
from rephrased_editor.rooms.room import Room
from rephrased_editor.rooms.tools.tool import Drag, Pointer, Tool
from rephrased_editor.rooms.view import marks, overlays
from rephrased_editor.rooms.view.grid import draw_grid, draw_numbers, draw_plan_marks
from rephrased_editor.rooms.view.ground import Ground
from rephrased_editor.rooms.view.ink import Ink, Tag
from rephrased_editor.rooms.view.links import draw_links
from rephrased_editor.rooms.view.scenery import Scenery
from rephrased_editor.rooms.view.viewpoint import Pixel, Viewpoint
from rephrased_editor.window import style
from rephrased_editor.window.editor import Editor
from rephrased_editor.window.widgets import em
from rephrased_sim.basics.units import format_number
from rephrased_sim.engine.state import Scene, State

_ZOOM_A_NOTCH = 1.45
_LEAST_FRAMED = 16
_WIDEST_FRAMED_IN_3D = 64
_SMALLEST_TILE_WITH_IDS_EMS = 0.6
_MOST_IDS = 150
_LABEL_SCALE = 0.85
_BEACON_SECONDS = 2.5


class Viewport:
    def __init__(self, editor: Editor, room: Room, tool: Tool) -> None:
        self._editor, self.room, self.tool = editor, room, tool
        self.scenery = Scenery(editor.window.context, lambda found: editor.banners.tell(str(found)))
        self.viewpoint = Viewpoint()
        self.shown = set(overlays.ON_AT_FIRST)
        self.step = 1.0
        """What things snap to, in metres."""
        self.bare_height = 0.0
        """The height at which the pointer is, where there is no ground."""
        self.pointer: Pointer | None = None
        self.drag: Drag | None = None
        self.remark = ""
        """What is under the pointer, in words."""
        self.tags: list[Tag] = []
        self._grip: Point | None = None
        self._wants_framing = True
        self._framed: Viewpoint | None = None
        self._beacons: tuple[list[Point], float] = [], 0

    @property
    def ground(self) -> Ground:
        return self.scenery.ground_of(self.room.now.stage)

    def frame_room(self) -> None:
        self._wants_framing = True

    def flip(self) -> None:
        """Change between the two views. What is in the middle stays there."""
        viewpoint = self.viewpoint
        middle = self.ground.point_at(viewpoint, viewpoint.middle, 0)
        viewpoint.is_plan = not viewpoint.is_plan
        viewpoint.look_at(middle)
        viewpoint.zoom(1, viewpoint.middle)

    def switch(self, overlay: str) -> None:
        self.shown ^= {overlay}

    def point_out(self, points: list[Point]) -> None:
        """Bring places into view, and ring them for a moment."""
        self._beacons = points, imgui.get_time()
        if points and not self.viewpoint.shows(self.viewpoint.project(points[0]), -em(4)):
            self.viewpoint.look_at(points[0])

    def cancel_drag(self) -> None:
        self.drag = None
        self.room.document.cancel_step()

    def draw(self, height: float, played: tuple[State, float] | None) -> None:
        """`played` is a moment of a solution, to show in place of the room at rest."""
        viewpoint, (left, top) = self.viewpoint, imgui.get_cursor_screen_pos()
        size = max(1, int(imgui.get_content_region_avail().x)), max(1, int(height))
        # A view that was left as it was framed follows the window's size.
        self._wants_framing |= size != viewpoint.size and viewpoint == self._framed
        viewpoint.corner, viewpoint.size = (round(left), round(top)), size
        if self._wants_framing and min(size) > em(2):
            self._frame()
        buttons = imgui.ButtonFlags_
        any_button = (
            buttons.mouse_button_left | buttons.mouse_button_middle | buttons.mouse_button_right
        )
        imgui.invisible_button("##view", size, any_button)
        self._follow_mouse(is_editable=played is None)
        self._editor.banners.area = left, left + size[0], top + size[1]

        ink = Ink(viewpoint)
        ink.list.push_clip_rect((left, top), (left + size[0], top + size[1]), True)
        imgui.push_font(None, style.TEXT_PIXELS * _LABEL_SCALE)
        self._draw_room(ink, *(played or (self.room.now.state, 1)))
        if played is None:
            self._draw_tool(ink)
        if "grid" in self.shown:
            draw_numbers(ink, self.ground, self.pointer.cell if self.pointer else None)
        imgui.pop_font()
        ink.list.pop_clip_rect()

    def _frame(self) -> None:
        ground, self._wants_framing = self.ground, False
        areas = [piece.area for piece in self.room.now.pieces.values()]
        sides = np.array([ground.area] if ground.tiles.width else areas or [Area(0, 0, 0, 0)])
        low, high = sides.min(0)[:2], sides.max(0)[2:]
        if max(high - low) > _WIDEST_FRAMED_IN_3D:  # All its terrain would take seconds to build.
            self.viewpoint.is_plan = True
        # A small room leaves space to paint more.
        margin = max(2 if self.viewpoint.is_plan else 1, (_LEAST_FRAMED - max(high - low)) / 2)
        area = Area(*(low - margin).tolist(), *(high + margin).tolist())
        self.viewpoint.frame(area, ground.survey.lowest, ground.survey.highest + 2)
        self._framed = attrs.evolve(self.viewpoint)

    # The mouse

    def _follow_mouse(self, *, is_editable: bool) -> None:
        io, viewpoint = imgui.get_io(), self.viewpoint
        is_hovered, is_held = imgui.is_item_hovered(), imgui.is_item_active()
        pixel = io.mouse_pos.x, io.mouse_pos.y
        if is_hovered and io.mouse_wheel:
            viewpoint.zoom(_ZOOM_A_NOTCH**io.mouse_wheel, pixel)
        is_left = imgui.is_mouse_down(imgui.MouseButton_.left)
        is_pressed = imgui.is_item_activated()
        if is_pressed and (not is_left or not is_editable or imgui.is_key_down(imgui.Key.space)):
            self._grip = viewpoint.point_at(pixel, 0)
        if self._grip and is_held:
            viewpoint.hold(self._grip, pixel)
        else:
            self._grip = None
        is_near = (is_hovered or self.drag) and imgui.is_mouse_pos_valid() and not self._grip
        self.pointer = self._pointer_at(pixel) if is_near else None
        with self._editor.attempt():
            self._use_tool(is_pressed=is_pressed, is_left=is_left)
        if self.drag is None:
            self.room.document.end_step()

    def _use_tool(self, *, is_pressed: bool, is_left: bool) -> None:
        """A drag that is refused is over."""
        drag, self.drag, pointer = self.drag, None, self.pointer
        if pointer is None:
            return
        if is_pressed:
            drag = self.tool.press(pointer)
        if drag and imgui.is_key_pressed(imgui.Key.escape):
            self.cancel_drag()
        elif drag:
            drag.move(pointer)
            if is_left:
                self.drag = drag
            else:
                drag.finish(pointer)

    def _pointer_at(self, pixel: Pixel) -> Pointer:
        io, ground, viewpoint = imgui.get_io(), self.ground, self.viewpoint
        point = ground.point_at(viewpoint, pixel, self.bare_height)
        # The smaller a thing, the harder it is to hit, so it goes before what it stands in.
        under = [piece for piece in self._in_view() if self._is_under(piece, pixel)]
        under.sort(key=lambda piece: (piece.size[0] * piece.size[1], piece.home[1] - piece.home[0]))
        tagged = next((tag.id for tag in self.tags if tag.overlaps(pixel)), None)
        if not under and (piece := self.room.now.pieces.get(tagged or "")):
            under.append(piece)
        held = io.key_shift, io.key_ctrl
        return Pointer(viewpoint, ground, pixel, point, under, tagged, self.step, *held)

    def _is_under(self, piece: Piece, pixel: Pixel) -> bool:
        viewpoint, z = self.viewpoint, piece.home[2]
        slack, distance = 4 / viewpoint.scale, math.dist(viewpoint.project(piece.home), pixel)
        if distance > (max(piece.size) + piece.height + 3) * viewpoint.scale:
            return False
        if piece.kind == "zone":  # It is held by its rim, since all the room can be inside it.
            x, y, _ = viewpoint.point_at(pixel, z)
            is_shown = "zones" in self.shown or piece.id in self.room.selection
            return is_shown and piece.area.holds(x, y, slack) and not piece.area.holds(x, y, -slack)
        if not viewpoint.is_plan and (circle := self.scenery.view.glyph_circle(piece.id)):
            middle = viewpoint.corner[0] + circle[0], viewpoint.corner[1] + circle[1]
            if math.dist(middle, pixel) <= circle[2]:
                return True
        heights = (z + piece.height * step / 10 for step in range(11))
        points = (viewpoint.point_at(pixel, height) for height in heights)
        return any(piece.area.holds(x, y, slack) for x, y, _ in points)

    def _in_view(self) -> list[Piece]:
        viewpoint = self.viewpoint
        return [
            piece
            for piece in self.room.now.pieces.values()
            if viewpoint.shows(
                viewpoint.project(piece.home), (max(piece.size) + 3) * viewpoint.scale
            )
        ]

    # Drawing

    def _draw_room(self, ink: Ink, state: State, fraction: float) -> None:
        scene, ground, shown, version = state.scene, self.ground, self.shown, self.room.now
        pieces, selection, is_plan = self._in_view(), self.room.selection, self.viewpoint.is_plan
        if is_plan:
            self.scenery.draw_plan(ink, ground)
            draw_plan_marks(ink, ground)
        else:
            self.scenery.draw_world(ink, state, fraction)
            if not self.scenery.view.is_complete:
                self._editor.keep_awake()
        if "grid" in shown:
            draw_grid(ink, ground)
        for cell in version.bad_tiles:
            area, z = Area.around(*cell, 1, 1), ground.survey.top(*cell) or 0
            ink.patch(area, z, faded(style.BAD, 0.5))
            ink.outline(area, z, style.BAD)
        self._draw_pieces(ink, pieces, scene)
        if "collision" in shown:
            overlays.draw_collision(ink, pieces, scene, ground)
        if "beams" in shown and not scene.clock:
            overlays.draw_beams(ink, overlays.unlit_beams(version), faded(style.WARNING, 0.55))
        if "beams" in shown or (is_plan and scene.clock):
            overlays.draw_beams(ink, scene.activity.beams.values(), style.ACCENT)
        if is_plan and (orb := scene.activity.orb):
            for centre in orb.centres:
                ink.ring(metres(centre), orb.radius(scene.clock) / 1000, style.NOTE, 3)
        for piece in pieces if is_plan else ():  # No label is to cover one.
            if piece.kind != "zone":
                half = min(0.3 * self.viewpoint.scale, em(0.7))
                ink.tags.append(Tag(piece.id, self.viewpoint.project(piece.home), (half, half)))
        is_near = self.viewpoint.scale >= em(_SMALLEST_TILE_WITH_IDS_EMS)
        has_ids = "ids" in shown and is_near and len(pieces) <= _MOST_IDS
        for piece in pieces:
            is_bad = piece.keys in version.bad_rows
            if (has_ids or is_bad or piece.id in selection) and self._is_drawn(piece):
                colour = (
                    style.BAD if is_bad else style.ACCENT if piece.id in selection else style.TEXT
                )
                if not (scene.clock and piece.id == START):
                    marks.draw_id(ink, piece, scene, colour)
        if "links" in shown and not scene.clock:
            draw_links(ink, version.links, selection)
        self.tags = ink.tags
        self._draw_beacons(ink)

    def _is_drawn(self, piece: Piece) -> bool:
        return piece.kind != "zone" or "zones" in self.shown or piece.id in self.room.selection

    def _draw_pieces(self, ink: Ink, pieces: list[Piece], scene: Scene) -> None:
        selection, bad_rows = self.room.selection, self.room.now.bad_rows
        for piece in self.room.now.pieces.values():
            is_selected = piece.id in selection
            if is_selected or "links" in self.shown:
                marks.draw_path(ink, piece, style.ACCENT if is_selected else style.TEXT)
            own = overlays.ON_FOR_THE_SELECTED if is_selected and len(selection) == 1 else ()
            overlays.draw_ranges(ink, piece, scene, (*self.shown, *own))
        for piece in sorted(
            filter(self._is_drawn, pieces),
            key=lambda piece: (piece.id == START, -math.prod(piece.size)),
        ):
            if piece.kind == "zone":
                ink.outline(piece.area, piece.home[2], marks.ZONE)
            elif self.viewpoint.is_plan or (piece.keys in bad_rows and not piece.actor):
                marks.draw_from_above(ink, piece, scene)
            if not scene.clock and (piece.id in selection or piece.keys in bad_rows):
                colour = style.ACCENT if piece.id in selection else style.BAD
                ink.outline(piece.area, piece.home[2], colour, 2.5)

    def _draw_beacons(self, ink: Ink) -> None:
        points, since = self._beacons
        age = imgui.get_time() - since
        if points and age < _BEACON_SECONDS:
            self._editor.keep_awake()
        for point in points if age < _BEACON_SECONDS else ():
            radius = em(3.2 - 2.4 * (age * 1.2 % 1)) / self.viewpoint.scale
            ink.ring(point, radius, style.NOTE, 3)

    def _draw_tool(self, ink: Ink) -> None:
        pointer, self.remark = self.pointer, ""
        self.tool.draw(ink)
        if self.drag:
            self.drag.draw(ink)
        if pointer is None:
            return
        pointer = attrs.evolve(pointer, ground=self.ground)
        piece = self.room.now.pieces.get(pointer.piece.id) if pointer.piece else None
        if not self.drag:
            self.tool.hover(ink, pointer)
        if piece and self.tool.points_at_things and piece.id not in self.room.selection:
            ink.outline(piece.area, piece.home[2], style.TEXT, 1.5)
        tile = self.ground.tiles.tile(*pointer.cell)
        height = (
            f" at {format_number(tile.height / 1000)} m" if tile.kind in ("floor", "stairs") else ""
        )
        what = shown_id(piece.id) if piece else f"{tile.surface} {tile.kind}{height}".strip()
        self.remark = f"{pointer.cell[0]}, {pointer.cell[1]}   {what}"
        if "orb" in self.shown:
            scene = self.room.now.state.scene
            orb = overlays.orb_from(scene, pointer.point, piece)
            overlays.draw_hearers(ink, scene, orb)
            self.remark += f"   {overlays.hearers_in_words(scene, orb)}"
