"""The learned glyphs beside the board. One that has been practised is a button."""

import functools
from collections.abc import Mapping

from rephrased_render.controls.pilot import Pilot
from rephrased_render.controls.word_list import ROWS_A_COLUMN, Recall, columns_for
from rephrased_render.glyphs import Point
from rephrased_render.preferences.journal import DRAWINGS_TO_RECALL, Journal
from rephrased_render.ui.pen import GUESS, Pen, Spot, Style, learned_words
from rephrased_render.ui.theme import faded
from rephrased_sim.engine.state import State

WORDS_WIDTH = 176

_LEAST_HEIGHT = 48
_TINY_GUESS = Style(13, "italic")


class WordColumn:
    def __init__(self, pen: Pen, pilot: Pilot) -> None:
        self._pen, self._pilot = pen, pilot
        self._journal = Journal()
        self.places: dict[str, Point] = {}
        """Where each word was last drawn."""

    def follow(self, state: State, journal: Journal) -> None:
        words, self._journal = learned_words(state), journal
        words.sort(key=lambda word: state.knowledge[word].first_clip or 0)
        self._pilot.word_list.show(words, [*filter(journal.can_recall, words)])

    def draw(
        self, state: State, guesses: Mapping[str, str], middle: float, pointer: Point | None
    ) -> None:
        """Those that the strokes so far could become stay bright."""
        pen, canvas, board = self._pen, self._pen.canvas, state.scene.activity.board
        listed = self._pilot.word_list
        words = listed.words
        left, room = canvas.width - WORDS_WIDTH - 12, canvas.height - 60 - 76 * pen.text_scale
        middle -= 16 * pen.text_scale - 8
        for end in (middle - room / 2, middle + room / 2):
            canvas.fade((left, middle), (left, end), 1, pen.theme.faint)
        if not words:
            for index, line in enumerate(("No words", "learned yet")):
                at = (left + WORDS_WIDTH / 2, middle + (index - 0.5) * 24 * pen.text_scale)
                pen.text(line, at, GUESS, pen.theme.quiet)
            return
        columns = columns_for(len(words))
        rows = columns * ROWS_A_COLUMN
        across, down = WORDS_WIDTH / columns, min(room / rows, 112)
        label = 15 * pen.text_scale if guesses else 0
        # In a long list the glyphs need the room, so only the word in hand has its guess.
        is_crowded = down - label < _LEAST_HEIGHT
        label *= not is_crowded
        radius = max(6, min(across * 0.42, (down - label - 10) * 0.52))
        self.places.clear()
        for index, word in enumerate(words):
            row, column = divmod(index, columns)
            x, y = left + 4 + (column + 0.5) * across, middle + (row - (rows - 1) / 2) * down
            self.places[word] = x, y
            recall = functools.partial(self._pilot.press, Recall(word))
            spot = Spot(x - across / 2 + 2, y - down / 2 + 2, across - 4, down - 4, recall)
            pen.spots += [spot] * board.open
            is_hovered = bool(pointer and pen.spot_at(pointer) is spot)
            self._draw_button(word, spot, is_hovered)
            is_in_hand = is_hovered if pointer else listed.has_focus and word == listed.chosen
            if is_crowded and is_in_hand and word in guesses:
                text = pen.shortened(guesses[word], _TINY_GUESS, WORDS_WIDTH)
                at = (left + WORDS_WIDTH / 2, middle - room / 2 - 14)
                pen.text(text, at, _TINY_GUESS, pen.theme.text)
            is_possible = board.match or not board.lit & ~pen.content.patterns[word]
            colour = pen.theme.lit if self._journal.can_recall(word) else pen.theme.text
            y -= label / 2 + 2
            with pen.opacity(1 if is_possible else 0.8 if pen.settings.high_contrast else 0.5):
                pen.word_on_base(word, (x, y), radius, colour)
                if label and (guess := guesses.get(word)):
                    text = pen.shortened(guess, _TINY_GUESS, across - 6)
                    pen.text(text, (x, y + radius * 0.9 + label / 2), _TINY_GUESS, pen.theme.text)

    def _draw_button(self, word: str, spot: Spot, is_hovered: bool) -> None:
        """Until a word is one, pips count how often it has been drawn."""
        canvas, theme, words = self._pen.canvas, self._pen.theme, self._pilot.word_list
        left, top, width, height = spot[:4]
        if self._journal.can_recall(word):
            canvas.box(left, top, width, height, faded(theme.faint, 0.7 if is_hovered else 0.3), 8)
            canvas.box(left, top, width, height, theme.quiet, 8, outline=1)
        else:
            for index in range(DRAWINGS_TO_RECALL):
                at = (left + width / 2 + 8 * (index - 1), top + height - 3)
                if index < self._journal.drawings.get(word, 0):
                    canvas.disc(at, 2.8, theme.lit)
                else:
                    canvas.disc(at, 2.5, theme.quiet, outline=0.8)
        if words.has_focus and word == words.chosen:
            canvas.box(left - 1, top - 1, width + 2, height + 2, theme.selected, 9, outline=3.5)
