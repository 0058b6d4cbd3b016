"""The things of a generated level, as `place` lines. No word or device is known here by name."""

from rephrased_sim.basics.units import TILE_MM, Vector, format_thousandths
from rephrased_sim.content.library import Content
from rephrased_sim.content.schema.devices import Device
from rephrased_sim.content.schema.vocabulary import NORMAL
from rephrased_sim.content.schema.words import Word
from rephrased_sim.engine.space.geometry import DIRECTIONS
from rephrased_sim.qa.fuzz.dice import Dice
from rephrased_sim.qa.fuzz.generation.devices import (
    deck_height,
    has_hinge,
    is_solid,
    moves_over_ground,
)
from rephrased_sim.qa.fuzz.generation.lanes import Lane, plan_lane
from rephrased_sim.qa.fuzz.generation.terrain import Terrain, generate_terrain
from rephrased_sim.script.tokens import join_words

Keys = dict[str, object]


def generate_level(dice: Dice, content: Content) -> tuple[Terrain, list[str]]:
    lane = plan_lane(dice) if dice.one_in(2) else None
    terrain = generate_terrain(dice, content.tuning.step_height, lane)
    furnisher = _Furnisher(dice, content, terrain)
    if lane and dice.one_in(4):
        furnisher.add_swing(lane)
    elif lane:
        furnisher.add_traffic(lane)
    nouns = [word for word in content.words.values() if word.type == "noun"]
    # A few nouns many times over make things meet; one of each would only stand side by side.
    favourites = [dice.pick(nouns) for _ in range(dice.between(1, 5))]
    if dice.one_in(3):
        devices = list(content.devices.values())
        for optics in (
            [device for device in devices if device.beam],
            *[[device for device in devices if device.mirror]] * 2,
        ):
            if optics:
                furnisher.add_object(content.words[dice.pick(optics).noun])
    for _ in range(dice.between(2, 18 if dice.one_in(10) else 8)):
        furnisher.add_object(dice.pick(nouns if dice.one_in(3) else favourites))
    has_reactions = dice.one_in(2)
    for _ in range(dice.between(1, 4) if has_reactions else 0):
        furnisher.add_plate()
    words: list[str] = [noun.name for noun in furnisher.nouns.values()]
    words += (rule.verb for noun in furnisher.nouns.values() for rule in noun.all_rules)
    words = list(dict.fromkeys(words))
    for word in dice.shuffled(words)[: dice.between(2, 9)]:
        furnisher.add_rune(word)
    for kind, most in (("checkpoint", 3), ("zone", 3), ("exit", 1)):
        for _ in range(dice.between(0, most)):
            furnisher.add_area(kind)
    for _ in range(dice.between(1, 6) if has_reactions else 0):
        furnisher.add_reactions()
    return terrain, furnisher.lines


def half_of(content: Content, word: str) -> list[str]:
    """Return strokes that a mirror completes, if the word is its own mirror image."""
    board, pattern = content.board, content.patterns[word]
    half = [stroke for stroke in board.ids(pattern) if stroke <= board.by_id[stroke].mirror]
    return half if board.mirrored(pattern) == pattern != board.mask(half) else []


class _Furnisher:
    def __init__(self, dice: Dice, content: Content, terrain: Terrain) -> None:
        self.dice, self.content, self.terrain = dice, content, terrain
        self.floors = terrain.floors
        self.lines: list[str] = []
        self.ids: list[str] = []
        self.lightable: list[str] = []
        self.plates: list[str] = []
        self.nouns: dict[str, Word] = {}
        """Of the receivers so far."""
        self.spots: list[Vector] = []
        self.rays: list[tuple[Vector, int]] = []
        """Where light may come from, and in which of the eight directions."""

    def add_object(self, noun: Word) -> None:
        dice = self.dice
        device = dice.pick(
            [device for device in self.content.devices.values() if device.noun == str(noun.name)]
        )
        facing, at = dice.between(0, 7), self._spot()
        if device.mirror and self.rays and not dice.one_in(4):
            at, arriving = self._on_a_ray()
            facing = (arriving + dice.between(3, 5)) % 8
            self.rays.append((at, (2 * facing - arriving + 4) % 8))
        elif device.beam:
            self.rays.append((at, facing))
        elif not dice.one_in(4):
            facing -= facing % 2
        keys = self._receiver_keys(noun) | self._device_keys(device, at)
        keys["angle"] = facing * 45 or None
        self._add_device(device, at, keys)

    def add_traffic(self, lane: Lane) -> None:
        """Send something down a lane, towards what stands across it, hangs over it or ends it."""
        dice, devices = self.dice, list(self.content.devices.values())
        movers = [device for device in devices if moves_over_ground(device)]
        if not movers:
            return
        mover, (east, north) = dice.pick(movers), lane.heading
        distance = lane.length * TILE_MM + dice.between(-20, 20) * 100
        keys: Keys = {"angle": lane.angle or None}
        if mover.path:
            keys["path"] = ",".join(format_thousandths(axis * distance) for axis in (east, north))
        deck = deck_height(mover)
        # In water it is a ferry. On land it is as often a ram, whatever its height.
        if deck is not None and (lane.is_flooded or dice.one_in(2)):
            keys["z"] = format_thousandths(-deck)
        elif deck is not None and deck <= self.content.tuning.step_height:
            keys["z"] = 1
        self._add_device(mover, lane.point(500), keys)
        for _ in range(dice.between(0, 2)):
            blocker = dice.pick([device for device in devices if is_solid(device)])
            keys = {"angle": lane.angle or None, "z": self._sometimes(3, 1.6, 2, 2.5, 3.5)}
            keys["size"] = dice.pick((None, "0.5,3" if east else "3,0.5"))
            self._add_device(blocker, lane.point(dice.between(5, lane.length * 10) * 100), keys)
        if lane.ends_in_cell:
            self._place("checkpoint", None, lane.point((lane.length + 1) * TILE_MM), {})

    def add_swing(self, lane: Lane) -> None:
        """Hang something on a hinge in a lane: a deck that is as long, or a leaf across it."""
        dice = self.dice
        hinged = [device for device in self.content.devices.values() if has_hinge(device)]
        if not hinged:
            return
        device, tiles = dice.pick(hinged), dice.between(2, lane.length)
        size = (0.5 if deck_height(device) is None else tiles, dice.pick((1, 1, 2)))
        keys: Keys = {
            "angle": (lane.angle + dice.pick((0, 0, 180, 180, 45))) % 360 or None,
            "size": "{},{}".format(*size[:: 1 if lane.heading[0] else -1]),
            "status": self._sometimes(2, *self.content.words[device.noun].statuses),
            "z": dice.pick((0, 0, 0, 0.2, 2)),
        }
        self._add_device(device, lane.point((tiles - 1) * TILE_MM // 2), keys)

    def _add_device(self, device: Device, at: Vector, keys: Keys) -> None:
        noun = self.content.words[device.noun]
        if str(device.name) != noun.device:
            keys["device"] = device.name
        self.nouns[self._place("object", noun.name, at, keys)] = noun

    def add_rune(self, word: str) -> None:
        dice, noun = self.dice, None
        keys: Keys = {
            "interaction": self._sometimes(6, 0.3, 0.8, 3),
            "command": self._sometimes(3, 2, 10, 20),
            "deactivation": self._sometimes(5, 2, 5),
            "when": self._condition(5),
        }
        if dice.one_in(3):
            noun = self.content.words[self.content.tuning.rune_noun]
            if dice.one_in(4):
                noun = dice.pick(list(self.nouns.values()))
                keys["noun"] = noun.name
            keys |= {"origin": "environmental", **self._receiver_keys(noun)}
        elif not dice.one_in(3):
            keys["portable"] = "on"
        if dice.one_in(3):
            keys["carved"] = ",".join(half_of(self.content, word)) or None
        id = self._place("rune", word, self._spot(), keys)
        if noun:
            self.nouns[id] = noun

    def add_area(self, kind: str) -> None:
        dice = self.dice
        keys: Keys
        if kind == "zone":
            size = f"{dice.between(2, 16) / 2},{dice.between(2, 16) / 2}"
            keys = {"size": size, "priority": self._sometimes(2, 1, 2)}
        else:
            keys = {"radius": self._sometimes(3, 0.3, 2), "when": self._condition(4)}
        self._place(kind, None, self._spot(), keys)

    def add_plate(self) -> None:
        """Many lie under or beside something, where its solid parts come and go."""
        dice, (x, y, z) = self.dice, self.dice.pick(self.spots)
        beside = Vector(x + dice.between(-4, 4) * 500, y + dice.pick((0, 0, 500, -1000)), z)
        at = beside if dice.one_in(2) else self._spot()
        keys: Keys = {"size": self._sometimes(3, "0.1", "2", "1,4", "3.5,0.5")}
        self.plates.append(self._place("plate", None, at, keys))

    def add_reactions(self) -> None:
        """Add one, and often another that undoes it. Such a pair may never come to rest."""
        dice = self.dice
        target, noun = dice.pick(list(self.nouns.items()))
        moving = [rule for rule in noun.all_rules if not rule.stops_motion]
        if not moving:
            return
        rule = dice.pick(noun.all_rules if dice.one_in(4) else moving)
        when = f"{dice.pick(self.plates)}.pressed == true" if dice.one_in(2) else self._clause()
        self._add_reaction(rule.verb, target, when)
        undoing = [
            back for back in noun.all_rules if (back.from_, back.to) == (rule.to, rule.from_)
        ]
        if undoing and not dice.one_in(3):
            when = dice.pick((f"not ({when})", f"not ({when})", f"{target}.status == {rule.to}"))
            self._add_reaction(dice.pick(undoing).verb, target, when)

    def _add_reaction(self, verb: str, target: str, when: str) -> None:
        after = self._sometimes(2, "1t", "2t", 0.5, 1, 3)
        words = ["place", "reaction", f"reaction{len(self.lines) + 1}", verb, target]
        self.lines.append(join_words([*words, f"when={when}", *[f"after={after}"] * bool(after)]))

    def _place(self, kind: str, word: str | None, at: Vector, keys: Keys) -> str:
        id = f"{'r_' if kind == 'rune' else ''}{(word or kind).lower()}{len(self.ids) + 1}"
        pairs = (f"{key}={value}" for key, value in keys.items() if value is not None)
        named = (id, word) if word else (id,)
        self.lines.append(
            join_words(["place", kind, *named, *map(format_thousandths, at[:2]), *pairs])
        )
        self.ids.append(id)
        self.lightable += [id] * (kind in ("object", "rune"))
        self.spots.append(at)
        return id

    def _spot(self) -> Vector:
        dice = self.dice
        if self.rays and dice.one_in(3):
            return self._on_a_ray()[0]
        if self.spots and dice.one_in(4):
            x, y, z = dice.pick(self.spots)
            return Vector(x + dice.between(-4, 4) * 500, y + dice.between(-4, 4) * 500, z)
        place = dice.pick(self.floors)
        grain = dice.pick((0, 0, 500, 100))
        x, y = (tile * TILE_MM + dice.between(-1, 1) * grain for tile in place)
        return Vector(x, y, self.terrain.height(place))

    def _on_a_ray(self) -> tuple[Vector, int]:
        (x, y, z), facing = self.dice.pick(self.rays)
        (east, north), distance = DIRECTIONS[facing], self.dice.between(1, 4) * TILE_MM
        return Vector(x + east * distance, y + north * distance, z), facing

    def _receiver_keys(self, noun: Word) -> Keys:
        return {
            "status": self._sometimes(2, *noun.statuses),
            "radius": self._sometimes(10, 0, 2),
            "drawn": self._sometimes(12, "verbs", "nouns", "off"),
            "enabled": self._sometimes(30, "off"),
            "collision": self._sometimes(30, "off"),
            "when": self._condition(6),
        }

    def _device_keys(self, device: Device, at: Vector) -> Keys:
        dice = self.dice
        keys: Keys = {"size": self._sometimes(5, "1", "1,3", "3,1", "2.5")}
        if device.path:
            climbs = ("", "", ",1", ",2", ",-1")
            legs = (
                f"{dice.between(-5, 5)},{dice.between(-4, 4)}{dice.pick(climbs)}"
                for _ in range(dice.between(1, 3))
            )
            keys["path"] = None if dice.one_in(4) else ";".join(legs)
        if device.path or dice.one_in(8):
            keys["z"] = self._sometimes(
                4, *((at.z + lift) / 1000 for lift in (0, 200, 1000, -1400))
            )
        if device.beam:
            keys["beam"] = self._sometimes(4, 3, 8)
            statuses = self.content.words[device.noun].statuses
            if lit := [status for status in statuses if device.is_active(device.beam.part, status)]:
                keys["status"] = dice.pick((*lit, *lit, *lit, *statuses[:1], dice.pick(statuses)))
        if device.mirror:
            keys["reach"] = self._sometimes(4, 2, 15)
        return keys

    def _condition(self, odds: int) -> str | None:
        """It reads only what was placed before, so that no two conditions chase each other."""
        if not self.nouns or not self.dice.one_in(odds):
            return None
        return self._clause()

    def _clause(self, depth: int = 2) -> str:
        dice = self.dice
        if not (depth and dice.one_in(3)):
            return f"{'not ' * dice.one_in(8)}{self._comparison()}"
        parts = (self._clause(depth - 1) for _ in range(dice.pick((2, 2, 3))))
        return f"{'not ' * dice.one_in(4)}({dice.pick((' and ', ' or ')).join(parts)})"

    def _comparison(self) -> str:
        dice = self.dice
        (receiver, noun), thing = dice.pick(list(self.nouns.items())), dice.pick(self.lightable)
        other, tags = dice.pick(list(self.nouns)), dice.pick(noun.statuses).split("+")
        equals, compares = dice.pick(("==", "!=")), dice.pick(("<", ">="))
        x, y = dice.pick(self.floors)
        return dice.pick(
            (
                f"{receiver}.status {equals} {dice.pick(noun.statuses)}",
                f"{receiver}.status {equals} {noun.default_status}",
                f"{receiver}.busy {equals} false",
                f"{receiver}.angle {compares} {dice.between(1, 35) * 10}",
                f"{receiver}.z {compares} {dice.between(1, 4) / 2}",
                f"{thing}.lit {equals} true",
                f"{thing}.lit {equals} true",
                f"{thing}.awake {equals} true",
                f"{thing}.x {compares} {x}",
                f"player.y {compares} {y}",
                f"player.carrying {equals} none",
                f"pending {equals} none",
                f"checkpoint {equals} none",
                f"board.open {equals} false",
                f"solved {equals} false",
                f"{noun.name}.used {equals} true",
                f"{receiver}.status {equals} {other}.status",
                f"player.x {compares} {thing}.x",
                f"{receiver}.y {compares} {thing}.y",
                *(f"{receiver}.status has {tag}" for tag in tags if tag != NORMAL),
                *(f"{plate}.pressed {equals} true" for plate in self.plates),
            )
        )

    def _sometimes(self, odds: int, *values: object) -> object:
        return self.dice.pick(values) if self.dice.one_in(odds) else None
