"""A room while it is being built: chambers from west to east, with barriers between them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import attrs

from rephrased_sim.basics.units import TILE_MM, Vector
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.devices import Device
from rephrased_sim.content.schema.words import AnyRule
from rephrased_sim.qa.fuzz.dice import Dice
from rephrased_sim.qa.fuzz.duel.generation.remedies import Effect, Remedy, remedies
from rephrased_sim.qa.fuzz.duel.rooms import Row, Table
from rephrased_sim.qa.fuzz.generation.terrain import FLOOR_HEIGHTS


class Chamber(NamedTuple):
    columns: range
    height: int


@attrs.frozen
class Need:
    """Sentences that a receiver is there for, and the chamber in which to find their words."""

    receiver: Row
    noun: str
    rules: tuple[AnyRule, ...]
    chamber: Chamber

    @property
    def verbs(self) -> tuple[str, ...]:
        return tuple(rule.verb for rule in self.rules)


class Draft:
    def __init__(self, dice: Dice, content: Content) -> None:
        self.dice, self.content = dice, content
        self.depth = dice.between(3, 6)
        self.floor = "."
        """The symbol of the floor at the east end."""
        self.columns: list[str] = []
        """Of the map, each from south to north."""
        self.chambers: list[Chamber] = []
        self.rows: list[Row] = []
        self.needs: list[Need] = []
        self.known: list[str] = []
        self.has_board = not dice.one_in(6)

    @property
    def height(self) -> int:
        return FLOOR_HEIGHTS[self.floor]

    @property
    def east_edge(self) -> int:
        return len(self.columns) * TILE_MM - TILE_MM // 2

    def add_chamber(self, width: int) -> None:
        first = len(self.columns)
        self.columns += [self.floor * self.depth] * width
        self.chambers.append(Chamber(range(first, first + width), self.height))

    def add(self, table: Table, name: str, at: Vector, **keys: Any) -> Row:
        """A key that is none is left out."""
        given = {key: value for key, value in keys.items() if value is not None}
        self.rows.append(Row(table, {"id": self.new_id(name), "x": at.x, "y": at.y, **given}))
        return self.rows[-1]

    def new_id(self, name: str) -> str:
        ids = {row.keys.get("id") for row in self.rows}
        return next(id for count in range(1, 99) if (id := f"{name.lower()}{count}") not in ids)

    def add_device(self, device: Device, status: str, at: Vector, **keys: Any) -> Row:
        noun = self.content.words[device.noun]
        return self.add(
            "objects",
            noun.name,
            at,
            z=at.z,
            noun=noun.name,
            device=None if str(device.name) == noun.device else device.name,
            status=None if status == noun.default_status else status,
            **keys,
        )

    def add_puzzle(self, remedy: Remedy, at: Vector, **keys: Any) -> Row:
        """Place a device, and ask for the words of its remedy in the last chamber."""
        receiver = self.add_device(remedy.device, remedy.status, at, **keys)
        self.ask_for(receiver, remedy, self.chambers[-1])
        return receiver

    def ask_for(self, receiver: Row, remedy: Remedy, chamber: Chamber) -> None:
        self.needs.append(Need(receiver, remedy.noun.name, remedy.rules, chamber))

    def remedy(
        self, *effects: Effect, suits: Callable[[Remedy], bool] = lambda _: True
    ) -> Remedy | None:
        """Choose mostly a device in its usual status, and mostly one that needs one sentence."""
        choices = [
            (remedy, 24 if remedy.status == remedy.noun.default_status else 1)
            for effect in effects
            for remedy in remedies(self.content, effect)
            if suits(remedy)
        ]
        return self.dice.weighted(choices) if choices else None

    def spot(self, chamber: Chamber) -> Vector:
        """Return a place on the floor, most often at the middle of a tile that nothing is on."""
        dice, taken = self.dice, {(row.keys.get("x"), row.keys.get("y")) for row in self.rows}
        tiles = [(x * TILE_MM, y * TILE_MM) for x in chamber.columns for y in range(self.depth)]
        x, y = dice.pick([tile for tile in tiles if tile not in taken] or tiles)
        if dice.one_in(4):
            x, y = x + dice.between(-450, 450), y + dice.between(-450, 450)
        return Vector(x, y, chamber.height)

    def margin(self) -> int:
        """Return millimetres to spare or to fall short by, most of them few."""
        most = self.dice.pick((1, 1, 3, 20, 100, 400))
        return self.dice.between(-most, most)
