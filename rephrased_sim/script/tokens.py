"""Splits a line into words. Quotes hold spaces, and a backslash is an ordinary character."""

import re

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput

# A single quote opens only at the start of a word or a value, so that "don't" is one plain word.
_PIECE = re.compile(r""""([^"]*)"|(?<![^\s=])'([^']*)'|("|(?<![^\s=])')|([^\s"#=]+|=)|(\s+)|#.*""")


def split_words(text: str) -> list[str]:
    if len(text) > limits.LINE_CHARACTERS:
        raise BadInput(f"the line is longer than the limit of {limits.LINE_CHARACTERS} characters")
    if "\0" in text:
        raise BadInput("the line holds a NUL byte; save the file as UTF-8 text")
    if '"' not in text and "'" not in text:
        return text.partition("#")[0].split()
    words: list[str] = []
    is_new_word = True
    for match in _PIECE.finditer(text):
        if match[3]:
            raise BadInput(f"the quote {match[3]} is never closed")
        if match.lastindex in (1, 2, 4):
            if is_new_word:
                words.append("")
            words[-1] += match[match.lastindex]
        is_new_word = match.lastindex == 5
    return words


def join_words(words: list[str]) -> str:
    """Return a line that `split_words` reads back as these words."""
    return " ".join(map(_quote, words))


def _quote(word: str) -> str:
    if word and not re.search(r"""[\s"'#]""", word):
        return word
    key = match[0] if (match := re.match(r"\w+=", word)) else ""
    value = word.removeprefix(key)
    return f"{key}'{value}'" if '"' in value else f'{key}"{value}"'
