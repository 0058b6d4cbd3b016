"""Chooses what is heard: an artist's file where one is hooked, and else the built-in sound."""

from typing import NamedTuple

from rephrased_render.sound.cues import CUES, cue_for
from rephrased_sim.basics.problems import fold
from rephrased_sim.basics.units import Value, format_value
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.sounds import THING_FIELDS, SoundHook
from rephrased_sim.content.schema.timelines import Sound
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.stage import Stage


class Choice(NamedTuple):
    own: SoundHook | None
    built_in: str | None
    """It plays if there is no file, or the file cannot."""
    cue: Sound | None = None
    """A timeline's volume and caption hold, whatever plays for it."""

    @property
    def caption(self) -> str:
        for author in (self.cue, self.own):
            if author and author.caption is not None:
                return author.caption
        return CUES[self.built_in].caption if self.built_in else ""


class Hooks:
    def __init__(self, content: Content) -> None:
        # Of two that are as narrow, the one that was read later wins.
        hooks = sorted(
            content.sounds.values(), key=lambda hook: len(hook.where) + bool(hook.device)
        )
        self.by_word = {str(hook.word): hook for hook in hooks if hook.word}
        self._by_built_in = {str(hook.replaces): hook for hook in hooks if hook.replaces}
        self._by_event: dict[str | None, list[SoundHook]] = {}
        for hook in reversed(hooks):
            self._by_event.setdefault(hook.heard_at, []).append(hook)

    def for_built_in(self, name: str | None) -> Choice:
        return Choice(self._by_built_in.get(name or ""), name)

    def for_event(self, stage: Stage, event: Event) -> Choice:
        for hook in self._by_event.get(event.kind, ()):
            if _fits(hook, stage, event.fields()):
                return Choice(hook, cue_for(event))
        return self.for_built_in(cue_for(event))

    def for_cue(self, cue: Sound) -> Choice:
        return self.for_built_in(cue.sound)._replace(cue=cue)


def _fits(hook: SoundHook, stage: Stage, fields: dict[str, Value]) -> bool:
    if hook.device:
        things = (stage.receivers.get(str(fields[key])) for key in THING_FIELDS if key in fields)
        receiver = next(things, None)
        if receiver is None or str(receiver.shape.device.name) != hook.device:
            return False
    return all(
        key in fields and _tags(format_value(fields[key])) == _tags(value)
        for key, value in hook.where
    )


def _tags(value: str) -> set[str]:
    """A status may be written in any order, and any name in any letter case."""
    return {tag.strip().removeprefix("status.") for tag in fold(value).split("+")}
