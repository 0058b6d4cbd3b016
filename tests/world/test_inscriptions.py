"""Inscriptions and murals are read, and change nothing else."""

import re

import attrs
import pytest
from support import PROJECT, kinds, simulate, write

from rephrased_sim import BadInput, Simulation
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.schema.conditions import parse_condition
from rephrased_sim.content.schema.inscriptions import read_lines
from rephrased_sim.content.schema.things import Inscription
from rephrased_sim.engine.things.inscription import being_read
from rephrased_sim.playthrough import Playthrough
from rephrased_sim.solver.solving import solve

CONTENT = load_content()


def scene_of(text):
    return simulate(text).session.state.scene


def test_text_is_cut_at_spaces_and_round_glyphs():
    lines = read_lines("  Say { Open }, then\u00a0{Door}s.\r\n\r\n{ alone\n")
    assert [[tuple(piece) for piece in line] for line in lines] == [
        [
            *(("Say", False, False), ("Open", True, True), (",", False, False)),
            *(("then", False, True), ("Door", True, True), ("s.", False, False)),
        ],
        [("{", False, False), ("alone", False, True)],
    ]


def test_of_two_in_reach_the_nearer_is_being_read():
    both = "place inscription a -1 0 words=Open\nplace inscription b 2 0 words=Door\n"
    assert being_read(scene_of(f"{both}wait 1t")).id == "a"
    assert being_read(scene_of(f"{both}walk 1 0")).id == "b"
    assert being_read(scene_of(f"{both}walk 9 0")) is None


@pytest.mark.parametrize(
    ("keys", "seen"),
    [
        ("noun=Door", [("Closed", 0, 0)]),
        ("noun=Door before=Open verb=Freeze", [("Open", 0, 0), ("Frozen+Open", 0, 0)]),
        ("noun=Door after=Broken+Open", [("Closed", 0, 0), ("Broken+Open", 0, 0)]),
        ("noun=Stone verb=Rise", [("Normal", 0, 0), ("Normal", 2000, 0)]),
        ("noun=Mirror verb=Rotate", [("Normal", 0, 0), ("Normal", 0, 45_000)]),
    ],
)
def test_a_mural_shows_what_the_rule_does(keys, seen):
    bodies = scene_of(f"place mural m 5 0 {keys}").stage.actors["m"].bodies
    assert [(body.state.status, body.position.z, body.angle) for body in bodies] == seen


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("inscription i 0 0", "needs words or text"),
        ('inscription i 0 0 text="{Opne} it"', 'unknown word "Opne"; did you mean Open?'),
        (f"inscription i 0 0 text={'x' * 401}", "at most 400 characters"),
        (f"inscription i 0 0 words={','.join(['Open'] * 9)}", "at most 8 words"),
        ("mural m 0 0 words=Open", "a picture or a noun"),
        ("mural m 0 0 noun=Door picture=a.png", "a picture or a noun"),
        ("mural m 0 0 picture=a.png verb=Open", "only a mural with a noun has the key verb"),
        ("mural m 0 0 noun=Door verb=Open after=Open", "a verb or after, but not both"),
        ("mural m 0 0 noun=Door verb=Close", "no rule for Close from Closed; before can be Open"),
        ("mural m 0 0 noun=Door after=On", "Door has no status On"),
        ("mural m 0 0 noun=Door device=stone", "stone is a device for Stone"),
    ],
)
def test_a_mistake_is_named(line, told):
    with pytest.raises(BadInput, match=re.escape(told)):
        simulate(f"place {line}")


def inscribed(level, when):
    """With one on every thing, and so in the way of all that the player does."""
    rows = (
        Inscription(
            id=f"i{n}", x=one.x, y=one.y, z=one.z, words=("Open",), when=when if n else None
        )
        for n, one in enumerate(level.things)
    )
    return attrs.evolve(level, inscriptions=tuple(rows))


@pytest.mark.parametrize("name", ["workshop_ferry", "workshop_stone", "workshop_beam"])
@pytest.mark.parametrize("has_runes", [True, False])
def test_the_solver_finds_the_same_with_them(name, has_runes):
    level = CONTENT.level(name)
    if not has_runes:
        level = attrs.evolve(level, interaction=False)

    def findings(level):
        found = solve(Playthrough(CONTENT, level).state, softlocks=True)
        return found.solution and found.solution.lines, found.untried, found.faults, found.states

    assert findings(inscribed(level, parse_condition("player.x > 999"))) == findings(level)


def test_one_beside_a_stone_that_stands_apart_leaves_it_apart():
    room = "learn Move Stone\nplace object rock Stone 0 4\nplace exit out 9 0\n"
    plain, read = (
        solve(simulate(room + more).session.state)
        for more in ("", "place inscription i 1 4 words=Stone")
    )
    assert any("stand apart" in kind for kind in plain.untried)
    assert read.untried == plain.untried


def test_a_walk_past_one_takes_the_same_steps():
    walk = "use r_open\nuse r_door\nsettle\nwalk onward"
    plain, read = (
        simulate(f"{more}\n{walk}", "waking")
        for more in ("", "place mural m 7 6 noun=Door\nplace inscription i 6 8 words=Door")
    )
    assert [read.get(query) for query in ("tick", "player.x", "player.y")] == [
        plain.get(query) for query in ("tick", "player.x", "player.y")
    ]


def test_the_manuals_examples_run(tmp_path):
    page = (PROJECT / "docs/inscriptions.md").read_text("utf-8")
    level, scenario = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    assert "read" in kinds(Simulation(write(tmp_path / "court.toml", level)).run("wait 1t"))
    simulate(scenario)
