"""The player's guesses, names and practice, and what they have seen. No rule reads them."""

import functools
from collections.abc import Iterable
from pathlib import Path

import attrs

from rephrased_render.preferences.files import RecordFile, Report
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.storage.profile import JOURNAL_NAME

JOURNAL_VERSION = 2
LONGEST_GUESS = 32
DRAWINGS_TO_RECALL = 3


@attrs.frozen
class Guess:
    word: str
    text: str = attrs.field()

    @text.validator
    def _check(self, _: object, text: str) -> None:
        if len(text) > LONGEST_GUESS or not text.isprintable():
            raise BadInput(f"a guess is one line of at most {LONGEST_GUESS} characters")


@attrs.frozen
class Practice:
    word: str
    drawings: int


@attrs.frozen
class Bookmark:
    """An inscription or a mural that was read."""

    room: str
    id: str


@attrs.frozen
class Journal:
    guesses: tuple[Guess, ...] = ()
    reached: tuple[str, ...] = ()
    practice: tuple[Practice, ...] = ()
    names: tuple[str, ...] = ()
    """The words whose names are earned."""
    misses: int = attrs.field(default=0)
    """The wrong sets since the last right one."""
    read: tuple[Bookmark, ...] = ()

    @misses.validator
    def _check(self, _: object, misses: int) -> None:
        if misses < 0:
            raise BadInput("misses is a count, from 0 up")

    @functools.cached_property
    def by_word(self) -> dict[str, str]:
        return {guess.word: guess.text for guess in self.guesses}

    @functools.cached_property
    def labels(self) -> dict[str, str]:
        """What is written beside each glyph: its name in capitals, or else the guess."""
        return self.by_word | {word: word.upper() for word in self.names}

    @functools.cached_property
    def _bookmarks(self) -> frozenset[Bookmark]:
        return frozenset(self.read)

    def has_read(self, room: str, id: str) -> bool:
        return Bookmark(room, id) in self._bookmarks

    def having_read(self, room: str, id: str) -> "Journal":
        return attrs.evolve(self, read=tuple(dict.fromkeys((*self.read, Bookmark(room, id)))))

    def having_earned(self, words: Iterable[str]) -> "Journal":
        return attrs.evolve(self, names=tuple(dict.fromkeys((*self.names, *words))), misses=0)

    def having_missed(self) -> "Journal":
        return attrs.evolve(self, misses=self.misses + 1)

    @functools.cached_property
    def drawings(self) -> dict[str, int]:
        """How often each word has been drawn by hand, until it can be recalled."""
        return {practice.word: practice.drawings for practice in self.practice}

    def can_recall(self, word: str) -> bool:
        return self.drawings.get(word, 0) >= DRAWINGS_TO_RECALL

    def having_drawn(self, word: str) -> "Journal":
        return self._with_practice(Practice(word, self.drawings.get(word, 0) + 1))

    def with_guess(self, word: str, text: str) -> "Journal":
        """An empty guess takes the old one back."""
        return self._with_guesses({**self.by_word, word: text.strip()})

    def having_reached(self, room: str) -> "Journal":
        return attrs.evolve(self, reached=tuple(dict.fromkeys((*self.reached, room))))

    def merged(self, before: "Journal", on_disk: "Journal") -> "Journal":
        """Keep what either has. Of two guesses at a word, the newer stays."""
        changed = {
            word: self.by_word.get(word, "")
            for word in self.by_word | before.by_word
            if self.by_word.get(word) != before.by_word.get(word)
        }
        both = functools.reduce(Journal.having_reached, self.reached, on_disk)
        both = functools.reduce(Journal._with_practice, self.practice, both)
        both = attrs.evolve(
            both,
            names=tuple(dict.fromkeys((*on_disk.names, *self.names))),
            misses=on_disk.misses if self.misses == before.misses else self.misses,
            read=tuple(dict.fromkeys((*on_disk.read, *self.read))),
        )
        return both._with_guesses(self.by_word | on_disk.by_word | changed)

    def _with_practice(self, practice: Practice) -> "Journal":
        most = min(max(practice.drawings, self.drawings.get(practice.word, 0)), DRAWINGS_TO_RECALL)
        counts = self.drawings | {practice.word: most}
        return attrs.evolve(self, practice=tuple(Practice(*count) for count in counts.items()))

    def _with_guesses(self, texts: dict[str, str]) -> "Journal":
        guesses = tuple(Guess(word, text) for word, text in texts.items() if text)
        return attrs.evolve(self, guesses=guesses)


def journal_file(saves: Path, report: Report) -> RecordFile[Journal]:
    return RecordFile(saves / JOURNAL_NAME, Journal, JOURNAL_VERSION, report)
