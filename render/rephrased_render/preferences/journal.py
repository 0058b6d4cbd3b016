"""The player's guesses, and the rooms that they have reached. No rule reads either."""

import functools
from pathlib import Path

import attrs

from rephrased_render.preferences.files import RecordFile, Report
from rephrased_sim.basics.problems import BadInput

JOURNAL_VERSION = 1
LONGEST_GUESS = 32


@attrs.frozen
class Guess:
    word: str
    text: str = attrs.field()

    @text.validator
    def _check(self, _: object, text: str) -> None:
        if len(text) > LONGEST_GUESS or not text.isprintable():
            raise BadInput(f"a guess is one line of at most {LONGEST_GUESS} characters")


@attrs.frozen
class Journal:
    guesses: tuple[Guess, ...] = ()
    reached: tuple[str, ...] = ()

    @functools.cached_property
    def by_word(self) -> dict[str, str]:
        return {guess.word: guess.text for guess in self.guesses}

    def with_guess(self, word: str, text: str) -> "Journal":
        """An empty guess takes the old one back."""
        texts = {**self.by_word, word: text.strip()}
        return attrs.evolve(self, guesses=tuple(Guess(*it) for it in texts.items() if it[1]))

    def having_reached(self, room: str) -> "Journal":
        return attrs.evolve(self, reached=tuple(dict.fromkeys((*self.reached, room))))


def journal_file(saves: Path, report: Report) -> RecordFile[Journal]:
    return RecordFile(saves / "journal.json", Journal, JOURNAL_VERSION, report)
