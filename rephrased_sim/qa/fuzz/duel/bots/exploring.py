"""Looks for the win with the fewest sentences: many short tries, each from a promising moment.

A moment is promising if no other has got to something like it in fewer sentences.
"""

from collections.abc import Hashable

import attrs

from rephrased_sim.basics.units import TILE_MM
from rephrased_sim.qa.fuzz.dice import Dice
from rephrased_sim.qa.fuzz.duel.bots.errands import Errands
from rephrased_sim.qa.fuzz.duel.player import Moment, Player

ERRANDS = 800
_MOST_SENTENCES = 6
# The least worn of this many is the next to be gone on from.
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

    @property
    def wear(self) -> int:
        """Each sentence multiplies the kinds of moment, so those with fewer get more tries each."""
        return (self.tries + 1) * (len(self.moment.sentences) + 1)


def explore(dice: Dice, player: Player, errands: int = ERRANDS) -> Win | None:
    explorer = _Explorer(dice, player)
    while explorer.errands_run < errands and explorer.most_sentences >= 0:
        explorer.try_once()
    return explorer.best


class _Explorer:
    def __init__(self, dice: Dice, player: Player) -> None:
        self.dice, self.player = dice, player
        self.best: Win | None = None
        self.errands_run = 0
        watches = player.session.scene.stage.dependencies.watches
        self._comparisons = [part for watch in watches for part in watch.condition.comparisons]
        queries = (query.text for part in self._comparisons for query in part.queries)
        self._errands = Errands(dice, player, queries)
        self._leads: list[dict[Hashable, _Lead]] = [{} for _ in self._likenesses()]
        """For each way of being alike, the best moment of each kind."""
        self._note()

    @property
    def most_sentences(self) -> int:
        return self.best.sentences - 1 if self.best else _MOST_SENTENCES

    def try_once(self) -> None:
        dice, player = self.dice, self.player
        leads = list(dice.pick(self._leads).values())
        lead = min((dice.pick(leads) for _ in range(_RIVALS)), key=lambda lead: lead.wear)
        lead.tries += 1
        player.restore(lead.moment)
        while True:
            self.errands_run += 1
            self._errands.run_one(self.most_sentences - len(player.sentences))
            if len(player.sentences) > self.most_sentences:
                return
            if player.has_won:
                self._keep(Win(player.lines, len(player.sentences)))
                return
            # A try goes on for as long as it gets anywhere new, and a motion is mostly seen out.
            if not self._note() and dice.one_in(4 if self._errands.is_in_motion else 2):
                return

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

    def _note(self) -> bool:
        """Keep this moment if it is promising, and return whether it is."""
        moment, is_promising = self.player.moment(), False
        for leads, kind in zip(self._leads, self._likenesses(), strict=True):
            lead = leads.get(kind)
            if lead is None or len(moment.sentences) < len(lead.moment.sentences):
                leads[kind], is_promising = _Lead(moment), True
            elif len(moment.sentences) == len(lead.moment.sentences) and self.dice.one_in(3):
                lead.moment = moment  # One that looks alike may be better in what is not looked at.
        return is_promising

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
