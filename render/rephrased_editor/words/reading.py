"""How a word reads: its pattern on the board, its signature, and its likeness to others."""

import functools
import re

import attrs
from imgui_bundle import imgui
from rephrased_render.glyphs import glyph_lines, stroke_lines

from rephrased_editor.window import style
from rephrased_editor.window.widgets import em, say, tip
from rephrased_editor.words.base import draw_small
from rephrased_sim.basics.problems import Problem, Severity
from rephrased_sim.basics.wording import counted
from rephrased_sim.check.devices import check_devices
from rephrased_sim.check.words import check_words
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.words import Word

_MOST_STROKES_APART = 2


class Reading:
    """It is made anew for each version of the content."""

    def __init__(self, content: Content) -> None:
        self.content = content

    @functools.cached_property
    def _problems(self) -> list[Problem]:
        return [*check_words(self.content), *check_devices(self.content)]

    def problems_of(self, word: Word) -> list[Problem]:
        """Return what `check` says of a word or its device, or of another word because of it."""
        own = (f"words.{word.name}", f"devices.{word.device}")
        found = []
        for problem in self._problems:
            path, _, cause = problem.message.partition(": ")
            is_own = ".".join(path.split(".")[:2]) in own
            if is_own or (path.endswith(".glyph") and word.name in re.findall(r"[\w-]+", cause)):
                found.append(
                    attrs.evolve(problem, message=problem.message.removeprefix(f"{own[0]}."))
                )
        return found

    def likenesses(self, word: Word) -> list[tuple[Word, list[str]]]:
        """Return the words whose patterns nearly match, each with the strokes that differ."""
        content, pattern = self.content, self.content.patterns[word.name]
        apart = (
            (other, content.board.ids(pattern ^ content.patterns[name]))
            for name, other in content.words.items()
        )
        near = [(other, ids) for other, ids in apart if 0 < len(ids) <= _MOST_STROKES_APART]
        return sorted(near, key=lambda pair: len(pair[1]))

    def draw(self, word: Word) -> None:
        board = self.content.board
        strokes = board.ids(self.content.patterns[word.name])
        for lines, side, colour, explanation in (
            (stroke_lines(board, strokes), 5, style.NOTE, "As it is drawn on the board"),
            (glyph_lines(board, word.glyph), 5, style.ACCENT, "As it is carved"),
            (glyph_lines(board, word.glyph), 1.8, style.ACCENT, "As small as it is in a room"),
        ):
            draw_small(board, lines, em(side), colour)
            tip(explanation)
            imgui.same_line()
        imgui.new_line()
        say(f"{counted(len(strokes), 'stroke')} on the board: {', '.join(strokes)}")
        has_signature = board.has_verb_signature(word.glyph)
        is_right = has_signature == (word.type == "verb")
        verdict = f"It {'has' if has_signature else 'does not have'} the verb signature."
        say(verdict, style.GOOD if is_right else style.BAD)
        for problem in self.problems_of(word):
            say(
                problem.message,
                style.WARNING if problem.severity is Severity.WARNING else style.BAD,
            )
        for other, differing in self.likenesses(word):
            draw_small(board, glyph_lines(board, other.glyph), em(1.8), style.WARNING)
            imgui.same_line()
            say(f"It is like {other.name}, but for {' and '.join(differing)}.", style.WARNING)
