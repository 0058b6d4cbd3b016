"""Commands that show the world and explain it."""

from rephrased_sim.engine.hashing import digest
from rephrased_sim.repl.views import things
from rephrased_sim.repl.views.glyphs import draw_board, draw_word
from rephrased_sim.repl.views.map import draw_map
from rephrased_sim.repl.workbench import Workbench
from rephrased_sim.script.explain.why import why_reaction, why_sentence, why_thing
from rephrased_sim.script.table import CommandTable

table = CommandTable()


@table.command("look", "Lists what is around, nearest first", "tool")
def look(bench: Workbench) -> None:
    bench.screen.draw(things.surroundings(bench.state))


@table.command("inspect ID", "Shows all about a thing, and what each verb would do to it", "tool")
def inspect(bench: Workbench, id: str) -> None:
    bench.screen.draw(things.details(bench.state, bench.state.world.stage.ids.find(id)))


@table.command("map ID", "Draws the map around that thing, with its ranges", "tool")
@table.command("map", "Draws the level around the player, with ranges, beams and the orb", "tool")
def show_map(bench: Workbench, id: str | None = None) -> None:
    scene = bench.state.scene
    focus = scene.stage.actors[scene.stage.ids.find(id)] if id else None
    bench.screen.draw(draw_map(scene, focus, *bench.screen.size))


@table.command("board", "Draws the board", "tool")
def board(bench: Workbench) -> None:
    bench.screen.draw(draw_board(bench.state.world, has_colour=bench.screen.has_colour))


@table.command("glyph WORD", "Draws a word as it is carved, and names its strokes", "tool")
def glyph(bench: Workbench, word: str) -> None:
    content = bench.session.playthrough.content
    word = content.vocabulary.words.find(word)
    bench.screen.draw(draw_word(content, word))


@table.command("why ID", "Tells how a thing or a reaction came to be as it is", "tool")
def why_of_thing(bench: Workbench, id: str) -> None:
    stage = bench.state.world.stage
    id = stage.ids.get(id) or stage.ids.with_more(stage.reaction_ids).find(id)
    bench.screen.say(*(why_thing if id in stage.actors else why_reaction)(bench.session, id))


@table.command("why", "Tells what the last sentence did, or what stopped that", "tool")
def why(bench: Workbench) -> None:
    bench.screen.say(*why_sentence(bench.session))


@table.command("hash", "Prints the hash of all state, as `rephrased run --hash` does", "tool")
def show_hash(bench: Workbench) -> None:
    bench.screen.say(digest(bench.state))
