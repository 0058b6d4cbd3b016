"""Each kind of performance: a command at either end of it, and Freeze in the middle."""

import pytest
from support import simulate, write

from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.records import Token
from rephrased_sim.engine.speech.answers import resolve

# The noun, its status, the verb, its ticks, and a verb that has a rule afterwards.
KINDS = {
    "animate": ("Door", "Closed", "Open", 90, "Close"),
    "animate a lamp": ("Light", "Off", "Open", 30, "Close"),
    "cinematic": ("Door", "Broken+Closed", "Repair", 120, "Open"),
    "move": ("Platform", "Normal", "Move", 120, "Move"),
    "rotate": ("Mirror", "Normal", "Rotate", 60, "Rotate"),
    "rise": ("Stone", "Normal", "Rise", 300, "Rise"),
    "swap mesh": ("Stone", "Broken", "Repair", 30, "Move"),
    "burn": ("Swamp", "Normal", "Ignite", 180, "Water"),
    "thaw": ("Platform", "Frozen", "Ignite", 60, "Move"),
}


def just_begun(noun, status, verb, **options):
    """Return a world in the tick of the contact, which is the last tick of its orb."""
    world = simulate(
        f"""
        place object it {noun} 0 0 status={status} radius=5
        place rune far {noun} 0 11
        place rune near {noun} 0 0 interaction=5
        place rune first {verb} 30 0 deactivation=100
        teleport 30 0
        interact
        teleport 0 11
        """,
        **options,
    )
    world.run("interact\nwait 59t\nexpect no event orb.contact\nwait 1t\nexpect it.busy == true")
    return world


def answer_after(world, verb, ticks):
    """Have a verb reach the receiver so many ticks into its performance, and return the answer."""
    begun = world.get("tick")
    world.run(f"place rune again {verb} 0 -3 interaction=0.1\nteleport 0 -3")
    # An orb that starts beside the receiver takes one tick, and each of its words one more.
    world.run(f"wait {ticks - 3}t\ninteract\nteleport 0 -4\ninteract")
    (answer,) = (event for event in world.step() if event.kind in ("rule", "rejected"))
    assert answer.tick == begun + ticks
    return getattr(answer, "reason", "applied")


def pose(world):
    scene = world.session.scene
    return body(scene, scene.stage.receivers["it"]).pose


@pytest.mark.parametrize("kind", KINDS)
def test_a_command_in_the_first_tick_finds_it_busy(kind):
    """No sentence can land this early, since the orb before must end first. So ask the gates."""
    noun, status, verb, _, next_verb = KINDS[kind]
    world = just_begun(noun, status, verb)
    for _ in range(2):
        scene = world.session.scene
        tokens = Token(next_verb, "drawn"), Token(noun, "drawn")
        assert resolve(scene, scene.stage.receivers["it"], *tokens) == "busy"
        world.step()


@pytest.mark.parametrize("kind", KINDS)
def test_a_command_is_refused_until_the_tick_in_which_it_ends(kind):
    noun, status, verb, ticks, next_verb = KINDS[kind]
    moments = (3, ticks - 1, ticks, ticks + 1)
    answers = [answer_after(just_begun(noun, status, verb), next_verb, ticks) for ticks in moments]
    assert answers == ["busy", "busy", "applied", "applied"]


@pytest.mark.parametrize("kind", [name for name, kind in KINDS.items() if kind[2] != kind[4]])
def test_a_verb_that_has_done_its_work_has_no_rule_and_disturbs_nothing(kind):
    noun, status, verb, ticks, _ = KINDS[kind]
    for moment in (3, ticks - 1, ticks, ticks + 1):
        world, undisturbed = just_begun(noun, status, verb), just_begun(noun, status, verb)
        assert answer_after(world, verb, moment) == "no_rule"
        undisturbed.run(f"wait {moment}t")
        assert pose(world) == pose(undisturbed)


@pytest.mark.parametrize(
    ("kind", "ticks", "query", "frozen", "thawed"),
    [
        ("move", 30, "it.x", 1, 4),
        ("rotate", 20, "it.angle", 15, 45),
        ("rise", 30, "it.z", 1, 0),
        ("rise", 150, "it.z", 2, 0),
        ("rise", 285, "it.z", 0.5, 0),
    ],
)
def test_freeze_holds_a_motion_through_a_save_and_a_thaw_ends_it(
    kind, ticks, query, frozen, thawed
):
    noun, status, verb, *_ = KINDS[kind]
    world = just_begun(noun, status, verb)
    assert answer_after(world, "Freeze", ticks) == "applied"
    world.run(f"expect it.busy == false\nwait 10s\nsave\nrestart\nexpect {query} == {frozen}")
    world.run("learn Ignite\ndraw Ignite\nboard close\ninteract\nwait 60t\nexpect it.busy == true")
    world.run(f"wait 1t\nexpect it.busy == false\nexpect {query} == {thawed}")


@pytest.mark.parametrize(("ticks", "is_passable"), [(10, False), (85, True)])
def test_what_a_frozen_door_blocks_follows_its_pose(ticks, is_passable):
    world = just_begun("Door", "Closed", "Open")
    answer_after(world, "Freeze", ticks)
    world.run("expect it.status == Frozen+Open\nteleport -2 0\nmove 1 0 1s")
    assert (world.get("player.x") > 0) == is_passable


def test_freeze_leaves_a_cinematic_playing():
    world = just_begun("Door", "Broken+Closed", "Repair")
    assert answer_after(world, "Freeze", 60) == "applied"
    world.run("wait 59t\nexpect it.busy == true\nexpect camera.owner == it")
    world.run("wait 1t\nexpect it.busy == false\nexpect camera.owner == none")
    assert world.get("it.status") == "Closed+Frozen"


def test_a_mesh_is_swapped_half_way():
    world = just_begun("Stone", "Broken", "Repair")
    world.run("wait 14t")
    assert pose(world).styles[0].mesh == "split_boulder"
    world.step()
    assert pose(world).styles[0].mesh == "boulder"


DEVICE = """
[devices.trapdoor]
noun = "Door"
parts = [{ name = "lid", size = [1, 1, 1] }]
performances = [%s]
[[devices.trapdoor.looks]]
status = "Closed"
[[devices.trapdoor.looks]]
status = "Open"
[[devices.trapdoor.looks.parts]]
part = "lid"
mesh = "slab"
materials = ["ice"]
hidden = true
active = true
offset = [1, 0, 0]
rotation = [0, 90, 0]
scale = [3, 1, 1]
[words.Door]
device = "trapdoor"
"""


def test_a_look_changes_every_property_of_a_part_and_animation_passes_between(tmp_path):
    write(tmp_path / "door.toml", DEVICE % '{ to = ["Open"], duration = 1, animate = true }')
    world = just_begun("Door", "Closed", "Open", content=tmp_path)
    world.run("wait 30t")
    (style,), (at,) = pose(world).styles, pose(world).transforms
    assert (at.offset.x, at.rotation.y, at.scale.x, style.hidden) == (500, 45_000, 2000, False)
    world.run("settle\nexpect it.x == 0")
    (style,), (at,) = pose(world).styles, pose(world).transforms
    assert (at.offset.x, at.rotation.y, at.scale.x) == (1000, 90_000, 3000)
    assert (style.mesh, style.materials, style.hidden, style.active) == ("slab", ("ice",), 1, 1)


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_the_narrowest_performance_plays(tmp_path, count):
    narrowings = ["", 'from = "Closed",', 'verb = "Open",', 'from = "Closed", verb = "Open",']
    rows = [
        f'{{ {narrowing} to = ["Open"], duration = {n} }}'
        for n, narrowing in enumerate(narrowings, 1)
    ]
    others = '{ from = "Frozen+Open", verb = "Ignite", to = ["Open"], duration = 9 }'
    write(tmp_path / "door.toml", DEVICE % ", ".join([others, *rows[:count]]))
    world = just_begun("Door", "Closed", "Open", content=tmp_path)
    begun = world.get("tick")
    (end,) = (event for event in world.run("settle") if event.kind == "performance.end")
    assert end.tick - begun == 60 * count


def test_with_no_performance_the_look_applies_at_once(tmp_path):
    write(tmp_path / "door.toml", DEVICE % "")
    world = simulate(
        "learn Open Door\nplace object it Door 0 0\ndraw Open\ndraw Door\nwait 1t\n"
        "expect no event performance.start",
        content=tmp_path,
    )
    assert pose(world).transforms[0].offset.x == 1000
