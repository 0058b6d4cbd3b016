"""Which receivers an orb of their noun can ever reach, and which words a level can teach.

What is reached may then move, turn or teach a word, and so reach more: this goes round until
nothing is added. Conditions and the order of play are not considered; the solver does that.
"""

from collections.abc import Iterator, Set

from rephrased_sim.check.space import Ground, Region, first_position, spot, travels
from rephrased_sim.engine.light.mirrors import Pane
from rephrased_sim.engine.space.geometry import DIRECTIONS, direction
from rephrased_sim.engine.space.grid import Grid
from rephrased_sim.engine.stage import Stage
from rephrased_sim.engine.things.actors import Receiver, WorldRune


class Reach:
    def __init__(self, stage: Stage, ground: Ground, known: Set[str]) -> None:
        self._stage, self._ground = stage, ground
        level = stage.level
        self._runes = list(stage.runes.values()) if level.interaction else []
        self._in_world: set[str] = {rune.thing.word for rune in self._runes}
        self._has_board = level.interaction and level.board
        self._known = known
        self._travels: dict[Receiver, list[Region]] = {}
        self.reached: set[Receiver] = set()
        self.taught: set[str] = set()
        """The words with a rune here that can be in a successful sentence."""
        self._spread()

    def offers(self, word: str) -> bool:
        return word in self._in_world or self._can_draw(word)

    def has_verb_for(self, receiver: Receiver) -> bool:
        return any(self._can_say(verb, receiver) for verb in self._stage.content.vocabulary.verbs)

    def places(self, thing: Receiver | WorldRune) -> list[Region]:
        """Return where it can be without being carried. Only an orb sets a receiver going."""
        receiver = thing.receiver if isinstance(thing, WorldRune) else thing
        if receiver is None:
            return [spot(thing.home)]
        if receiver not in self.reached:
            return [spot(first_position(receiver))]
        if receiver not in self._travels:
            self._travels[receiver] = travels(receiver)
        return self._travels[receiver]

    def is_faced(self, place: Region) -> bool:
        """Return whether any mirror can have some of that region in front of it."""
        for mirror in self._stage.mirror_grid.overlapping(place.area):
            panes = self._panes(mirror)
            if panes is None:
                if any(it.is_within(mirror.mirror_reach, place) for it in self.places(mirror)):
                    return True
            elif any(_faces(pane, place) for pane in panes):
                return True
        return False

    def _can_draw(self, word: str) -> bool:
        return self._has_board and (word in self._known or word in self.taught)

    def _can_say(self, verb: str, receiver: Receiver) -> bool:
        takes_drawn = receiver.thing.drawn in ("on", "verbs")
        return verb in self._in_world or (takes_drawn and self._can_draw(verb))

    def _spread(self) -> None:
        receivers = [it for it in self._stage.receivers.values() if it.thing.collision]
        size = -1
        while size != (size := len(self.reached) + len(self.taught)):
            self._index_origins()
            for receiver in receivers:
                if receiver.thing.enabled and (receiver in self.reached or self._hits(receiver)):
                    self.reached.add(receiver)
                    self.taught |= self._lessons(receiver) & self._in_world

    def _index_origins(self) -> None:
        self._origins: dict[str, Grid[tuple[Region, int]]] = {}
        self._carried_range: dict[str, int] = {}
        self._longest_range = int(self._stage.tuning.drawn_range)
        for rune in self._runes:
            word = rune.thing.word
            self._longest_range = max(self._longest_range, rune.command)
            if rune.thing.portable:
                self._carried_range[word] = max(self._carried_range.get(word, 0), rune.command)
            for place in self.places(rune):
                grid = self._origins.setdefault(word, Grid())
                grid.add(place.area.grown(rune.command), (place, rune.command))

    def _lessons(self, receiver: Receiver) -> set[str]:
        """Return the words of the sentences that can succeed on it, one after another."""
        rules = [it for it in receiver.noun.all_rules if self._can_say(it.verb, receiver)]
        statuses = {receiver.initial.status}
        while more := {it.to for it in rules if it.from_ in statuses} - statuses:
            statuses |= more
        verbs: set[str] = {rule.verb for rule in rules if rule.from_ in statuses}
        return verbs | {receiver.noun.name} if verbs else verbs

    def _hits(self, receiver: Receiver) -> bool:
        if not self.has_verb_for(receiver):
            return False
        centre = first_position(receiver)
        if any(self._origins_near(receiver, spot(centre))):
            return True
        area = spot(centre).area.grown(self._longest_range + receiver.radius)
        for mirror in self._stage.mirror_grid.overlapping(area):
            panes = self._panes(mirror)
            if panes is None and self._hits_by_travelling(receiver, mirror):
                return True
            for pane in panes or ():
                # An origin's image is as far from the receiver as the origin is from its image.
                origins = self._origins_near(receiver, spot(pane.image(centre)))
                if any(_faces(pane, origin) for origin in origins):
                    return True
        return False

    def _hits_by_travelling(self, receiver: Receiver, mirror: Receiver) -> bool:
        """An origin and its image both lie within the mirror's reach, wherever that has gone."""
        target, reach = spot(first_position(receiver)), mirror.mirror_reach
        return any(
            place.is_within(reach + self._longest_range + receiver.radius, target)
            and any(self._origins_near(receiver, place, reach))
            for place in self.places(mirror)
        )

    def _origins_near(self, receiver: Receiver, place: Region, extra: int = 0) -> Iterator[Region]:
        """Yield where an orb that the receiver accepts can start, and touch it in that place."""
        noun, margin = receiver.noun.name, receiver.radius + extra
        if noun in self._origins:
            for origin, reach in self._origins[noun].overlapping(place.area.grown(margin)):
                if origin.is_within(reach + margin, place):
                    yield origin
        ranges = [self._carried_range[noun]] if noun in self._carried_range else []
        if receiver.thing.drawn in ("on", "nouns") and self._can_draw(noun):
            ranges.append(self._stage.tuning.drawn_range)
        if ranges:
            yield from self._ground.near(place, max(ranges) + margin)

    def _panes(self, mirror: Receiver) -> list[Pane] | None:
        """Return each way that a mirror can stand, or none if it can also leave its place."""
        device, centre = mirror.shape.device, first_position(mirror)
        facing = [it for it in [direction(mirror.shape.angle)] if it]
        if mirror not in self.reached:
            is_whole = device.mirror and device.is_active(device.mirror.part, mirror.initial.status)
            facing = facing if is_whole else []
        elif set(self.places(mirror)) != {spot(centre)}:
            return None
        elif any(it.behaviour and it.behaviour.turn for it in device.performances):
            facing = list(DIRECTIONS)
        return [Pane(mirror, centre, east, north) for east, north in facing]


def _faces(pane: Pane, place: Region) -> bool:
    area, centre = place.area, pane.centre
    x = area.east if pane.east > 0 else area.west
    y = area.north if pane.north > 0 else area.south
    is_in_front = (x - centre.x) * pane.east + (y - centre.y) * pane.north > 0
    return is_in_front and place.is_within(pane.mirror.mirror_reach, spot(centre))
