"""Faults of sounds and music: hooks that can never sound, and files that cannot be played."""

from collections.abc import Callable, Iterable, Iterator

from rephrased_sim.basics import limits
from rephrased_sim.basics.names import Names
from rephrased_sim.basics.problems import BadInput, Problem, fold, unknown
from rephrased_sim.check.assets import AssetKind, check_assets
from rephrased_sim.check.faults import fault
from rephrased_sim.content.audio import music_files, sound_files
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.content.schema.sounds import THING_FIELDS, SoundHook
from rephrased_sim.engine.events import EVENTS, Event


def _kind(plural: str, most_seconds: int) -> AssetKind:
    def open_file(content: Content, path: str) -> object:
        from rephrased_render.sound.files import read_recording

        return read_recording(content.folders, path, most_seconds)

    return AssetKind(plural, limits.SOUND_BYTES, open_file)


def check_sounds(content: Content) -> Iterator[Problem]:
    for hook in content.sounds.values():
        if hook.heard_at in EVENTS:
            yield from _narrowing(content, hook, EVENTS[hook.heard_at])
        elif hook.event:
            yield fault(hook.source / "event", str(unknown("event", hook.event, EVENTS)))
    yield from check_assets(content, _kind("sounds", limits.SOUND_SECONDS), sound_files(content))


def check_music(content: Content, levels: Iterable[Level]) -> Iterator[Problem]:
    uses = music_files((*content.chapters.values(), *levels))
    yield from check_assets(content, _kind("music", limits.MUSIC_SECONDS), uses)


def _narrowing(content: Content, hook: SoundHook, event: type[Event]) -> Iterator[Problem]:
    fields, known = event.field_names(), content.vocabulary
    if hook.device and not set(fields) & set(THING_FIELDS):
        yield fault(hook.source / "device", f"the event {event.kind} is never about a device")
    finders: dict[str, Callable[[str], str]] = {
        "word": known.words.find,
        "verb": known.verbs.find,
        "noun": known.nouns.find,
        "flag": known.flags.find,
        "level": known.levels.find,
        "stroke": known.strokes.find,
        "reason": Names("reason", event.reasons).find,
        **dict.fromkeys(("from", "to", "status"), known.status),
    }
    for key, value in hook.where:
        try:
            if key not in fields:
                raise unknown(f"field of {event.kind}", key, fields)
            if key in finders and fold(value) != "none":
                finders[key](value)
        except BadInput as error:
            yield fault(hook.source / "where" / key, str(error))
