"""The edges of mirrors, swamp, carrying, conditions, the camera and goals."""

import pytest
from support import simulate, write

from rephrased_sim import Simulation
from rephrased_sim.basics.problems import BadInput

OPEN_DOOR = "draw Open\ndraw Door\nsettle\n"

CASES = {
    "an orb is reflected from the very edge of a mirror's reach, and no further": f"""
        learn Open Door
        place object glass Mirror 8 0 angle=180
        place object gate Door 20 0
        teleport -0.001 0
        {OPEN_DOOR}expect gate.status == Closed
        teleport 0 0
        {OPEN_DOOR}expect gate.status == Open
    """,
    "the back of a mirror reflects nothing": f"""
        learn Open Door
        place object glass Mirror 4 0
        {OPEN_DOOR}expect no event orb.reflect
    """,
    "an image is one bounce deep": f"""
        learn Open Door
        place object east Mirror 4 0 angle=180 reach=30
        place object west Mirror -4 0 reach=30
        place object once Door -14 0
        place object twice Door -16 0
        {OPEN_DOOR}expect once.status == Open
        expect twice.status == Closed
    """,
    "an image is fixed at launch": """
        learn Open Door
        place object glass Mirror 4 0 angle=180
        place object gate Door 14 0
        draw Open
        draw Door
        set glass.status Broken
        settle
        expect gate.status == Open
    """,
    "eight turns end where they began": "learn Rotate Mirror\nplace object glass Mirror 2 0\n"
    + "draw Rotate\ndraw Mirror\nsettle\n" * 8
    + "expect event rule count=8\nexpect glass.angle == 0",
    "a beam is reflected only within reach": """
        place object lamp Light 0 5 status=On
        place object glass Mirror 9 5 angle=135
        place object target Stone 9 9
        expect glass.lit == true
        expect target.lit == false
    """,
    "a beam's length is spent across its bounces": """
        place object lamp Light 0 5 status=On beam=10
        place object glass Mirror 6 5 angle=135
        place rune near Open 6 9
        place rune far Open 6 10
        expect near.lit == true
        expect far.lit == false
    """,
    "a beam between facing mirrors ends": """
        place object lamp Light 0 5 status=On beam=200
        place object glass Mirror 2 5 angle=180
        expect lamp.lit == true
    """,
    "a beam passes an open door, a swamp and a risen stone": """
        learn Rise Stone
        place object lamp Light -6 3 status=On
        place object gate Door -4 3 status=Open
        place object bog Swamp -2 3
        place object boulder Stone 1 3
        place object target Light 6 3
        expect target.lit == false
        draw Rise
        draw Stone
        wait 2s
        expect target.lit == true
        settle
        expect target.lit == false
    """,
    "a stone that comes down pushes the player clear": """
        learn Rise Stone
        place object boulder Stone 2 0
        draw Rise
        draw Stone
        wait 100t
        walk 2 0
        settle
        expect event player.pushed
        expect player.z == 0
        walk 5 0
    """,
    "a rider is saved where the ride ends": """
        level workshop_ferry
        use r_move
        walk 5 2.5
        interact
        wait 1s
        save
        restart
        expect ferry.x == 9.5
        expect player.x == 9
    """,
    "a rune is not dropped where another would hide it": """
        place rune a Open 0 0
        place rune z Door 5 0 portable=on
        reach z
        pickup
        walk 0 0
        drop
        expect event carry.refused reason=occupied
    """,
    "a rune can be dropped on a swamp that has cleared": """
        place object bog Swamp 2 0 status=Clean
        place rune z Door 0 0 portable=on
        reach z
        pickup
        walk 2 0
        drop
        expect z.x == 2
    """,
    "a rune is not dropped on a platform": """
        level workshop_ferry
        place rune z Door 2 3 portable=on
        reach z
        pickup
        walk 5.5 2.5
        drop
        expect event carry.refused reason=unsafe_ground
    """,
    "a dropped rune is saved where it lies": """
        place rune z Door 0 0 portable=on
        reach z
        pickup
        walk 30 0
        drop
        save
        walk 0 0
        expect candidate == none
        restart
        use z
        expect player.x > 28
    """,
    "a word goes when its rune does": """
        place object lamp Light 3 3 status=On
        place rune shadow Door 0 0 when="lamp.status == On"
        interact
        set lamp.status Off
        wait 1t
        expect pending == none
    """,
    "a checkpoint and an exit wait for every part of their conditions": """
        place object a Light 3 3
        place object b Light 3 6
        place checkpoint safe 0 0 when="a.status == On"
        place exit out 0 0 when="a.status == On and b.status == On"
        wait 1t
        expect checkpoint == none
        set a.status On
        wait 1t
        expect checkpoint == safe
        expect solved == false
        set b.status On
        wait 1t
        expect solved == true
    """,
    "a beam can wake an exit": """
        place object lamp Light 0 5
        place exit out 5 5 when="out.lit == true"
        expect out.awake == false
        set lamp.status On
        walk out
        expect solved == true
    """,
    "an exit waits for the goal": """
        level workshop_bridge
        teleport 10 6
        wait 1t
        expect no event exit
    """,
    "zones of equal priority go to the first id": """
        place zone b 0 0
        place zone a 0 0
        place zone low 0 0 size=30 priority=-1
        wait 1t
        expect camera.owner == a
        walk 4 0
        expect camera.owner == a
        walk 4.2 0
        expect camera.owner == low
    """,
    "words known on arrival outlast a crash": """
        level workshop_wards
        restart
        expect Open.learned == true
    """,
}


@pytest.mark.parametrize("name", CASES)
def test_rule(name):
    assert "expect" in CASES[name]
    simulate(CASES[name])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('place rune r Open 0 0 when="tick > 5"', "cannot read tick"),
        ('place rune r Open 0 0 when="camera.owner == none"', "cannot read camera.owner"),
        ('place rune r Open 0 0 portable=on when="r.lit == true"', "portable"),
        ("place rune r Open 0 0 portable=on origin=environmental", "only a physical rune"),
        ("place rune r Open 0 0 carved=half1,core", "differ from Open in limb2, limb3"),
        ("place object m Mirror 0 0 angle=30", "steps of 45"),
        ("place object d Door 0 0 reach=3", "has no reach"),
    ],
)
def test_what_cannot_be_placed(line, cause):
    with pytest.raises(BadInput, match=cause):
        simulate(line)


def test_a_zone_blends_for_its_own_time():
    camera = simulate("level workshop_camera\nreach r_open").session.state.camera
    assert (camera.owner, camera.blend) == ("alcove", 60)


def test_a_level_without_interaction_has_no_candidate_and_no_board(tmp_path):
    level = 'interaction = false\nrunes = [{ id = "r", word = "Open", x = 0, y = 0 }]'
    world = Simulation(write(tmp_path / "mute.toml", level))
    world.run("interact\nboard open")
    assert [world.get(query) for query in ("candidate", "pending", "board.open")] == [
        None,
        None,
        False,
    ]


def test_a_flag_is_raised_once_and_carried_into_the_next_level(tmp_path):
    write(tmp_path / "flags.toml", '[flags]\nscouted = "The player has been east."')
    write(
        tmp_path / "levels" / "first.toml",
        """
        flags = [{ flag = "scouted", when = "player.x > 3" }]
        exits = [{ id = "out", x = -5, y = 0, to = "second" }]
        """,
    )
    write(tmp_path / "levels" / "second.toml", 'goal = "flag.scouted == true"')
    simulate("walk out\nwait 1s\nexpect solved == false", "first", content=tmp_path)
    simulate(
        "walk 4 0\nwalk 0 0\nwalk 4 0\nexpect event flag count=1\nwalk out\nwait 1t\n"
        "expect level == second\nexpect solved == true\nrestart\nexpect flag.scouted == true",
        "first",
        content=tmp_path,
    )


def test_a_stone_that_fills_a_dead_end_pushes_no_one_through_its_wall(tmp_path):
    level = """
        start = [5, 1]
        known = ["Move", "Stone"]
        map = '''
        ##########
        #.....#..#
        ##########
        '''
        objects = [{ id = "plug", noun = "Stone", x = 2, y = 1, path = [[2.7, 0]] }]
    """
    path = write(tmp_path / "dead_end.toml", level)
    world = simulate("draw Move\ndraw Stone\nsettle\nexpect event player.pushed", path)
    assert world.get("player.x") < world.get("plug.x")
