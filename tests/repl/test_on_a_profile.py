"""The REPL on a folder that holds a player's game."""

import pytest
from support import rephrased, simulate

from rephrased_sim.storage.store import open_store

DOORWAY = "place object gate Door 2 0\nlearn Open Close Door"
SENTENCES = [f"draw {verb}\ndraw Door" for verb in ("Open", "Close")] * 4


@pytest.mark.parametrize("back", ["goto start", "rewind 1000s", "undo\n" * 32])
def test_going_back_leaves_filmed_clips_as_they_were(back, start, tmp_path):
    def clips():
        return {path.name: path.read_bytes() for path in tmp_path.glob("clip-*")}

    with simulate(DOORWAY, saves=tmp_path) as game:
        for sentence in SENTENCES[:4]:
            game.run(sentence)
            clip = game.session.state.recording.clip
            game.session.playthrough.store.add_frame(clip, 0, b"filmed", (32, 18), 30)
            game.run("settle\nsave")
    filmed = clips()
    repl = start(store=open_store(tmp_path))
    repl(f"{DOORWAY}\nmark start")
    for sentence in SENTENCES:
        repl(f"{sentence}\nsettle\nsave")
        repl.bench.session.playthrough.store.wait()
    assert not repl.get("clip.3.stored")
    repl(back)
    assert repl.get("clip.3.stored")
    repl.bench.session.playthrough.quit()
    assert len(filmed) == 4
    assert filmed.items() <= clips().items()


def test_the_campaign_s_room_is_continued_reloaded_and_exported_after_a_visit(start, tmp_path):
    with simulate("move 1 0 20t\nsave", "shut_door", saves=tmp_path) as game:
        x = game.get("player.x")
    simulate("save", saves=tmp_path).close()
    repl = start(level="shut_door", store=open_store(tmp_path))
    repl("wait 1t\nreload\nexport a.scenario")
    assert repl.get("player.x") == x
    assert repl.hash in rephrased("run", "a.scenario", "--hash").stdout
    repl.bench.session.playthrough.quit()
