"""Completion and highlighting of the line being typed."""

import itertools
import re
from collections.abc import Callable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.lexers import Lexer

from rephrased_sim.basics.problems import fold
from rephrased_sim.repl.screen import FAINT, MISTAKE, NOUN, ORB, PLAIN, STRONG, THING, VERB
from rephrased_sim.repl.vocabulary import candidates, slots_after
from rephrased_sim.repl.workbench import Workbench
from rephrased_sim.script.tokens import Piece, join_words, split_pieces

_MOST_COMPLETIONS = 500
_STYLES = {
    **dict.fromkeys(("ID", "QUERY", "WATCHED", "MARK", "KIND", "STROKE"), THING),
    **dict.fromkeys(("X", "Y", "DX", "DY", "DURATION"), ORB),
}


class LineCompleter(Completer):
    def __init__(self, bench: Workbench) -> None:
        self.bench = bench

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        pieces = split_pieces(document.current_line_before_cursor)
        if pieces and pieces[-1].is_comment:
            return
        typed = pieces.pop() if pieces and pieces[-1].word is not None else Piece("", "")
        words, begun = [piece.word for piece in pieces if piece.word is not None], typed.word or ""
        offers: dict[str, str] = {}
        for command, slot in slots_after(self.bench.table, words):
            all_words = candidates(self.bench, command, slot, words, begun)
            fitting = (word for word in all_words if fold(word).startswith(fold(begun)))
            for word in itertools.islice(fitting, _MOST_COMPLETIONS):
                offers.setdefault(word, command.summary if slot.choices else "")
        for word, summary in offers.items():
            if word.isprintable():
                start = -len(typed.written)
                yield Completion(join_words([word]), start, word, summary.replace("`", ""))


class LineLexer(Lexer):
    def __init__(self, bench: Workbench) -> None:
        self.bench = bench

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        return lambda number: list(self._styled(document.lines[number]))

    def _styled(self, line: str) -> Iterator[tuple[str, str]]:
        words: list[str] = []
        for written, word in split_pieces(line):
            if word is None:
                yield FAINT, written
            else:
                yield self._style(words, word), written
                words.append(word)

    def _style(self, words: list[str], word: str) -> str:
        slots = [slot for _, slot in slots_after(self.bench.table, words)]
        if any(fold(word) in slot.choices for slot in slots):
            return STRONG
        argument = next((slot.name for slot in reversed(slots) if not slot.choices), None)
        if argument is None:
            keywords = (keyword for slot in slots for keyword in slot.choices)
            return PLAIN if any(keyword.startswith(fold(word)) for keyword in keywords) else MISTAKE
        content = self.bench.session.playthrough.content
        name = content.vocabulary.words.get(word) if argument in ("WORD", "NOUN") else None
        if name:
            return VERB if content.words[name].type == "verb" else NOUN
        return ORB if re.match(r"[-+.]?\d", word) else _STYLES.get(argument, PLAIN)
