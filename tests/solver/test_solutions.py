import re

import pytest
from support import PROJECT, simulate, write

from rephrased_sim import Simulation
from rephrased_sim.solver.moves.playing import QUICK_PACE, Play
from rephrased_sim.solver.search.describing import MECHANICS
from rephrased_sim.solver.solving import examine, solve

WORKSHOP = sorted((PROJECT / "rephrased_sim/content/data/levels/workshop").glob("*.toml"))
PLAYER_COMMANDS = {
    "use",
    "reach",
    "draw",
    "recall",
    "unsay",
    "walk",
    "wait",
    "settle",
    "pickup",
    "drop",
    "board",
}
PLAYER_COMMANDS |= {"move", "replay"}


def replay(level, route):
    assert {line.split()[0] for line in route.lines} <= PLAYER_COMMANDS
    simulation = Simulation(level)
    return simulation, simulation.run("\n".join(route.lines))


def require_solved_at_par(level, findings):
    assert findings.faults == []
    simulation, events = replay(level, findings.solution)
    assert simulation.get("solved")
    assert sum(event.kind == "command" for event in events) == findings.par


@pytest.mark.parametrize("level", ["second_playable", *(path.stem for path in WORKSHOP)])
def test_each_workshop_level_is_sound(level):
    require_solved_at_par(level, examine(level))


@pytest.mark.parametrize(
    ("name", "mechanic"),
    [
        ("under_stone", "dash"),
        ("closing_door", "dash"),
        ("top_of_rise", "ride"),
        ("half_way_up", "ride"),
        ("exit_aloft", "ride"),
        ("exit_on_the_way", "ride"),
        ("say_then_board", "ride"),
        ("along_the_bank", "ride"),
        ("order_of_the_wave", "several"),
        ("rune_aboard", "carrying"),
        ("fetch_from_ledge", "carrying"),
        ("held_word", "held word"),
        ("frozen_ferry", "timed stop"),
        ("freeze_at_hand", "timed stop"),
        ("raised_shutter", "interjection"),
        ("learned_on_the_way", "learning"),
        ("rune_in_the_beam", "beam"),
        ("one_wakes_another", "sleeping receiver"),
    ],
)
def test_it_finds_each_kind_of_move(levels, name, mechanic):
    level = levels / f"{name}.toml"
    findings = examine(level)
    require_solved_at_par(level, findings)
    assert mechanic in findings.solution.mechanics


def test_it_solves_a_large_room_with_every_word_known(levels):
    level = levels / "summit.toml"
    require_solved_at_par(level, examine(level, softlocks=False))


@pytest.mark.parametrize(
    ("level", "mechanic"),
    [
        ("workshop_reflection", "reflection"),
        ("workshop_half_rune", "half rune"),
        ("workshop_shadow", "sleeping rune"),
        ("workshop_camera", "broken rune"),
        ("workshop_wards", "ward"),
        ("workshop_wards", "mixed"),
    ],
)
def test_it_names_the_mechanic_of_a_level_and_not_of_another(level, mechanic):
    assert mechanic in examine(level, softlocks=False).solution.mechanics
    assert examine("workshop_swamp", softlocks=False).solution.mechanics == ("world",)


def test_the_manual_lists_every_mechanic():
    manual = (PROJECT / "docs/solver.md").read_text(encoding="utf-8")
    section = manual.partition("## Mechanics")[2].partition("\n## ")[0]
    assert [name for name in MECHANICS if f"`{name}`" not in section] == []


def test_a_timed_freeze_is_said_at_a_persons_pace_with_time_in_hand():
    route = examine("workshop_bridge", softlocks=False).solution
    _, events = replay("workshop_bridge", route)
    first, second = (event.tick for event in events if event.kind == "command")
    assert second - first >= 3 * QUICK_PACE

    last_wait = max(n for n, line in enumerate(route.lines) if line.startswith("wait"))
    late = [*route.lines[:last_wait], "wait 0.5s", *route.lines[last_wait:]]
    assert simulate("\n".join(late), "workshop_bridge").get("solved")


@pytest.mark.parametrize("name", ["slow_fingers", "too_far_to_board", "out_of_range"])
def test_it_finds_no_solution_that_a_player_could_not_play(levels, name):
    findings = examine(levels / f"{name}.toml")
    assert (findings.solution, findings.gave_up) == (None, None)


def test_a_pending_word_is_walked_the_way_that_keeps_it_in_range(tmp_path):
    level = write(
        tmp_path / "two_ways.toml",
        '''
        par = 1
        start = [5, 5]
        board = false
        goal = "gate.status == Open"
        map = """
        ..#...........
        ..#...........
        ..#...........
        ..#...........
        ..#...........
        ..#...........
        ..#...........
        ..............
        ..#####.######
        ..#####.......
        """
        runes = [
            { id = "r_open", word = "Open", x = 1, y = 8, deactivation = 7 },
            { id = "r_door", word = "Door", x = 4, y = 8, deactivation = 1.5 },
        ]
        objects = [{ id = "gate", noun = "Door", x = 8, y = 8 }]
        ''',
    )
    require_solved_at_par(level, examine(level))


def test_a_shorter_solution_than_par_is_a_shortcut(levels):
    findings = examine(levels / "shortcut.toml")
    assert findings.is_shortcut
    assert [said.targets for said in findings.solution.sentences] == [("near", "far")]
    assert findings.faults == ["shortcut: it is solved in 1, and its par is 2"]


def test_extra_words_can_be_drawn(levels, tmp_path):
    text = (levels / "unsolvable.toml").read_text(encoding="utf-8")
    level = write(tmp_path / "with_board.toml", text.replace("board = false", ""))
    assert examine(level).solution is None
    assert examine(level, known=["repair"]).solution.words == ["Door", "Open", "Repair"]


def test_a_par_that_cannot_be_met_is_a_fault(levels, tmp_path):
    text = (levels / "learned_on_the_way.toml").read_text(encoding="utf-8")
    findings = examine(write(tmp_path / "low.toml", text.replace("par = 2", "par = 1")))
    assert findings.faults == ["its par is 1, but the fewest sentences found is 2"]


def test_an_unsolvable_level_says_what_stayed_out_of_reach(levels):
    assert examine(levels / "unsolvable.toml").out_of_reach == (
        "r_repair, a rune of Repair, is never within reach",
        "gate stays Broken+Closed: no sentence applies a rule to it",
        "no way leads to the exit out",
    )


def test_giving_up_is_not_finding_none():
    findings = examine("second_playable", limit=2)
    assert findings.faults == ["undecided: gave up at the limit of 2 states"]
    assert (findings.solution, findings.out_of_reach) == (None, ())


def test_ground_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("rephrased_sim.solver.model.spots.MOST_SPOTS", 50)
    assert re.fullmatch(r"at the limit of \d+ spots of ground", examine("workshop_swamp").gave_up)


def test_a_move_that_does_not_replay_is_never_printed(monkeypatch):
    monkeypatch.setattr(Play, "_say", lambda *_: None)
    findings = examine("workshop_swamp")
    assert (findings.verdict, findings.solution) == ("undecided", None)
    assert "Ignite Swamp on bog, which it foresaw and could not play" in findings.untried


@pytest.mark.parametrize(
    "moment",
    [
        "",
        "use r_door",
        "draw Open",
        "board open\ntoggle bar",
        "draw Open\ndraw Door\nwait 40t",
        "draw Open\ndraw Door\nwait 40t\npalace enter",
        "draw Open\ndraw Door\nsettle\nuse r_door",
    ],
)
def test_it_solves_from_any_moment_and_leaves_that_alone(moment):
    simulation = Simulation("workshop_wards")
    simulation.run(moment.replace("use r_door", "teleport 13 2\nuse r_door"))
    before = simulation.hash()
    route = solve(simulation.session.state).solution
    assert simulation.hash() == before
    simulation.run("\n".join([*route.lines, "expect solved == true"]))


def test_it_solves_things_placed_on_the_open_floor():
    simulation = simulate(
        """
        place rune r_open Open 0 4
        place rune r_door Door 4 0
        place object gate Door 7 0
        place exit out 9 5 when="gate.status == Open"
        """
    )
    lines = solve(simulation.session.state).solution.lines
    assert lines == ["use r_open", "use r_door", "settle", "walk out"]
    simulation.run("\n".join(lines))
    assert solve(simulation.session.state).solution.lines == []


def test_it_solves_from_a_sliver_of_floor_with_no_spot_ahead(tmp_path):
    level = write(
        tmp_path / "sliver.toml",
        """
        map = "......"
        objects = [{ id = "lamp", noun = "Light", x = 3.5, y = 0 }]
        exits = [{ id = "out", x = 5, y = 0, radius = 0.5 }]
        """,
    )
    simulation = simulate("teleport 3.55 0.48", level)
    simulation.run("\n".join(solve(simulation.session.state).solution.lines))
    assert simulation.get("solved")


def test_an_exit_that_wakes_round_the_player_is_a_solution(tmp_path):
    level = write(
        tmp_path / "wide_exit.toml",
        """
        par = 1
        known = ["Open", "Light"]
        map = "........"
        objects = [{ id = "lamp", noun = "Light", x = 7, y = 0 }]
        exits = [{ id = "out", x = 0, y = 0, radius = 3, when = "lamp.status == On" }]
        """,
    )
    require_solved_at_par(level, examine(level))


@pytest.mark.parametrize("place", ["player.x > 4.5", "tablet.lit == true"])
def test_a_place_is_tried_again_once_the_rest_of_its_condition_holds(tmp_path, place):
    level = write(
        tmp_path / "place.toml",
        f'''
        par = 1
        known = ["Open", "Light"]
        goal = "lamp.status == On and {place}"
        map = """
        ......
        ......
        ......
        """
        runes = [{{ id = "tablet", word = "Water", x = 1, y = 0, portable = true }}]
        objects = [{{ id = "lamp", noun = "Light", x = 0, y = 2 }}]
        ''',
    )
    require_solved_at_par(level, examine(level))


def test_from_a_ride_that_will_pass_an_exit_it_waits_only_until_that(levels):
    simulation = Simulation(levels / "exit_on_the_way.toml")
    simulation.run("walk 3 1\ndraw Move\ndraw Platform\nwait 20t")
    simulation.run("\n".join(solve(simulation).solution.lines))
    assert (simulation.get("level"), simulation.get("solved")) == ("exit_on_the_way", True)
