"""Which words can be named now, and in what company."""

import itertools
import math
import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from rephrased_sim.content.schema.words import Word

FEWEST, MOST = 3, 4
_CHOICES = 8


class GlyphSet(NamedTuple):
    meanings: tuple[str, ...]
    """The word that each card pictures."""
    choices: tuple[str, ...]
    """Their glyphs among others that fit no card, so that the last match is no gift."""

    def is_solved_by(self, matches: Mapping[str, str]) -> bool:
        return all(matches.get(word) == word for word in self.meanings)


def form_sets(
    words: Mapping[str, Word], met: Sequence[str], named: Collection[str], *, is_last: bool
) -> list[GlyphSet]:
    """Cut the unnamed words into sets, in the order of meeting.

    One or two that are left over wait for more. If they are the last, named words join them.
    """
    unnamed = [word for word in met if word not in named]
    if unnamed and is_last and len(unnamed) < FEWEST:
        company = [word for word in reversed(met) if word in named]
        groups = [[*unnamed, *company][:FEWEST]]
    else:
        count = min(math.ceil(len(unnamed) / MOST), len(unnamed) // FEWEST)
        rest = iter(unnamed)
        sizes = (min(MOST, (len(unnamed) + index) // count) for index in reversed(range(count)))
        groups = [list(itertools.islice(rest, size)) for size in sizes]
    # A glyph that the player has met and not named is the hardest to rule out.
    others = sorted(words, key=lambda word: (word in named, word not in met, _mixed(word)))
    return [
        GlyphSet(_shuffled(group, "cards"), _shuffled(_with_decoys(group, others, words), "glyphs"))
        for group in groups
    ]


def _with_decoys(group: list[str], others: list[str], words: Mapping[str, Word]) -> list[str]:
    """A verb's glyph shows that it is one, so a decoy is of the type of the word that it hides."""
    chosen = list(group)
    for word in itertools.islice(itertools.cycle(group), _CHOICES - len(group)):
        alike = (one for one in others if one not in chosen and words[one].type == words[word].type)
        chosen += itertools.islice(alike, 1)
    return chosen


def _shuffled(words: Iterable[str], salt: str) -> tuple[str, ...]:
    """The same at every launch, so that two looks at a set tell no more than one."""
    return tuple(sorted(words, key=lambda word: _mixed(salt + word)))


def _mixed(text: str) -> int:
    return zlib.crc32(text.encode()) * 2654435761 % 2**32
