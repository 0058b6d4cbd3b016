"""What is shown before a sentence and after it, and what the world adds to a hint."""

# ruff: noqa: E402

import math

import numpy as np
import pytest
from graphics import require_opengl
from support import simulate, write

require_opengl()

from rephrased_render.preferences.settings import Settings
from rephrased_render.ui.hint_card import rows_of
from rephrased_render.ui.hint_reading import advised_voice, walls_with_words
from rephrased_render.world import palette
from rephrased_render.world.figures.earshot import earshot, edge_of_orb, voice_of
from rephrased_render.world.verdicts import Verdict, Verdicts

from rephrased_sim.basics.units import Vector
from rephrased_sim.content.schema.levels import OPEN_FLOOR
from rephrased_sim.engine.input import IDLE, Input
from rephrased_sim.solver.hints import hints

THINGS = """
    learn Open Close Door
    place rune open Open -1 -3
    place rune door Door 0 3
    place object near Door 6.5 3
    place object far Door -6.6 3
    place object lamp Light 2 3
"""


def foreseen(text, level=None):
    scene = simulate(text, level).session.state.scene
    return (voice := voice_of(scene)) and earshot(scene, voice)


@pytest.mark.parametrize(
    ("lines", "centre", "hearers"),
    [
        ("reach door", (0, 3000, 0), ["near"]),
        ("use door\nreach open", (0, 3000, 0), ["near"]),
        ("use door\nboard open", (0, 3000, 0), ["near"]),
        ("teleport -2 0\nboard open", (-2000, 0, 0), []),
        ("teleport -2 0\ndraw Door", (-2000, 0, 0), ["far"]),
    ],
)
def test_the_reach_is_from_the_noun_and_only_its_own_things_hear(lines, centre, hearers):
    orb, heard_by = foreseen(THINGS + lines)
    assert (orb.centres, heard_by) == ((centre,), hearers)


def test_a_verb_has_no_reach():
    assert foreseen(THINGS + "use open") is None


def test_a_mirror_s_image_is_shown_with_who_hears_it():
    orb, hearers = foreseen(
        "use r_rotate\nuse r_mirror\nsettle\nreach r_door", "workshop_reflection"
    )
    assert (len(orb.centres), hearers) == (2, ["gate"])


def test_the_ring_draws_in_over_higher_ground(tmp_path):
    level = write(tmp_path / "step.toml", 'start = [0, 0]\nmap = "...333333"')
    tiles = simulate("", level).session.state.scene.stage.tiles
    at, is_on_floor = edge_of_orb(tiles, Vector(), 5000, 1, 0)
    assert (at, is_on_floor) == (pytest.approx((4, 0, 3)), True)
    assert edge_of_orb(tiles, Vector(), 5000, 0, 1) == ((0, 5, 0), False)


@pytest.mark.parametrize(
    ("things", "verdict"),
    [
        (["Light 2 0"], Verdict("unheard")),
        (["Door 2 0 status=Open"], Verdict("refused", ("Open",))),
        (["Door 2 0 enabled=false"], Verdict("refused")),
        (["Door 2 0 drawn=verbs"], Verdict("warded", ("Door",))),
        (["Door 2 0 drawn=nouns"], Verdict("warded", ("Open",))),
        (["Door 2 0 drawn=off"], Verdict("warded", ("Open", "Door"))),
        (["Door 2 0 drawn=off", "Door -3 0", "Door 0 5 status=Open"], None),
    ],
)
def test_a_verdict_tells_which_word_failed(things, verdict):
    placed = "".join(f"place object thing{n} {thing}\n" for n, thing in enumerate(things))
    play = simulate(f"learn Open Door\n{placed}draw Open").session.playthrough
    verdicts, given = Verdicts(), []
    for input in (Input(board="open"), Input(recall="Door"), *[IDLE] * 70):
        happened = play.step(input)
        given.append(verdicts.follow(play.state.scene, happened))
    assert [*filter(None, given)] == [verdict] * bool(verdict)


def count(picture, colour):
    return int((np.abs(picture - np.multiply(colour, 255)).max(axis=-1) < 30).sum())


def test_no_prompt_lies_over_a_cinematic(start):
    player = start("workshop_cinematic")

    def has_prompts():
        player.picture()
        return bool(player.game.pen.spots)

    assert has_prompts()
    player.arrange("use r_repair\nuse r_door\nwait 2s")
    assert player.state.camera.owner == "gate"
    assert not has_prompts()
    player.arrange("settle")
    assert has_prompts()


def test_the_window_marks_a_hearer_and_captions_a_miss(start):
    player = start(OPEN_FLOOR, size=(640, 360), settings=Settings(captions=True))
    player.arrange("place rune o Open -2 0\nplace rune d Door 1 0\nplace object gate Door 3 3")

    def marked():
        picture = player.picture()
        x, y = map(round, player.game.picture.project(Vector(2400, 2400, 2200)))
        return count(picture[y - 16 : y + 16, x - 16 : x + 16], palette.PENDING) > 20

    player.wait(0.2)
    assert marked()
    player.arrange("teleport -2 1")
    assert not marked()

    player.arrange("place rune l Light -2 2\nteleport -2 0.5")
    player.tap("f")
    player.arrange("teleport -2 1.8")
    player.tap("f")
    player.wait(1.2)
    assert "The wave dies away unheard" in player.game.hud.notices.captions


def test_a_rune_s_glyph_does_not_hide_its_ward(start):
    player = start(OPEN_FLOOR, size=(640, 360))

    def shield_of(thing):
        before = count(player.picture(), palette.WARD)
        player.arrange(f"place {thing} drawn=nouns")
        return count(player.picture(), palette.WARD) - before

    plain = shield_of("object stone Stone 2 2")
    carved = shield_of("rune carved Open -2 -2 origin=environmental noun=Stone")
    assert carved > 0.7 * plain > 0


def test_the_prompt_says_where_a_rune_cannot_be_put_down(start, monkeypatch):
    player = start(OPEN_FLOOR)
    player.arrange("place rune gem Open 0 1 portable=true\nplace object raft Platform 4 0")
    player.arrange("reach gem\npickup")
    shown = []
    monkeypatch.setattr(player.game.prompts, "row", lambda row, *_, **__: shown.extend(row))
    for x, label, kept in ((4, "Put down on firmer ground", "gem"), (0, "Put down", None)):
        player.arrange(f"teleport {x} 0")
        shown.clear()
        player.picture()
        assert [prompt.label for prompt in shown if prompt.action == "carry"] == [label]
        player.tap("q")
        assert player.state.scene.puzzle.carrying == kept


def plainest(tmp_path, text):
    state = simulate("", write(tmp_path / "room.toml", text)).session.state
    return state, hints(state)[-1]


CORRIDOR = """
    start = [0, 0]
    map = "............"
    exits = [{ id = "out", x = 11, y = 0 }]
"""


def test_a_hint_shows_the_reach_from_its_ring_and_the_wall_that_has_its_word(tmp_path):
    state, hint = plainest(
        tmp_path,
        CORRIDOR
        + """
        known = ["Door"]
        offered = ["Open"]
        objects = [{ id = "gate", noun = "Door", x = 9, y = 0 }]
        inscriptions = [
            { id = "telling", x = 1, y = 0, text = "They said {Open}." },
            { id = "idle", x = 2, y = 0, words = ["Door"] },
        ]
        """,
    )
    voice = advised_voice(state.scene, hint)
    assert math.dist(voice.centre, state.scene.player.position) > 2000
    assert earshot(state.scene, voice).hearers == ["gate"]
    assert walls_with_words(state, hint) == ["telling"]


def test_a_hint_names_a_plate(tmp_path):
    state, hint = plainest(
        tmp_path,
        """
        start = [0, 0]
        map = "............"
        plates = [{ id = "scale", x = 4, y = 0 }]
        goal = "scale.pressed == true"
        """,
    )
    assert [row.text for row in rows_of(hint, state)] == ["Stand on the plate"]


def test_a_paced_view_builds_the_same_picture_over_several_frames(start, monkeypatch):
    whole = start("workshop_stone").picture()
    monkeypatch.setattr("rephrased_render.world.gpu.landscape._BUILDING_SECONDS", 0)
    player = start("workshop_stone")
    view, frames = player.game.picture.view, 0
    view.is_paced = True
    while not (frames and view.is_complete):
        player.picture()
        frames += 1
    assert frames > 2
    while view._painter._is_rehearsing:  # Compiling shaders ahead must leave no mark.
        assert (player.picture() == whole).all()
    compiled = {fragment for _, fragment, *_ in view._painter._programs._programs}
    assert {"backdrops/snow", "model_caster", "lighting"} <= compiled
