"""What a player can know on arriving in each level."""

import itertools
from collections.abc import Callable, Iterable, Sequence, Set

from rephrased_sim.content.campaign.by_exits import destinations
from rephrased_sim.content.campaign.outline import Campaign
from rephrased_sim.content.schema.levels import Level

Teacher = Callable[[int, Set[str]], Iterable[str]]
"""Takes a level's index and the words brought to it, and returns the words that it teaches."""


def words_brought(
    campaign: Campaign, levels: Sequence[Level], teach: Teacher
) -> list[set[str] | None]:
    """Return what earlier levels can teach before each, or none for one that nothing leads to.

    Such a level stands alone, outside the campaign, and may simply grant words. What an optional
    room teaches counts only for the rooms that wait for it.
    """
    by_name = {level.name: index for index, level in enumerate(levels)}
    onward = [
        {by_name[name] for name in destinations(level) if name in by_name} - {index}
        for index, level in enumerate(levels)
    ]
    order = [by_name[level.name] for level in campaign.in_play_order(levels)]
    rooms = [by_name[name] for name in campaign.rooms if name in by_name]
    for room in (room for room in campaign.rooms.values() if room.name in by_name):
        for need in (need for need in room.needs or () if need in by_name):
            onward[by_name[need]].add(by_name[room.name])
    # A level that names its own chapter says no more of its place than that.
    required = (index for index in rooms if not campaign.rooms[levels[index].name].is_optional)
    for earlier, later in itertools.pairwise(required):
        if levels[earlier].chapter is not None or levels[later].chapter is not None:
            onward[earlier].add(later)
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
