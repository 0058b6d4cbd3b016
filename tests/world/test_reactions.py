"""When a reaction acts, to the tick, and on whom."""

import pytest
from support import kinds, simulate, write

from rephrased_sim import BadInput, Failure, Input, Simulation

GATE = "place object gate Door 4 0\nplace plate scale 0 2\n"
OPENS = 'place reaction opens Open gate when="scale.pressed == true"'
BLINKING = """
place object lamp Light 0 5
place reaction on Open lamp when="lamp.status == Off"
place reaction off Close lamp when="lamp.status == On"
"""
DEVICES = """
[devices.tinder]
like = "swamp"
reactions = [{ when = "self.status == Dirty", verb = "Ignite", noun = "Swamp", range = 3 }]

[devices.frost]
like = "stone"
reactions = [
    { id = "chill", when = "self.busy == true", verb = "Freeze", noun = "Door", range = 2 },
]

[devices.switch]
like = "light"
reactions = [{ when = "self.status == On", verb = "Open", target = "gate" }]
"""


@pytest.fixture
def content(tmp_path):
    return write(tmp_path / "content" / "devices.toml", DEVICES).parent


def acts(events):
    return [(event.tick, event.id, event.target) for event in events if event.kind == "reaction"]


@pytest.mark.parametrize(("after", "delay"), [("0", 1), ("1t", 1), ("2t", 2), ("1.5", 90)])
def test_it_is_due_once_its_condition_has_held_for_its_time(after, delay):
    events = simulate(f"{GATE}{OPENS} after={after}").run("walk scale\nsettle")
    [pressed] = [event.tick for event in events if event.kind == "plate.pressed"]
    assert acts(events) == [(pressed + delay, "opens", "gate")]
    then = [event for event in events if event.tick == pressed + delay]
    assert kinds(then) == ["reaction", "rule", "status", "performance.start"]
    assert then[0].as_dict() == {
        "tick": pressed + delay,
        "event": "reaction",
        "id": "opens",
        "target": "gate",
        "verb": "Open",
    }


def test_a_break_starts_the_count_again():
    simulation = simulate(f"{GATE}{OPENS} after=1\nteleport 0 2\nwait 59t\nteleport 0 0")
    assert acts(simulation.run("teleport 0 2\nsettle")) == [(119, "opens", "gate")]


def test_it_acts_in_the_tick_in_which_its_target_stops_being_busy():
    shuts = 'place reaction shuts Close gate when="gate.status == Open"'
    events = simulate(f"{GATE}{OPENS}\n{shuts}\nteleport 0 2").run("wait 2t\nteleport 0 0\nsettle")
    assert acts(events) == [(1, "opens", "gate"), (91, "shuts", "gate")]
    assert "rejected" not in kinds(events)


def test_a_turn_that_ends_its_condition_is_its_last():
    turning = (
        'place object glass Mirror 3 0\nplace reaction turn Rotate glass when="glass.angle != 90"'
    )
    assert simulate(f"{turning}\nsettle").get("glass.angle") == 90


def test_two_with_one_condition_both_act_though_the_first_ends_it():
    simulation = simulate(
        f"""{GATE}place object lamp Light 0 5
        place reaction z Open gate when="gate.status == Closed"
        place reaction a Open lamp when="gate.status == Closed"
        """
    )
    assert acts(simulation.run("settle")) == [(1, "z", "gate"), (1, "a", "lamp")]


@pytest.mark.parametrize(("order", "tick"), [(1, 60), (-1, 61)])
def test_one_that_makes_another_acceptable_lets_it_act_at_its_next_turn(order, tick):
    lines = [
        'place reaction first Freeze gate when="gate.status == Closed" after=1',
        'place reaction second Ignite gate when="gate.z == 0"',
    ]
    events = simulate(GATE + "\n".join(lines[::order])).run("wait 61t")
    assert acts(events)[:2] == [(60, "first", "gate"), (tick, "second", "gate")]


@pytest.mark.parametrize(
    ("keys", "status"),
    [
        ("drawn=off", "Open"),
        ("collision=off", "Open"),
        ("enabled=off", "Closed"),
        ('when="player.x > 1"', "Closed"),
    ],
)
def test_the_gates_are_the_usual_ones_but_for_wards(keys, status):
    simulation = simulate(f"place object gate Door 4 0 {keys}\nplace plate scale 0 0\n{OPENS}")
    events = simulation.run("settle\nwait 1s")
    assert simulation.get("gate.status") == status
    assert not {"rejected", "orb.start", "clip.start", "learned"} & {*kinds(events)}
    assert not simulation.get("Open.used")


def test_it_acts_once_a_sleeping_target_wakes():
    simulation = simulate(
        f'place object gate Door 4 0 when="player.x > 0.2"\nplace plate scale 0 0\n{OPENS}\nwait 1s'
    )
    events = simulation.run("move 1 0 5t\nsettle")
    [woke] = [event.tick for event in events if event.kind == "wake"]
    assert acts(events) == [(woke + 1, "opens", "gate")]


def test_the_level_goes_first_then_objects_by_id_and_targets_nearest_first(content):
    simulation = simulate(
        f"""{GATE}teleport 0 2
        place object B Swamp 20 0 device=tinder status=Dirty
        place object a Swamp 10 0 device=tinder status=Dirty
        place object edge Swamp 13 0
        place object near Swamp 10 2.5
        place object beyond Swamp 6.999 0
        place object other Swamp 22 0
        {OPENS}""",
        content=content,
    )
    assert acts(simulation.run("settle")) == [
        (1, "opens", "gate"),
        (1, "a", "near"),
        (1, "a", "edge"),
        (1, "B", "other"),
    ]


def test_a_range_follows_its_object_as_that_moves(content):
    simulation = simulate(
        """place object rock Stone 0 3 device=frost
        place object gate Door 5 3
        place reaction go Move rock when="rock.status == Normal"
        """,
        content=content,
    )
    # It sets out in tick 1, and is 2 m from the gate after 3 m of its 4, in 90 of its 120 ticks.
    assert acts(simulation.run("settle")) == [(1, "go", "rock"), (91, "chill", "gate")]


def test_a_device_can_name_a_thing_of_its_level(content):
    simulation = simulate(
        f"{GATE}place object s Light 0 5 device=switch status=On", content=content
    )
    assert acts(simulation.run("settle")) == [(1, "s", "gate")]
    with pytest.raises(BadInput, match=r"devices\.toml:\d+.*unknown id \"gate\""):
        simulate("place object s Light 0 5 device=switch", content=content)


def test_an_orb_meets_what_a_reaction_moves_into_it():
    simulation = simulate(
        """place object ferry Platform 7.5 0 path=-6,0
        place reaction call Move ferry when="Freeze.used == true and ferry.status == Normal"
        learn Freeze Platform
        draw Freeze
        draw Platform
        settle"""
    )
    assert simulation.get("ferry.status") == "Frozen+Moved"
    assert 4 < simulation.get("ferry.x") < 7


def test_a_count_stands_still_in_the_mind_palace():
    simulation = simulate(
        f"{GATE}{OPENS} after=1\nteleport 0 2\npalace enter\nwait 5s\npalace leave"
    )
    assert simulation.get("gate.status") == "Closed"
    assert [tick for tick, *_ in acts(simulation.run("settle"))] == [302 + 59]


def test_a_snapshot_keeps_its_own_counts():
    simulation = simulate(f"{GATE}{OPENS} after=1\nteleport 0 2\nwait 30t")
    before = simulation.snapshot()
    first = simulation.run("settle")
    simulation.restore(before)
    assert simulation.run("settle") == first


def test_settle_does_not_wait_for_one_that_would_be_refused():
    simulation = simulate(
        f'{GATE}place reaction late Close gate when="gate.x > 0" after=1000\nsettle'
    )
    assert simulation.get("tick") == 0


def test_settle_names_only_the_reactions_that_keep_going():
    with pytest.raises(Failure, match="never comes to rest: the reactions off, on keep going"):
        simulate(f"{GATE}{OPENS}\nteleport 0 2\n{BLINKING}settle")


def test_settle_gives_up_on_rhythms_that_take_too_long_to_repeat():
    lamps = "".join(
        f"""place object l{prime} Light {prime} 5 angle=90
        place reaction on{prime} Open l{prime} when="l{prime}.status == Off" after={prime}t
        place reaction off{prime} Close l{prime} when="l{prime}.status == On" after=30t
        """
        for prime in (31, 37, 41, 43, 47)
    )
    with pytest.raises(Failure, match="not at rest after 500 repeats"):
        simulate(f"{lamps}settle")


def test_a_long_chain_is_not_taken_for_unrest(content):
    beds = "".join(f"place object s{x} Swamp {3 * x} 3 device=tinder\n" for x in range(600))
    assert (
        simulate(f"{beds}set s0.status Dirty\nsettle", content=content).get("s599.status")
        == "Dirty"
    )


def test_a_walk_in_a_restless_world_ends_with_what_blocks_it():
    with pytest.raises(Failure, match="gate is Closed and blocks"):
        simulate(f"{BLINKING}walk way_out".replace("0 5", "2 2"), "workshop_plate")


def test_an_idle_reaction_lets_time_be_skipped(monkeypatch):
    from rephrased_sim.engine import skipping

    simulation = simulate(f'{GATE}place reaction shuts Close gate when="scale.pressed == false"')
    stepped, step = [], skipping.step
    monkeypatch.setattr(skipping, "step", lambda *tick: stepped.append(1) or step(*tick))
    simulation.run("wait 1000s")
    assert 0 < len(stepped) < 4


def test_single_steps_and_skipped_waits_agree():
    world = f"{GATE}{OPENS} after=7t\n{BLINKING}place object rock Stone -4 2\n"
    world += 'place reaction roll Move rock when="lamp.status == On"'
    stepped, skipped = simulate(world), simulate(world)
    events = [event for _ in range(600) for event in stepped.step(Input())]
    assert {"plate.pressed", "plate.released"} <= {*kinds(events)}
    assert events == skipped.run("wait 600t")
    assert stepped.hash() == skipped.hash()


@pytest.mark.parametrize(
    ("lines", "is_pressed"),
    [
        ("teleport 0.5 2.5", True),
        ("teleport 0.501 2", False),
        ("place object rock Stone 1.299 2", True),
        ("place object rock Stone 1.3 2", False),
        ("place object rock Stone 0 2 z=0.001", False),
        ("place object raft Platform 0 2", True),
        ("place object raft Platform 0 2 z=0.41\nteleport 0 2", False),
        ("place object bog Swamp 0 2 status=Clean", False),
        ("place rune small Door 0 2 portable=on", True),
        ("place rune fixed Door 0 2", False),
    ],
)
def test_what_presses_a_plate(lines, is_pressed):
    plate = "place plate scale 0 2"
    for text in (f"{plate}\n{lines}", f"{lines}\n{plate}"):
        assert simulate(text).get("scale.pressed") is is_pressed


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ('noun = "Swamp"', "noun and range go together"),
        ('noun = "Swamp", range = 2, target = "self"', "not both"),
        ("after = -1", "after"),
    ],
)
def test_a_bad_row_names_its_file_and_line(tmp_path, row, message):
    row = f'when = "self.lit == true", verb = "Ignite", {row}'
    text = f'[devices.x]\nlike = "swamp"\nreactions = [{{ {row} }}]'
    with pytest.raises(BadInput, match=rf"devices\.toml:3: .*{message}"):
        Simulation(content=write(tmp_path / "devices.toml", text).parent)
