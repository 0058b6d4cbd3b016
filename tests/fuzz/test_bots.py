"""The bots and the generated levels reach every mechanic, and the engine holds up under them."""

import collections

from support import PROJECT

from rephrased_sim import Simulation
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.engine.hashing import digest
from rephrased_sim.qa.fuzz.bots.masher import mash
from rephrased_sim.qa.fuzz.bots.puzzler import Puzzler
from rephrased_sim.qa.fuzz.cases import level_of
from rephrased_sim.qa.fuzz.dice import Dice
from rephrased_sim.qa.fuzz.generation.furnishing import generate_level
from rephrased_sim.qa.fuzz.referee import ACTS, WEIGHTS
from rephrased_sim.qa.fuzz.runs import Run, play_run
from rephrased_sim.qa.fuzz.trial import Trial, replay
from rephrased_sim.script.parser import parse_scenario, read_scenario
from rephrased_sim.script.runner import play

CONTENT = load_content()
RESTLESS = load_content([PROJECT / "tests" / "fuzz" / "restless"])


def test_the_dice_are_splitmix64():
    dice = Dice(1234567)
    rolls = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [dice.roll() for _ in rolls] == rolls


def test_generated_levels_load_and_hold_every_mechanic():
    text = ""
    for seed in range(30):
        dice, trial = Dice(seed), Trial(CONTENT)
        terrain, lines = generate_level(dice, CONTENT)
        trial.start(level_of(terrain, CONTENT))
        assert [line for line in lines if not trial.attempt(line)] == []
        text += terrain.level_text() + "\n".join(lines)
    nouns = [f" {name} " for name, word in CONTENT.words.items() if word.type == "noun"]
    tiles = ["#", "~", "11", "22", ".>", "<.", "^", "legend", "goal"]
    keys = ["path=", "portable=on", "status=Broken", "environmental", "carved=", "when=", ".lit"]
    keys += [".pressed", " or ", "not (", " has ", "after="]
    kinds = ["place plate", "place reaction", "place zone", "place checkpoint", "place exit"]
    assert [piece for piece in (*nouns, *tiles, *keys, *kinds) if piece not in text] == []


def test_a_seeded_round_exercises_the_game_and_finds_nothing():
    tally = collections.Counter()
    # A generated level seldom sets a mirror where it reflects an orb.
    for seed, level in enumerate([None] * 24 + ["a_step_back"]):
        result = play_run(RESTLESS if seed % 2 else CONTENT, Run(seed, level, 6000))
        assert result.finding is None, f"seed {seed}: {result.finding.violation}"
        tally += result.tally
    exercised = (
        *("command", "rule", "rejected busy", "command.rejected orb_in_flight", "orb.reflect"),
        *(
            "ridden ticks",
            "player.pushed",
            "player.returned",
            "performance.stop",
            "rune.pickup",
            "rune.drop",
        ),
        *("beam.on", "wake", "camera", "checkpoint", "reset", "restart", "playback.loop"),
        *(*WEIGHTS, *ACTS, "plate.released"),
    )
    assert [kind for kind in exercised if not tally[kind]] == []


def test_a_bot_that_does_not_cheat_learns_words_by_saying_them():
    trial = Trial(CONTENT)
    trial.start(CONTENT.level("second_playable"))
    puzzler = Puzzler(Dice(1), trial, cheats=False)
    for _ in range(40):
        puzzler.run_errand()
    assert trial.referee.tally["learned"] >= 2
    assert not {line.split()[0] for line in trial.lines} & {"learn", "teleport", "set"}


def test_what_bots_played_is_a_scenario_with_the_same_end():
    dice, trial = Dice(2), Trial(CONTENT)
    trial.attempt("level second_playable")
    puzzler = Puzzler(dice, trial, cheats=True)
    for _ in range(10):
        puzzler.run_errand()
        mash(dice, trial)
    outcome = play(parse_scenario("\n".join(trial.lines)), CONTENT)
    assert outcome.error is None
    assert digest(outcome.state) == digest(trial.referee.state)


def test_the_ticks_of_a_refused_walk_are_written_down():
    trial = Trial(CONTENT)
    for line in ("level second_playable", "use r_open", "use r_door"):
        assert trial.attempt(line)
    started = trial.referee.state.tick
    assert not trial.attempt("walk shrine")  # It waits for the first gate, but a second is shut.
    assert trial.referee.state.tick > started
    simulation = Simulation()
    simulation.run("\n".join(trial.lines))
    assert simulation.hash() == digest(trial.referee.state)


def test_a_stick_held_through_an_exit_replays_alike():
    text = "place exit way 2 0 to=second_playable\nmove 1 0 1s\nexpect level == second_playable"
    replay(CONTENT, parse_scenario(text))


def test_a_push_that_grazes_another_solid_is_allowed():
    text = """
        place object mire Swamp 10.5 8
        place object gate Door 9 9 status=Open
        learn Close Door
        teleport 9.3 8.6
        draw Door
        draw Close
        settle
        expect event player.pushed
        """
    replay(CONTENT, parse_scenario(text))


def test_every_invariant_holds_in_the_examples_and_the_regressions():
    folders = (PROJECT / "scenarios" / name for name in ("examples", "regressions"))
    paths = [path for folder in folders for path in sorted(folder.glob("*.scenario"))]
    assert paths
    for path in paths:
        replay(CONTENT, read_scenario(path))
