"""Which sound and music files the content names, each with the place that names it."""

from collections.abc import Iterable, Iterator

from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.chapters import Chapter
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.sources import Source


def sound_files(content: Content) -> Iterator[tuple[Source, str]]:
    for hook in content.sounds.values():
        yield hook.source / "file", hook.file
    for timeline in content.timelines.values():
        yield from ((cue.source / "file", cue.file) for cue in timeline.sounds if cue.file)


def music_files(owners: Iterable[Level | Chapter | None]) -> Iterator[tuple[Source, str]]:
    return ((owner.source / "music", owner.music) for owner in owners if owner and owner.music)
