"""What the REPL tells of a line."""


def test_a_walk_tells_where_it_ends_and_only_the_rune_that_it_leaves_within_reach(court):
    told = court("walk 4 0")
    assert "Sol is at 4 0" in told
    assert [line for line in told.split("\n") if "reach" in line] == [
        "    +38t  r_door is within reach"
    ]


def test_a_thing_is_told_where_it_settles_though_an_earlier_command_set_it_off(court):
    court("use r_open\nuse r_door\nwait 1s")
    told = court("settle")
    assert "gate's shutter spans z 2.28 to 2.4" in told
    assert "clip" not in told


def test_a_single_stroke_is_told_when_it_is_asked_for(repl):
    assert "core lights" in repl("board open\ntoggle core")
