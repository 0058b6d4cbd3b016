"""The player's settings. They belong to the machine, so they outlast a new game."""

from pathlib import Path

import attrs
import platformdirs

from rephrased_render.controls.actions import (
    DEFAULT_BINDINGS,
    Bindings,
    require_every_action,
    with_added_actions,
)
from rephrased_render.preferences.files import RecordFile, Report
from rephrased_render.world.options import QUALITIES, Options
from rephrased_sim.basics.problems import BadInput, quoted

SETTINGS_VERSION = 2

TEXT_SIZES = (100, 125, 150)
GAME_SPEEDS = (50, 75, 100, 125, 150)


@attrs.frozen
class Settings:
    """Volumes, the text size and the game speed are percentages."""

    master_volume: int = 80
    music_volume: int = 70
    effects_volume: int = 100
    captions: bool = False
    text_size: int = 100
    high_contrast: bool = False
    reduced_flash: bool = False
    reduced_motion: bool = False
    game_speed: int = 100
    quality: str = "low"
    full_screen: bool = False
    bindings: Bindings = attrs.field(default=DEFAULT_BINDINGS, converter=with_added_actions)

    def __attrs_post_init__(self) -> None:
        for key in ("master_volume", "music_volume", "effects_volume"):
            if not 0 <= getattr(self, key) <= 100:
                raise BadInput(f"{key} is from 0 to 100, found {getattr(self, key)}")
        choices = {"text_size": TEXT_SIZES, "game_speed": GAME_SPEEDS, "quality": QUALITIES}
        for key, values in choices.items():
            if getattr(self, key) not in values:
                listed = ", ".join(map(str, values))
                raise BadInput(f"{key} is one of {listed}, found {quoted(getattr(self, key))}")
        require_every_action(self.bindings)

    def merged(self, before: "Settings", on_disk: "Settings") -> "Settings":
        now, was = (attrs.asdict(settings, recurse=False) for settings in (self, before))
        return attrs.evolve(on_disk, **{key: now[key] for key in now if now[key] != was[key]})

    def world_options(self, debug: bool = False) -> Options:
        return Options(
            quality=next(quality for quality in QUALITIES if quality == self.quality),
            reduced_flash=self.reduced_flash,
            reduced_motion=self.reduced_motion,
            high_contrast=self.high_contrast,
            debug=debug,
        )


def usual_settings_path() -> Path:
    return platformdirs.user_config_path("Rephrased", appauthor=False) / "settings.json"


def settings_file(path: Path | None, report: Report) -> RecordFile[Settings]:
    """With no path, it is the player's own."""
    return RecordFile(path or usual_settings_path(), Settings, SETTINGS_VERSION, report)
