"""`why`, and the same explanation under a failed `expect`."""

import math
import random
import re

import pytest
from support import rephrased, simulate, write

from rephrased_sim import Failure

SAY = "use r_open\nuse r_door\nsettle\n"


@pytest.mark.parametrize(
    ("door", "told"),
    [
        ("4 3", "it answered Open, and went from Closed to Open"),
        ("4 6.5", "the orb reached it at tick"),
        ("4 6.501", "it is 0.001 m beyond the orb's range"),
        ("4 6.9", "it is 0.4 m beyond the orb's range"),
        ("4 6 z=4.5", "it is 1 m beyond the orb's range"),
        ("4 9 radius=2", "the orb's 6 m and its own radius of 2 m make 8 m"),
        ("4 3 collision=off", "no orb touches it (collision=off)"),
        ("4 3 enabled=off", "it is switched off"),
        ("4 3 when=solved==true", "it works when solved == true, but solved is false"),
        (
            "4 3 status=Broken+Closed",
            "Door has no rule for Open from Broken+Closed; Repair leads on from there",
        ),
        ("4 3 status=Broken+Open", "; Repair, then Close leads on from there"),
    ],
)
def test_why_names_the_gate_or_the_gap(court, door, told):
    court(f"place object it Door {door}\n{SAY}")
    assert told in court("why IT")


def test_another_noun_a_ward_and_a_verb_without_a_row(court):
    court("learn Open Close Rise Door\nplace object lamp Light 0 2")
    court("place object ward Door 0 -2 drawn=verbs\nteleport 4 0\ndraw Open\ndraw Door\nwait 1s")
    assert "lamp ignores it: its noun is Light, not Door" in court("why lamp")
    assert "ward is warded (drawn=verbs) against a drawn Door\n" in court("why ward")
    court("settle\ndraw Rise\ndraw Door\nsettle")
    assert "no rule for Rise from Open, or from any other status" in court("why gate")


def test_busy_gives_the_time_that_was_left(court):
    court("interact\nteleport 4 0\ninteract\nwait 60t\nteleport 0 -4\ninteract\nteleport 4 0")
    court("interact\nsettle")
    # Both orbs take as long to arrive, they start 62 ticks apart, and a door takes 90.
    assert "gate was busy: its performance had 0.467 s (28t) left" in court("why gate")


def test_an_ambiguous_rule_lists_its_results(start, tmp_path):
    rules = '{ verb = "Open", from = "Closed", to = "%s" }'
    both = ", ".join(rules % status for status in ("Open", "Broken+Open"))
    write(tmp_path / "ours/door.toml", f"[words.Door]\nrules = [{both}]\n")
    repl = start(content=[tmp_path / "ours"])
    repl("learn Open Door\nplace object gate Door 2 0\ndraw Open\ndraw Door\nsettle")
    assert "several rules for Open from Closed, to Open, Broken+Open" in repl("why gate")


def test_an_orb_in_flight_says_when_it_arrives(court):
    court("use r_open\nuse r_door\nwait 5t")
    assert "reaches gate in 0.333 s (20t)" in court("why gate")
    assert "(20t)" in court("until gate.status == Open")


def test_a_reflected_orb_is_measured_from_its_image(court):
    court("place object glass Mirror 4 3 angle=270\nplace object near Door 4 10")
    court(f"place object far Door 4 13\n{SAY}")
    assert "4 m from the orb's image in glass\nnear answered Open" in court("why near")
    told = court("why far")
    assert "far is 0.5 m beyond" in told
    assert "7 m from the orb's image in glass" in told


@pytest.mark.parametrize("seed", range(12))
def test_the_gap_to_a_moving_receiver_is_the_least_that_the_queries_saw(repl, seed):
    chance = random.Random(seed)
    x, y = chance.uniform(4, 6.4), chance.uniform(0, 1)
    path = f"{chance.uniform(-9, 30):.2f},{chance.uniform(-9, 9):.2f},{chance.uniform(0, 3):.2f}"
    repl(f"learn Move Freeze Stone\nplace object it Stone {x:.2f} {y:.2f} path={path}")
    repl("draw Move\ndraw Stone")
    repl(f"wait {chance.randint(60, 90)}t\nteleport {chance.uniform(-2, 2):.2f} 0")
    repl("draw Freeze\ndraw Stone")
    centre, gaps = [repl.get(f"player.{axis}") for axis in "xyz"], []
    for ticks in range(1, 61):
        if seed % 3 == 0 and ticks == 30:
            repl("set it.status Normal")
        repl("wait 1t")
        gaps.append(
            math.dist(centre, [repl.get(f"it.{axis}") for axis in "xyz"]) - 0.5 - ticks / 10
        )
    told = repl("settle\nwhy it")
    if min(gaps) <= 0:
        assert "it answered Freeze" in told
    else:
        gap = re.search(r"([\d.]+) m (short of it|beyond)", told)[1]
        assert 0 <= float(gap) - min(gaps) + 1e-9 <= 0.001


def test_a_receiver_that_outruns_the_orb(repl):
    repl("learn Move Freeze Stone\nplace object it Stone 3 0 path=60,0")
    repl("draw Move\ndraw Stone\nwait 1s\ndraw Freeze\ndraw Stone\nsettle")
    assert "it was on the move; the orb's edge comes nearest" in repl("why it")


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ("wait 1t", "no sentence has been said\n"),
        ("use r_open", "Open is pending, and waits for a second word"),
        ("use r_open\nuse r_close", "the pair is rejected: both words are verbs"),
        ("use r_open\nwalk -13 0", "the pending word is left behind"),
        ("use r_open\nuse r_door\nreset", "cleared the orb before it reached gate"),
        ("use r_open\nuse r_door\nrestart", "cleared the orb before it reached gate"),
        ("use r_open\nreach r_door\ninput interact=on reset=on 1t", "reset in that same tick"),
        (f"{SAY}reset", "the world returns to how it was\ngate is Closed now"),
        (f"{SAY}use r_close\nuse r_door\nundo\nundo", "the last sentence was Open Door"),
        ("use r_open\nuse r_door\npalace enter\nwait 2s\npalace leave\nsettle", "gate answered"),
    ],
)
def test_why_follows_what_came_before_and_after_the_sentence(court, lines, told):
    court(lines)
    assert told in court("why gate")


def test_what_came_after_the_sentence_is_not_blamed_on_it(court):
    court(f"{SAY}place object late Door 4 1")
    assert "late was placed after the orb had gone" in court("why late")
    court("level second_playable")
    assert "no sentence has been said since this level began" in court("why court_gate")


def test_why_of_a_rune_an_exit_and_a_zone(start):
    repl = start(level="second_playable")
    repl("teleport 2 4\nplace exit out 9 2 when=lamp.status==On")
    assert "Sol is 2 m from r_open, 0.5 m beyond its interaction range" in repl("why r_open")
    assert "but lamp.status is Broken+Off" in repl("why out")
    assert "Sol is outside hall_view" in repl("why hall_view")


def test_why_alone_tells_of_the_nearest_receivers(court):
    court(
        "\n".join(f"place object d{number} Door 4 {10 + number}" for number in range(6))
        + f"\n{SAY}"
    )
    told = court("why")
    assert told.index("gate answered") < told.index("d0 is 3.5 m beyond")
    assert "2 more of that noun" in told


def test_a_failed_expect_in_a_run_gives_the_same_explanation(court, tmp_path):
    court(f"place object far Door 4 6.9\n{SAY}export a.scenario")
    with (tmp_path / "a.scenario").open("a") as file:
        file.write("expect far.status == Open\n")
    explanation = "".join(f"  {line}\n" for line in court("why far").splitlines())
    assert f"found Closed\n{explanation}" in rephrased("run", "a.scenario", "--quiet").stderr


@pytest.mark.parametrize(
    ("check", "told"),
    [
        ("expect event status target=hall_gate", "hall_gate is 2.934 m beyond"),
        ("expect lamp.reachable == true", "hall_gate is Broken+Closed and blocks the way"),
        ("expect candidate == r_open", "beyond its interaction range"),
        (
            "place exit out 9 2 when=lamp.status==On\nexpect out.awake == true",
            "but lamp.status is Broken+Off",
        ),
        ("expect lamp.lit == true", "no beam is shining"),
        ("expect Repair.learned == true", "the last sentence was Open Door"),
        ("expect solved == true", "reaching an exit solves it"),
    ],
)
def test_other_checks_explain_themselves(check, told):
    with pytest.raises(Failure) as failure:
        simulate(f"{SAY}{check}", "second_playable")
    assert told in str(failure.value)
