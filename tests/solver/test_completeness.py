"""The search against a player who knows nothing of it, in rooms that no one designed."""

import contextlib
import random

import pytest
from rephrased_sim.solver.model.ground import Ground, player_spot
from support import kinds, write

from rephrased_sim import Simulation
from rephrased_sim.basics.problems import RephrasedError
from rephrased_sim.engine.devices.bodies import receiver_state
from rephrased_sim.engine.knowledge.words import recall
from rephrased_sim.engine.space.geometry import around
from rephrased_sim.navigation import lattice
from rephrased_sim.solver.solving import Solver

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
    verbs = [verb for verb, it in receiver.noun.cells if it == status] or ["Open"]
    words = []
    for word in dice.sample([dice.choice(verbs), receiver.noun.name], 2):
        is_drawn = recall(state, word).learned and dice.random() < 0.6
        runes = [it.id for it in scene.stage.runes.values() if it.thing.word == word]
        words.append(f"draw {word}" if is_drawn or not runes else f"use {dice.choice(runes)}")
    portable = [id for id, it in scene.stage.runes.items() if it.thing.portable]
    handling = dice.choice(["", "", "drop", *(f"reach {it}\npickup" for it in portable)])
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


def facts(state, region, ground):
    scene = state.scene
    statuses = [receiver_state(scene, it) for it in scene.stage.receivers.values()]
    learned = sorted(word for word, it in state.knowledge.items() if it.learned)
    return str((statuses, learned, scene.puzzle.carrying)), region & ground.fixed


@pytest.mark.parametrize("seed", [4, 5, 16, 18, 22, 32])  # Rooms in which there is much to do.
def test_random_play_stays_among_the_states_that_were_explored(seed, tmp_path):
    simulation = Simulation(room(seed, tmp_path))
    solver = Solver(simulation.session.state)
    findings = solver.run(softlocks=True)
    assert findings.gave_up is None
    ground = solver.graph.arena.ground
    explored = {facts(it.state, it.region, ground) for it in solver.search.costs}
    played = {
        facts(it, ground.layout(it.scene).region_at(player_spot(it.scene)), ground)
        for it in wander(simulation, random.Random(seed), 150)
    }
    assert len(played) >= 4
    assert played - explored == set()


@pytest.mark.parametrize("seed", range(4))
def test_a_region_is_what_path_finding_can_walk(seed, tmp_path):
    simulation = Simulation(room(seed, tmp_path))
    for id, receiver in simulation.session.scene.stage.receivers.items():
        simulation.run(f"set {id}.status {random.Random(seed).choice(receiver.noun.statuses)}")
    simulation.run(f"teleport {8 if seed % 2 else 3} 5")
    scene = simulation.session.scene
    walkable, everywhere = [player_spot(scene)], around(0, 0, 100_000)
    for spot in walkable:
        walkable += (it for it in lattice.neighbours(scene, spot, everywhere) if it not in walkable)

    ground = Ground(scene.stage, scene.player.position)
    region = ground.layout(scene).region_at(walkable[0])
    assert sorted(ground.spots.each(region)) == sorted(walkable)
