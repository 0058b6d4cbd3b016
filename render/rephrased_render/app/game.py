"""One frame after another: read the devices, run the ticks that are due, and draw."""

from collections.abc import Iterator, Sequence

import pygame

from rephrased_render.app.shell import GameShell
from rephrased_render.glyphs import Point
from rephrased_render.ui.cinema_frame import draw_veil_and_bars
from rephrased_render.ui.hint_card import draw_hint_card, draw_hint_marks
from rephrased_render.ui.hint_reading import advised_voice
from rephrased_render.ui.screens.main_menus import Ending
from rephrased_render.world.cinema.shows import is_cinematic
from rephrased_render.world.landmarks import Landmark
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.basics.units import Vector
from rephrased_sim.engine import tick
from rephrased_sim.engine.input import IDLE

_TICKS_BEFORE_ENDING = 75
_LONGEST_FRAME_SECONDS = 0.1
_NEWS_SECONDS = 8


class Game(GameShell):
    def play(self) -> None:
        seconds = 0.0
        while self.is_running:
            self.update(seconds)
            self.draw()
            seconds = self.window.show_frame()

    def update(self, seconds: float, events: Sequence[pygame.Event] | None = None) -> None:
        """The editor reads the window's events itself, and hands on those that are the game's."""
        # A stall must not skip a fade, nor make a tap look like a held key.
        unstalled = min(seconds, _LONGEST_FRAME_SECONDS)
        self.pen.now += unstalled
        for event in self.window.events() if events is None else events:
            if event.type == pygame.QUIT:
                self.quit()
            self._router.take(event, self.state.scene.activity.board.open)
        if press := self.devices.repeat(unstalled):
            self._router.press(press)
        while self._problems:
            self.hud.notices.tell(self._problems.popleft())
        if self.reloading:
            self.reloading.follow(self)

        if self.screens.keeps_world_alive:
            self._idle_backdrop(seconds)
        elif not self.screens.top:
            self._run_ticks(seconds)

        state = self.state
        self._follow_study()
        if not (self.screens.top or self.showing):
            self.album.prepare(state, self.study, high_contrast=self.pen.settings.high_contrast)
            for text in self._news.follow(state, self.journal, self.study, self.pen.now):
                self.hud.notices.note(text, _NEWS_SECONDS)
        self.hud.board.advance(state, self.journal, unstalled)
        self.hud.retries.offer(None if self.hints.is_asked else self.dead_ends.way_out)
        self.screens.advance(unstalled)
        self.plaques.update(state, seconds * self.pen.settings.game_speed / 100)
        self.sounds.follow(state, is_paused=self.screens.top is not None)
        self.picture.camera.end_frame()

    def draw(self) -> None:
        size, pen, canvas = self.window.size, self.pen, self.pen.canvas
        if not all(size):
            return
        canvas.resize(size)
        pen.spots.clear()
        in_play = 1 - self.screens.presence
        sol = canvas.at_pixel(self.picture.view.project(self.state.scene.player.position))[0]
        shift = round((self.hud.shift_for(sol) * in_play + self.screens.world_shift) * canvas.scale)
        filming = None if self._backdrop else (self.state, self.run.store)
        hint = self.hints.hint
        self.picture.view.advice = advised_voice(self.state.scene, hint) if hint else None
        if self.screens.hides_world:
            self.window.context.screen.viewport = (0, 0, *size)
            self.window.context.screen.use()
        else:
            self.picture.draw(size, self._clock.fraction, shift, filming)
        if (lead := self.picture.view.lead) and not self._backdrop:
            draw_veil_and_bars(pen, lead)
            canvas.flush()
        if in_play:
            with pen.opacity(in_play):
                self._draw_over_world()
            canvas.flush()
        if self.screens.top:
            pen.spots.clear()
        self.screens.draw()
        if self.hud.notices.messages:
            canvas.flush()
            self.hud.notices.draw_messages()
        canvas.flush()

    def _draw_over_world(self) -> None:
        hints, hud, state = self.hints, self.hud, self.state
        hud.draw_destination(self.pilot.walker, self._project)
        pixel = self.picture.above_glyph(state.scene.activity.candidate or "")
        above = self.pen.canvas.at_pixel(pixel) if pixel else None
        pictures = self.picture.view.gallery.pictures
        hud.draw_reading(state, pictures, self.journal.labels, self._landmarks(), hints.is_asked)
        hud.draw(state, self.journal.labels, above, self.is_watching, self.picture.view.lead)
        if hud.board.presence:
            with self.pen.opacity(hud.board.presence):
                hud.evidence.draw(state, self.study.readings, self.album, self.journal.labels)
        if hints.is_asked:
            draw_hint_card(
                self.pen, self.prompts, state, hints.hint, hints.is_thinking, hints.has_more
            )
        if hints.hint and not hud.board.presence:
            draw_hint_marks(self.pen, state, hints.hint, self._project)

    def _run_ticks(self, seconds: float) -> None:
        if self._backdrop:
            self._backdrop = None
            self._look_afresh()
        for _ in range(self._clock.due(seconds, self.pen.settings.game_speed)):
            try:
                self._tick()
            except BadInput as error:  # An exit leads to a level that does not load.
                if not self.reloading:
                    raise
                self.state.scene.activity.leaving_for = None
                self.reloading.complain(self, error)
            if self.screens.top:
                break

    def _tick(self) -> None:
        selected = self._selected
        input = self.pilot.next_input(self.state, self.pen.settings.bindings)
        if self.showing:
            scripted = self.showing.next_input()
            if scripted is None and self._ending_in is None:
                self._ending_in = _TICKS_BEFORE_ENDING
                self._problems.extend(self.showing.error.problems if self.showing.error else ())
            input = scripted or IDLE
        self.hud.has_walked |= input.moving
        happened = self.run.step(input)
        self._observe(happened)
        if not happened and self._selected != selected:
            self.sounds.play("select")
        if self._ending_in is not None:
            self._ending_in -= 1
            if self._ending_in == 0:
                self._ending_in = None
                self.open(Ending(self))
        elif happened and not self.showing and self.run.is_finished_by(happened):
            self._ending_in = _TICKS_BEFORE_ENDING

    @property
    def _selected(self) -> object:
        words = self.pilot.word_list
        return self.state.scene.activity.board.selected, words.has_focus and words.chosen

    def _idle_backdrop(self, seconds: float) -> None:
        backdrop = self._backdrop = self._backdrop or self.state.copy()
        for _ in range(self._clock.due(seconds)):
            happened = tick.step(backdrop, IDLE)
            # The title must not give a cinematic away. One that won the game plays out.
            if is_cinematic(backdrop) and not backdrop.scene.puzzle.solved:
                playing = backdrop.scene.activity.performances[backdrop.camera.owner or ""]
                for _ in range(playing.start + playing.plan.duration - backdrop.scene.clock):
                    happened = tick.step(backdrop, IDLE)
            self.picture.view.observe(backdrop, happened)

    def _landmarks(self) -> Iterator[Landmark]:
        scale = self.pen.canvas.scale
        for x, y, half, worth in self.picture.view.landmarks():
            yield Landmark(x / scale, y / scale, half / scale, worth)

    def _project(self, point: Vector) -> Point:
        return self.pen.canvas.at_pixel(self.picture.project(point))
