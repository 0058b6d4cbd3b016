import pytest
from support import simulate, write


@pytest.mark.parametrize("going_back", ["reset", "replay"])
def test_going_back_lowers_this_level_s_flags_and_keeps_those_of_others(going_back, tmp_path):
    write(tmp_path / "flags.toml", '[flags]\nhall = "Crossed the hall"\nyard = "Crossed the yard"')
    for name in ("hall", "yard"):
        rule = f'{{ flag = "{name}", when = "player.x > 1" }}'
        write(tmp_path / f"levels/{name}.toml", f'start = [0, 0]\nmap = "...."\nflags = [{rule}]')
    game = simulate("level hall\nwalk 2 0\nlevel yard\nwalk 2 0", content=tmp_path)
    assert (game.get("flag.hall"), game.get("flag.yard")) == (True, True)
    game.run(going_back)
    assert (game.get("flag.hall"), game.get("flag.yard")) == (True, False)
