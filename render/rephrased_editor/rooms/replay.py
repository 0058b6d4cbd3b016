"""Plays a solution or a dead end in the view."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui
from rephrased_render.app.clock import TickClock
from rephrased_render.app.showing import Showing
from rephrased_render.world.view import WorldView

from rephrased_editor.analysis.findings import Finding
from rephrased_editor.window import style
from rephrased_editor.window.widgets import say, toggle
from rephrased_sim.basics.units import seconds
from rephrased_sim.engine.events import RuleApplied
from rephrased_sim.engine.input import IDLE
from rephrased_sim.engine.stage import Stage
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.script.parser import parse_scenario

_SPEEDS = (1, 2, 4)
_TICKS_AFTER_THE_END = 90


class Replay:
    def __init__(self, stage: Stage, finding: Finding) -> None:
        self.stage, self._finding = stage, finding
        self._speed, self._is_paused = 1, False
        self._begin()

    def _begin(self) -> None:
        content, level = self.stage.content, self.stage.level
        case = parse_scenario("\n".join(self._finding.scenario)).cases[0]
        self.playthrough = Playthrough(content, level)
        self._showing = Showing(case, content, self.playthrough, level)
        self.clock, self._news = TickClock(), ""
        self._ticks_left = _TICKS_AFTER_THE_END

    @property
    def is_over(self) -> bool:
        return self._ticks_left == 0

    def advance(self, elapsed: float, view: WorldView) -> None:
        """It stops at the exit, and does not go on to the next room."""
        if self._is_paused or self.is_over:
            return
        for _ in range(self.clock.due(elapsed) * self._speed):
            input = self._showing.next_input()
            self._ticks_left -= input is None
            if self.is_over or self.playthrough.state.scene.activity.leaving_for:
                self._ticks_left = 0
                break
            happened = self.playthrough.step(input or IDLE)
            view.observe(self.playthrough.state, happened)
            for event in happened:
                if isinstance(event, RuleApplied):
                    self._news = f": {event.target} answers {event.verb}"

    def draw_controls(self) -> bool:
        """Return whether it is to stop."""
        is_stopped = imgui.button(f"{icons.ICON_FA_STOP} Stop")
        imgui.same_line()
        if imgui.button(f"{icons.ICON_FA_ROTATE_LEFT} Again"):
            self._begin()
        imgui.same_line()
        self._is_paused ^= toggle(f"{icons.ICON_FA_PAUSE} Pause", self._is_paused)
        for speed in _SPEEDS:
            imgui.same_line()
            if toggle(f"{speed}x", speed == self._speed):
                self._speed = speed
        imgui.same_line()
        what = "the solution" if self._finding.kind == "verdict" else f"the {self._finding.kind}"
        time = f"{seconds(self.playthrough.state.tick):.1f} s"
        if error := self._showing.error:
            say(str(error), style.BAD)
        else:
            say(
                f"{'The end of' if self.is_over else 'Playing'} {what}, {time}{self._news}",
                style.ACCENT,
            )
        return is_stopped
