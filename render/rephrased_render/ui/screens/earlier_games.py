"""Lists the games that were put away, and brings one back."""

import functools
from collections.abc import Sequence

from rephrased_render.ui.notices import title_of
from rephrased_render.ui.screens.menu import Menu, Question, Row
from rephrased_sim.basics.problems import printable
from rephrased_sim.basics.wording import counted
from rephrased_sim.storage.earlier_games import EarlierGame, Reason

_REASONS = {
    Reason.ERASED: "Erased for a new game",
    Reason.SWAPPED: "Put away for another game",
    Reason.CONFLICT: "Saved in two places at once",
    Reason.UNPLAYABLE: "Its room could not be played",
    Reason.VISIT: "A visit outside the campaign",
}


class EarlierGamesMenu(Menu):
    heading = "Earlier games"
    keeps_world_alive = True

    def rows(self) -> Sequence[Row]:
        return [*map(self._row, self.shell.earlier_games)]

    def _row(self, game: EarlierGame) -> Row:
        shell, note = self.shell, f"{_REASONS[game.reason]}."
        if game.save:
            learned = sum(memory.learned for memory in game.save.knowledge.values())
            note += f" {counted(learned, 'word')} learned."
        text = "The game that you are playing now takes its place in this list. Nothing is erased."
        yes = Row("Bring it back", functools.partial(shell.bring_back, game))
        return Row(
            self._room_of(game),
            lambda: shell.open(Question(shell, "Earlier game", text, yes)),
            game.time.strftime("%Y-%m-%d %H:%M"),
            note=note,
        )

    def _room_of(self, game: EarlierGame) -> str:
        if game.save is None:
            return "No save to show"
        titles = {room.name: title_of(room) for room in self.shell.rooms}
        return self.pen.veiled(titles.get(game.save.level) or printable(game.save.level))
