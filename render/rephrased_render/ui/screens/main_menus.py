"""The title, the pause menu and the ending."""

import functools
import math
from collections.abc import Sequence

from rephrased_render.controls.actions import action_of
from rephrased_render.controls.input_devices import Press
from rephrased_render.language.readings import unread_in
from rephrased_render.ui.notices import title_of
from rephrased_render.ui.pen import GUESS, OVERLINE, Style, learned_words
from rephrased_render.ui.screens.earlier_games import EarlierGamesMenu
from rephrased_render.ui.screens.menu import LEFT, Menu, Question, Row
from rephrased_render.ui.screens.mountain_map import map_row
from rephrased_render.ui.screens.repeats import Presses
from rephrased_render.ui.screens.screen import Shell
from rephrased_render.ui.screens.settings import SettingsMenu
from rephrased_sim.playthrough import progress_of

_NAME = Style(60, "light", 0.17, follows_text_size=False)
_COUNT = Style(24, "light", follows_text_size=False)
_COUNTED = Style(15, follows_text_size=False)
_WORD_SECONDS = 5
_THE_END = "The End"


class Title(Menu):
    can_close = False
    keeps_world_alive = True

    @functools.cached_property
    def _map(self) -> Row:
        return map_row(self.shell)

    def rows(self) -> Sequence[Row]:
        shell = self.shell
        has_begun = _has_begun(shell)
        earlier = Row("Earlier games", lambda: shell.open(EarlierGamesMenu(shell)))
        return (
            Row("Continue", shell.resume if has_begun else None),
            Row("New game", self._ask if has_begun else shell.resume),
            self._map,
            *([earlier] if shell.earlier_games else []),
            Row("Settings", lambda: shell.open(SettingsMenu(shell))),
            Row("Quit", shell.quit),
        )

    def draw_heading(self) -> float:
        pen = self.pen
        y = pen.canvas.height / 2 - 62 - 90 * (pen.text_scale - 1)
        if self.shell.earlier_games:
            y -= 0.8 * self.row_height * pen.text_scale
        self._draw_emblem((LEFT + 66, y - 122), 68)
        pen.text("Rephrased", (LEFT - 3, y), _NAME, pen.theme.text, "left")
        self.draw_underline(y + 48)
        return y + 72

    def _draw_emblem(self, centre: tuple[float, float], radius: float) -> None:
        """The base of all glyphs, on which one word after another comes and goes."""
        pen, words = self.pen, list(self.pen.content.words)
        turn, age = divmod(0 if pen.settings.reduced_motion else pen.now, _WORD_SECONDS)
        pen.base(centre, radius)
        with pen.opacity(
            1
            if pen.settings.reduced_motion
            else min(1, 3 * math.sin(math.pi * age / _WORD_SECONDS))
        ):
            strokes = pen.content.patterns[words[int(turn + 1) % len(words)]]
            pen.pattern(strokes, centre, radius, 3.5, pen.theme.lit)

    def _ask(self) -> None:
        text = (
            "Your progress, words, names and guesses are put away. Earlier games brings them back."
        )
        erase = Row("Erase, and begin again", self.shell.new_game)
        self.shell.open(Question(self.shell, "New game", text, erase))


def _has_begun(shell: Shell) -> bool:
    return bool(shell.state.save or shell.state.tick or shell.is_save_refused)


class Pause(Menu):
    heading = "Paused"

    @functools.cached_property
    def _map(self) -> list[Row]:
        return [map_row(self.shell)] if self.shell.rooms else []

    def rows(self) -> Sequence[Row]:
        shell = self.shell
        text = "The room returns to how you found it. You keep every word."
        restart = Row("Restart", lambda: shell.resume("replay"))
        in_play = (
            Row("Hint", lambda: shell.resume("hint")),
            Row("Unsay", lambda: shell.resume("unsay")),
            Row("Back to checkpoint", lambda: shell.resume("reset")),
            Row(
                "Restart level", lambda: shell.open(Question(shell, "Restart level", text, restart))
            ),
        )
        return (
            Row("Resume", shell.resume),
            *self._map,
            *(() if shell.is_watching else in_play),
            Row("Settings", lambda: shell.open(SettingsMenu(shell))),
            *((Row("Title", shell.show_title),) if shell.rooms else ()),
            Row("Quit", shell.quit),
        )

    @property
    def heading_y(self) -> float:
        """The room's title stands above it."""
        return max(super().heading_y, 84)

    def draw_heading(self) -> float:
        pen, level = self.pen, self.shell.state.world.stage.level
        place = pen.shortened(pen.veiled(title_of(level)), OVERLINE, self.width)
        pen.text(place, (LEFT, self.heading_y - 44), OVERLINE, pen.theme.lit, "left")
        return super().draw_heading()


class Ending(Menu):
    """The last screen of the campaign, of a room after it, of one level or of a scenario."""

    can_close = False
    keeps_world_alive = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._presses = Presses(self.opened_at)
        self._map = [map_row(shell)] if shell.rooms else []
        self.tally = _tally(shell) if shell.rooms else []
        is_end = shell.is_watching or (shell.rooms and not _is_after_the_end(shell))
        self.heading = _THE_END if is_end else "Solved"

    def intercept(self, press: Press) -> bool:
        """It opens by itself, perhaps while the player is still pressing a button for the game."""
        action = action_of(self.pen.settings.bindings, press.device, press.control, "menu")
        return self._presses.is_repeat(self.pen.now, press) and action == "accept"

    def rows(self) -> Sequence[Row]:
        shell = self.shell
        if shell.is_watching:
            return (Row("Quit", shell.quit),)
        if shell.rooms:
            onward = Row("Title", shell.show_title)
        else:
            onward = Row("Play again", lambda: shell.resume("replay"))
        return Row("Stay a while", shell.resume), *self._map, onward, Row("Quit", shell.quit)

    def draw_heading(self) -> float:
        pen, shell = self.pen, self.shell
        y = pen.canvas.height * 0.2 - 70 * (pen.text_scale - 1)
        pen.text(self.heading, (LEFT - 3, y), _NAME, pen.theme.text, "left")
        self.draw_underline(y + 48)
        y += 66
        if shell.rooms and self.heading == _THE_END:
            for text in pen.wrapped(pen.content.campaign.ending, GUESS, self.width - 60, 4):
                pen.text(text, (LEFT, y + 14 * pen.text_scale), GUESS, pen.theme.text, "left")
                y += 26 * pen.text_scale
            y += 14
        known = learned_words(shell.state)
        across = max(8, math.ceil(len(known) / 2))
        cell = self.width / across
        for index, word in enumerate(known):
            row, column = divmod(index, across)
            with pen.opacity(pen.motion(2 * (pen.now - self.opened_at) - 3 * index / len(known))):
                centre = (LEFT + (column + 0.4) * cell, y + (row + 0.5) * cell)
                pen.glyph(word, centre, cell * 0.38, pen.theme.lit)
        y += math.ceil(len(known) / across) * cell + 22
        for index, (count, what) in enumerate(self.tally):
            x = LEFT + index * self.width / len(self.tally)
            with pen.opacity(pen.motion(2 * (pen.now - self.opened_at) - 4 - index)):
                pen.text(count, (x, y + 12), _COUNT, pen.theme.text, "left")
                pen.text(what, (x, y + 40), _COUNTED, pen.theme.quiet, "left")
        return y + 76 * bool(self.tally)


def _is_after_the_end(shell: Shell) -> bool:
    """Return whether this is an optional room, and the last required one has shown the ending."""
    content = shell.pen.content
    room = content.room_of(shell.state.world.stage.level)
    required = [one for one in content.campaign.rooms.values() if not one.is_optional]
    if not (room and room.is_optional and required):
        return False
    return not content.campaign.leads_to(content.level(required[-1].name))


def _tally(shell: Shell) -> list[tuple[str, str]]:
    """Return how much of the campaign the player has had, of each kind that it holds."""
    journal, words = shell.journal, shell.pen.content.words
    progress = progress_of(shell.state, journal.reached)
    rooms = progress.campaign.rooms.values()
    texts = sum(len(level.inscriptions) + len(level.murals) for level in shell.rooms)
    counts = (
        (sum(map(progress.is_done, rooms)), len(rooms), "rooms done"),
        (sum(word in journal.names for word in words), len(words), "words named"),
        (
            texts - sum(unread_in(level, journal) for level in shell.rooms),
            texts,
            "inscriptions read",
        ),
    )
    return [(f"{count} of {total}", what) for count, total, what in counts if total]
