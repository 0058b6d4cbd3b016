"""`rephrased shrink` and `rephrased diff` on ten minutes of play, as the window would record it.

Given a folder, it leaves the recordings there.
"""

import contextlib
import io
import math
import random
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from rephrased_render.app.run import Plan, Run
from timing import cpu_seconds, report
from worlds import door_places, write_level

from rephrased_sim import Input
from rephrased_sim.basics.problems import Failure
from rephrased_sim.basics.units import TICKS_PER_SECOND
from rephrased_sim.cli.main import main as rephrased
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.engine.input import IDLE
from rephrased_sim.engine.resting import is_settled
from rephrased_sim.repl.recording import RecordingSession
from rephrased_sim.script.lines import lone_line
from rephrased_sim.script.noting import NotingPlaythrough
from rephrased_sim.script.parser import read_scenario
from rephrased_sim.script.session import Line

STEPS = Path(__file__).parent.parent / "scenarios/campaign/steps"
TEN_MINUTES = 600 * TICKS_PER_SECOND
CONTENT = load_content()


class Player:
    """Solves rooms by their steps, with an unsteady thumb, and roams and tries words in between."""

    def __init__(self, level: str) -> None:
        self.level, self.inputs, self.dice = level, list[Input](), random.Random(1)
        self.session = RecordingSession(NotingPlaythrough(CONTENT, CONTENT.level(level)))

    def solve(self, room: str, roaming: int) -> None:
        start, count = self.session.snapshot(), len(self.inputs)
        while True:
            try:
                for line in read_scenario(STEPS / f"{room}.steps").lines:
                    if line.command.group == "action":
                        self._dawdle(roaming)
                        # A crash is no input, and Reset goes to the same place.
                        played = lone_line(line.text.replace("restart", "reset"), "", 1)
                        self._play(played, is_steady=not roaming)
                return
            except Failure:  # It strayed too far, so it tries again with more care.
                if not roaming:
                    raise
                self.session.restore(start)
                del self.inputs[count:]
                roaming //= 4

    def experiment(self, last_tick: int) -> None:
        while self.session.state.tick < last_tick:
            self._roam(self.dice.randrange(60, 240))
            known = [f"draw {word}" for word in sorted(self.session.state.knowledge)]
            runes = [f"use {id}" for id in self.session.scene.stage.runes]
            for text in self.dice.sample(known + runes, 2):
                with contextlib.suppress(Failure):
                    self._play(lone_line(text, "", 1))

    def _dawdle(self, ticks: int) -> None:
        state = self.session.state
        if ticks and is_settled(state) and not state.scene.activity.pending:
            self.session.playthrough.arrive()
            player = self.session.scene.player
            back = f"walk {player.x / 1000} {player.y / 1000}"
            self._roam(self.dice.randrange(ticks))
            self._play(lone_line(back, "", 1))

    def _roam(self, ticks: int) -> None:
        angle = self.dice.uniform(0, math.tau)
        for _ in range(ticks):
            angle += self.dice.gauss(0.03, 0.1)
            start = self.session.snapshot()
            self._give(Input(move=(math.cos(angle), math.sin(angle))))
            if self.session.state.scene.activity.leaving_for:
                self.session.restore(start)
                self.inputs.pop()
                return

    def _play(self, line: Line, *, is_steady: bool = False) -> None:
        """Set off unsteadily, and end the line exactly."""
        if not is_steady and line.text.startswith(("walk", "use", "reach")):
            for input in list(self._inputs_of(line))[:-12]:
                x, y = (axis / 1000 * self.dice.uniform(0.94, 1) for axis in input.move)
                self._give(Input(move=(x, y)) if input.moving else input)
        for input in list(self._inputs_of(line)):
            self._give(input)
            if input.pressed and not is_steady:
                for _ in range(self.dice.randrange(8, 20)):
                    self._give(IDLE)

    def _inputs_of(self, line: Line) -> Iterator[Input]:
        start = self.session.snapshot()
        try:
            self.session.run(line, [])
        finally:
            self.session.restore(start)
        return (input for input, ticks in self.session.held for _ in range(ticks))

    def _give(self, input: Input) -> None:
        self.inputs.append(input)
        self.session.playthrough.step(input)

    def record(self, file: Path, *checks: str) -> Path:
        file.unlink(missing_ok=True)
        run = Run(Plan(CONTENT, CONTENT.level(self.level), record=file), print)
        for input in self.inputs:
            run.step(input)
        run.close(is_clean=True)
        with file.open("a", encoding="utf-8") as stream:
            stream.writelines(f"{check}\n" for check in checks)
        return file


def through_the_campaign(folder: Path) -> Path:
    rooms = [room.name for room in CONTENT.rooms()]
    player = Player(rooms[0])
    for room in rooms:
        player.solve(room, 600)
        if player.session.state.tick >= TEN_MINUTES:
            break
    return player.record(folder / "campaign.scenario", "expect solved == true")


def in_one_room(folder: Path) -> Path:
    """Some hundred sentences, of which only a few matter."""
    player = Player("missed_ferry")
    player.experiment(TEN_MINUTES)
    state = player.session.state
    changed = sorted(state.world.puzzle.receivers) or sorted(state.world.stage.receivers)
    return player.record(folder / "one_room.scenario", f"expect {changed[0]}.status == Frozen")


def among_many_doors(folder: Path, count: int, ending: str) -> Path:
    places = enumerate(door_places(count))
    doors = (f'id = "d{n}", noun = "Door", x = {x:.3f}, y = {y:.3f}' for n, (x, y) in places)
    level, file = write_level(folder / "doors.toml", doors), folder / f"{ending}.scenario"
    play = "draw Open\ndraw Door\nwait 9000s\ndraw Close\ndraw Door\nwait 9000s\n" * 20
    file.write_text(f"level ./{level.name}\n{play}draw {ending}\n", encoding="utf-8")
    return file


def timed(title: str, *arguments: object) -> None:
    said = io.StringIO()
    with contextlib.redirect_stdout(said):
        seconds = cpu_seconds(lambda: rephrased([str(argument) for argument in arguments]))
    lines: Sequence[str] = said.getvalue().splitlines()
    report(title, f"{seconds:.1f} s", lines[0 if arguments[0] == "diff" else -1].split(", in ")[0])


def main(folder: Path) -> None:
    for title, file in (
        ("through the campaign", through_the_campaign(folder)),
        ("in one room", in_one_room(folder)),
    ):
        timed(f"Shrink ten minutes {title} (target 10 s)", "shrink", file, "-o", f"{file}.short")
        timed(f"Diff ten minutes {title}", "diff", file, file)
    files = (among_many_doors(folder, 20_000, ending) for ending in ("Open", "Close"))
    timed("Diff 100 hours among 20,000 doors, with loading", "diff", *files)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch))
