"""Looks for the win with the fewest sentences: many short tries, each from a promising moment.

A moment is promising if no other has got to something like it in fewer sentences.
"""

from collections.abc import Hashable, Iterator

import attrs

from rephrased_sim.basics.units import TILE_MM
from rephrased_sim.content.schema.conditions import Comparison
from rephrased_sim.content.schema.levels import Level
from rephrased_sim.engine.queries import bind_comparison
from rephrased_sim.qa.fuzz.dice import Dice
from rephrased_sim.qa.fuzz.duel.bots.errands import Errands
from rephrased_sim.qa.fuzz.duel.player import Moment, Player

TRIES = 200
_MOST_SENTENCES = 6
_ERRANDS_IN_A_TRY = 4
# The least tried of this many is the next to be gone on from.
_RIVALS = 4


@attrs.frozen
class Win:
    lines: tuple[str, ...]
    """For a `Player`, who puts in the waits between presses."""
    sentences: int


@attrs.define
class _Lead:
    moment: Moment
    tries: int = 0


def explore(dice: Dice, player: Player, tries: int = TRIES) -> Win | None:
    explorer = _Explorer(dice, player)
    for _ in range(tries):
        if explorer.best and not explorer.best.sentences:
            break
        explorer.try_once()
    return explorer.best


class _Explorer:
    def __init__(self, dice: Dice, player: Player) -> None:
        self.dice, self.player = dice, player
        self.best: Win | None = None
        comparisons, stage = list(_comparisons(player.level)), player.session.scene.stage
        self._comparisons = [bind_comparison(comparison, stage) for comparison in comparisons]
        self._errands = Errands(dice, player, (comparison.query for comparison in comparisons))
        self._leads: list[dict[Hashable, _Lead]] = [{} for _ in self._likenesses()]
        """For each way of being alike, the best moment of each kind."""
        self._note()

    @property
    def _most_sentences(self) -> int:
        return self.best.sentences - 1 if self.best else _MOST_SENTENCES

    def try_once(self) -> None:
        dice, player = self.dice, self.player
        leads = list(dice.pick(self._leads).values())
        lead = min((dice.pick(leads) for _ in range(_RIVALS)), key=lambda lead: lead.tries)
        lead.tries += 1
        player.restore(lead.moment)
        for _ in range(_ERRANDS_IN_A_TRY):
            self._errands.run_one(may_speak=len(player.sentences) < self._most_sentences)
            if len(player.sentences) > self._most_sentences:
                return
            if player.has_won:
                self._keep(Win(player.lines, len(player.sentences)))
                return
            self._note()

    def _keep(self, win: Win) -> None:
        self.best = win
        self._leads = [
            {
                kind: lead
                for kind, lead in leads.items()
                if len(lead.moment.sentences) < win.sentences
            }
            for leads in self._leads
        ]

    def _note(self) -> None:
        moment = self.player.moment()
        for leads, kind in zip(self._leads, self._likenesses(), strict=True):
            lead = leads.get(kind)
            if lead is None or len(moment.sentences) < len(lead.moment.sentences):
                leads[kind] = _Lead(moment)
            elif len(moment.sentences) == len(lead.moment.sentences) and self.dice.one_in(3):
                lead.moment = moment  # One that looks alike may be better in what is not looked at.

    def _likenesses(self) -> list[Hashable]:
        player, get = self.player, self.player.get
        x, y, z = player.position()
        here = x // (2 * TILE_MM), y // (2 * TILE_MM), z // TILE_MM
        truths = tuple(comparison.holds(player.session.state) for comparison in self._comparisons)
        receivers = tuple(
            (get(f"{id}.status"), get(f"{id}.busy") or (get(f"{id}.angle"), self._tile(id)))
            for id in self._errands.nouns
        )
        on_its_way = player.sentences[-1:] if get("orb.radius") is not None else ()
        learned = tuple(get(f"{word}.learned") for word in self._errands.words)
        world = receivers, on_its_way, learned, truths
        runes = tuple(map(self._tile, self._errands.portable))
        return [(here, truths), world, (world, here), (receivers, runes, get("pending"))]

    def _tile(self, id: str) -> tuple[int, ...]:
        return tuple(axis // TILE_MM for axis in self.player.position(id))


def _comparisons(level: Level) -> Iterator[Comparison]:
    things = (*level.runes, *level.objects, *level.checkpoints, *level.exits)
    whens = *(thing.when for thing in things), *(flag.when for flag in level.flags)
    for condition in (level.goal, *whens):
        yield from condition.comparisons if condition else ()
