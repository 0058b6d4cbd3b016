"""The search against a player who knows nothing of it, in rooms that no one designed."""

import contextlib
import random

import pytest
from support import kinds, write

from rephrased_sim import Simulation
from rephrased_sim.basics.problems import RephrasedError
from rephrased_sim.engine.devices.bodies import receiver_state
from rephrased_sim.engine.knowledge.words import recall
from rephrased_sim.solver.budget import Budget
from rephrased_sim.solver.model.situations import Room
from rephrased_sim.solver.search.cheapest import Search
from rephrased_sim.solver.search.graph import Graph

MAP = """
###################
#.....#....~~~~...#
#.....#....~~~~...#
#..........~~~~...#
#.....#....~~~~...#
#.....#.......#####
#..22.#.......#...#
#..22.#...........#
#.....#.......#...#
###################
"""
VERBS = ["Close", "Repair", "Freeze", "Rise", "Rotate", "Ignite", "Water"]
OBJECTS = [
    ("Door", "x = 6, y = 6", ["Closed", "Open", "Broken+Closed"]),
    ("Door", "x = 14, y = 2", ["Closed", "Closed+Frozen"]),
    ("Platform", "x = 11.5, y = 6.5, path = [[2, 0]]", ["Normal", "Broken"]),
    ("Platform", "x = 1.5, y = 2.5, path = []", ["Normal"]),
    ("Stone", "x = 12.6, y = 2, path = [[-3, 0]]", ["Normal", "Frozen"]),
    ("Mirror", "x = 8, y = 7, angle = 180", ["Normal"]),
    ("Swamp", "x = 8, y = 2", ["Normal", "Dirty"]),
]
FLOOR = [(1, 8), (3, 7), (5, 8), (5, 5), (2, 5), (4, 1), (7, 4), (10, 8), (9, 5), (16, 7), (16, 1)]


def room(seed, folder):
    dice = random.Random(seed)
    chosen = dice.sample(OBJECTS, 4)
    words = ["Open", "Move", *dice.sample(VERBS, 4), *dict.fromkeys(noun for noun, _, _ in chosen)]
    objects = [
        f'{{ id = "o{number}", noun = "{noun}", {place}, status = "{dice.choice(statuses)}", '
        f'drawn = "{dice.choice(["on", "on", "verbs", "nouns", "off"])}" }}'
        for number, (noun, place, statuses) in enumerate(chosen)
    ]
    portable = dice.choice([*words, *[None] * len(words)])
    runes = [
        f'{{ id = "r{word}", word = "{word}", x = {x}, y = {y}, '
        f"deactivation = {dice.choice([5, 12])}, portable = {str(word == portable).lower()} }}"
        for word, (x, y) in zip(words, dice.sample(FLOOR, len(words)), strict=True)
    ]
    return write(
        folder / f"room{seed}.toml",
        f'start = [3, 5]\nknown = {dice.sample(words, 6)}\nmap = """{MAP}"""\n'
        f"runes = [{', '.join(runes)}]\nobjects = [{', '.join(objects)}]\n"
        'checkpoints = [{ id = "middle", x = 8, y = 5 }]\n'
        'exits = [{ id = "out", x = 17, y = 8 }]\n',
    )


def stray(dice):
    return f"move {dice.uniform(-1, 1):.1f} {dice.uniform(-1, 1):.1f} {dice.randint(10, 90)}t"


def any_move(state, dice):
    """Return lines for a sentence that has a rule, said after straying, and with more to come."""
    scene = state.scene
    receiver = dice.choice(list(scene.stage.receivers.values()))
    status = receiver_state(scene, receiver).status
    verbs = [verb for verb, before in receiver.noun.cells if before == status] or ["Open"]
    words = []
    for word in dice.sample([dice.choice(verbs), receiver.noun.name], 2):
        is_drawn = recall(state, word).learned and dice.random() < 0.6
        runes = [rune.id for rune in scene.stage.runes.values() if rune.thing.word == word]
        words.append(f"draw {word}" if is_drawn or not runes else f"use {dice.choice(runes)}")
    portable = [id for id, rune in scene.stage.runes.items() if rune.thing.portable]
    handling = dice.choice(["", "", "drop", *(f"reach {id}\npickup" for id in portable)])
    between = dice.choice(["", f"board close\n{stray(dice)}"])
    after = [stray(dice) for _ in range(dice.choice([0, 3]))]
    return [stray(dice), handling, words[0], between, words[1], *after, "settle"]


def wander(simulation, dice, attempts):
    """Yield the state after each move that comes off. Being pushed is not among the moves."""
    visited = [simulation.snapshot()]
    for _ in range(attempts):
        simulation.restore(dice.choice(visited[-3:]))
        with contextlib.suppress(RephrasedError):
            events = simulation.run("\n".join(any_move(simulation.session.state, dice)))
            seen = {*kinds(events), *(["pending word"] if simulation.get("pending") else [])}
            if "rule" in seen and not seen & {"player.pushed", "solved", "pending word"}:
                visited.append(simulation.snapshot())
                yield simulation.session.state


def facts(situation, room):
    """A thing that is stopped in mid-motion stands for all that are stopped to the same effect."""
    stances = [(stance.status, stance.body.state.turn) for stance in situation.stances]
    carried = [lying is None for lying in situation.runes]
    return str(
        (stances, sorted(situation.memory.learned), carried)
    ), situation.region.area & room.firm


@pytest.mark.parametrize("seed", [4, 5, 16, 18, 22, 32])  # Rooms in which there is much to do.
def test_random_play_stays_among_the_states_that_were_explored(seed, tmp_path):
    simulation = Simulation(room(seed, tmp_path))
    graph = Graph(Room(simulation.session.state.copy(), Budget(200_000, None)))
    search = Search(graph, graph.start)
    search.run(lambda _: False)
    explored = {facts(node.situation, graph.room) for node in search.costs}
    met = map(graph.room.situation_of, wander(simulation, random.Random(seed), 150))
    # One who stands where a bystander used to be is on no spot that the search knows.
    played = {facts(situation, graph.room) for situation in met if situation.region.area}
    assert len(played) >= 4
    assert played - explored == set()


@pytest.mark.parametrize("seed", range(4))
def test_a_region_is_where_a_walk_can_go(seed, tmp_path):
    simulation, dice = Simulation(room(seed, tmp_path)), random.Random(seed)
    for id, receiver in simulation.session.scene.stage.receivers.items():
        simulation.run(f"set {id}.status {dice.choice(receiver.noun.statuses)}")
    simulation.run(f"teleport {8 if seed % 2 else 3} 5")
    start = simulation.snapshot()
    model = Room(simulation.session.state.copy(), Budget(1_000, None))
    stances, *_, region = model.situation_of(model.state)
    firm = [spot for spot in range(model.firm.bit_length()) if model.firm >> spot & 1]
    outcomes = set()
    for spot in dice.sample(firm, 120):
        place = model.spots.place(spot, stances)
        simulation.restore(start)
        with contextlib.suppress(RephrasedError):
            simulation.run(f"walk {place.x / 1000} {place.y / 1000}")
        if not simulation.get("solved"):
            is_there = simulation.session.scene.player.position == place
            assert is_there == bool(region.area >> spot & 1), place
            outcomes.add(is_there)
    assert outcomes == {True, False}
