"""Parts on a hinge: what blocks is what is drawn, and no one is swung through anything."""

import itertools
import math
import random

import numpy as np
import pytest
from support import kinds, simulate, write

from rephrased_sim import Simulation
from rephrased_sim.engine.devices.bodies import body
from rephrased_sim.engine.space.geometry import Span, around
from rephrased_sim.solver.bounds.proof import why_unsolvable

FLAP = """
[devices.flap]
noun = "Door"
size = 2
parts = [
    {{ name = "deck", size = [3, 1.2, 0.2], at = [0.4, 0.1, 0.3], rotation = {tilt}, hinge = {hinge}, solid = true, walkable = true }},
    {{ name = "rail", size = [3, 0.1, 0.6], at = [0.4, 0.65, 0.5], hinge = {hinge}, solid = true }},
]
performances = [{{ to = ["Open", "Closed"], duration = "7t", animate = true }}]
looks = [
    {{ status = "Closed" }},
    {{ status = "Open", parts = [{{ part = "deck", rotation = {swing}, offset = {offset} }}] }},
]
"""  # noqa: E501
UNIT_CORNERS = np.array(list(itertools.product((-0.5, 0.5), (-0.5, 0.5), (0, 1), (1,))))


def random_flap(folder, seed):
    """Return a flap of any size and angle in each tick of its swing, about one axis or several."""
    dice = random.Random(seed)

    def angles(axes):
        return [dice.randint(-200, 200) * (axis in axes) for axis in range(3)]

    text = FLAP.format(
        hinge=[dice.randint(-15, 15) / 10 for _ in range(3)],
        tilt=angles(dice.choice([(), (), (0,), (2,)])),
        swing=angles([(0,), (1,), (2,), (0, 1, 2)][seed % 4]),
        offset=dice.choice([[0, 0, 0], [0.5, -1, 0.3]]),
    )
    write(folder / "flap.toml", text)
    size = f"{dice.choice((2, 1, 3))},{dice.choice((2, 1.5))}"
    simulation = simulate(
        f"place object flap Door 0 0 device=flap size={size} angle={45 * dice.randrange(8)}\n"
        "teleport 0 -5.5\nlearn Open Door\ndraw Open\ndraw Door\nwait 49t",
        content=folder,
    )
    flap = simulation.session.state.scene.stage.receivers["flap"]
    bodies = {}
    for _ in range(10):
        bodies[body(simulation.session.state.scene, flap)] = None
        simulation.run("wait 1t")
    assert len(bodies) > 7
    return flap, list(bodies)


@pytest.mark.parametrize("seed", range(16))
def test_the_boxes_hold_what_is_drawn_and_little_else(tmp_path, seed):
    posing = pytest.importorskip("rephrased_render.world.figures.posing")
    flap, bodies = random_flap(tmp_path, seed)
    inside = np.random.default_rng(seed).uniform((-0.5, -0.5, 0, 1), (0.5, 0.5, 1, 1), (60, 4))
    for now, index in itertools.product(bodies, (0, 1)):
        placement = posing._placement(flap.shape, index, now.pose.transforms[index], now.angle)
        placement = placement * 1000
        boxes = np.array([box[:6] for box in now.boxes if box.part % 2 == index])
        lows, highs = boxes[:, (0, 1, 4)], boxes[:, (2, 3, 5)]
        points = (np.concatenate((UNIT_CORNERS, inside)) @ placement.T)[:, None]
        # The engine's sine is not exact.
        assert ((lows - 25 <= points) & (points <= highs + 25)).all(axis=2).any(axis=1).all()

        corners = np.concatenate(
            [np.where(choice, highs, lows) for choice in itertools.product((0, 1), repeat=3)]
        )
        axes, foot = placement[:, :3], placement[:, 3]
        own = np.clip((corners - foot) @ np.linalg.inv(axes).T, (-0.5, -0.5, 0), (0.5, 0.5, 1))
        assert np.linalg.norm(own @ axes.T + foot - corners, axis=1).max() < 400


@pytest.mark.parametrize("seed", range(16))
def test_the_sweep_holds_every_pose(tmp_path, seed):
    flap, bodies = random_flap(tmp_path, seed)
    for box in (box for now in bodies for box in now.boxes):
        assert flap.sweep.holds(box.west, box.south)
        assert flap.sweep.holds(box.east, box.north)


@pytest.mark.parametrize("seed", range(8))
def test_asking_for_the_boxes_near_a_span_misses_none_that_touches_it(tmp_path, seed):
    dice, found, every = random.Random(seed), 0, 0
    for now in random_flap(tmp_path, seed)[1] * 5:
        # A corner of a piece is where a millimetre of rounding would show.
        box = dice.choice(now.boxes)
        x, y, z = (dice.choice(ends) for ends in (box[0:3:2], box[1:4:2], box[4:6]))
        span = Span(around(x, y, dice.choice((0, 0, 300))), z, z)
        touching = [box for box in now.boxes if not span.gap_squared(Span(box, *box[4:6]))]
        near = now.moved((0, 0, 0)).boxes_near(span)  # A copy that has not been cut up yet.
        assert set(touching) <= set(near) <= set(now.boxes)
        found, every = found + len(near), every + len(now.boxes)
    assert found < every


def boxes_of(keys):
    scene = simulate(f"place object it Door 0 0 {keys}").session.state.scene
    return body(scene, scene.stage.receivers["it"]).boxes


def test_a_longer_bridge_stands_taller_and_no_thicker():
    boxes = boxes_of("device=drawbridge size=7,2")
    assert {(box.west, box.east) for box in boxes} == {(-3500, -3300)}
    assert max(box.top for box in boxes) == 7000
    assert not any(box.walkable for box in boxes)


@pytest.mark.parametrize("angle", [0, 45])
def test_a_vast_part_has_no_more_boxes_than_a_large_one(angle):
    assert 50 < len(boxes_of(f"device=drawbridge size=900,300 angle={angle}")) <= 96


def test_a_part_with_no_hinge_blocks_as_if_it_were_not_tilted():
    assert boxes_of("status=Broken+Closed") == boxes_of("status=Closed")


@pytest.mark.parametrize(("degrees", "is_climbed"), [(10, True), (36, True), (38, False)])
@pytest.mark.parametrize("angle", [0, 45, 270])
def test_a_ramp_is_climbed_up_to_three_in_four(tmp_path, angle, degrees, is_climbed):
    write(
        tmp_path / "ramp.toml",
        f"""
        [devices.drawbridge]
        looks = [{{ status = "Closed", parts = [{{ part = "deck", rotation = [0, -{degrees}, 0] }}] }}]
        """,  # noqa: E501
    )
    east, north = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    simulation = simulate(
        f"place object ramp Door 0 0 device=drawbridge angle={angle}\n"
        f"teleport {-3 * east:.3f} {-3 * north:.3f}\nmove {east:.3f} {north:.3f} 0.9s",
        content=tmp_path,
    )
    # That is 2.6 m past the hinge, if nothing was in the way.
    expected = 2.6 * math.tan(math.radians(degrees)) if is_climbed else 0
    assert simulation.get("player.z") == pytest.approx(expected, abs=0.35 * is_climbed)


@pytest.mark.parametrize("y", [-0.7, 0, 0.5])
@pytest.mark.parametrize("x", [0.3, 1, 1.6])
def test_a_closing_gate_never_puts_the_player_through_itself(x, y):
    simulation = simulate(
        "place object gate Door 0 0 device=swing_gate status=Open\n"
        f"teleport {x} {y}\nlearn Close Door\ndraw Close\ndraw Door"
    )
    events, places = [], []
    for _ in range(130):
        events += kinds(simulation.step())
        places.append((simulation.get("player.x"), simulation.get("player.y")))
    assert ("player.pushed" in events) == (math.hypot(x, y - 0.92) < 2.1)
    # Its other side is the player's width away, and more.
    assert max(map(math.dist, places, places[1:])) < 0.2


MOAT = """
start = [1, 1]
known = {known}
map = '''
...~~22#...
...~~~~....
...~~~~....
'''
objects = [{{ id = "bridge", noun = "Door", device = "drawbridge", {bridge} }}]
exits = [{{ id = "out", {out} }}]
"""
ACROSS, LEDGE = "x = 9, y = 0", "x = 6, y = 2, radius = 0.3"
SPANS, SHORT = "x = 4.5, y = 0.5", "x = 4.2, y = 0.5, size = [3.4, 2]"


@pytest.mark.parametrize(
    ("known", "bridge", "out", "may_be_won"),
    [
        (["Open", "Door"], SPANS, ACROSS, True),
        (["Open", "Door"], SPANS + ", angle = 180", ACROSS, True),
        (["Close", "Door"], SPANS + ', status = "Open"', LEDGE, True),
        (["Close", "Door"], SPANS, ACROSS, False),
        (["Open", "Door"], SHORT, ACROSS, False),
        ([], SPANS + ', status = "Open"', LEDGE, False),
    ],
)
def test_the_proof_knows_where_a_bridge_can_lead(tmp_path, known, bridge, out, may_be_won):
    level = write(tmp_path / "moat.toml", MOAT.format(known=known, bridge=bridge, out=out))
    assert bool(why_unsolvable(Simulation(level).session.state)) != may_be_won
