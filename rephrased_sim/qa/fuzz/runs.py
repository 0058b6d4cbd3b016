"""One run: bots play one level for some ticks. Its seed decides all of it."""

from collections import Counter
from collections.abc import Sequence

import attrs

from rephrased_sim.basics.units import TICKS_PER_SECOND
from rephrased_sim.content.library import Content
from rephrased_sim.engine.hashing import digest
from rephrased_sim.qa.fuzz.bots.masher import mash
from rephrased_sim.qa.fuzz.bots.puzzler import Puzzler
from rephrased_sim.qa.fuzz.cases import Case, Setting, level_of
from rephrased_sim.qa.fuzz.dice import Dice
from rephrased_sim.qa.fuzz.generation.furnishing import generate_level
from rephrased_sim.qa.fuzz.invariants.violation import Violation
from rephrased_sim.qa.fuzz.trial import Trial

# The longest that a bot stops to think. Some never do, and some leave the game running.
_PAUSE_SECONDS = (0, 5, 30, 60, 120)


@attrs.frozen
class Run:
    seed: int
    level: str | None
    """With none, the level is generated."""
    ticks: int


@attrs.frozen
class Finding:
    violation: Violation
    case: Case


@attrs.frozen
class Result:
    run: Run
    tally: Counter[str]
    hash: str
    finding: Finding | None


def plan_run(seed: int, levels: Sequence[str | None], ticks: int) -> Run:
    """Neighbouring seeds take the levels in turn."""
    return Run(seed, levels[seed % len(levels)], ticks)


def play_run(content: Content, run: Run) -> Result:
    dice, trial = Dice(run.seed), Trial(content)
    level_dice = dice.split()
    setting: Setting = run.level
    things: list[str] = []
    if setting is None:
        setting, things = generate_level(level_dice, content)
    try:
        trial.start(level_of(setting, content))
        for line in things:
            trial.attempt(line)
        # Bots ask the engine where they can walk, and that too can crash.
        with trial.judging():
            _play(dice, trial, run)
    except Violation as violation:
        finding = Finding(violation, Case(setting, tuple(trial.lines)))
        return Result(run, trial.referee.tally, "", finding)
    return Result(run, trial.referee.tally, digest(trial.referee.state), None)


def _play(dice: Dice, trial: Trial, run: Run) -> None:
    puzzler = Puzzler(dice, trial, cheats=run.level is None or dice.one_in(2))
    mashing_tenths, pause = dice.pick((0, 1, 3, 3, 10)), dice.pick(_PAUSE_SECONDS)
    state = trial.referee.state
    while state.tick < run.ticks:
        if dice.between(1, 10) <= mashing_tenths:
            mash(dice, trial)
        else:
            puzzler.run_errand()
        ticks = min(dice.between(1, pause * TICKS_PER_SECOND + 1), run.ticks - state.tick)
        if ticks > 0:
            trial.attempt(f"wait {ticks}t")
