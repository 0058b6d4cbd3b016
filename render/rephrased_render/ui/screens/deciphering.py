"""Where names are earned: glyphs are laid on pictures, and the set is tried as a whole."""

import functools
import math
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from rephrased_render.glyphs import Point
from rephrased_render.language.sets import GlyphSet
from rephrased_render.ui.pen import BODY, OVERLINE, SMALL, Spot, Style
from rephrased_render.ui.prompts import Prompt
from rephrased_render.ui.screens.lexicon import Lexicon, draw_heading
from rephrased_render.ui.screens.screen import Screen, Shell
from rephrased_render.ui.theme import faded
from rephrased_sim.engine.things.inscription import WorldMural

_CARDS, _GLYPHS, _BUTTONS = range(3)
_CARD_WIDTH, _CARD_HEIGHT, _CARD_GAP, _BORDER = 284, 382, 18, 8
_WIDE_CARD, _ALL_CARDS, _INSET_WIDTH = 556, 1240, 176
_WIDENING_SECONDS = 0.18
_SOCKET, _CHOICE, _CHOICE_STEP = 40, 33, 132
_REVEAL_SECONDS, _SETTLE_SECONDS = 0.45, 0.35
_NAME = Style(30, "bold", 0.14, follows_text_size=False)
_GUESS = Style(15, "italic")
_KINDS = {"noun": "This thing", "verb": "This deed"}


class _Button(NamedTuple):
    label: str
    run: Callable[[], None]
    is_ready: bool = True


def study_screen(shell: Shell) -> Screen:
    return Deciphering(shell) if shell.study.sets else Lexicon(shell)


def _is_only_of(word: str, mural: WorldMural) -> bool:
    thing = mural.thing
    return word == (thing.verb if len(mural.bodies) > 1 else thing.noun)


class Deciphering(Screen):
    is_full = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._number = self._frames = 0
        self._lay_out()

    def _lay_out(self) -> None:
        self.set: GlyphSet = self.shell.study.sets[self._number]
        self._evidence = {
            word: self.shell.album.evidence(word, self.shell.state, self.shell.study)
            for word in self.set.meanings
        }
        self._row, self._choice, self._button = _GLYPHS, 0, 0
        self._card = self._next_empty(-1) or 0
        self._wideness = [float(index == self._card) for index in range(len(self._evidence))]
        """From 0 to 1 for each card. The marked one is wide, so that its clip can be made out."""
        self._drawn_at = self.pen.now
        self._held: str | None = None
        self._earned_at: float | None = None
        self._filled_at = -math.inf
        self._has_missed = False

    @property
    def matches(self) -> dict[str, str]:
        laid, (meanings, choices) = self.shell.study.matches, self.set
        return {word: laid[word] for word in meanings if laid.get(word) in choices}

    def act(self, action: str) -> None:
        if self._earned_at is not None:
            if action in ("accept", "back", "pause"):
                self._go_on()
        elif action in ("back", "pause"):
            self.shell.click("board_close")
            self.shell.close()
        elif action in ("up", "down"):
            self._focus(min(max(self._row + (1 if action == "down" else -1), _CARDS), _BUTTONS))
        elif action in ("left", "right"):
            counts = len(self.set.meanings), len(self.set.choices), len(self._buttons())
            place = (self._card, self._choice, self._button)[self._row]
            self._focus(self._row, (place + (1 if action == "right" else -1)) % counts[self._row])
        elif action == "accept" and self._row == _CARDS:
            self._focus(_GLYPHS)
        elif action == "accept" and self._row == _GLYPHS:
            self._lay(self.set.choices[self._choice], self._card)
        # The press that laid the last glyph may come twice.
        elif action == "accept" and self.pen.now - self._filled_at > _SETTLE_SECONDS:
            self._press(self._button)

    def release(self, point: Point) -> None:
        """A glyph goes to the card that it was dragged to. A click sends it to the marked one."""
        held, self._held = self._held, None
        if held is None:
            return
        for index in range(len(self.set.meanings)):
            left, top, width = self.card_place(index)
            if 0 <= point[0] - left <= width and 0 <= point[1] - top <= _CARD_HEIGHT + 40:
                self._lay(held, index)
        if math.dist(point, self.choice_centre(held)) < _CHOICE_STEP / 2:
            self._lay(held, self._card)

    def card_place(self, index: int) -> tuple[float, float, float]:
        """Return its left edge, its top and its width."""
        canvas, others = self.pen.canvas, len(self._wideness) - 1
        narrow = min(_CARD_WIDTH, (_ALL_CARDS - _WIDE_CARD) / max(others, 1) - _CARD_GAP)
        usual = _CARD_WIDTH + (narrow - _CARD_WIDTH) * sum(self._wideness)
        widths = [usual + (_WIDE_CARD - narrow) * share for share in self._wideness]
        left = (canvas.width - sum(widths) - others * _CARD_GAP) / 2
        return (
            left + sum(widths[:index]) + index * _CARD_GAP,
            canvas.height / 2 - 256,
            widths[index],
        )

    def choice_centre(self, word: str) -> Point:
        canvas, choices = self.pen.canvas, self.set.choices
        away = choices.index(word) - (len(choices) - 1) / 2
        return canvas.width / 2 + away * _CHOICE_STEP, canvas.height / 2 + 213

    def _focus(self, row: int, place: int | None = None) -> None:
        before = self._row, self._card, self._choice, self._button
        places = list(before[1:])
        places[row] = places[row] if place is None else place
        self._row, (self._card, self._choice, self._button) = row, places
        if (row, *places) != before:
            self.shell.click("select")

    def _lay(self, glyph: str, card: int) -> None:
        """A glyph lies on one card at most. Laying it where it lies takes it off."""
        laid, word = self.shell.study.matches, self.set.meanings[card]
        is_taken_off, self._has_missed = laid.get(word) == glyph, False
        for other in self.set.meanings:
            if laid.get(other) == glyph:
                del laid[other]
        self._card = card
        self.shell.click("stroke_off" if is_taken_off else "stroke_on")
        if is_taken_off:
            return
        laid[word] = glyph
        if (empty := self._next_empty(card)) is None:
            self._row, self._button, self._filled_at = _BUTTONS, 0, self.pen.now
        else:
            self._card = empty

    def _next_empty(self, after: int) -> int | None:
        meanings, matches = self.set.meanings, self.matches
        onward = ((after + step) % len(meanings) for step in range(1, len(meanings) + 1))
        return next((index for index in onward if meanings[index] not in matches), None)

    def _buttons(self) -> list[_Button]:
        study = self.shell.study
        rest = math.ceil(study.rest_left(self.pen.now))
        label = f"Try again in {rest // 60}:{rest % 60:02}" if rest else "Try the set"
        is_full = len(self.matches) == len(self.set.meanings)
        another = _Button(f"Next set ({self._number + 1} of {len(study.sets)})", self._turn_page)
        return [_Button(label, self._try, is_full and not rest), *[another] * (len(study.sets) > 1)]

    def _press(self, index: int) -> None:
        button = self._buttons()[index]
        if button.is_ready:
            button.run()
        else:
            self.shell.click("stroke_off")

    def _turn_page(self) -> None:
        self._number = (self._number + 1) % len(self.shell.study.sets)
        self._lay_out()
        self._row, self._button = _BUTTONS, 1
        self.shell.click("accept")

    def _try(self) -> None:
        if self.set.is_solved_by(self.matches):
            self._earned_at = self.pen.now
            self.shell.note(self.shell.journal.having_earned(self.set.meanings))
            self.shell.click("named")
        else:
            # No card is marked, or it would seem to be the wrong one.
            self._has_missed, self._card = True, 0
            self.shell.note(self.shell.journal.having_missed())
            self.shell.click("invalid")

    def _go_on(self) -> None:
        """Not before the names have been seen."""
        if self.pen.now - (self._earned_at or 0) < _REVEAL_SECONDS * len(self.set.meanings):
            return
        self.shell.click("accept")
        for word in self.set.meanings:
            self.shell.study.matches.pop(word, None)
        self.shell.close()
        self.shell.open(study_screen(self.shell))

    def draw(self) -> None:
        pen, canvas, meanings = self.pen, self.pen.canvas, self.set.meanings
        self._widen()
        self._wind_films()
        draw_heading(pen, *self._heading())
        matches, floor = self.matches, canvas.height / 2 + 324
        for index in range(len(meanings)):
            self._draw_card(index)
        for index, word in enumerate(meanings):
            self._draw_pictures(index, word)
        for index, word in enumerate(meanings):
            self._draw_socket(index, matches.get(word))
        if self._earned_at is not None:
            self._draw_tally()
            prompts = [Prompt("accept", "Go on")]
            self.shell.prompts.row(prompts, (canvas.width / 2, floor), is_in_menu=True)
            return
        for index, word in enumerate(self.set.choices):
            self._draw_choice(index, word, word in matches.values())
        self._draw_buttons(floor)
        label = ("Pick its glyph", "Lay the glyph", "Choose")[self._row]
        prompts = [Prompt("accept", label), Prompt("back", "Back")]
        self.shell.prompts.row(prompts, (canvas.width / 2 - 595, floor), "left", is_in_menu=True)
        if self._held and (pointer := self.shell.pointer):
            canvas.flush()
            canvas.disc(pointer, _CHOICE, pen.theme.card)
            pen.glyph(self._held, pointer, _CHOICE * 0.76, pen.theme.selected)

    def _widen(self) -> None:
        """All are alike again once they have their names."""
        pen = self.pen
        step = min(1, 3 * (pen.now - self._drawn_at) / _WIDENING_SECONDS)
        step, self._drawn_at = 1 if pen.settings.reduced_motion else step, pen.now
        self._wideness = [
            share + ((index == self._card and self._earned_at is None) - share) * step
            for index, share in enumerate(self._wideness)
        ]

    def _wind_films(self) -> None:
        """Decoding takes time, so the small clips take turns."""
        self._frames += 1
        for index, (film, _) in enumerate(self._evidence.values()):
            if index in (self._card, self._frames % len(self._evidence)) or not film.picture:
                pixels = self.card_place(index)[2] * self.pen.canvas.scale
                film.wind(self.pen.now - self.opened_at, pixels)

    def _heading(self) -> tuple[str, str]:
        if self._earned_at is not None:
            return "Understood", "These words now read plainly, wherever they are carved."
        if self._has_missed:
            return "Not yet", "At least one is wrong. Your clips and the murals may show which."
        return "Decipher", "Lay on each card the glyph that means it. Some glyphs fit no card."

    def _revealed(self, index: int) -> float:
        """Return the seconds since this card's name began to show. They come one by one."""
        since = math.inf if self._earned_at is None else self._earned_at
        return self.pen.now - since - index * _REVEAL_SECONDS

    def _draw_card(self, index: int) -> None:
        pen, theme, (left, top, width) = self.pen, self.pen.theme, self.card_place(index)
        frame = left, top, width, _CARD_HEIGHT
        is_marked = index == self._card and self._earned_at is None and self._row != _BUTTONS
        pen.canvas.box(*frame, faded(theme.faint, 0.2 if pen.settings.high_contrast else 0.3), 12)
        if self._revealed(index) > 0:
            pen.canvas.box(*frame, theme.lit, 12, outline=3)
        elif is_marked:
            colour, line = (theme.selected, 4) if self._row == _CARDS else (theme.lit, 2.5)
            pen.canvas.box(*frame, colour, 12, outline=line)
        else:
            pen.canvas.box(*frame, theme.faint, 12, outline=1)
        kind = _KINDS[pen.content.words[self.set.meanings[index]].type]
        pen.text(kind, (left + width / 2, top + 19), OVERLINE, theme.quiet)
        if self._earned_at is None:
            mark = functools.partial(self._focus, _CARDS, index)
            pen.spots.append(Spot(left, top, width, _CARD_HEIGHT + _SOCKET, mark))

    def _pictures(self, word: str) -> list[Image.Image | None]:
        """The clip shows a whole room, so the last picture, of the word alone, always stays."""
        (film, murals), album = self._evidence[word], self.shell.album
        is_plain = self.pen.settings.high_contrast
        if film.picture:
            murals = [*(one for one in murals if _is_only_of(word, one)), *murals[-1:]][:1]
        elif len(murals) == 2 and murals[0].bodies == murals[1].bodies:
            murals = murals[:1]
        painted = (album.mural(mural, high_contrast=is_plain) for mural in murals)
        return [*[film.picture] * bool(film.picture), *painted]

    def _draw_pictures(self, index: int, word: str) -> None:
        """The second lies under the first, and moves into its corner as the card widens."""
        pen, (left, top, width), pictures = self.pen, self.card_place(index), self._pictures(word)
        shown, wide = pen.motion(self._revealed(index) / _REVEAL_SECONDS), self._wideness[index]
        across = width - 2 * _BORDER
        spare = _CARD_HEIGHT - _SOCKET - 38 - len(pictures) * across * 9 / 16
        y = top + 38 + max(0, spare / 2) * (1 - shown)
        foot, inset = y + across * 9 / 16, across + (_INSET_WIDTH - across) * wide
        frames = (
            (left + _BORDER, y, across),
            (left + width - _BORDER - inset, foot + 4 - wide * (inset * 9 / 16 - 28), inset),
        )
        for place, (picture, (x, y, size)) in enumerate(zip(pictures, frames, strict=False)):
            with pen.opacity(1 - shown * place):
                if picture:
                    pen.canvas.picture(picture, x, y, size, size * 9 / 16, ("card", index, place))
                else:
                    pen.text("…", (x + size / 2, y + size * 9 / 32), _NAME, pen.theme.faint)
        if not shown:
            return
        with pen.opacity(shown):
            middle, y = left + width / 2, foot + 32
            pen.text(pen.shortened(word, _NAME, across), (middle, y), _NAME, pen.theme.lit)
            for line in pen.wrapped(pen.content.words[word].definition, SMALL, across - 12, 3):
                y += 20 * pen.text_scale
                pen.text(line, (middle, y + 12), SMALL, pen.theme.text)

    def _draw_socket(self, index: int, glyph: str | None) -> None:
        pen, theme, (left, top, width) = self.pen, self.pen.theme, self.card_place(index)
        centre, age = (left + width / 2, top + _CARD_HEIGHT), self._revealed(index)
        is_marked = index == self._card and self._row != _BUTTONS
        if age > 0:
            self._draw_rays(centre, age)
        pen.canvas.disc(centre, _SOCKET, theme.lit if age > 0 else theme.ink)
        ring = theme.lit if glyph or is_marked else theme.faint
        pen.canvas.disc(centre, _SOCKET, ring, outline=3.5 if is_marked else 1.5)
        if glyph:
            pen.glyph(glyph, centre, _SOCKET * 0.76, theme.ink if age > 0 else theme.lit)
        else:
            pen.text("?", centre, _NAME, theme.lit if is_marked else theme.faint)

    def _draw_rays(self, centre: Point, age: float) -> None:
        """A small sunrise round a glyph that has its name."""
        pen, (x, y) = self.pen, centre
        reach = pen.motion(age / _REVEAL_SECONDS)
        for ray in range(-2, 11):
            across, down = math.cos(ray * math.pi / 8), math.sin(ray * math.pi / 8)
            far = _SOCKET + 8 + reach * (26 if ray % 2 else 54)
            start = x + across * (_SOCKET + 6), y + down * (_SOCKET + 6)
            pen.canvas.fade(start, (x + across * far, y + down * far), 4, pen.theme.lit)
        if age < 1.2 and not (pen.settings.reduced_motion or pen.settings.reduced_flash):
            pen.canvas.disc(centre, _SOCKET + 190 * age, faded(pen.theme.lit, 1 - age / 1.2), 3)

    def _draw_tally(self) -> None:
        pen, canvas, names = self.pen, self.pen.canvas, self.shell.journal.names
        count, y = sum(word in names for word in pen.content.words), canvas.height / 2 + 246
        text = f"{count} of {len(pen.content.words)} names"
        changed = [
            one for one in self.shell.study.readings if set(one.words) & {*self.set.meanings}
        ]
        if changed:
            text += f"  ·  {len(changed)} of your inscriptions can be read further"
        with pen.opacity(pen.motion(self._revealed(len(self.set.meanings)) / _REVEAL_SECONDS)):
            pen.text(text, (canvas.width / 2, y + 14), BODY, pen.theme.text)

    def _draw_choice(self, index: int, word: str, is_laid: bool) -> None:
        pen, theme, (x, y) = self.pen, self.pen.theme, self.choice_centre(word)
        pen.canvas.disc((x, y), _CHOICE, faded(theme.faint, 0.0 if is_laid else 0.45))
        if self._row == _GLYPHS and index == self._choice:
            pen.canvas.disc((x, y), _CHOICE + 5, theme.selected, outline=4)
        pen.glyph(word, (x, y), _CHOICE * 0.78, theme.faint if is_laid else theme.lit)
        if label := self.shell.journal.labels.get(word):
            at = x, y + _CHOICE + 6 + 11 * pen.text_scale
            pen.text(pen.shortened(label, _GUESS, _CHOICE_STEP - 8), at, _GUESS, theme.text)

        def take() -> None:
            self._held = word

        hover = functools.partial(self._focus, _GLYPHS, index)
        pen.spots.append(Spot(x - 44, y - 42, 88, 84, take, hover))

    def _draw_buttons(self, y: float) -> None:
        pen, theme, height = self.pen, self.pen.theme, 24 + 16 * self.pen.text_scale
        left = pen.canvas.width / 2 - 100 + 50 * (pen.text_scale - 1)
        for index, button in enumerate(self._buttons()):
            frame = left, y - height / 2, 200 * pen.text_scale, height
            is_lit = index == 0 and button.is_ready
            pen.canvas.box(*frame, theme.lit if is_lit else faded(theme.faint, 0.4), 10)
            if self._row == _BUTTONS and index == self._button:
                around = frame[0] - 6, frame[1] - 6, frame[2] + 12, height + 12
                pen.canvas.box(*around, theme.selected, 14, outline=3)
            colour = theme.ink if is_lit else theme.text if button.is_ready else theme.quiet
            pen.text(button.label, (left + frame[2] / 2, y), BODY, colour)
            hover = functools.partial(self._focus, _BUTTONS, index)
            pen.spots.append(Spot(*frame, functools.partial(self._press, index), hover))
            left += frame[2] + 20
