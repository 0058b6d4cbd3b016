"""A team's chapter in the window: its titles, its optional room, and its ending."""

# ruff: noqa: E402

from graphics import require_opengl
from support import write

require_opengl()

from rephrased_render.ui.screens.main_menus import Ending
from rephrased_render.ui.screens.mountain_map import MountainMap

CHAPTER = """
[flags]
key = "Found."
[chapters.epilogue]
title = "Epilogue"
[[chapters.epilogue.areas]]
name = "home"
title = "Home"
rooms = ["porch", { level = "attic", optional = true }, { level = "hearth", flags = ["key"] },
    { level = "garden", optional = true }]
"""
EXIT = 'exits = [{ id = "out", x = 3, y = 0 }]\n'


def test_the_game_ends_only_when_every_needed_room_is_done(start, tmp_path):
    write(tmp_path / "team/chapters.toml", CHAPTER)
    write(tmp_path / "team/levels/garden.toml", EXIT)
    key = 'flags = [{ flag = "key", when = "player.x > 1" }]'
    for name, text in (("porch", EXIT), ("attic", EXIT + key), ("hearth", EXIT)):
        write(tmp_path / f"team/levels/{name}.toml", text)
    player = start(content=[tmp_path / "team"])
    player.game.start_room(player.game.rooms[-4])

    def leave():
        player.game.pilot.walker.start(
            player.state.scene, player.state.scene.stage.actors["out"].home
        )
        count = len(player.events)
        player.until(lambda: any(event.kind == "exit" for event in player.events[count:]))
        player.wait(1.5)
        return player.get("level")

    assert (leave(), player.screen) == ("porch", None)
    player.game.show_title()
    player.choose("Map")
    assert [(row.label, row.value, row.note) for row in player.screen.rows()] == [
        ("porch", "Here", "Home · Done"),
        ("attic", "New", "Home · Optional"),
        ("Not yet reached", "", ""),
        ("Not yet reached", "", ""),
    ]
    player.choose("attic")
    assert (leave(), player.screen) == ("hearth", None)
    leave()
    assert (type(player.screen), player.screen.heading) == (Ending, "The End")
    # As on the map, the first room counts too: it was entered, and is now behind the player.
    assert player.screen.tally[:2] == [("4 of 79", "rooms done"), ("0 of 25", "words named")]
    player.choose("Map")
    assert isinstance(player.screen, MountainMap)
    player.choose("garden")
    leave()
    assert (player.screen.heading, player.screen.tally[0][0]) == ("Solved", "5 of 79")
