"""`rephrased shrink`."""

import random
from pathlib import Path

import pytest
from rephrased_render.app.run import Plan, Run
from support import PROJECT, write

from rephrased_sim import Input
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.engine import tick
from rephrased_sim.qa.shrinking import rehearsal
from rephrased_sim.repl.recording import RecordingSession
from rephrased_sim.script.noting import NotingPlaythrough
from rephrased_sim.script.parser import parse_scenario
from rephrased_sim.script.tallies import recorded_lines, with_tallies

YARD = """
start = [0, 1]
known = ["Close", "Door", "Rise", "Freeze", "Platform"]
runes = [
    { id = "r_open", word = "Open", x = 2, y = 0 },
    { id = "r_door", word = "Door", x = 6, y = 0 },
    { id = "gem", word = "Door", x = 2, y = -4, portable = true },
]
objects = [
    { id = "gate", noun = "Door", x = 9, y = 0 },
    { id = "far", noun = "Door", x = 6, y = 20 },
    { id = "lift", noun = "Platform", x = -3, y = 4 },
]
"""
ROAMING = "walk 3 5\ndraw Close\ndraw Door\nsettle\nwalk -2 -2\n"
OPENING = f"{ROAMING}use r_open\nuse r_door\nwalk 4 4\nsettle\n"
SENTENCES = [("Open", "Door"), ("Close", "Door")] * 2 + [("Open", "Light")]


def record(text, level="yard.toml", saves=None):
    """Play these lines through the game's recorder with an unsteady thumb, and return the file."""
    write(Path("yard.toml"), YARD)
    content, dice, file = load_content(), random.Random(0), Path("bug.scenario")
    run = Run(Plan(content, content.level(level), saves, record=file), print)
    session = RecordingSession(NotingPlaythrough(content))
    for line in parse_scenario(text).lines:
        for _ in range(10 * line.text.startswith(("walk", "use"))):
            run.step(Input(move=(dice.uniform(-0.1, 0.1), dice.uniform(-0.1, 0.1))))
        session.restore(session.snapshot()._replace(state=run.state))
        session.run(line, [])
        for input, ticks in session.held:
            for _ in range(ticks):
                run.step(input)
    run.close(is_clean=True)
    return file.read_text()


@pytest.fixture
def shrink(command):
    """Returns the lines of the result, having checked that it ends as the original does."""

    def run(text, *options, status=0, out="short.scenario"):
        write(Path("bug.scenario"), text)
        code, run.told, errors = command("shrink", "bug.scenario", "-o", out, *options)
        assert code == 0, errors
        if status is not None:
            assert command("run", out)[0] == status
        return Path(out).read_text().splitlines()[:-1]

    return run


def test_raw_input_becomes_the_lines_that_a_person_would_write(shrink):
    assert shrink(record(OPENING) + "expect gate.status == Open\n") == [
        "level ./yard.toml",
        "use r_open",
        "use r_door",
        "settle",
        "expect gate.status == Open",
    ]
    assert "expect gate.status == Open: passes" in shrink.told


def test_carrying_and_drawing(shrink):
    play = f"{ROAMING}reach gem\npickup\nwalk 6 16\ndrop\ndraw Close\nuse gem\nsettle\nwalk 0 0"
    lines = shrink(record(play) + "expect far.status == Open\n", status=1)
    names = [line.split()[0] for line in lines]
    assert names == ["level", "reach", "pickup", "walk", "drop", "draw", "use", "settle", "expect"]


def test_timing_is_kept_where_it_matters(shrink, command):
    play = "draw Rise\ndraw Platform\nwait 65t\ndraw Freeze\ndraw Platform\nwait 40t\nwalk 1 1"
    recording = record(f"{ROAMING}walk 0 1\n{play}")
    height = [line for line in recording.splitlines() if "expect lift.z" in line][-1].split()[-1]
    lines = shrink(f"{recording}expect lift.z == 9\n", status=1)
    assert f"found {height}\n" in command("run", "short.scenario")[2]
    assert len(lines) <= 9
    assert not [line for line in lines if line.startswith(("move", "input"))]


@pytest.mark.parametrize(
    ("check", "status"),
    [("expect far.status == Open", 1), ("expect far.status == Closed", 0)],
)
def test_a_check_that_comes_out_so_with_no_play_keeps_its_cause(shrink, check, status):
    lines = shrink(f"{record(OPENING)}{check}\n", status=status)
    assert lines[1:] == ["use r_open", "use r_door", "settle", check]


def test_a_refusal_is_not_traded_for_a_miss_nor_a_quiet_orb_for_none(shrink):
    world = "place object gate Door 3 0 status=Broken+Closed\nplace object hatch Door 30 0\n"
    play = "learn Open Door\nwalk 1 1\ndraw Open\ndraw Door\nsettle\n"
    expected = [world.splitlines()[0], "learn Open Door", "draw Open", "draw Door", "settle"]
    assert shrink(f"{world}{play}expect no event status")[:-1] == expected
    assert shrink(f"{world}{play}expect gate.status has Open", status=1)[:-1] == expected


def test_set_up_does_not_stand_in_for_the_play_that_a_check_is_about(shrink):
    play = "learn Close Door\ndraw Close\ndraw Door\nsettle\nexpect gate.status == Closed"
    assert len(shrink(f"place object gate Door 3 0 status=Open\n{play}")) == 6


def test_what_a_negative_check_is_about_is_not_taken_away(shrink):
    lines = ["place object lamp Light 0 4 status=On", "place object far Stone 30 4"]
    assert shrink("\n".join([*lines, "wait 1s", "expect far.lit == false"]))[:-1] == lines


@pytest.mark.parametrize(
    "check", ["expect level == first_light", "expect event level level=first_light"]
)
def test_a_level_line_does_not_stand_in_for_an_exit(shrink, check):
    lines = shrink(f"level waking\nuse r_open\nuse r_door\nwalk onward\nwait 1s\n{check}")
    assert lines[:4] == ["level waking", "use r_open", "use r_door", "walk onward"]


def test_play_that_matters_only_for_its_time_becomes_one_wait(shrink):
    lines = shrink(record(OPENING * 3) + "expect tick < 5", status=1)
    assert [line.split()[0] for line in lines] == ["level", "wait", "expect"]


def test_a_short_scenario_never_grows(shrink):
    text = (PROJECT / "scenarios/matrix/carrying.scenario").read_text()
    assert len(shrink(text)) <= len(parse_scenario(text).lines)


def test_a_result_with_no_play_says_so(shrink):
    assert len(shrink("walk 3 3\nwait 1s\nexpect solved == true", status=1)) == 1
    assert "no play is needed" in shrink.told


def test_lines_after_a_failing_check_count_too(shrink):
    opened, closed = record(OPENING), "draw Close\ndraw Door\nsettle\nexpect gate.status == Closed"
    lines = shrink(f"{opened}expect gate.status == Closed\nwalk 5 1\n{closed}", status=1)
    assert [line.split()[0] for line in lines].count("expect") == 2
    assert "Closed: fails\n" in shrink.told
    assert "Closed: passes\n" in shrink.told


def test_an_action_that_fails_is_kept(shrink):
    lines = shrink("level shut_door\nwait 1s\nuse r_close\nuse r_close\nwalk onward", status=1)
    assert lines == ["level shut_door", "walk onward"]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text.replace("\n", "  \n").rstrip(),
        lambda text: text.replace(" ", "\t").replace("\n", "\n\n"),
    ],
)
def test_an_added_line_counts_wherever_it_is_and_however_the_file_was_saved(command, resave):
    # The recorder writes this very line at the same place.
    check = "expect gate.status == Open\n"
    before, _, after = record(OPENING + ROAMING).partition(check)
    Path("bug.scenario").write_bytes(resave(before + check * 2 + after).encode())
    lines = command("shrink", "bug.scenario")[1].splitlines()
    assert lines[1:] == ["use r_open", "use r_door", "settle", check.strip()]


def test_an_edited_or_moved_line_is_no_longer_the_recorders():
    first, second = (list(with_tallies([f"expect tick == {n}", "expect events 0"])) for n in (1, 2))
    assert recorded_lines("\n".join([*first, "wait 1t", *second])) == {2, 3, 6, 7}
    edited = [first[0], "expect tick == 9", first[2], "wait 1t", *second, first[1]]
    assert recorded_lines("\n".join(edited)) == {3, 6, 7}


def test_an_event_check_looks_back_no_further_than_it_did(shrink):
    lines = shrink(record(OPENING) + "expect event status target=gate\n", status=1)
    assert [line for line in lines if line.startswith("expect level == yard  # ")]
    assert "looks no further back" in shrink.told

    seen = "expect event status tick="
    recording = record(OPENING).replace(seen, f"expect event status to=Open\n{seen}")
    assert shrink(recording)[1:-1] == ["use r_open", "use r_door", "settle"]


def test_a_recording_with_nothing_added_is_refused(command):
    record(OPENING)
    status, _, errors = command("shrink", "bug.scenario", "-o", "short.scenario")
    assert status == 2
    assert "every `expect` line is the recorder's" in errors
    assert not Path("short.scenario").exists()


def test_a_replay_that_departs_from_its_recording_is_reported(shrink):
    recording = record(OPENING)
    write(Path("quick/a.toml"), "[tuning]\norb_duration = 0.5")
    shrink(f"{recording}expect gate.status == Open", "--content", "quick")
    assert "the replay departs from the recording" in shrink.told


def test_a_crash_is_kept_and_its_checks_are_not(shrink, monkeypatch):
    recording, deliver = record(OPENING) + "expect gate.status == Open", tick.deliver

    def faulty(state, orb):
        if orb.verb.word == "Open":
            raise ZeroDivisionError
        deliver(state, orb)

    monkeypatch.setattr(tick, "deliver", faulty)
    lines = shrink(recording.replace("\n", "\nexpect solved == false\n", 1), status=None)
    assert lines[1:] == ["use r_open", "use r_door"]
    assert "crashes with ZeroDivisionError in faulty" in shrink.told


@pytest.mark.parametrize(
    ("check", "level"),
    [("expect solved == true", "first_light"), ("expect Door.learned == true", "waking")],
)
def test_it_starts_in_the_last_level_that_matters(shrink, check, level):
    steps = PROJECT / "scenarios/campaign/steps"
    lines = (steps / "waking.steps").read_text() + (steps / "first_light.steps").read_text()
    play = "\n".join(line for line in lines.splitlines() if not line.startswith("expect"))
    shrunk = shrink(f"{record(play, 'waking')}{check}")
    assert [line for line in shrunk if line.startswith("level")] == [f"level {level}"]
    assert [line for line in shrunk if line.startswith("use")]


def test_a_crash_on_arriving_in_a_level(shrink, monkeypatch):
    recording = record("walk 6 4\nuse r_open\nuse r_door\nwalk onward\nwait 1s", "waking")
    monkeypatch.setattr("rephrased_sim.storage.store.Store.note_arrival", lambda *_: 1 / 0)
    lines = shrink(recording, status=None)
    assert lines == ["level waking", "use r_open", "use r_door", "walk onward", "settle"]


def test_a_resumed_save_becomes_set_up(shrink, command):
    write(Path("first.scenario"), "level ./yard.toml\nuse r_open\nuse r_door\nsettle\nsave")
    write(Path("yard.toml"), YARD)
    assert command("run", "first.scenario", "--saves", "saves")[0] == 0
    recording = record("walk 6 1\ndraw Close\ndraw Door\nsettle", saves=Path("saves"))
    assert "\nresume 1 of " in recording
    lines = shrink(f"{recording}expect gate.status == Closed")
    assert "set gate.status Open" in lines
    assert not [line for line in lines if line.startswith("resume")]


def test_cases_sources_and_paths_from_another_folder(shrink, command):
    write(Path("team/a.toml"), "[tuning]\nwalk_speed = 5")
    write(Path("rooms/yard.toml"), YARD)
    write(Path("rooms/start.steps"), "level ./yard.toml\nwait 1s\nuse r_open")
    text = (
        "case id=gate\ncase id=far\ncontent team\nsource rooms/start.steps\n"
        "use r_door\nsettle\nexpect {id}.status == Open"
    )
    start = ["content ../../team", "level ../../rooms/yard.toml", "use r_open"]
    out = "scenarios/new/short.scenario"
    assert shrink(text, status=1, out=out)[:3] == start
    assert "of case id=far" in shrink.told
    assert shrink(text, "--case", 1, out=out)[-1] == "expect gate.status == Open"
    write(Path("bug.scenario"), text.replace("id=far", "id=GATE"))
    assert "choose one with --case" in command("shrink", "bug.scenario")[2]


def test_it_replaces_only_its_own_unedited_result(shrink, command):
    shrink("wait 1s\nexpect tick > 0")
    shrink("wait 2s\nexpect tick > 1")
    edited = write(Path("short.scenario"), Path("short.scenario").read_text() + "wait 1t\n")
    for out in (edited, Path("bug.scenario")):
        before = out.read_text()
        assert command("shrink", "bug.scenario", "-o", out)[0] == 2
        assert out.read_text() == before


def test_at_its_limit_the_result_still_holds(shrink, monkeypatch):
    monkeypatch.setattr(rehearsal, "_MOST_WORK", 200)
    assert len(shrink(record(OPENING) + "expect gate.status == Open")) > 10
    assert "stopped at its limit" in shrink.told


def test_the_work_follows_the_number_of_checks_and_not_its_square(shrink, monkeypatch):
    monkeypatch.setattr(rehearsal, "_MOST_WORK", 20_000)
    once = "draw {}\ndraw Door\nwalk 0 1\nsettle\nexpect gate.status == {}\n"
    rounds = (once.format("Open", "Open") + once.format("Close", "Closed")) * 15
    lines = shrink(f"place object gate Door 3 0\nlearn Open Close Door\n{rounds}")
    assert "stopped at its limit" not in shrink.told
    assert "walk 0 1" not in lines


def test_sentences_that_leave_no_trace_at_a_check_stay_if_unsay_goes_back_to_them(shrink):
    world = "place object gate Door 3 0\nplace object lamp Light 0 3\nlearn Open Close Door Light\n"
    said = [f"draw {verb}\ndraw {noun}\nsettle\n" for verb, noun in SENTENCES]
    play = "".join(said) + "expect lamp.status == On\nunsay\nunsay\nexpect gate.status == Open\n"
    lines = shrink(world + play)
    assert lines.count("draw Door") == 2
