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
from rephrased_sim.script.tokens import join_words

# Unlike a line that is run, one that is being typed may have a quote still open.
_PIECE = re.compile(r"""\s+|#.*|(?:"[^"]*"?|(?<![^\s=])'[^']*'?|[^\s#"])+""")
_MOST_COMPLETIONS = 500
_STYLES = {
    **dict.fromkeys(("ID", "QUERY", "WATCHED", "MARK", "KIND", "STROKE"), THING),
    **dict.fromkeys(("X", "Y", "DX", "DY", "DURATION"), ORB),
}


def _unquoted(piece: str) -> str:
    return piece.strip(piece[0]) if piece[0] in "\"'" else piece


class LineCompleter(Completer):
    def __init__(self, bench: Workbench) -> None:
        self.bench = bench

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        pieces = _PIECE.findall(document.current_line_before_cursor)
        if pieces and pieces[-1].startswith("#"):
            return
        typed = pieces.pop() if pieces and not pieces[-1].isspace() else ""
        words, begun = (
            [_unquoted(it) for it in pieces if not it.isspace()],
            typed and _unquoted(typed),
        )
        offers: dict[str, str] = {}
        for command, slot in slots_after(self.bench.table, words):
            all_words = candidates(self.bench, command, slot, words, begun)
            fitting = (it for it in all_words if fold(it).startswith(fold(begun)))
            for word in itertools.islice(fitting, _MOST_COMPLETIONS):
                offers.setdefault(word, command.summary if slot.choices else "")
        for word, summary in offers.items():
            if word.isprintable():
                yield Completion(join_words([word]), -len(typed), word, summary.replace("`", ""))


class LineLexer(Lexer):
    def __init__(self, bench: Workbench) -> None:
        self.bench = bench

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        return lambda number: list(self._styled(document.lines[number]))

    def _styled(self, line: str) -> Iterator[tuple[str, str]]:
        words: list[str] = []
        for piece in _PIECE.findall(line):
            if piece.isspace() or piece.startswith("#"):
                yield FAINT, piece
            else:
                yield self._style(words, _unquoted(piece)), piece
                words.append(_unquoted(piece))

    def _style(self, words: list[str], word: str) -> str:
        slots = [slot for _, slot in slots_after(self.bench.table, words)]
        if any(fold(word) in slot.choices for slot in slots):
            return STRONG
        argument = next((slot.name for slot in reversed(slots) if not slot.choices), None)
        if argument is None:
            could_be = any(it.startswith(fold(word)) for slot in slots for it in slot.choices)
            return PLAIN if could_be else MISTAKE
        content = self.bench.session.playthrough.content
        name = content.vocabulary.words.get(word) if argument in ("WORD", "NOUN") else None
        if name:
            return VERB if content.words[name].type == "verb" else NOUN
        return ORB if re.match(r"[-+.]?\d", word) else _STYLES.get(argument, PLAIN)
