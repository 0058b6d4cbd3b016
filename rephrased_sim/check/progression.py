"""What a player can know on arriving in each level."""

import itertools
from collections.abc import Callable, Iterable, Sequence, Set

from rephrased_sim.content.campaign.by_exits import destinations, play_order
from rephrased_sim.content.schema.levels import Level

Teacher = Callable[[int, Set[str]], Iterable[str]]
"""Takes a level's index and the words brought to it, and returns the words that it teaches."""


def words_brought(levels: Sequence[Level], teach: Teacher) -> list[set[str] | None]:
    """Return what earlier levels can teach before each, or none for one that nothing leads to.

    Such a level stands alone, outside the campaign, and may simply grant words.
    """
    by_name = {level.name: index for index, level in enumerate(levels)}
    onward = [
        {by_name[name] for name in destinations(level) if name in by_name} - {index}
        for index, level in enumerate(levels)
    ]
    order = [by_name[level.name] for level in play_order(levels)]
    rooms = [index for index in order if levels[index].chapter is not None]
    for room, next_room in itertools.pairwise(rooms):
        onward[room].add(next_room)
    in_sequence = set(rooms).union(*onward)

    brought = [set[str]() for _ in levels]
    waiting = order[::-1]
    while waiting:
        index = waiting.pop()
        if not onward[index]:
            continue
        granted = () if index in in_sequence else levels[index].known
        words = brought[index].union(granted, teach(index, brought[index]))
        for later in sorted(onward[index]):
            if not words <= brought[later]:
                brought[later] |= words
                waiting.append(later)
    return [words if index in in_sequence else None for index, words in enumerate(brought)]
