"""Faults of the drawing board."""

from collections.abc import Iterator

from rephrased_sim.basics.problems import Problem, fold
from rephrased_sim.check.faults import fault, repeats
from rephrased_sim.content.schema.board import Board


def check_board(board: Board) -> Iterator[Problem]:
    for _, part in repeats(board.parts, lambda part: fold(part.id)):
        yield fault(part.source, f"there is already a part {part.id}")
    for _, stroke in repeats(board.strokes, lambda stroke: fold(stroke.id)):
        yield fault(stroke.source, f"there is already a stroke {stroke.id}")

    parts, selectable = {part.id for part in board.parts}, _selectable(board)
    for stroke in board.by_id.values():
        if stroke.id not in selectable:
            message = f"no arrow leads from {board.first_selected} to {stroke.id}"
            yield fault(stroke.source, f"{message}, so only a mouse can draw it")
        if parts.isdisjoint(stroke.parts):
            yield fault(stroke.source / "parts", f"{stroke.id} lights no part of the base")
        image = board.by_id[stroke.mirror]
        if board.by_id[image.mirror] is not stroke:
            message = f"{stroke.id} mirrors to {image.id}, but that mirrors to {image.mirror}"
            yield fault(stroke.source / "mirror", message)


def _selectable(board: Board) -> set[str]:
    seen, waiting = set[str](), [board.first_selected]
    while waiting:
        stroke = board.by_id[waiting.pop()]
        if stroke.id not in seen:
            seen.add(stroke.id)
            waiting += (stroke.up, stroke.down, stroke.left, stroke.right)
    return seen
