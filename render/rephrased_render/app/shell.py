"""The parts of the running game, and the orders that the screens and the controls give them."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import attrs

from rephrased_render.app.clock import TickClock
from rephrased_render.app.dead_ends import DeadEndWatch
from rephrased_render.app.hinting import Hinting
from rephrased_render.app.news import News
from rephrased_render.app.picture import Picture
from rephrased_render.app.routing import Router
from rephrased_render.app.run import Run
from rephrased_render.app.showing import Showing
from rephrased_render.app.window import Window
from rephrased_render.clips.plaques import Plaques
from rephrased_render.controls.input_devices import InputDevices
from rephrased_render.controls.pilot import Pilot
from rephrased_render.glyphs import Point
from rephrased_render.language.album import Album
from rephrased_render.language.study import Study
from rephrased_render.preferences.files import RecordFile
from rephrased_render.preferences.journal import DRAWINGS_TO_RECALL, Journal
from rephrased_render.preferences.settings import Settings
from rephrased_render.sound.sound_player import SoundPlayer
from rephrased_render.ui.canvas import Canvas
from rephrased_render.ui.hud import Hud, word_in_view
from rephrased_render.ui.pen import Pen
from rephrased_render.ui.prompts import Prompts
from rephrased_render.ui.screens.deciphering import study_screen
from rephrased_render.ui.screens.guess import GuessScreen
from rephrased_render.ui.screens.main_menus import Ending, Pause, Title
from rephrased_render.ui.screens.rereading import Rereading
from rephrased_render.ui.screens.screen import Screen
from rephrased_render.ui.screens.stack import ScreenStack
from rephrased_render.world.verdicts import Verdicts
from rephrased_sim.basics.problems import Problem
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.engine.events import Event
from rephrased_sim.engine.state import State
from rephrased_sim.storage.earlier_games import EarlierGame

if TYPE_CHECKING:
    from rephrased_render.app.reloading import Reloading

_REFUSALS = {
    "again": "No sentence to say again",
    "words": f"Draw a word {DRAWINGS_TO_RECALL} times to recall it",
}


class GameShell:
    """The `Shell` of the screens. It stands still: `Game` adds the passing of frames."""

    def __init__(
        self,
        window: Window,
        run: Run,
        settings_file: RecordFile[Settings],
        problems: deque[Problem],
        report: Callable[[Problem], None],
        showing: Showing | None = None,
    ) -> None:
        """Any thread may add to `problems`, and the player is told of each. `report` does."""
        self.window, self.run, self.showing = window, run, showing
        self._settings_file, self._problems, self._report = settings_file, problems, report
        remembered, content = settings_file.read(), run.playthrough.content
        settings = remembered or Settings()
        self.devices = InputDevices()
        self.pilot = Pilot(self.devices, self._take_action)
        self._build_interface(Pen(Canvas(window.context), content, settings))
        self.picture = Picture(window.context, settings.world_options(), report)
        self.plaques = Plaques(run.store, self.picture.view.set_plaque)
        self.sounds = SoundPlayer(content, settings, report)
        self.hints = Hinting()
        self.study, self._news = Study(), News(has_map=bool(self.rooms))
        self.album = Album(content, run.store, report)
        self.dead_ends = DeadEndWatch()
        self._verdicts = Verdicts()
        self._clock = TickClock()
        self._backdrop: State | None = None
        """A copy of the world that idles behind the title, so that the real one does not move."""
        self._ending_in: int | None = None
        self.earlier_games: Sequence[EarlierGame] = ()
        self.reloading: Reloading | None = None
        self.is_running = True

        self._follow_study()
        window.set_full_screen(settings.full_screen)
        self.picture.view.observe(self.state)
        if remembered is None:
            quality = self.picture.best_quality(window.size)
            self.change_settings(attrs.evolve(settings, quality=quality))
        if run.rooms:
            self.screens.open(self._title(), at_once=True)
        elif self.state.scene.stage.level.title:
            self.hud.notices.announce(self.state.scene.stage.level)

    def _build_interface(self, pen: Pen) -> None:
        self.pen = pen
        self.prompts = Prompts(pen, self.devices, lambda action: self._router.act(action))
        self.hud = Hud(pen, self.prompts, self.pilot)
        self.screens = ScreenStack(pen)
        self._router: Router = Router(
            pen, self.devices, self.pilot, self.screens, self.hud.board, self._click_world
        )

    def take_up(self, content: Content, level: Level, *, is_level_only: bool) -> None:
        """Play on in edited content. Unless only levels changed, menus close and sound restarts."""
        self.run.take_up(content, level)
        self.pilot.walker.stop()
        self.pilot.repeater.forget()
        self.hints.forget()
        self._backdrop = self._ending_in = None
        if not is_level_only:
            old_pen, has_walked = self.pen, self.hud.has_walked
            self._build_interface(Pen(old_pen.canvas, content, old_pen.settings))
            self.pen.now, self.hud.has_walked = old_pen.now, has_walked
            self.album.close()
            self.album = Album(content, self.run.store, self._report)
            self.sounds.close()
            self.sounds = SoundPlayer(content, self.pen.settings, self._report)
        elif isinstance(self.screens.top, Ending):
            self.screens.close(every=True)
        self._observe(self.run.playthrough.take_events())
        self._look_afresh()

    def release(self) -> None:
        """Stop every worker. Do this before the store closes, since it waits for their frames."""
        self.picture.camera.close()
        self.plaques.close()
        self.album.close()
        self.pilot.walker.close()
        self.sounds.close()
        self.hints.close()
        self.dead_ends.close()
        self.devices.close()

    def _follow_study(self) -> None:
        self.study.follow(self.state, self.journal, self.rooms, self.pen.now)
        self.pen.names = self.journal.names
        self.hud.is_set_ready, self.hud.has_read = bool(self.study.sets), bool(self.study.readings)

    def _observe(self, happened: Sequence[Event]) -> None:
        self.picture.view.observe(self.state, happened)
        self.hud.notices.follow(self.state.scene)
        if happened:
            self.hud.observe(self.state, happened)
            self.sounds.hear(self.state.scene.stage, happened)
            self.pilot.observe(self.state, happened)
            self.hints.observe(happened)
            if verdict := self._verdicts.follow(self.state.scene, happened):
                self.hud.judge(verdict)
                if verdict.kind == "unheard":
                    self.sounds.play("unheard")
                    self.hud.notices.caption_sound("unheard")
        if not self.showing:
            self.dead_ends.observe(self.state, happened)

    def _title(self) -> Title:
        self.earlier_games = self.run.store.earlier_games()
        return Title(self)

    def _change_game(self, change: Callable[[], None]) -> None:
        self.picture.camera.finish()
        change()
        self.study, self._news = Study(), News(has_map=bool(self.rooms))
        self.pilot.repeater.forget()
        self.hints.forget()
        self._ending_in = None
        self.hud.notices.announce(self.state.scene.stage.level)
        self.resume()

    def _look_afresh(self) -> None:
        self.picture.view.cut()
        self.picture.view.observe(self.state)

    def _click_world(self, pixel: Point) -> None:
        self.pilot.repeater.stop()
        if self.state.viewing:
            self.pilot.press("back")
        elif self.showing:
            return
        elif point := self.picture.pick(pixel):
            self.pilot.walker.start(self.state.scene, point)
        else:
            self.hud.refuse_click(self.pen.canvas.at_pixel(pixel))

    def _take_action(self, action: str) -> None:
        view = self.picture.view
        if action == "pause":
            self.open(Pause(self))
        elif action == "debug":
            view.options = attrs.evolve(view.options, debug=not view.options.debug)
        elif action == "hint" and not self.state.parked and not self.showing:
            self.hints.ask(self.state)
        elif action in _REFUSALS and not self.showing:
            self.sounds.play("refusal")
            self.hud.notices.note(_REFUSALS[action])
        elif action == "guess" and (word := word_in_view(self.state)):
            if word not in self.journal.names:
                self.open(GuessScreen(self, word))
        elif action == "board" and not self.showing:
            self._follow_study()
            self.open(study_screen(self))
        elif action == "carry" and self.study.readings and not self.showing:
            self.open(Rereading(self))

    # What the screens ask for

    @property
    def state(self) -> State:
        return self.run.state

    @property
    def journal(self) -> Journal:
        return self.run.journal

    @property
    def rooms(self) -> Sequence[Level]:
        return self.run.rooms

    @property
    def is_watching(self) -> bool:
        return self.showing is not None

    @property
    def is_save_refused(self) -> bool:
        return self.run.store.is_save_refused

    @property
    def pointer(self) -> Point | None:
        return self.screens.pointer

    def open(self, screen: Screen) -> None:
        self.screens.open(screen)
        for press in self.pilot.stop():
            self._router.press(press)

    def close(self) -> None:
        self.screens.close()

    def resume(self, action: str | None = None) -> None:
        if isinstance(self.screens.top, Title):
            self.hud.notices.announce(self.state.scene.stage.level)
        self.screens.close(every=True)
        if action:
            self.pilot.press(action)

    def click(self, cue: str) -> None:
        self.sounds.play(cue)

    def change_settings(self, settings: Settings) -> None:
        self.pen.settings = settings
        self.picture.view.options = settings.world_options(self.picture.view.options.debug)
        self.sounds.apply(settings)
        self.window.set_full_screen(settings.full_screen)
        self._settings_file.write(settings)

    def guess(self, word: str, text: str) -> None:
        self.run.guess(word, text)

    def note(self, journal: Journal) -> None:
        self.run.keep(journal)
        self._follow_study()

    def new_game(self) -> None:
        self._change_game(self.run.begin_again)

    def bring_back(self, game: EarlierGame) -> None:
        self._change_game(lambda: self.run.bring_back(game))

    def start_room(self, room: Level) -> None:
        self._ending_in = None
        self.pilot.repeater.forget()
        self._observe(self.run.travel(room))
        self.hud.notices.announce(room)
        self.resume()

    def show_title(self) -> None:
        self.screens.close(every=True)
        self.open(self._title())

    def quit(self) -> None:
        self.is_running = False
