"""Puts the game together, and takes it apart in the right order, also after a crash."""

import contextlib
import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import pygame

from rephrased_render.app.game import Game
from rephrased_render.app.run import Plan, Run
from rephrased_render.app.showing import Showing
from rephrased_render.app.window import Window
from rephrased_render.extra import needing_play_extra
from rephrased_render.preferences.settings import settings_file
from rephrased_sim.basics.problems import BadInput, Problem
from rephrased_sim.engine.staging import build_stage
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.script.parser import Case
from rephrased_sim.storage.store import print_problem


@contextlib.contextmanager
def launch(
    plan: Plan,
    scenario: Case | None = None,
    settings: Path | None = None,
    size: tuple[int, int] | None = None,
) -> Iterator[Game]:
    """The window opens first, so that a machine that cannot have one loses no save or recording."""
    _require_something_to_show(plan, scenario)
    problems = deque[Problem]()
    # A worker that is busy in Python keeps the frame waiting this long each time it takes a turn.
    sys.setswitchinterval(0.0002)

    def report(problem: Problem) -> None:
        print_problem(problem)
        problems.append(problem)

    with contextlib.ExitStack() as stack:
        reloading = None
        if plan.watch:
            with needing_play_extra():  # The built game leaves out what watches files.
                from rephrased_render.app.reloading import Reloading
            reloading = Reloading(plan.content, plan.level)
            stack.callback(reloading.close)
        stack.callback(pygame.quit)
        window = stack.enter_context(contextlib.closing(Window(plan.content, size)))
        run = Run(plan, report)
        stack.push(lambda kind, *_: run.close(is_clean=kind is None))
        showing = Showing(scenario, plan.content, run.playthrough) if scenario else None
        game = Game(window, run, settings_file(settings, report), problems, report, showing)
        stack.callback(game.release)
        game.reloading = reloading
        yield game


def _require_something_to_show(plan: Plan, scenario: Case | None) -> None:
    """A mistake that would stop the game at once is told before any window opens."""
    if scenario:
        error = Showing(scenario, plan.content, Playthrough(plan.content)).error
        if isinstance(error, BadInput):
            raise error
    elif plan.level:
        build_stage(plan.content, plan.level)
    elif not plan.content.campaign.rooms:
        raise BadInput("no chapter has a room; name a level to play")
