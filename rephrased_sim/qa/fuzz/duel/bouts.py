"""One bout: a room, the bots' best win in it, and the solver's verdict. Its seed decides it all."""

import attrs

from rephrased_sim.content.library import Content
from rephrased_sim.qa.fuzz.cases import read_level
from rephrased_sim.qa.fuzz.dice import Dice
from rephrased_sim.qa.fuzz.duel.bots.exploring import explore
from rephrased_sim.qa.fuzz.duel.generation.building import generate_room
from rephrased_sim.qa.fuzz.duel.player import Player
from rephrased_sim.qa.fuzz.duel.rooms import with_flag
from rephrased_sim.qa.fuzz.duel.shrinking import Evidence, shrink
from rephrased_sim.qa.fuzz.duel.verdicts import Verdict, beaten, own_fault, verdict_on


@attrs.frozen
class Bout:
    seed: int
    verdict: Verdict
    won_in: int | None
    """The sentences of the bots' best win."""
    evidence: Evidence | None
    """That the verdict is wrong. It is shrunk."""


def play_bout(content: Content, seed: int) -> Bout:
    try:
        return _play(with_flag(content), seed)
    except Exception as error:
        error.add_note(f"In the duel's room of --seed {seed}")
        raise


def _play(content: Content, seed: int) -> Bout:
    dice = Dice(seed)
    room = generate_room(dice.split(), content)
    level = read_level(room.level_text(), content)
    win, verdict = explore(dice, Player(content, level)), verdict_on(content, level)
    evidence = None
    if upset := own_fault(content, level, verdict):
        evidence = shrink(content, Evidence(upset, room, verdict, None))
    elif win and (upset := beaten(verdict, win.sentences)):
        evidence = shrink(content, Evidence(upset, room, verdict, win.lines))
    return Bout(seed, verdict, win.sentences if win else None, evidence)
