"""The map: the mountain, and beside it the rooms of one chapter. Any open room can be entered."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from rephrased_render.glyphs import Point
from rephrased_render.language.readings import unread_in
from rephrased_render.ui.mountain.painting import Place, paint_mountain
from rephrased_render.ui.mountain.trail import Stop, lay_trail
from rephrased_render.ui.notices import area_name, numeral, title_of
from rephrased_render.ui.pen import BODY, OVERLINE, SMALL, Spot, Style
from rephrased_render.ui.prompts import Prompt
from rephrased_render.ui.screens.menu import LEFT, Menu, Question, Row
from rephrased_render.ui.screens.screen import Shell
from rephrased_render.ui.theme import Colour, faded
from rephrased_sim.content.campaign.outline import Room
from rephrased_sim.content.campaign.progress import Progress
from rephrased_sim.playthrough import progress_of

_CHAPTER = Style(26, "light", 0.14, follows_text_size=False)
_FADE_SECONDS = 0.25
_MOST_PIXELS_TALL = 1080


class Mark(NamedTuple):
    is_open: bool = True
    is_done: bool = False
    is_optional: bool = False
    unread: int = 0
    is_new: bool = False


_LEGEND = (
    ("Done", Mark(is_done=True)),
    ("Not done", Mark()),
    ("Optional", Mark(is_optional=True)),
    ("Unread", Mark(is_open=False, unread=1)),
)


def new_side_rooms(progress: Progress, reached: Sequence[str]) -> list[Room]:
    """Return the optional rooms that are open and were never entered. No exit leads there."""
    rooms = (room for room in progress.campaign.rooms.values() if room.is_optional)
    unseen = (room for room in rooms if room.name not in reached and not progress.is_done(room))
    return [*filter(progress.is_open, unseen)]


def map_row(shell: Shell) -> Row:
    reached = shell.journal.reached
    count = len(new_side_rooms(progress_of(shell.state, reached), reached))
    news = f"{count} new" if count else ""
    return Row("Map", lambda: shell.open(MountainMap(shell)), news)


class MountainMap(Menu):
    row_height = 33
    hides_world = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        journal, stage = shell.journal, shell.state.world.stage
        self._progress = progress = progress_of(shell.state, journal.reached)
        self._chapters = list(progress.campaign.chapters.values())
        self._levels = {level.name: level for level in shell.rooms}
        self._here, new = (
            stage.content.room_of(stage.level),
            new_side_rooms(progress, journal.reached),
        )
        self.marks = {
            room: Mark(
                is_open := progress.is_open(room),
                progress.is_done(room),
                room.is_optional,
                unread_in(self._levels[room.name], journal) * is_open,
                room in new,
            )
            for room in progress.campaign.rooms.values()
        }
        self._lit = [any(self.marks[room].is_open for room in rooms) for rooms in self._chapters]
        self._stops = lay_trail(progress.campaign)
        self._picture: Image.Image | None = None
        self._painted_at = math.inf
        self._chapter = -1
        self._show((new and new[-1]) or self._here or self._chapters[0][0])

    def rows(self) -> Sequence[Row]:
        return self._rows

    @property
    def prompts(self) -> list[Prompt]:
        turns = [Prompt("left", "Lower"), Prompt("right", "Higher")] * (sum(self._lit) > 1)
        return [Prompt("accept", "Go"), Prompt("back", "Back"), *turns]

    @property
    def room(self) -> Room:
        return self._chapters[self._chapter][self.index]

    def act(self, action: str) -> None:
        if action in ("left", "right"):
            self._turn(1 if action == "right" else -1)
        else:
            super().act(action)

    def place_of(self, at: Point) -> Point:
        left, canvas = self._edge, self.pen.canvas
        return left + at[0] * (canvas.width - left), at[1] * canvas.height

    @property
    def _edge(self) -> float:
        return LEFT + self.width + 60

    def _neighbour(self, step: int) -> int | None:
        beyond = range(self._chapter + step, len(self._chapters) if step > 0 else -1, step)
        return next((index for index in beyond if self._lit[index]), None)

    def _turn(self, step: int) -> None:
        if (index := self._neighbour(step)) is not None:
            self._point_at(next(room for room in self._chapters[index] if self.marks[room].is_open))

    def _show(self, room: Room) -> None:
        chapter = next(index for index, rooms in enumerate(self._chapters) if room in rooms)
        if chapter != self._chapter:
            self._chapter, self._rows = chapter, [*map(self._row, self._chapters[chapter])]
            self._first_shown = 0
        self._index = self._chapters[chapter].index(room)

    def _point_at(self, room: Room) -> None:
        if room is not self.room:
            self._show(room)
            self.shell.click("select")

    def _click(self, room: Room) -> None:
        self._show(room)
        self.act("accept")

    def _row(self, room: Room) -> Row:
        mark = self.marks[room]
        if not mark.is_open:
            return Row("Not yet reached")
        news = "Here" if room is self._here else "New" * mark.is_new
        facts = (
            area_name(room),
            "Done" * mark.is_done,
            f"{mark.unread} unread" * bool(mark.unread),
        )
        title = self.pen.veiled(title_of(self._levels[room.name]))
        note = self.pen.veiled(" · ".join(filter(None, facts)))
        return Row(title, functools.partial(self._go, room, title), news, note=note)

    def _go(self, room: Room, title: str) -> None:
        """It asks only if there is work in this room to lose."""
        shell, puzzle = self.shell, self.shell.state.world.puzzle
        start = functools.partial(shell.start_room, self._levels[room.name])
        is_begun = puzzle.receivers or puzzle.dropped or puzzle.carrying
        if room is self._here:
            shell.resume()
        elif is_begun and not (self._here and self.marks[self._here].is_done):
            text = "You keep all that you have done, but the room you are in now will start over."
            shell.open(Question(shell, "Travel", text, Row(f"Go to {title}", start)))
        else:
            start()

    def draw_heading(self) -> float:
        pen, rooms, y = self.pen, self._chapters[self._chapter], 40 + 22 * self.pen.text_scale
        done = sum(self.marks[room].is_done for room in rooms)
        over = f"Chapter {numeral(rooms[0].number)}  ·  {done} of {len(rooms)} done"
        pen.text(over, (LEFT, y - 20 - 10 * pen.text_scale), OVERLINE, pen.theme.lit, "left")
        title = pen.shortened(pen.veiled(rooms[0].chapter.title.strip()), _CHAPTER, self.width - 8)
        pen.text(title, (LEFT, y), _CHAPTER, pen.theme.text, "left")
        for step, x in ((-1, LEFT - 34), (1, LEFT + self.width + 22)):
            if self._neighbour(step) is not None:
                arrow = ((x - step * 5, y - 10), (x + step * 5, y), (x - step * 5, y + 10))
                pen.canvas.line(arrow, 3, pen.theme.lit)
                pen.spots.append(Spot(x - 24, y - 26, 48, 52, functools.partial(self._turn, step)))
        self.draw_underline(y + 26)
        return y + 34

    def _draw_value(self, row: Row, index: int, y: float, colour: Colour) -> None:
        pen, right = self.pen, LEFT + self.width
        self._draw_mark(self.marks[self._chapters[self._chapter][index]], (right + 2, y), 7)
        if row.value:
            pen.text(row.value, (right - 18, y), BODY, pen.theme.lit, "right")

    def draw_backdrop(self) -> None:
        pen, canvas = self.pen, self.pen.canvas
        canvas.box(-1, -1, canvas.width + 2, canvas.height + 2, pen.theme.ink)
        self._picture = self._painting() or self._picture
        if self._picture:
            self._painted_at = min(self._painted_at, pen.now)
            with pen.opacity(pen.motion((pen.now - self._painted_at) / _FADE_SECONDS + 1e-3)):
                width = canvas.width - self._edge
                canvas.picture(self._picture, self._edge, 0, width, canvas.height, "map")
        places = [(stop, self.place_of(stop.at)) for stop in self._stops]
        for stop, at in places:
            leg = self.place_of(stop.comes_from), at
            if self.marks[stop.room].is_open:
                canvas.line(leg, 6, pen.theme.ink)
                canvas.line(leg, 1.2 if stop.room.is_optional else 2.6, pen.theme.text)
            else:
                canvas.line(leg, 1.2, pen.theme.faint)
        for stop, at in places:
            self._draw_stop(stop, at)
        self._draw_legend()
        at = next(at for stop, at in places if stop.room is self.room)
        canvas.disc(at, 17, pen.theme.ink, outline=7)
        canvas.disc(at, 15, pen.theme.selected, outline=3)
        canvas.flush()

    def _painting(self) -> Image.Image | None:
        pen, album, rooms = self.pen, self.shell.album, self._progress.campaign.rooms.values()
        # Roughly the size on the screen, so that dragging the window's edge paints few of them.
        tall = min(_MOST_PIXELS_TALL, 360 * math.ceil(pen.canvas.pixels[1] / 360))
        aspect = round((pen.canvas.width - self._edge) / pen.canvas.height, 1)
        size = round(tall * min(max(aspect, 0.4), 3)), tall
        themes = (pen.content.theme_of(self._levels[one[0].name]) for one in self._chapters)
        places = tuple(
            Place(theme, album.scheme(theme, pen.settings.high_contrast).palette, is_lit)
            for theme, is_lit in zip(themes, self._lit, strict=True)
        )
        is_day = all(self.marks[room].is_done for room in rooms if not room.is_optional)
        paint = functools.partial(paint_mountain, places, size, is_day)
        return album.painted((places, size, is_day), paint, self.room.source)

    def _draw_stop(self, stop: Stop, at: Point) -> None:
        pen, mark, (x, y) = self.pen, self.marks[stop.room], at
        if mark.is_new:
            pulse = 0 if pen.settings.reduced_motion else 2 * math.sin(pen.now * 3)
            pen.canvas.diamond(at, 18 + pulse, pen.theme.lit, outline=2)
        self._draw_mark(mark, at, 6.5)
        if stop.room is self._here:
            pen.canvas.line(((x, y - 12), (x, y - 23)), 11, pen.theme.ink)
            pen.canvas.line(((x, y - 12), (x, y - 16)), 7, pen.theme.selected)
            pen.canvas.disc((x, y - 24), 3.6, pen.theme.lit)
        if mark.is_open:
            click, hover = (
                functools.partial(do, stop.room) for do in (self._click, self._point_at)
            )
            pen.spots.append(Spot(x - 12, y - 12, 24, 24, click, hover))

    def _draw_mark(self, mark: Mark, at: Point, radius: float) -> None:
        """Round is on the way, and pointed is optional. Filled is done."""
        canvas, theme, (x, y) = self.pen.canvas, self.pen.theme, at
        shape = canvas.diamond if mark.is_optional else canvas.disc
        radius *= 1.25 if mark.is_optional else 1
        if mark.is_open:
            shape(at, radius + 2.5, theme.ink)
            shape(at, radius, *((theme.lit, 0) if mark.is_done else (theme.selected, 2)))
        elif not mark.unread:
            shape(at, radius / 2, theme.faint)
        if mark.unread:
            x, y = (x + 12, y - 7) if mark.is_open else at
            canvas.box(x - 5.5, y - 7, 11, 14, theme.ink, 3)
            canvas.box(x - 4, y - 5.5, 8, 11, theme.matched, 2)
            for line in (-2.5, 0.5):
                canvas.box(x - 2.5, y + line, 5, 1.4, theme.ink)

    def _draw_legend(self) -> None:
        pen, step = self.pen, 22 * self.pen.text_scale
        width = 46 + pen.width("Not done", SMALL)
        left = pen.canvas.width - width - 12
        pen.canvas.box(left, 12, width, len(_LEGEND) * step + 12, faded(pen.theme.card, 0.9), 10)
        for index, (label, mark) in enumerate(_LEGEND):
            y = 18 + (index + 0.5) * step
            self._draw_mark(mark, (left + 18, y), 6)
            pen.text(label, (left + 35, y), SMALL, pen.theme.text, "left")
