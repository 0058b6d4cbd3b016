"""What parts one chamber from the next. Each adds its columns to the east end of a draft."""

from collections.abc import Callable
from typing import Any

from rephrased_sim.basics.units import ANGLE_STEP, TICKS_PER_SECOND, TILE_MM, Vector
from rephrased_sim.qa.fuzz.duel.generation.draft import Draft
from rephrased_sim.qa.fuzz.duel.generation.remedies import (
    Remedy,
    reshapes,
    rise_height,
    rises,
    swings,
    travels,
)
from rephrased_sim.qa.fuzz.generation.devices import deck_height, is_solid
from rephrased_sim.qa.fuzz.generation.terrain import FLOOR_HEIGHTS

_HALF_TILE = TILE_MM // 2


def add_barrier(draft: Draft) -> None:
    barriers: list[tuple[Callable[[Draft], None], int]] = [
        (_gateway, 5),
        (_squeeze, 2),
        (_corridor, 2),
        (_channel, 5),
        (_moat, 3),
        (_overhang, 1),
        (_ledge, 0 if draft.height else 4),
        (_step, 0 if draft.height else 1),
    ]
    draft.dice.weighted(barriers)(draft)


def _gateway(draft: Draft) -> None:
    """An opening with something in it, which may leave a sliver open before or after it moves."""
    dice, tuning = draft.dice, draft.content.tuning
    flank, width = dice.pick("###~"), dice.between(1, 2)
    x, south = draft.east_edge + _HALF_TILE, _add_passage(draft, flank, 1, width)
    # The player's whole body must clear a wall, but only their centre must stay off the water.
    sliver = tuning.player_radius * (2 if flank == "#" else 1) + draft.margin()
    covered, side = width * TILE_MM, dice.pick((-1, 1))
    y = south + covered // 2
    if dice.one_in(6):
        covered, y = max(covered - sliver, 100), y + side * sliver // 2
    if remedy := draft.remedy(reshapes, reshapes, swings, travels, rises, suits=_blocks(draft)):
        paths = [(0, side * covered), (0, side * sliver), (2500, 0), (-2500, 0), (2000, side * 900)]
        size = dice.pick((1000, 1000, 500, 1600)), covered
        _add_travelling(draft, remedy, Vector(x, y, draft.height), dice.pick(paths), size=size)


def _squeeze(draft: Draft) -> None:
    """Two solids across the room, with about the player's width between them, perhaps aslant."""
    dice, x = draft.dice, draft.east_edge + _HALF_TILE
    draft.columns += [draft.floor * draft.depth] * 2
    gap = max(2 * draft.content.tuning.player_radius + draft.margin(), 0)
    south, north = -_HALF_TILE, draft.depth * TILE_MM - _HALF_TILE
    low = dice.between(south + 300, north - gap - 300)
    for first, last in ((south, low), (low + gap, north)):
        if remedy := draft.remedy(reshapes, travels, rises, suits=_blocks(draft)):
            half = (last - first) // 2
            y = last - half if first == south else first + half
            at = Vector(x + dice.pick((0, 0, dice.between(0, 1000))), y, draft.height)
            if dice.one_in(3):
                _add_travelling(draft, remedy, at, (2000, 0), size=(1000, 2 * half))
            else:
                draft.add_device(remedy.device, remedy.status, at, size=(1000, 2 * half))


def _corridor(draft: Draft) -> None:
    """Something goes down a passage that it fills, and pushes whoever is in its way."""
    dice, length = draft.dice, draft.dice.between(3, 5)
    west, south = draft.east_edge + _HALF_TILE, _add_passage(draft, "#", length, 1)
    first = west + dice.between(0, length - 1) * TILE_MM
    last = west + dice.pick((-2, -1, 0, length - 1, length, length + 1)) * TILE_MM
    if remedy := draft.remedy(travels, suits=_blocks(draft)):
        at, path = Vector(first, south + _HALF_TILE, draft.height), last - first + draft.margin()
        _add_travelling(draft, remedy, at, (path, 0), size=TILE_MM)
    if dice.one_in(3):
        _gateway(draft)


def _overhang(draft: Draft) -> None:
    """Something hangs over an opening, at about the height of the player's head."""
    x, south = draft.east_edge + _HALF_TILE, _add_passage(draft, "#", 1, 1)
    if remedy := draft.remedy(travels, rises, suits=lambda remedy: is_solid(remedy.device)):
        underside = min(part.at.z for part in remedy.device.parts if part.solid)
        z = draft.height + draft.content.tuning.player_height - underside + draft.margin()
        _add_travelling(draft, remedy, Vector(x, south + _HALF_TILE, z), (0, 2000), size=TILE_MM)


def _channel(draft: Draft) -> None:
    """Water or a pit, and a ferry that stops at the banks or about a stride short of them."""
    dice, width, near = draft.dice, draft.dice.between(2, 6), draft.east_edge
    draft.columns += [dice.pick("~~e") * draft.depth] * width
    far, y = draft.east_edge, dice.between(0, draft.depth - 1) * TILE_MM
    length = dice.pick((1000, 1500, 2000)) if width > 2 else 1000
    stride = draft.content.tuning.walk_speed // TICKS_PER_SECOND

    def shortfall() -> int:
        return stride + draft.margin() if dice.one_in(4) else dice.pick((0, 0, 0, -200))

    first, last = near + length // 2 + shortfall(), far - length // 2 - shortfall()
    match dice.between(0, 7):
        case 0:
            _add_ferry(draft, (last, y), (first, y), length)
        case 1 | 2:
            # It is a bridge only in passing, so it must be run over or stopped.
            ends = -2 * TILE_MM, (draft.depth + 1) * TILE_MM
            middle, span = (near + far) // 2, far - near - 2 * shortfall()
            _add_ferry(draft, (middle, ends[0]), (middle, ends[1]), (span, dice.pick((600, 2000))))
        case 3:
            # The two meet half way, or pass each other there.
            middle, aside = (first + last) // 2, dice.pick((0, length + shortfall()))
            stop = middle - (0 if aside else length // 2)
            _add_ferry(draft, (first, y), (stop, y), length)
            ends_x = dice.shuffled((2 * middle - stop, last))
            _add_ferry(draft, (ends_x[0], y + aside), (ends_x[1], y + aside), length)
        case _:
            _add_ferry(draft, (first, y), (last, y), length)
    if width > 3 and dice.one_in(4) and (gate := draft.remedy(reshapes, suits=_blocks(draft))):
        at, size = Vector((near + far) // 2, y, draft.height), (500, dice.pick((1000, 3000)))
        if dice.one_in(2):
            draft.add_puzzle(gate, at, size=size)
        else:
            draft.add_device(gate.device, gate.status, at, size=size)


def _moat(draft: Draft) -> None:
    """Water, and a deck on a hinge that about spans it. The far bank may be a ledge."""
    dice, width, near = draft.dice, draft.dice.between(2, 4), draft.east_edge
    draft.columns += [dice.pick("~~e") * draft.depth] * width
    if remedy := draft.remedy(swings, suits=_has_deck):
        stride = draft.content.tuning.walk_speed // TICKS_PER_SECOND
        spare = dice.pick((0, 0, 400, 2000, -2 * (stride + draft.margin())))
        length, breadth = width * TILE_MM + spare, dice.pick((600, 1000, 2000))
        angle = dice.pick((0, 0, 0, 4, 4, 4, 2, 2, 1)) * ANGLE_STEP
        size = (breadth, length) if angle == 2 * ANGLE_STEP else (length, breadth)
        y = dice.between(0, draft.depth - 1) * TILE_MM
        z = draft.height - (deck_height(remedy.device) or 0)
        x = near + width * _HALF_TILE
        if all(part.at.x > 0 for part in remedy.device.parts if part.walkable):
            # Its place is its hinge, at one end.
            x += {0: -length // 2, 4 * ANGLE_STEP: length // 2}.get(angle, 0)
        draft.add_puzzle(remedy, Vector(x, y, z), size=size, angle=angle)
    if not draft.height and dice.one_in(4):
        draft.floor = dice.pick("c1")


def _add_ferry(
    draft: Draft, first: tuple[int, int], last: tuple[int, int], size: int | tuple[int, int]
) -> None:
    if remedy := draft.remedy(travels, suits=_has_deck):
        at = Vector(*first, draft.height - (deck_height(remedy.device) or 0))
        _add_travelling(draft, remedy, at, (last[0] - first[0], last[1] - first[1]), size=size)


def _ledge(draft: Draft) -> None:
    """A higher floor, with a lift to about its height, a ramp of a path, or stairs."""
    dice, step = draft.dice, draft.content.tuning.step_height
    upper = dice.pick("122d")
    climb, y = FLOOR_HEIGHTS[upper], dice.between(0, draft.depth - 1)
    if dice.one_in(3):
        flight = "".join(">" if row == y else "#" for row in range(draft.depth))
        at = Vector(draft.east_edge + _HALF_TILE, y * TILE_MM)
        draft.columns += [flight] * ((climb - 1) // step)
        if remedy := draft.remedy(reshapes, travels, suits=_blocks(draft)):
            _add_travelling(draft, remedy, at._replace(z=step), (0, 2000), size=TILE_MM)
    else:
        draft.columns += [dice.pick("..~") * draft.depth] * 2
        if remedy := draft.remedy(rises, rises, travels, suits=_has_deck):
            lift = rise_height(remedy.device, remedy.rules[-1]) or climb
            z = climb - step - lift + draft.margin() if dice.one_in(3) else 0
            z = max(z, -step) - (deck_height(remedy.device) or 0)
            at = Vector(draft.east_edge - TILE_MM, y * TILE_MM, z)
            _add_travelling(draft, remedy, at, (0, dice.pick((0, 1000, -2000)), climb), size=2000)
    draft.floor = upper


def _step(draft: Draft) -> None:
    """A floor that is about a step up or down, with a block before it that may help."""
    dice, step = draft.dice, draft.content.tuning.step_height
    upper = dice.pick("bc1e")
    draft.columns += [draft.floor * draft.depth if upper != "e" else upper * draft.depth]
    if remedy := draft.remedy(travels, rises, suits=_has_deck):
        climb = FLOOR_HEIGHTS[upper]
        top = climb + (step if climb < 0 else -step) + draft.margin()
        at = Vector(draft.east_edge - _HALF_TILE, 0, top - (deck_height(remedy.device) or 0))
        _add_travelling(draft, remedy, at, (0, 2000, dice.pick((0, -climb // 2))), size=TILE_MM)
    draft.floor = upper


def _add_passage(draft: Draft, flank: str, length: int, width: int) -> int:
    """Return its southern edge."""
    first = draft.dice.between(1, max(draft.depth - width - 1, 1))
    draft.columns += [(flank * first + draft.floor * width).ljust(draft.depth, flank)] * length
    return first * TILE_MM - _HALF_TILE


def _add_travelling(
    draft: Draft, remedy: Remedy, at: Vector, path: tuple[int, ...], **keys: Any
) -> None:
    """Place a puzzle with a path, if it has any use for one. `at` is where it starts."""
    if remedy.device.path:
        if remedy.device.look(remedy.status).travel:
            at = Vector(*map(sum, zip(at, Vector(*path), strict=True)))
            path = tuple(-axis for axis in path)
        keys["path"] = [path]
    draft.add_puzzle(remedy, at, **keys)


def _blocks(draft: Draft) -> Callable[[Remedy], bool]:
    step = draft.content.tuning.step_height
    return lambda remedy: (
        is_solid(remedy.device) and ((deck := deck_height(remedy.device)) is None or deck > step)
    )


def _has_deck(remedy: Remedy) -> bool:
    return deck_height(remedy.device) is not None
