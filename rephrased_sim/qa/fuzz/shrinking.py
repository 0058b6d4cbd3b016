"""Makes a failing case as small as it can, keeping each change after which it fails alike."""

import attrs

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.content.library import Content
from rephrased_sim.engine.state import State
from rephrased_sim.qa.fuzz.cases import Case, level_of
from rephrased_sim.qa.fuzz.flattening import simplify_terrain
from rephrased_sim.qa.fuzz.generation.terrain import Terrain
from rephrased_sim.qa.fuzz.invariants.violation import Violation
from rephrased_sim.qa.fuzz.runs import Finding
from rephrased_sim.qa.fuzz.trial import Trial
from rephrased_sim.qa.shrinking.passes import LinePasses, set_up_lines, teleport_line

# Counted in lines played, not in seconds, so that every machine ends with the same case.
_MOST_LINES_PLAYED = 60_000
# A scenario with no file beside it is worth this many more lines.
_LEVEL_FILE_LINES = 2

_WALKS = ("walk", "move", "reach", "input")


def shrink(content: Content, finding: Finding) -> Finding:
    """Return a small case that fails alike. One that does not fail again is returned whole."""
    if finding.violation.invariant == "hang":
        return finding  # Each smaller case that hangs too would take as long to tell.
    shrinker = _Shrinker(content, finding)
    shrinker.consider(finding.case)
    before = None
    while shrinker.size and shrinker.size != before:
        before = shrinker.size
        shrinker.skip_ahead()
        shrinker.flatten_terrain()
        shrinker.drop_lines()
        shrinker.skip_walks()
        shrinker.only_wait()
        shrinker.drop_arguments()
        shrinker.shorten_holds()
    return shrinker.best


class _Shrinker(LinePasses):
    def __init__(self, content: Content, finding: Finding) -> None:
        self.content, self.best = content, finding
        self.size: tuple[int, ...] = ()
        self._lines_left = _MOST_LINES_PLAYED
        self._tried: set[Case] = set()
        self._states: list[State] = []
        """Before each line of the best case, and at its failure."""

    @property
    def lines(self) -> tuple[str, ...]:
        return self.best.case.lines

    def consider(self, case: Case) -> bool:
        """Play a case, and keep what was played of it if that fails alike and is smaller."""
        if self._lines_left <= 0 or case in self._tried:
            return False
        self._tried.add(case)
        trial, states = Trial(self.content), []
        try:
            trial.start(level_of(case.setting, self.content))
            for line in case.lines:
                self._lines_left -= 1
                before = trial.referee.state.copy()
                states.append(before)
                trial.attempt(line)
                # A refused line is written down as any number of others.
                states[len(states) - 1 :] = [before] * (len(trial.lines) - len(states) + 1)
        except BadInput:
            return False  # Flattening can leave stairs that lead nowhere.
        except Violation as violation:
            case = Case(case.setting, tuple(trial.lines))
            size = _size(case, trial.referee.state.tick)
            if violation.kind == self.best.violation.kind and (not self.size or size < self.size):
                self.best, self.size = Finding(violation, case), size
                self._states = [*states, trial.referee.state]
                return True
        return False

    def skip_ahead(self) -> None:
        """Put set-up in place of all the play before some line, the later the better."""
        kept = 1
        while kept < len(self.lines):
            skipped, rest = self.lines[:-kept], self.lines[-kept:]
            placed = (line for line in skipped if line.startswith("place "))
            played = (line for line in rest if not line.startswith("learn "))
            set_up = set_up_lines(self._states[len(skipped)], self._states[-1])
            if self.with_lines(*placed, *set_up, *played):
                return
            kept += 1 + kept // 8

    def skip_walks(self) -> None:
        """Go straight to where a walk ended, which frees the lines before it to be dropped."""
        for index, words in self.each_line():
            if words[0] in _WALKS:
                self.replace(index, 1, teleport_line(self._states[index + 1]))

    def flatten_terrain(self) -> None:
        def terrain() -> Terrain:
            assert isinstance(self.best.case.setting, Terrain)
            return self.best.case.setting

        def with_terrain(changed: Terrain) -> bool:
            return self.consider(Case(changed, self.lines))

        if not isinstance(self.best.case.setting, Terrain):
            return
        if self.consider(Case(None, (teleport_line(self._states[0]), *self.lines))):
            return
        with_terrain(attrs.evolve(terrain(), goal=None))
        simplify_terrain(terrain, with_terrain)

    def state_before(self, index: int) -> State:
        return self._states[index]

    def with_lines(self, *lines: str) -> bool:
        return self.consider(Case(self.best.case.setting, lines))


def _size(case: Case, ticks: int) -> tuple[int, ...]:
    setting, lines, clutter = case.setting, len(case.lines), 0
    if isinstance(setting, Terrain):
        lines += _LEVEL_FILE_LINES
        clutter = len(setting.features) + sum(map(len, setting.rows)) + bool(setting.goal)
    return lines, clutter, ticks, sum(map(len, case.lines))
