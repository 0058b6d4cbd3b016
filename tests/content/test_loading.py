"""A team's content adds to the shipped content, and each mistake in it is named."""

import difflib
import tomllib

import pytest
from support import PROJECT, simulate, write

from rephrased_sim import BadInput, Simulation
from rephrased_sim.basics import limits, units
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.schema.key_lines import key_lines


def problems(load):
    with pytest.raises(BadInput) as caught:
        load()
    return [(problem.line, problem.message) for problem in caught.value.problems]


def level_problems(tmp_path, text):
    return problems(lambda: Simulation(write(tmp_path / "room.toml", text)))


def test_a_rule_replaces_the_shipped_one_for_its_cell_alone(tmp_path):
    write(
        tmp_path / "doors.toml",
        '[words.door]\nrules = [{ verb = "open", from = "closed", to = "broken+open" }]',
    )
    simulate(
        """
        learn Open Repair Door
        place object gate Door 3 0
        draw Open
        draw Door
        settle
        expect gate.status == Broken+Open
        draw Repair
        draw Door
        settle
        expect gate.status == Open
        """,
        content=tmp_path,
    )
    assert load_content().words["Door"].cells["Open", "Closed"][0].to == "Open"


def test_the_numbers_of_the_rules_are_data(tmp_path):
    write(tmp_path / "numbers.toml", "[tuning]\nwalk_speed = 6\n[words.Rise]\nduration = 3")
    simulation = simulate("move 1 0 1s\nexpect player.x == 6", content=tmp_path)
    events = simulation.run(
        "learn Rise Stone\nplace object rock Stone 9 0\ndraw Rise\ndraw Stone\nsettle"
    )
    start, end = (event.tick for event in events if event.kind.startswith("performance"))
    assert end - start == 180


def test_a_teams_level_replaces_the_shipped_one_of_its_name(tmp_path):
    write(tmp_path / "levels" / "Second_Playable.toml", "start = [7, 0]")
    assert Simulation("second_playable", content=tmp_path).get("player.x") == 7


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('enabled = "false"', 'objects[1].enabled: expected true or false, found "false"'),
        ("enabled = 0", "objects[1].enabled: expected true or false, found 0"),
        ('radius = "2"', 'objects[1].radius: expected a number, found "2"'),
        ("radius = true", "objects[1].radius: expected a number, found true"),
        ("radius = -1", "objects[1].radius: expected a length of zero or more, found -1"),
        ("radius = nan", "objects[1].radius: nan is beyond the limit of 100000 m"),
        ("z = 1e9", "objects[1].z: 1000000000.0 is beyond the limit of 100000 m"),
        ("angle = 30", "objects[1].angle: expected degrees in steps of 45, found 30"),
        ("status = 1", "objects[1].status: expected text in quotes, found 1"),
        ('status = "Open+Closed"', "objects[1].status: a status cannot be both Closed and Open"),
        ('status = "Opne"', 'objects[1].status: unknown tag "Opne"; did you mean Open?'),
        ('path = "east"', 'objects[1].path: expected a list, found "east"'),
        ("radious = 2", 'objects[1].radious: unknown key "radious"; did you mean radius?'),
        ('when = "gaet.lit == true"', 'objects[1].when: unknown id "gaet"; did you mean gate?'),
        (
            'when = "tick > 5"',
            "objects[1].when: a condition cannot read tick: time alone changes nothing",
        ),
    ],
)
def test_no_value_is_cast_or_ignored(tmp_path, entry, message):
    text = f'[[objects]]\nid = "gate"\nnoun = "Door"\nx = 3\ny = 0\n{entry}\n'
    assert level_problems(tmp_path, text) == [(6, message)]


def test_a_fraction_is_no_whole_number_and_text_is_no_list(tmp_path):
    assert level_problems(tmp_path, 'par = 1.5\nknown = "Open"') == [
        (1, "par: expected a whole number, found 1.5"),
        (2, 'known: expected a list, found "Open"'),
    ]


def test_every_mistake_in_every_file_is_reported_at_once(tmp_path):
    write(
        tmp_path / "a.toml",
        """
        [words.Push]
        type = "verb"
        glyph.parts = ["core", "rim9"]

        [words.Door]
        rules = [
            { verb = "Push", from = "Closed", to = "Open" },
            { verb = "Pusj", from = "Open", to = "Closed", stop_motion = true },
        ]
        """,
    )
    write(tmp_path / "b.toml", "[tunning]\nwalk_speed = 5")
    write(tmp_path / "c.toml", "x = 1\n[words")
    with pytest.raises(BadInput) as caught:
        load_content([tmp_path])
    found = sorted(
        str(problem).removeprefix(str(tmp_path))[1:] for problem in caught.value.problems
    )
    expected = [
        'a.toml:1: words.Push: the key "definition" is missing',
        'a.toml:3: words.Push.glyph.parts: unknown stroke or part "rim9"; did you mean rim',
        'a.toml:8: words.Door.rules[2].stop_motion: unknown key "stop_motion"; did you',
        'a.toml:8: words.Door.rules[2].verb: unknown verb "Pusj"; did you mean Push?',
        'b.toml:1: tunning: unknown section "tunning"; did you mean tuning?',
        "c.toml:2: is not valid TOML",
    ]
    assert [line[: len(start)] for line, start in zip(found, expected, strict=True)] == expected


@pytest.mark.parametrize(
    ("picture", "line", "message"),
    [
        ("..\n.x\n..", 3, 'map: "x" at 1 1 is not in the legend'),
        (".>2", 2, "map: the stairs at 1 0 climb 2 m in 2 steps, but a step is at most 0.4 m"),
        (".<<1", 2, "map: the stairs at 2 0 do not climb"),
        (".>#", 2, "map: the stairs at 1 0 need floor at both ends"),
        ("#.", 1, "start: there is no floor for the player there"),
        ("." * 1001, 1, "map: is at most 1000 tiles across"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_mistake_in_a_map_names_its_line(tmp_path, picture, line, message):
    ((found_line, found),) = level_problems(tmp_path, f'map = """\n{picture}\n"""')
    assert (found_line, found[: len(message)]) == (line, message)


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_level_saved_on_another_system_is_the_same_level(tmp_path, line_end):
    clean = load_content().level_files["second_playable"]
    saved = tmp_path / clean.name
    saved.write_text(clean.read_text("utf-8"), encoding="utf-8-sig", newline=line_end)
    assert Simulation(saved).hash() == Simulation("second_playable").hash()


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_gets_a_message_that_asks_for_utf8(tmp_path, encoding):
    (tmp_path / "room.toml").write_text('title = "Café"', encoding=encoding)
    assert problems(lambda: Simulation(tmp_path / "room.toml")) == [
        (1, "is not UTF-8 text; save it as UTF-8")
    ]


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "room.toml").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    assert problems(lambda: Simulation(tmp_path / "room.toml")) == [
        (None, "is larger than the limit of 32 MiB")
    ]


def test_a_folder_that_gives_no_content_is_refused(tmp_path):
    assert "holds no .toml file" in problems(lambda: load_content([tmp_path]))[0][1]
    assert "cannot be read" in problems(lambda: load_content([tmp_path / "nowhere"]))[0][1]


def test_a_word_declared_twice_in_one_folder_is_refused(tmp_path):
    write(tmp_path / "a.toml", "[words.Rise]\nduration = 3")
    write(tmp_path / "b.toml", "[words.rise]\nduration = 4")
    assert "is also declared in" in problems(lambda: load_content([tmp_path]))[0][1]


def test_an_unknown_key_hides_no_fault_of_the_whole_record(tmp_path):
    text = 'zones = [{ id = "player", x = 0, y = 0, source = 1 }]'
    assert [message[:40] for _, message in level_problems(tmp_path, text)] == [
        'zones[1].source: unknown key "source"; e',
        'zones[1]: the id "player" is reserved fo',
    ]


def test_a_long_list_of_mistakes_is_not_read_to_its_end(tmp_path, monkeypatch):
    searches = []
    monkeypatch.setattr(difflib, "get_close_matches", lambda *given, n: searches.append(given))
    found = level_problems(tmp_path, f"known = {['Opne'] * 10_000}")
    assert len(found) == limits.PROBLEMS_REPORTED
    assert len(searches) < 2 * limits.PROBLEMS_REPORTED


def test_a_bug_of_ours_is_not_told_as_the_authors_mistake(tmp_path, monkeypatch):
    monkeypatch.setattr(units, "millimetres", {}.pop)
    with pytest.raises(RuntimeError, match="KeyError"):
        Simulation(write(tmp_path / "room.toml", 'zones = [{ id = "a", x = 0, y = 0 }]'))


def paths_in(value, keys=()):
    yield keys
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from paths_in(item, (*keys, key))


def test_every_key_of_the_shipped_files_is_found_on_its_line():
    for path in [*(PROJECT / "rephrased_sim").rglob("*.toml"), PROJECT / "pyproject.toml"]:
        text = path.read_text("utf-8")
        lines = key_lines(text)
        assert set(lines) == set(paths_in(tomllib.loads(text)))
        for keys, line in lines.items():
            assert not keys or isinstance(keys[-1], int) or keys[-1] in text.split("\n")[line - 1]


def test_a_pasted_character_that_breaks_toml_is_named(tmp_path):
    ((line, message),) = level_problems(tmp_path, "par = 1\nchapter =\u00a02")
    assert line == 2
    assert message.endswith("the line holds a no-break space")


def test_a_look_takes_the_changes_of_the_looks_that_it_is_like_at_any_depth():
    light = load_content().devices["light"]
    assert light.look("Broken+On").transforms == light.look("Broken+Off").transforms
    assert light.look("Broken+On").transforms[2] == light.look("Off").transforms[2]


def test_a_beam_can_wake_an_exit():
    simulate("""
        place object lamp Light 0 5
        place exit out 5 5 when="out.lit == true"
        expect out.awake == false
        set lamp.status On
        expect out.awake == true
    """)
