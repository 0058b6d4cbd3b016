"""`until`, watches, help, the views, completion and highlighting."""

import re

import pytest
from graphics import require_opengl
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from support import write

from rephrased_sim.repl import screen
from rephrased_sim.repl.commands import TABLE
from rephrased_sim.repl.editing import LineCompleter, LineLexer
from rephrased_sim.repl.prompt import status_bar


@pytest.mark.parametrize(
    ("condition", "ticks"),
    [
        ("gate.status == Open", 25),
        ("orb.radius>=1.25", 13),
        ("orb.radius == none", 60),
        ("gate.status == Closed", 0),
        ("tick > 1000000.5", 999_999),
        ("tick == 90", 88),
    ],
)
def test_until_stops_in_the_first_tick_that_fits(court, condition, ticks):
    court(f"interact\nteleport 4 0\ninteract\nuntil {condition}")
    assert court.get("tick") == 2 + ticks


@pytest.mark.parametrize(
    "condition", ["gate.busy == true", "tick < 0", "tick == 9.5", "solved==on"]
)
def test_until_never_waits_for_ever(court, condition):
    court.fails(f"until {condition}")
    assert court.get("tick") == 0


def test_solve_goes_on_from_this_moment(start):
    repl = start(level="workshop_reflection")
    repl("use r_rotate\nuse r_mirror\nwait 20t")
    before, lines = repl.hash, repl("solve")
    assert repl.hash == before
    assert "r_rotate" not in lines
    repl(f"{lines}expect solved == true\nmark typed\nrewind 1s")
    repl("rewind 100s\nsolve play\nexpect solved == true\nundo\nundo\nexpect tick == 0")
    assert repl("goto typed\nsolve").endswith("the level is solved already\n")


def test_solve_says_why_there_is_no_way(start):
    repl = start(level="workshop_reflection")
    repl("set glass.status Broken")
    assert "gate" in repl.fails("solve")


def test_a_watch_tells_each_change_once(court):
    assert "gate.status is Closed" in court("watch GATE.status")
    assert "watch" not in court("use r_open\nuse r_door")
    assert court("settle\nwait 1s").count("watch  gate.status is Open") == 1
    assert "gate.status is unknown here" in court("level second_playable")
    court("unwatch gate.STATUS")
    assert "watch" not in court("undo")
    assert "did you mean" in court.fails("watch gate.state", 2)


def test_the_status_bar(court):
    court("watch gate.status\ninteract\nteleport 4 0\ninteract\nteleport 0 0\ninteract\nwait 9t")
    assert status_bar(court.bench) == (
        " tick 12 | pending Open | orb Open Door 1 m | candidate r_open | gate.status Closed"
    )


def test_every_command_has_help(repl):
    listed = repl("help").split()
    for command in TABLE.commands:
        name = command.slots[0].name
        assert name in listed
        assert f"{command.usage}\n    {command.summary}\n" in repl(f"help {name}")
    assert "ID.status" in repl("help queries")
    assert "target from to" in repl("help events")


def test_look_and_inspect(court):
    court("use r_open")
    rows = court("look").split("\n")
    assert " ".join(rows[1].split()) == "r_open 0.0 m at 0 0 rune Open, candidate, pending"
    assert rows[4].startswith("gate")
    assert ["Freeze", "to", "Closed+Frozen"] in map(str.split, court("inspect gate").split("\n"))


def tile(drawn, x, y):
    """Read a map by its own scales."""
    rows = drawn.split("\n")
    scale = next(row for row in rows if re.match(r" *(-5 +)?0 +5 ", row))
    column = scale.index(" 0 ") + 1 + 2 * x
    return next(row for row in rows if row.split()[0] == str(y))[column : column + 2]


def test_the_map_has_things_ranges_and_the_orb_in_their_places(court):
    drawn = court("interact\nteleport 4 0\ninteract\nteleport 0 2\nwait 20t\nmap")
    places = {(0, 2): "@ ", (7, 0): "D1", (4, 0): "d1", (1, 0): ", ", (4, 2): "**", (4, 6): "::"}
    assert {place: tile(drawn, *place) for place in places} == places
    assert "the orb of Open Door, 2 m" in drawn


def test_every_view_works_for_every_thing_of_every_level(repl):
    for level in repl.bench.session.playthrough.content.vocabulary.levels:
        repl(f"level {level}")
        assert "Sol" in repl("look\nmap\nboard")
        for id in repl.bench.state.scene.stage.ids:
            assert repl(f"inspect {id}").startswith(id)
            assert id in repl(f"why {id}")
    assert "pedestal_Open" in repl("learn Open\npalace enter\nlook\nmap\nmap pedestal_Open")


def test_the_map_of_a_vast_world_fits_the_screen(repl):
    repl("place rune far Door 90000 90000 command=90000")
    for command in ("map", "map far"):
        rows = repl(command).split("\n")
        assert len(rows) < 60
        assert max(map(len, rows)) <= 100


def dots(text):
    return [
        row
        for row in text.split("\n")
        if any("\u2800" <= character <= "\u28ff" for character in row)
    ]


def test_each_word_has_its_own_picture_and_the_board_shows_the_same(repl):
    words = repl.bench.session.playthrough.content.words
    assert len({tuple(dots(repl(f"glyph {word}"))) for word in words}) == len(words)
    board = repl("learn Door\ndraw Door\nboard")  # A verb's head is carved a little smaller.
    assert dots(board) == dots(repl("glyph Door"))
    assert "match: Door" in board


def test_text_from_content_cannot_command_the_terminal(start, tmp_path):
    write(tmp_path / "ours/open.toml", '[words.Open]\ndefinition = "\\u001b[2J<b>[red]"\n')
    assert "\\x1b[2J<b>[red]" in start(content=[tmp_path / "ours"])("glyph Open")


def test_shot_saves_a_picture_and_overwrites_only_when_asked(court, tmp_path):
    require_opengl()
    court("shot a.png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    court("wait 1t\nshot a.png")
    (tmp_path / "a.png").write_bytes(b"mine")
    assert "to replace it, type shot a.png overwrite" in court.fails("shot a.png", 2)
    assert (tmp_path / "a.png").read_bytes() == b"mine"
    court("shot a.png overwrite")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def completions(repl, text):
    offers = LineCompleter(repl.bench).get_completions(Document(text), CompleteEvent())
    return [offer.text for offer in offers]


@pytest.mark.parametrize(
    ("text", "offers"),
    [
        ("rew", ["rewind"]),
        ("place c", ["checkpoint"]),
        ("USE R_", ["r_open", "r_close", "r_door"]),
        ("use g", []),
        ("why g", ["gate"]),
        ("learn Open ro", ["Rotate"]),
        ("place object d Sw", ["Swamp"]),
        ("place object d Light 1 1 sta", ["status="]),
        ("place object d Light 1 1 status=o", ["status=Off", "status=On"]),
        ("place rune r Open 1 1 origin=e", ["origin=environmental"]),
        ("place reaction x Cl", ["Close"]),
        ("place reaction x Close ", ["gate"]),
        ("place reaction x Close gate ", ["when=", "after="]),
        ("place plate p 1 1 ", ["z=", "size="]),
        ("toggle core ha", ["half1", "half2"]),
        ("draw Open m", ["minus"]),
        ("expect ga", ["gate."]),
        ("expect gate.s", ["gate.status"]),
        ("show Open.le", ["Open.learned"]),
        ("expect gate.status <", ["<=", "<"]),
        ("expect gate.status == B", ["Broken+Closed", "Broken+Open"]),
        ("set gate.status O", ["Open"]),
        ("expect no event orb.c", ["orb.contact"]),
        ("expect event rejected target=gate reason=b", ["reason=busy"]),
        ("expect no event status target=g", ["target=gate"]),
        ("input board=cl", ["board=close", "board=clear"]),
        ("level second", ["second_playable"]),
        ("goto ", ["here"]),
        ("help unw", ["unwatch"]),
        ('source "my', ['"my steps/"']),
        ('source "my steps/"', ['"my steps/a.steps"']),
        ('source "my steps/"a', ['"my steps/a.steps"']),
        ("source bug#1", ['"bug#12.steps"']),
        ("wait 1s # wa", []),
        ("nonsense a", []),
    ],
)
def test_completion(court, tmp_path, text, offers):
    write(tmp_path / "my steps/a.steps", "")
    write(tmp_path / "bug#12.steps", "")
    court("mark here")
    assert sorted(completions(court, text)) == sorted(offers)


def test_no_half_typed_line_breaks_completion_or_highlighting(court):
    lexer = LineLexer(court.bench)
    for line in (
        *(command.usage for command in TABLE.commands),
        "place object 'a b' Door 1 \"2 status=x when='a==b' # don't",
        'expect event "" =x count=1 ""',
    ):
        for text in (line[:end] for end in range(len(line) + 1)):
            completions(court, text)
            assert "".join(piece for _, piece in lexer.lex_document(Document(text))(0)) == text


def test_highlighting(repl):
    def styles(line):
        pieces = LineLexer(repl.bench).lex_document(Document(line))(0)
        return [style for style, text in pieces if not text.isspace()]

    assert styles("learn Open door # x") == [screen.STRONG, screen.VERB, screen.NOUN, screen.FAINT]
    assert styles("walk door#2") == [screen.STRONG, screen.THING]
    assert styles("wlak") == [screen.MISTAKE]
    assert styles("wal") == [screen.PLAIN]
