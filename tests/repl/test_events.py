"""`until event` and the log."""

import pytest

SAY_OPEN = "use r_open\nuse r_door"
RESTLESS = """
place object flap Door 0 9
place reaction opens Open flap when="flap.status == Closed" after=1s
place reaction closes Close flap when="flap.status == Open" after=1s
"""


def test_until_event_stops_in_the_tick_of_the_event(court):
    court(SAY_OPEN)
    assert court("until event performance.end target=gate").endswith("at tick 155\n")
    court("expect event performance.end target=gate tick=155")
    assert "wait 115t" in court("history")


def test_until_event_waits_for_the_next_one_and_takes_no_time_if_none_comes(court):
    court(f"{SAY_OPEN}\nuntil event status")
    before = court.hash
    assert "the world settles without an event status to=Open" in court.fails(
        "until event status to=Open"
    )
    assert court.hash == before


def test_until_event_ends_in_a_world_that_never_rests(court):
    court(RESTLESS)
    court("until event reaction id=closes")
    complaint = court.fails("until event status target=gate")
    assert "never comes to rest" in complaint
    assert "without an event status target=gate" in complaint


def test_until_event_follows_a_clip_that_plays_for_ever(court):
    court(f"{SAY_OPEN}\nsettle\npalace focus Open\nuntil event playback.loop")
    court.fails("until event solved")


@pytest.mark.parametrize("words", ["stats", "status taget=gate", "status target=gat"])
def test_a_typo_in_until_event_is_bad_input(court, words):
    assert "did you mean" in court.fails(f"until event {words}", 2)


def test_the_log_is_searched_by_text_and_by_field(court):
    court(f"{SAY_OPEN}\nsettle\nuse r_close\nuse r_door\nsettle")
    assert court("log STATUS to=open") == (
        "settle\n     65t  status  gate goes from Closed to Open\n"
    )
    assert court('log "sol says"').count("Door\n") == 2
    assert court("log ferry").startswith("no match among ")
    assert "did you mean target" in court.fails("log taget=gate", 2)


def test_the_log_follows_undo_and_travel(court):
    court(f"{SAY_OPEN}\nmark said\nsettle")
    whole = court("log")
    court("undo")
    assert "gate" not in court("log")
    court("redo")
    assert court("log") == whole
    court(f"rewind {court.get('tick') - 65}t")
    assert court("log target=gate").splitlines()[0] == "wait 25t"
    assert "goes from" in court("log")
    assert "settles" not in court("log")
    court("goto said\nsettle\nreload")
    assert court("log") == whole
