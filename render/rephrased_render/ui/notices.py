"""What appears for a while and fades: a room's title, a learned word, captions and messages."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import attrs

from rephrased_render.sound.hooks import Hooks
from rephrased_render.ui.pen import BODY, OVERLINE, SMALL, Pen, Style
from rephrased_render.ui.theme import faded
from rephrased_render.world.cinema.shows import shows
from rephrased_sim.basics.problems import Problem
from rephrased_sim.content.campaign.outline import Room
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.engine import events
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.state import Scene

_TITLES = tuple(Style(size, "light", 0.18) for size in (26, 22, 18, 15))
"""A long title is set smaller before it is cut short."""
_CAPTION = Style(17, "italic")
_TITLE_SECONDS, _CAPTION_SECONDS, _NOTE_SECONDS, _MESSAGE_SECONDS = 4.0, 2.6, 4.0, 12.0
_CURTAIN_SECONDS = 0.7
_MOST_CAPTIONS = _MOST_HELD = 3
_SOLVED = "Solved"
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")


class Note(NamedTuple):
    text: str
    words: tuple[str, ...]
    since: float
    seconds: float = _NOTE_SECONDS


def numeral(number: int) -> str:
    return _ROMAN[number - 1] if 1 <= number <= len(_ROMAN) else str(number)


def chapter_name(room: Room) -> str:
    title, number = room.chapter.title, numeral(room.number)
    return f"{number} · {title}" if title.strip() else f"Chapter {number}"


def area_name(room: Room) -> str:
    title = room.area.title.strip() if room.area else ""
    return " · ".join(filter(None, (title, "Optional" * room.is_optional)))


def title_of(level: Level) -> str:
    return " ".join((level.title or "").split()) or level.name.replace("_", " ")


class Notices:
    def __init__(self, pen: Pen) -> None:
        self._pen = pen
        self._hooks = Hooks(pen.content)
        self.captions: dict[str, float] = {}
        self.messages: dict[str, float] = {}
        self._held: list[str] = []
        self._notes: list[Note] = []
        self._level: Level | None = None
        self._titled_at = self._curtain_at = -math.inf

    def announce(self, level: Level) -> None:
        self._level, self._titled_at = level, self._pen.now

    def note(self, text: str, seconds: float = _NOTE_SECONDS) -> None:
        self._notes = [note for note in self._notes if note.text != text]
        self._notes.append(Note(text, (), self._pen.now, seconds))

    def caption_sound(self, name: str) -> None:
        """For a built-in sound that no event calls for."""
        self._caption(self._hooks.for_built_in(name).caption)

    def tell(self, problem: Problem) -> None:
        """Tell of something outside the game, such as a save that could not be written."""
        self.messages[_brief(problem)] = self._pen.now

    def hold(self, problems: Sequence[Problem]) -> None:
        """Show the first few of these in place of the last held, for as long as they stand."""
        for message in self._held:
            self.messages.pop(message, None)
        self._held = [_brief(problem) for problem in problems[:_MOST_HELD]]
        self.messages |= dict.fromkeys(self._held, self._pen.now)

    def observe(self, stage: Stage, happened: Sequence[Event]) -> None:
        now, level = self._pen.now, stage.level
        if learned := tuple(event.word for event in happened if isinstance(event, events.Learned)):
            self._notes.append(Note("Remembered", learned, now))
        for event in happened:
            match event:
                case events.LevelStarted() | events.PalaceEntered():
                    # Under the new title, "Solved" would seem to be said of the new room.
                    self._notes = [
                        note
                        for note in self._notes
                        if note.seconds == _NOTE_SECONDS and note.text != _SOLVED
                    ]
                    self.announce(level)
                    self._curtain_at = now
                case events.WorldReset() | events.PalaceLeft():
                    self._curtain_at, self._titled_at = now, -math.inf
                case events.Unsaid():
                    self._notes = [Note("Unsaid", (event.verb, event.noun), now)]
                    self._curtain_at, self._titled_at = now - _CURTAIN_SECONDS * 0.3, -math.inf
                case events.UnsayRefused():
                    self.note("Nothing to take back")
                case events.PalaceFocused():
                    self._titled_at = -math.inf
                case events.CheckpointReached() if now - self._titled_at > _TITLE_SECONDS:
                    self._notes.append(Note("Checkpoint", (), now))
                case events.Solved():
                    self._notes.append(Note(_SOLVED, (), now))
            self._caption(self._hooks.for_event(stage, event).caption)

    def follow(self, scene: Scene) -> None:
        """Call this every tick, for the captions of the sounds that timelines start."""
        for show in shows(scene, 1):
            for cue in show.timeline.sounds:
                if cue.start == show.now:
                    self._caption(self._hooks.for_cue(cue).caption)

    def _caption(self, caption: str) -> None:
        if caption:
            self.captions.pop(caption, None)
            self.captions[caption] = self._pen.now

    def draw_curtain(self) -> None:
        """Lift the dark after a change of place."""
        pen, canvas = self._pen, self._pen.canvas
        left = 1 - (pen.now - self._curtain_at) / _CURTAIN_SECONDS
        if left > 0:
            canvas.box(-1, -1, canvas.width + 2, canvas.height + 2, faded(pen.theme.ink, left**2))

    def draw(self, middle: float, floor: float, *, is_in_shot: bool) -> None:
        """Captions stack upward from `floor`. A title waits for a room's opening shots to end."""
        pen = self._pen
        self._notes = [note for note in self._notes if pen.now - note.since < note.seconds]
        self.captions = _recent(self.captions, pen.now - _CAPTION_SECONDS)
        top = 24.0
        if is_in_shot and pen.now - self._titled_at < _TITLE_SECONDS / 4:
            self._titled_at = pen.now
        elif self._level and pen.now - self._titled_at < _TITLE_SECONDS:
            with pen.opacity(pen.showing(self._titled_at, _TITLE_SECONDS)):
                top += self._draw_title(self._level, top) + 10
        for note in self._notes:
            with pen.opacity(pen.showing(note.since, note.seconds)):
                top += self._draw_note(note, top) + 10
        if pen.settings.captions:
            for index, caption in enumerate(list(self.captions)[: -_MOST_CAPTIONS - 1 : -1]):
                with pen.opacity(pen.showing(self.captions[caption], _CAPTION_SECONDS)):
                    y = floor - (index + 0.5) * (_CAPTION.size * pen.text_scale + 19)
                    pen.tag(
                        pen.shortened(caption, _CAPTION, 2 * middle - 60), (middle, y), _CAPTION
                    )

    def draw_messages(self) -> None:
        pen, canvas, top = self._pen, self._pen.canvas, 24.0
        for message in self._held:
            self.messages[message] = max(self.messages[message], pen.now - _MESSAGE_SECONDS / 2)
        self.messages = _recent(self.messages, pen.now - _MESSAGE_SECONDS)
        for message, since in self.messages.items():
            lines, leading = pen.wrapped(message, BODY, 480), 24 * pen.text_scale
            left, height = canvas.width - 544, len(lines) * leading + 24
            with pen.opacity(pen.showing(since, _MESSAGE_SECONDS)):
                canvas.box(left, top, 520, height, pen.theme.ink, 12)
                canvas.box(left, top, 520, height, pen.theme.lit, 12, outline=1.2)
                for index, line in enumerate(lines):
                    at = (left + 20, top + 12 + (index + 0.5) * leading)
                    pen.text(line, at, BODY, pen.theme.text, "left")
            top += height + 10

    def _draw_title(self, level: Level, top: float) -> float:
        pen, scale = self._pen, self._pen.text_scale
        title = pen.veiled(title_of(level))
        style = next((each for each in _TITLES if pen.width(title, each) <= 480), _TITLES[-1])
        title = pen.shortened(title, style, 480)
        room = pen.content.room_of(level)
        chapter = pen.shortened(pen.veiled(chapter_name(room)), OVERLINE, 480) if room else ""
        area = pen.shortened(pen.veiled(area_name(room)), SMALL, 480) if room else ""
        above, below = 22 * scale * bool(chapter), 22 * scale * bool(area)
        widths = pen.width(title, style), pen.width(chapter, OVERLINE), pen.width(area, SMALL)
        height = 30 * scale + above + below + 28
        pen.canvas.box(24, top, max(*widths, 120 * scale) + 48, height, pen.theme.card, 12)
        if chapter:
            pen.text(chapter, (48, top + 14 + above / 2), OVERLINE, pen.theme.lit, "left")
        pen.text(title, (48, top + 14 + above + 15 * scale), style, pen.theme.text, "left")
        if area:
            pen.text(area, (48, top + height - 14 - below / 2), SMALL, pen.theme.quiet, "left")
        return height

    def _draw_note(self, note: Note, top: float) -> float:
        pen, height = self._pen, 64 if note.words else 22 + 16 * self._pen.text_scale
        left, y = 44 + (54 * len(note.words) if note.words else 20), top + height / 2
        pen.canvas.box(
            24, top, left + pen.width(note.text, OVERLINE) - 4, height, pen.theme.card, 12
        )
        for index, word in enumerate(note.words):
            pen.glyph(word, (62 + 54 * index, y), 22, pen.theme.lit)
        if not note.words:
            pen.canvas.diamond((46, y), 6, pen.theme.lit)
        pen.text(note.text, (left, y), OVERLINE, pen.theme.text, "left")
        return height


def _brief(problem: Problem) -> str:
    return str(attrs.evolve(problem, file=problem.file and Path(problem.file).name))


def _recent(times: dict[str, float], oldest: float) -> dict[str, float]:
    return {text: since for text, since in times.items() if since > oldest}
