import pytest

from rephrased_sim import Simulation

_DOORWAY = """
place rune r_open Open 0 0
place rune r_close Close 0 -4
place rune r_door Door 4 0
place object gate Door 7 0
"""


class Game(Simulation):
    """A door to command, in a simulation that keeps its saves in a folder."""

    def __init__(self, folder):
        super().__init__(saves=folder)
        self.run(_DOORWAY)
        self.store = self.session.playthrough.store

    def say(self, verb, frames=()):
        """Command the door, hand in these frames for its clip, and return the events."""
        events = self.run(f"use r_{verb}\nuse r_door")
        for seconds, jpeg in frames:
            self.store.add_frame(self.session.state.recording.clip, seconds, jpeg, (32, 18), 30)
        return events + self.run("settle")

    def never_wait(self):
        """Have `run` leave the disk behind, as the game's ticks do."""
        self.store.wait = lambda: None

    def wait_for_disk(self):
        self.store.wait()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "saves"


@pytest.fixture
def start(folder):
    """Return a function that starts the game on the test's folder. All are quit at its end."""
    games = []

    def start(saves=folder):
        games.append(Game(saves))
        return games[-1]

    yield start
    for game in games:
        game.close()


@pytest.fixture
def played(start):
    """Leave a save with the gate shut and clips 1 and 2, and a backup with it open and clip 1."""
    with start() as game:
        game.say("open", [(0, b"opening")])
        game.run("save")
        game.say("close", [(0, b"closing")])
        game.run("save")


@pytest.fixture
def files(folder):
    """Return a function that gives what the folder holds now."""
    return lambda: {
        path.name: path.read_bytes()
        for path in folder.iterdir()
        if path.is_file() and path.suffix != ".lock"
    }
