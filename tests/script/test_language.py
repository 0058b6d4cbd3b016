"""The scenario language: how lines are read, and how mistakes are told."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import PROJECT, kinds, rephrased, simulate, write

from rephrased_sim import BadInput, Failure, Input, Simulation
from rephrased_sim.script.tokens import join_words, split_words

WORLD = "place object gate Door 5 0\nplace rune r_open Open 0 0\n"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (r"content C:\saves\a", ["content", r"C:\saves\a"]),
        (r'content "C:\my games\a\"', ["content", "C:\\my games\\a\\"]),
        ("wait 1s # don't \"stop", ["wait", "1s"]),
        ("content sol's", ["content", "sol's"]),
        ("content 'a # b'", ["content", "a # b"]),
        ('\tplace  when="a.x > 1" #note', ["place", "when=a.x > 1"]),
        ("#note", []),
        ("walk door#2", ["walk", "door#2"]),
        ("walk door#2 # it's there", ["walk", "door#2"]),
        ('export "my bug"#12 tint=#fff', ["export", "my bug#12", "tint=#fff"]),
        ('''level "sol's ""big"" room" ""''', ["level", """sol's "big" room""", ""]),
        ("wait\u00a01s", ["wait", "1s"]),
    ],
)
def test_a_line_splits_into_words(line, words):
    assert split_words(line) == words


@settings(derandomize=True, database=None)
@given(st.lists(st.text("ab =#'\"\\", max_size=8), max_size=4))
def test_any_words_are_written_as_a_line_that_reads_back(words):
    assert split_words(join_words(words)) == words


@pytest.mark.parametrize("line", ['show "a', "show 'a # b", 'show "a""', "set a='b", 'show "'])
def test_a_quote_must_be_closed(line):
    with pytest.raises(BadInput, match="is never closed"):
        split_words(line)


def test_the_events_of_a_block_can_be_counted():
    simulation = simulate(f"{WORLD}wait 1t\nshow tick\nexpect events 1\nwait 1s\nexpect events 0")
    with pytest.raises(Failure, match="expected 0 events, found 1:\n  pending tick=62 word=Open"):
        simulation.run("interact\nexpect events 0")


def test_a_name_with_a_number_sign_is_not_cut_short():
    with pytest.raises(BadInput, match='"gate#2" is not a name'):
        simulate(f"{WORLD}walk gate#2")


def test_a_comparison_keeps_a_value_in_quotes_whole(tmp_path):
    simulation = Simulation(write(tmp_path / "room #2 = new.toml", "par = 1"))
    simulation.run('expect level == "room #2 = new"')
    with pytest.raises(Failure):
        simulation.run('expect level != "room #2 = new"')


@pytest.mark.parametrize(
    ("text", "ticks"), [("2s", 120), (".5S", 30), ("250ms", 15), ("30t", 30), ("1ms", 1), ("0s", 0)]
)
def test_a_duration(text, ticks):
    assert simulate(f"wait {text}").get("tick") == ticks


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("wiat 1s", 'unknown command "wiat"; did you mean wait?'),
        ("wait", 'expected wait DURATION, found "wait"'),
        ("wait 5", 'expected a duration such as 2s, 250ms or 30t, found "5"'),
        ("wait -1s", "expected a duration"),
        ("wait 1.5t", "ticks are whole numbers"),
        ("wait 1000001s", "beyond the limit of 1000000 s"),
        ("input interact=on 3601s", "a button can be held for at most 3600 s"),
        ("input intract=on 1t", "did you mean interact?"),
        ("move 2 0 1s", "each from -1 to 1"),
        ("teleport 1,5 0", 'expected a number such as 4 or -2.5, found "1,5"'),
        ("teleport nan 0", "expected a number"),
        ("teleport 100001 0", "beyond the limit of 100000 m"),
        ('content "my folder', 'the quote " is never closed'),
        ("board opne", 'unknown board command "opne"; did you mean open?'),
        ("place object a.b Door 0 0", '"a.b" is not a name'),
        ("place object player Door 0 0", "is reserved"),
        ("place object a Door 0 0 raduis=1", "did you mean radius?"),
        ("place object a Door 0 0 z=1 z=2", "z is given twice"),
        ("place object a Door 0 0 enabled=maybe", '(or on or off), found "maybe"'),
        ("place rune a Open 0 0 status=Broken", "only a rune whose origin is environmental"),
        ("expect gate.staus == Open", "did you mean gate.status?"),
        ("expect gate.status = Open", "expected QUERY OP VALUE"),
        ("expect event staus", "did you mean status?"),
        ("expect no event status taget=gate", "did you mean target?"),
        ("expect no event rejected reason=bussy", "did you mean busy?"),
        ("expect no event status count=1", 'unknown status field "count"'),
        ("set gate.x 4", "only ID.status and flag.NAME can be set"),
        ("wait 1s" + " " * 10_000, "longer than the limit"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_of_form_is_found_before_any_line_runs(line, message):
    simulation = Simulation()
    with pytest.raises(BadInput) as caught:
        simulation.run(f"wait 1t\n\n{line}")
    (problem,) = caught.value.problems
    assert problem.line == 3
    assert message in problem.message
    assert simulation.get("tick") == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("expect gaet.status != Open", 'unknown id "gaet"; did you mean gate?'),
        ("expect gate.status != Opne", 'unknown tag "Opne"; did you mean Open?'),
        ("expect pending != Dor", 'unknown word "Dor"; did you mean Door?'),
        ("expect candidate != r_opne", "did you mean r_open?"),
        ("expect no event status target=gaet", "did you mean gate?"),
        ("expect no event command verb=Door", 'unknown verb "Door"'),
        ("expect flag.rung != true", 'unknown flag "rung"'),
        ("expect gate.busy != 0", "expected true or false"),
        ("expect gate.status > Open", "> compares numbers"),
        ("expect r_open.status == Normal", "r_open is not a receiver"),
        ("place object GATE Door 9 9", "the id gate is already taken"),
        ("place object a Open 9 9", 'unknown noun "Open"'),
        ("place object a Door 9 9 status=Broken", "Door has no status Broken; it has Closed, Open"),
        ("place object a Door 9 9 when=b.x>1", 'unknown id "b"'),
        ("use gate", "gate is not a rune"),
        ("draw Door plus side1", "Door already has side1"),
        ("level secnd_playable", "did you mean second_playable?"),
    ],
)
def test_an_unknown_name_is_bad_input_and_changes_nothing(line, message):
    simulation = simulate(WORLD)
    with pytest.raises(BadInput) as caught:
        simulation.run(line)
    assert message in str(caught.value)
    assert simulation.hash() == simulate(WORLD).hash()


def test_a_failed_expectation_says_what_was_found():
    with pytest.raises(Failure, match=r"^<text>:3: expected gate.status == Open, found Closed"):
        simulate(f"{WORLD}expect GATE.Status == open")


def test_events_count_from_the_previous_block_of_expect_lines():
    simulation = simulate(f"""{WORLD}
        interact
        expect pending == Open

        # Still the same block.
        show tick
        expect event pending word=Open count=1
        interact
        expect no event pending word=Open
        expect event pending word=none reason=cancelled
    """)
    with pytest.raises(Failure, match="expected exactly 2 of event pending, found 1"):
        simulation.run("expect event pending count=2")
    simulation.step(Input())
    simulation.run("expect no event pending")


def test_a_scenario_can_expect_what_single_steps_caused():
    simulation = simulate(WORLD)
    assert kinds(simulation.step(Input(interact=True))) == ["candidate", "pending"]
    snapshot = simulation.snapshot()
    simulation.run("expect event candidate\nwait 1t")
    simulation.restore(snapshot)
    simulation.run("expect event candidate")


def test_an_event_is_a_plain_object_with_its_fields():
    events = simulate(f"{WORLD}learn Door").run("interact\ndraw Door\nsettle\nshow gate.x")
    assert {"tick": 52, "event": "status", "target": "gate", "from": "Closed", "to": "Open"} in [
        event.as_dict() for event in events
    ]
    assert events[-1].value == 5


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", " \t").replace("\n", "  \n  "),
        lambda text: text.replace("use r_", "USE R_").replace("status == Open", "STATUS == oPEN"),
        lambda text: text.replace(" == ", "=="),
    ],
)
def test_a_scenario_as_people_type_it_gives_the_clean_result(tmp_path, retype):
    clean = PROJECT / "scenarios" / "examples" / "sentence.scenario"
    typed = tmp_path / "d\u00e9j\u00e0 vu.scenario"
    typed.write_bytes(retype(clean.read_text("utf-8")).encode())
    simulation = Simulation()
    events = [json.dumps(event.as_dict()) for event in simulation.run(clean.read_text("utf-8"))]
    result = rephrased("run", typed, "--format", "jsonl", "--hash")
    assert result.stdout.splitlines() == [*events, simulation.hash()]


def test_an_id_matches_however_its_accents_are_encoded():
    simulate("place object Caf\u00e9 Door 3 0\nexpect CAFE\u0301.status == Closed")


def test_paths_are_relative_to_the_file(tmp_path):
    write(tmp_path / "team" / "levels" / "yard.toml", "start = [7, 0]")
    scenario = write(
        tmp_path / "scenarios" / "a.scenario",
        "content ../team\nlevel YARD\nlevel ../team/levels/yard.toml\nexpect player.x == 7",
    )
    assert rephrased("run", scenario).returncode == 0


def test_a_users_text_cannot_command_the_terminal():
    with pytest.raises(BadInput) as caught:
        simulate("\x1b[2Jwait 1s")
    assert "\x1b" not in str(caught.value)
    assert r"\x1b[2Jwait" in str(caught.value)


def test_a_save_that_lacks_its_last_part_is_not_passed_over():
    with pytest.raises(BadInput, match=":2: part 2 of the save to resume is missing"):
        simulate("resume 1 of 2 '{'\nwait 1t")


@pytest.mark.parametrize("line", [r"content C:\saves\a", r"level C:\saves\a", "level no/room.toml"])
def test_a_path_that_leads_nowhere_is_told_as_written_with_its_line(line):
    with pytest.raises(BadInput) as caught:
        simulate(f"\n{line}")
    assert str(caught.value).startswith("<text>:2: ")
    assert str(Path(line.split()[1])) in str(caught.value)


@pytest.mark.parametrize(
    "arguments", [("run", ""), ("run", "-", "--saves", ""), ("run", "-", "--saves=")]
)
def test_an_empty_argument_is_not_the_working_folder(tmp_path, arguments):
    result = rephrased(*arguments, input="save", cwd=tmp_path)
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "an argument is empty" in result.stderr


def test_setting_a_status_ends_its_cinematic():
    simulate("""
        learn Repair Door
        place object gate Door 3 0 status=Broken+Closed
        draw Repair
        draw Door
        wait 1s
        expect camera.owner == gate
        set gate.status Open
        expect camera.owner == none
    """)


def test_a_failed_comparison_shows_the_number_as_written():
    with pytest.raises(Failure, match=r"expected player\.x == 0\.0001, found 0"):
        simulate("expect player.x == 0.0001")
