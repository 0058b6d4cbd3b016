"""Writes the graph of situations in Graphviz's DOT language."""

from collections.abc import Iterator

from rephrased_sim.basics.units import Vector
from rephrased_sim.solver.model.situations import Room, Situation
from rephrased_sim.solver.model.spots import first_spot
from rephrased_sim.solver.search.cheapest import Search
from rephrased_sim.solver.search.graph import Node


def dot_lines(search: Search, live: set[Node] | None) -> Iterator[str]:
    """The win is green, dead ends red and the unexplored dashed. The solution's edges are bold."""
    graph = search.graph
    nodes = dict.fromkeys((search.start, *(edge.end for edge in search.edges)))
    numbers = {node: number for number, node in enumerate(nodes)}
    solution = search.path_to(graph.won) if graph.won in search.costs else []
    yield f"digraph {_quote(graph.room.stage.level.name)} {{"
    yield "  node [shape=box, style=filled, fillcolor=white]"
    for node, number in numbers.items():
        facts, look = _facts(node.situation, search.start.situation, graph.room), ""
        if node.is_won:
            facts, look = iter(["solved"]), ", fillcolor=palegreen"
        elif live is not None and node not in live:
            look = ", fillcolor=lightpink"
        elif node not in search.costs:
            look = ", style=dashed"
        yield f"  {number} [label={_quote(*facts)}{look}]"
    labelled = {
        (edge.start, edge.end, edge.move.summary): edge for edge in (*search.edges, *solution)
    }
    for (start, end, label), edge in labelled.items():
        weight = ", penwidth=3" if edge in solution else ""
        yield f"  {numbers[start]} -> {numbers[end]} [label={_quote(label)}{weight}]"
    yield "}"


def _facts(situation: Situation, start: Situation, room: Room) -> Iterator[str]:
    """Yield how it differs from the start."""
    if situation == start:
        yield "start"
    for stance, first in zip(situation.stances, start.stances, strict=True):
        if stance is not first:
            state = stance.body.state
            turn = f" {state.turn // 1000}°" if state.turn else ""
            yield f"{stance.receiver.id} {state.status}{turn}{' in motion' if state.held else ''}"
    for rune, lying, home in zip(room.portables, situation.runes, start.runes, strict=True):
        if lying is not home:
            yield f"{rune.id} near {_rounded(lying.place)}" if lying else f"{rune.id} carried"
    if learned := situation.memory.learned - start.memory.learned:
        yield f"learned {' '.join(sorted(learned))}"
    if situation.pending:
        yield f"{situation.pending.word} pending"
    area = situation.region.area
    if area and not area & start.region.area & room.firm:
        yield f"player near {_rounded(room.spots.place(first_spot(area), situation.stances))}"


def _rounded(place: Vector) -> str:
    return f"{place.x / 1000:.0f} {place.y / 1000:.0f}"


def _quote(*lines: str) -> str:
    escaped = (line.replace("\\", "\\\\").replace('"', '\\"') for line in lines)
    return '"' + "\\n".join(escaped) + '"'
