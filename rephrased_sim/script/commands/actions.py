"""Commands that wait, walk and handle runes. Each is made of the `Input` that a keyboard makes."""

import typing
from collections.abc import Mapping

from rephrased_sim.basics import limits
from rephrased_sim.basics.names import Names
from rephrased_sim.basics.problems import BadInput, Failure
from rephrased_sim.basics.units import TICKS_PER_SECOND
from rephrased_sim.content.loading import fields
from rephrased_sim.content.loading.structuring import authored_keys
from rephrased_sim.engine.input import IDLE, BoardAction, Input, PalaceAction
from rephrased_sim.engine.resting import is_settled
from rephrased_sim.engine.state import Scene
from rephrased_sim.engine.things.rune import WorldRune, carried_rune
from rephrased_sim.navigation import goals
from rephrased_sim.navigation.routes import find_route
from rephrased_sim.script.session import Session
from rephrased_sim.script.table import CommandTable
from rephrased_sim.script.walking import walk_to

table = CommandTable()

INPUT_FIELDS = Names("input field", authored_keys(Input))
INPUT_CHOICES = {
    "board": Names("board action", typing.get_args(BoardAction)),
    "palace": Names("palace action", typing.get_args(PalaceAction)),
}


@table.command("wait DURATION", "Lets that much time pass", "action")
def wait(session: Session, ticks: int) -> None:
    session.hold(IDLE, ticks)


@table.command(
    "settle",
    "Waits until every orb, motion, countdown, matched drawing and clip has finished",
    "action",
)
def settle(session: Session) -> None:
    session.wait_for(lambda: is_settled(session.state))


def _read_input(values: Mapping[str, fields.Typed], ticks: int) -> Input:
    given: dict[str, typing.Any] = {}
    for key, value in values.items():
        if INPUT_FIELDS.find(key) == "move":
            given[key] = [fields.number(axis) for axis in fields.items(value)]
        elif key in INPUT_CHOICES:
            given[key] = INPUT_CHOICES[key].find(value)
        else:
            given[key] = str(value) if key in ("stroke", "recall") else fields.switch(value)
    input = Input(**given)
    if input.pressed and ticks > limits.PRESSED_SECONDS * TICKS_PER_SECOND:
        raise BadInput(f"a button can be held for at most {limits.PRESSED_SECONDS} s")
    return input


@table.command(
    "input FIELD=VALUE... DURATION",
    "Holds any raw input for that long, such as `move=0.5,-1 interact=on`",
    "action",
    _read_input,
)
def give_input(session: Session, values: Mapping[str, fields.Typed], ticks: int) -> None:
    session.hold(_read_input(values, ticks), ticks)


@table.command(
    "move DX DY DURATION",
    "Walks in a direction, given as east and north from -1 to 1",
    "action",
    lambda x, y, _: Input(move=(x, y)),
)
def move(session: Session, x: float, y: float, ticks: int) -> None:
    session.hold(Input(move=(x, y)), ticks)


@table.command("walk X Y", "Finds a path to a point and walks it", "action")
def walk_to_point(session: Session, x: int, y: int) -> None:
    walk_to(session, lambda _: goals.at_point(x, y))


@table.command("walk ID", "Walks to beside a thing, or onto a plate, checkpoint or exit", "action")
def walk_to_thing(session: Session, id: str) -> None:
    stage = session.scene.stage
    actor = stage.actors[stage.ids.find(id)]
    walk_to(session, lambda scene: goals.beside(scene, actor))


@table.command("interact", "Uses the rune that is within reach", "action")
def interact(session: Session) -> None:
    session.hold(Input(interact=True))


@table.command("reach ID", "Walks until that rune is within reach", "action")
def reach(session: Session, id: str) -> None:
    scene = session.scene
    id = scene.stage.ids.find(id)
    rune = scene.stage.runes.get(id)
    if rune is None:
        raise BadInput(f"{id} is not a rune")

    def has_woken() -> bool:
        """Reactions may put it to sleep again, so it is not left to them for long."""
        return bool(scene.stage.reactions) and rune.id not in scene.activity.asleep

    if rune.id in scene.activity.asleep:
        session.wait_for(lambda: is_settled(session.state) or has_woken())
    if cause := _why_out_of_reach(scene, rune):
        raise Failure(cause)
    try:
        walk_to(session, lambda now: goals.using(now, rune), lambda: scene.activity.candidate == id)
    except Failure:
        if find_route(scene, goals.beside(scene, rune)) is None:
            raise
        raise Failure(f"another rune is nearer wherever {id} is within reach") from None
    if scene.activity.leaving_for:
        raise Failure(f"the way to {id} led through an exit")


def _why_out_of_reach(scene: Scene, rune: WorldRune) -> str | None:
    if not scene.stage.level.interaction:
        return "this level has rune interaction switched off"
    if rune.id in scene.activity.asleep:
        return f"{rune.id} is there only when {rune.thing.when}"
    return f"{rune.id} is being carried; drop it first" if carried_rune(scene) is rune else None


@table.command("use ID", "Walks to that rune and uses it", "action")
def use(session: Session, id: str) -> None:
    reach(session, id)
    interact(session)


@table.command("pickup", "Picks up the rune that is within reach", "action")
def pickup(session: Session) -> None:
    session.hold(Input(pickup=True))


@table.command("drop", "Puts the carried rune down", "action")
def drop(session: Session) -> None:
    session.hold(Input(drop=True))
