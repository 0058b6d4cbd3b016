"""Writes the graph of situations in Graphviz's DOT language."""

import itertools
from collections.abc import Iterator

from rephrased_sim.solver.model.situation import Situation
from rephrased_sim.solver.search.dead_ends import dead_situations
from rephrased_sim.solver.search.describing import summary
from rephrased_sim.solver.search.graph import Search


def dot_lines(search: Search) -> Iterator[str]:
    """Wins are green, dead ends red and the unexplored dashed. The solution's edges are bold."""
    graph, numbers = search.graph, {it: number for number, it in enumerate(search.costs)}
    dead = dead_situations(graph)
    path = search.path_to(search.winner) if search.winner else []
    solution = set(itertools.pairwise([search.start, *(it for _, it in path)]))
    yield f"digraph {_quote(graph.arena.stage.level.name)} {{"
    yield "  node [shape=box, style=filled, fillcolor=white]"
    for situation, number in numbers.items():
        look = ""
        if situation.wins or situation in dead:
            look = f", fillcolor={'palegreen' if situation.wins else 'lightpink'}"
        elif situation not in graph.expanded:
            look = ", style=dashed"
        yield f"  {number} [label={_quote(*_facts(situation, search.start))}{look}]"
    for situation, number in numbers.items():
        labelled = {(after, summary(move)): None for move, after in situation.edges}
        for after, label in labelled:
            if after in numbers:
                weight = ", penwidth=3" if (situation, after) in solution else ""
                yield f"  {number} -> {numbers[after]} [label={_quote(label)}{weight}]"
    yield "}"


def _facts(situation: Situation, start: Situation) -> Iterator[str]:
    """Yield how it differs from the start."""
    if situation is start:
        yield "start"
    for stance, first in zip(situation.stances, start.stances, strict=True):
        if stance is not first:
            state = stance.state
            turn = f" {state.turn // 1000}°" if state.turn else ""
            yield f"{stance.receiver.id} {state.status}{turn}{' in motion' if state.held else ''}"
    for (id, at), (_, home) in zip(situation.luggage, start.luggage, strict=True):
        if at != home:
            yield f"{id} at {at.x / 1000:g} {at.y / 1000:g}" if at else f"{id} carried"
    if learned := situation.learned - start.learned:
        yield f"learned {' '.join(sorted(learned))}"
    if situation.pending:
        yield f"{situation.pending} pending"
    if not situation.region & start.region:
        x, y, _ = situation.state.scene.player.position
        yield f"player near {x / 1000:.0f} {y / 1000:.0f}"


def _quote(*lines: str) -> str:
    escaped = (it.replace("\\", "\\\\").replace('"', '\\"') for it in lines)
    return '"' + "\\n".join(escaped) + '"'
