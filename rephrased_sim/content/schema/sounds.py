"""An artist's sound, and what it is hooked to. No rule reads one."""

from typing import Literal, NewType

import attrs

from rephrased_sim.basics import limits
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.basics.units import Factor, format_thousandths
from rephrased_sim.content.schema.asset_paths import AssetPath
from rephrased_sim.content.schema.sources import Authored, Source
from rephrased_sim.content.schema.vocabulary import AnyCase, DeviceName, Name, WordName

# fmt: off
BuiltInSound = Literal[
    "select", "accept", "stroke_on", "stroke_off", "board_open", "board_close", "candidate",
    "match", "invalid", "pending", "withdrawn", "sentence", "discord", "orb", "contact", "status",
    "refusal", "crack", "learned", "pickup", "drop", "checkpoint", "wake", "reset", "palace",
    "solved", "plate_down", "plate_up", "reaction", "rumble", "thud", "rising", "radiance",
    "warded", "unheard", "unsay", "named",
]
# fmt: on
EventFields = NewType("EventFields", tuple[tuple[str, str], ...])
"""Names of an event's fields, each with a value as a trace writes it."""

THING_FIELDS = ("target", "rune")
"""The fields by which an event can name a receiver, and so a device."""


@attrs.frozen
class SoundHook(Authored):
    name: Name
    file: AssetPath
    event: AnyCase | None = None
    where: EventFields = EventFields(())
    device: DeviceName | None = None
    word: WordName | None = None
    replaces: BuiltInSound | None = None
    volume: Factor = Factor(1000)
    caption: str | None = None
    """With none, it has the caption of the built-in sound that it stands for."""

    def __attrs_post_init__(self) -> None:
        if sum(map(bool, (self.heard_at, self.word, self.replaces))) != 1:
            raise BadInput(
                'a sound is hooked to one of these: an "event" or a "device" or both, '
                'a "word", or a built-in sound that it "replaces"'
            )
        if self.where and not self.heard_at:
            raise BadInput(
                (self.source / "where").problem("it narrows an event, and there is none")
            )
        require_sound_keys(self.source, self.volume, self.caption)

    @property
    def heard_at(self) -> str | None:
        """The kind of event. A device alone is heard when it answers."""
        return self.event or (self.device and "rule")


def require_sound_keys(source: Source, volume: int, caption: str | None) -> None:
    if not 0 <= volume <= 1000:
        message = f"expected from 0 to 1, found {format_thousandths(volume)}"
        raise BadInput((source / "volume").problem(message))
    require_caption(source / "caption", caption or "")


def require_caption(source: Source, text: str) -> None:
    if len(text) > limits.CAPTION_CHARACTERS:
        message = f"is longer than the limit of {limits.CAPTION_CHARACTERS} characters"
        raise BadInput(source.problem(message))
