"""Things as a plan shows them, and their ids, paths and selection in either view."""

import math

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui
from rephrased_render.glyphs import extent, glyph_lines
from rephrased_render.ui.theme import Colour, faded
from rephrased_render.world.projection import Point, metres

from rephrased_editor.rooms.arranging import shown_id
from rephrased_editor.rooms.pieces import START, Area, Piece
from rephrased_editor.rooms.view.ink import Ink
from rephrased_editor.rooms.view.viewpoint import Pixel
from rephrased_editor.window import style
from rephrased_editor.window.widgets import em, scaled
from rephrased_sim.content.library import Content
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.state import Scene

OBJECT: Colour = (0.55, 0.44, 0.86, 1)
ZONE: Colour = (0.35, 0.6, 1, 1)
_KINDS = {
    "start": (icons.ICON_FA_PERSON, style.TEXT),
    "rune": (icons.ICON_FA_SUN, style.ACCENT),
    "object": (icons.ICON_FA_CUBE, OBJECT),
    "checkpoint": (icons.ICON_FA_FLAG, style.NOTE),
    "exit": (icons.ICON_FA_STAR, style.GOOD),
    "zone": (icons.ICON_FA_VIDEO, ZONE),
    "plate": (icons.ICON_FA_DOWN_LONG, style.WARNING),
    "inscription": (icons.ICON_FA_SCROLL, style.QUIET),
    "mural": (icons.ICON_FA_IMAGE, style.QUIET),
    "reaction": (icons.ICON_FA_BOLT, style.WARNING),
}


def icon_and_colour(kind: str) -> tuple[str, Colour]:
    return _KINDS.get(kind, (icons.ICON_FA_LOCATION_DOT, style.QUIET))


def draw_glyph(content: Content, word: str, middle: Pixel, radius: float, colour: Colour) -> None:
    lines = glyph_lines(content.board, content.words[word].glyph)
    scale, pen = radius / extent(lines), imgui.get_window_draw_list()
    for line in lines:
        pixels = [imgui.ImVec2(middle[0] + x * scale, middle[1] - y * scale) for x, y in line]
        pen.add_polyline(list(pixels), style.packed(colour), thickness=scaled(1.4), flags=0)


def place_now(piece: Piece, scene: Scene) -> Point:
    """Where it is while a solution plays. Otherwise it is at home."""
    actor = scene.stage.actors.get(piece.id) if scene.clock else None
    if piece.id == START and scene.clock:
        return metres(scene.player.position)
    return metres(actor.position(scene)) if actor else piece.home


def draw_from_above(ink: Ink, piece: Piece, scene: Scene) -> None:
    (icon, colour), (x, y, z) = icon_and_colour(piece.kind), place_now(piece, scene)
    viewpoint, pixel = ink.viewpoint, ink.viewpoint.project((x, y, z))
    receiver = scene.stage.receivers.get(piece.id)
    if piece.has_key("size") and piece.actor:
        area = Area.around(x, y, *piece.size)
        ink.patch(area, z, faded(colour, 0.3))
        ink.outline(area, z, colour, 1)
        if receiver:
            now = body(scene, receiver)
            for box in now.boxes:
                ink.patch(Area(*(side / 1000 for side in box[:4])), z, faded(colour, 0.85))
            turn, reach = math.radians(now.angle / 1000), receiver.shape.size.x / 2000 + 0.4
            tip = x + reach * math.cos(turn), y + reach * math.sin(turn), z
            ink.arrow(pixel, viewpoint.project(tip), style.TEXT, 1)
        else:
            ink.text(pixel, icon, style.BACKDROP)
        return
    radius = max(3, min(viewpoint.scale * 0.45, em(1.1))) * (0.75 if piece.id == START else 1)
    ink.list.add_circle_filled(pixel, radius, style.packed(style.BACKDROP, 0.92))
    ink.list.add_circle(pixel, radius, style.packed(colour), 0, scaled(1.5))
    word = getattr(piece.actor and piece.actor.thing, "word", None)
    if radius >= em(0.45) and word:
        draw_glyph(scene.stage.content, word, pixel, radius * 0.72, colour)
    elif radius >= em(0.45):
        ink.text(pixel, icon, colour)


def draw_path(ink: Ink, piece: Piece, colour: Colour) -> None:
    x, y, z = piece.home
    points = [piece.home, *((x + east, y + north, z + up) for east, north, up in piece.path)]
    if piece.can_travel and len(points) > 1:
        ink.line(points[:-1], colour, 1.5)
        ink.arrow(ink.viewpoint.project(points[-2]), ink.viewpoint.project(points[-1]), colour, 1.5)
        ink.outline(Area.around(*points[-1][:2], *piece.size), points[-1][2], faded(colour, 0.5), 1)


def draw_id(ink: Ink, piece: Piece, scene: Scene, colour: Colour) -> None:
    if piece.kind == "zone":  # Its middle is some other thing's place.
        corner = ink.viewpoint.project(piece.area.corners(piece.home[2])[0])
        ink.tag(corner, piece.id, ZONE if colour == style.TEXT else colour, piece.id)
        return
    x, y = ink.viewpoint.project(place_now(piece, scene))
    below = min(piece.size[1] / 2, 1) * ink.viewpoint.scale * (1 if ink.viewpoint.is_plan else 0.5)
    ink.tag((x, y + below + em(0.75)), shown_id(piece.id), colour, piece.id)
