"""Links a cause to a target: by a reaction that says a verb to it, or by the target's `when`."""

from collections.abc import Callable

from imgui_bundle import imgui

from rephrased_editor.rooms.arranging import shown_id
from rephrased_editor.rooms.pieces import Piece
from rephrased_editor.rooms.room import Room
from rephrased_editor.rooms.tools.tool import Drag, Pointer, Tool
from rephrased_editor.rooms.view.ink import Ink
from rephrased_editor.window import style
from rephrased_editor.window.questions import Question
from rephrased_editor.window.widgets import em
from rephrased_sim.basics.problems import BadInput, fold
from rephrased_sim.content.schema.conditions import parse_condition

_WAKE = "only work while it holds"


class Linking(Tool):
    hint = "Drag from a cause, such as a plate, to its target, such as a door."
    points_at_things = True

    def __init__(self, room: Room, ask: Callable[[Question], None]) -> None:
        self._room, self._ask = room, ask

    def press(self, pointer: Pointer) -> Drag | None:
        if pointer.piece is None:
            return None
        if not conditions_on(pointer.piece):
            raise BadInput(f"a condition has nothing to ask of {shown_id(pointer.piece.id)}")
        return _Pointing(self._room, self._ask, pointer.piece, pointer)


class _Pointing(Drag):
    def __init__(
        self, room: Room, ask: Callable[[Question], None], cause: Piece, pointer: Pointer
    ) -> None:
        self._room, self._ask, self._cause, self._pointer = room, ask, cause, pointer

    def move(self, pointer: Pointer) -> None:
        self._pointer = pointer

    def draw(self, ink: Ink) -> None:
        ink.arrow(ink.viewpoint.project(self._cause.home), self._pointer.pixel, style.WARNING, 2.5)

    def finish(self, pointer: Pointer) -> None:
        target = next((piece for piece in pointer.pieces if piece.id != self._cause.id), None)
        if target and not target.has_key("when"):
            raise BadInput(f"nothing can act on {shown_id(target.id)}")
        if target:
            self._ask(_LinkQuestion(self._room, self._cause, target))


def conditions_on(piece: Piece) -> list[tuple[str, str]]:
    """Return what can be asked of a thing, the likeliest first, each with its opposite."""
    id, actor, receiver = piece.id, piece.actor, piece.receiver
    found = []
    if piece.kind == "plate":
        found.append((f"{id}.pressed == true", f"{id}.pressed == false"))
    if piece.kind == "checkpoint":
        found.append((f"checkpoint == {id}", f"checkpoint != {id}"))
    if piece.row.get("portable"):
        found.append((f"player.carrying == {id}", f"player.carrying != {id}"))
    if receiver:
        statuses = sorted(receiver.noun.statuses, key=lambda one: one == receiver.initial.status)
        found += [(f"{id}.status == {status}", f"{id}.status != {status}") for status in statuses]
    if actor and actor.can_be_lit:
        found.append((f"{id}.lit == true", f"{id}.lit == false"))
    return found


class _LinkQuestion:
    def __init__(self, room: Room, cause: Piece, target: Piece) -> None:
        self.title = f"Link {cause.id} to {target.id}"
        self._room, self._target = room, target
        self._conditions = dict(conditions_on(cause))
        self._undoing: dict[str, str | None] = {}
        """The verbs that the target answers, each with one that would bring it back."""
        if receiver := target.receiver:
            first, rules = receiver.initial.status, receiver.noun.all_rules
            for rule in sorted(rules, key=lambda rule: (rule.from_ != first, rule.to == first)):
                back = (
                    other.verb for other in rules if (other.from_, other.to) == (rule.to, first)
                )
                self._undoing.setdefault(rule.verb, next(back, None) if rule.to != first else None)
        self._condition = next(iter(self._conditions))
        self._effect = next(iter(self._undoing), _WAKE)
        self._undoes = cause.kind == "plate"

    def draw(self) -> bool:
        self._condition = _column("When", list(self._conditions), self._condition)
        imgui.same_line(0, em(2))
        heading = f"Have {self._target.id}"
        self._effect = _column(heading, [*self._undoing, _WAKE], self._effect)
        imgui.separator()
        if back := self._undoing.get(self._effect):
            _, self._undoes = imgui.checkbox(f"Say {back} when it no longer holds", self._undoes)
        if imgui.button("Link them") or imgui.is_key_pressed(imgui.Key.enter):
            self._link(back if self._undoes else None)
            return True
        imgui.same_line()
        return imgui.button("Cancel")

    def _link(self, back: str | None) -> None:
        document, target = self._room.document, self._target
        with document.step(self.title):
            if self._effect == _WAKE:
                old = target.actor.when if target.actor else None
                both = old and parse_condition(f"({old}) and {self._condition}")
                document.set((*target.keys, "when"), str(both or self._condition))
                self._room.select(target.id)
                return
            self._room.select(self._add(self._condition, self._effect))
            if back:
                self._add(self._conditions[self._condition], back)

    def _add(self, when: str, verb: str) -> str:
        document, target = self._room.document, self._target.id
        id = document.free_id(f"{fold(verb)}_{target}")
        document.add_row(("reactions",), {"id": id, "when": when, "verb": verb, "target": target})
        return id


def _column(heading: str, choices: list[str], chosen: str) -> str:
    imgui.begin_group()
    imgui.text_colored(imgui.ImVec4(*style.QUIET), heading)
    for choice in choices:
        label = choice if " " in choice else f"answer {choice}"
        if imgui.radio_button(label, choice == chosen):
            chosen = choice
    imgui.end_group()
    return chosen
