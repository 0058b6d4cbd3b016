"""Faults of words: their fields, their cells and their patterns."""

from collections.abc import Iterator

from rephrased_sim.basics.problems import Problem, Severity
from rephrased_sim.check.faults import fault, repeats
from rephrased_sim.content.library import Content
from rephrased_sim.content.loading.folders import is_shipped
from rephrased_sim.content.schema.board import Board
from rephrased_sim.content.schema.words import Word


def check_words(content: Content) -> Iterator[Problem]:
    for word in content.words.values():
        if not word.definition.strip():
            yield fault(word.source / "definition", "is empty, and the Mind Palace shows it")
        yield from _signature(word, content.board)
        for _, rule in repeats(word.all_rules, lambda rule: (rule.verb, rule.from_)):
            message = f"{word.name} already has a rule for {rule.verb} from {rule.from_}"
            yield fault(rule.source, f"{message}; in play both are refused as ambiguous_rule")
    yield from _patterns(content)


def _signature(word: Word, board: Board) -> Iterator[Problem]:
    if board.has_verb_signature(word.glyph) != (word.type == "verb"):
        signature = f"{', '.join(board.verb_signature)} lit, and small_angle equal to body_angle"
        verdict = "a verb needs" if word.type == "verb" else "a noun must not have"
        yield fault(word.source / "glyph", f"{verdict} the verb signature: {signature}")


def _patterns(content: Content) -> Iterator[Problem]:
    """Of two words that clash, a team's own is reported, or else the later."""
    earlier: dict[int, str] = {}
    for word in sorted(
        content.words.values(), key=lambda word: not is_shipped(word.source / "glyph")
    ):
        name, pattern, source = word.name, content.patterns[word.name], word.source / "glyph"
        if not pattern:
            yield fault(source, f"{name} lights no stroke of the board, so it cannot be drawn")
        elif pattern in earlier:
            message = f"{name} has the same pattern as {earlier[pattern]}"
            yield fault(source, f"{message}; the board has no angles or corner strokes")
        else:
            nested = next((seen for seen in earlier if seen & pattern in (seen, pattern)), None)
            if nested is not None:
                other = earlier[nested]
                inner, outer = (name, other) if pattern < nested else (other, name)
                message = f"{inner} lies inside {outer}, so drawing {outer} can set off {inner}"
                yield source.problem(message, Severity.WARNING)
            earlier[pattern] = name
