"""No command replaces a file that it did not make, or one that was edited since."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from graphics import require_opengl
from PIL import Image
from rephrased_render.preferences.settings import Settings, settings_file
from support import PROJECT, full_disk, write

from rephrased_sim.basics.outputs import text_seal
from rephrased_sim.basics.problems import BadInput
from rephrased_sim.cli import reference
from rephrased_sim.cli.main import main

SOLVE = "solve room.toml --softlocks"
RENDER = "render room.toml --size 40x30 --quality low"
WRITERS = {
    "out/room.scenario": f"{SOLVE} --scenarios out",
    "out/room-dead-end-1.scenario": f"{SOLVE} --scenarios out",
    "out/states.dot": f"{SOLVE} --graph out/states.dot",
    "out/a.png": f"{RENDER} -o out/a.png",
    "out/a.gif": f"{RENDER} --from 114t -o out/a.gif",
    "out/a.webp": f"{RENDER} --from 114t -o out/a.webp",
    "out/sheet.gif": "glyphs -o out/sheet.gif",
    "out/sheet.webp": "glyphs -o out/sheet.webp",
}
SEAL = text_seal("a test")

needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="links and modes differ there")


@pytest.fixture(autouse=True)
def room(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(PROJECT / "tests/solver/levels/frozen_gate.toml", "room.toml")


def run(command):
    if command.startswith("render"):
        require_opengl()
    return main(command.split())


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def forbid_work(monkeypatch):
    def work(*_):
        raise RuntimeError("the work began")

    monkeypatch.setattr("rephrased_sim.solver.solving.Solver.run", work)
    monkeypatch.setattr("rephrased_render.filming.film", work)
    monkeypatch.setattr("rephrased_render.glyph_sheet.glyph_sheet", work)


@pytest.mark.parametrize(("name", "command"), WRITERS.items())
def test_a_file_of_the_users_is_refused_before_any_work(name, command, monkeypatch, capsys):
    write(Path(name), "wait 1t\n")
    before = files()
    forbid_work(monkeypatch)
    assert run(command) == 2
    assert capsys.readouterr().err.startswith(f"{Path(name)}: was not made by rephrased ")
    assert files() == before


@pytest.mark.parametrize(("name", "command"), WRITERS.items())
def test_its_own_output_is_replaced_until_it_is_edited(name, command, monkeypatch, capsys):
    assert run(command) == 0
    first = files()
    assert {path.suffix for path in first} == {".toml", Path(name).suffix}
    assert run(command) == 0
    assert files() == first

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full_disk)
        assert run(command) == 2
    assert "cannot be written: No space left" in capsys.readouterr().err
    assert files() == first

    data = first[Path(name)]
    for edited in (data + b"# Mine\n", data[:40] + b"?" + data[41:]):
        Path(name).write_bytes(edited)
        assert run(command) == 2
        assert f"{Path(name)}: was edited after rephrased " in capsys.readouterr().err
        assert Path(name).read_bytes() == edited


def test_a_graph_never_replaces_the_level():
    before = files()
    assert run("solve room.toml --graph room.toml") == 2
    assert files() == before


def test_a_solution_follows_its_level_in_a_checkout_elsewhere(monkeypatch):
    run("solve room.toml --scenarios out")
    for path, data in files().items():
        copy = write(Path("clone", path), "")
        copy.write_bytes(b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n").rstrip())
    monkeypatch.chdir("clone")
    assert run("solve room.toml --scenarios out --known Rise") == 0
    assert "learn Rise" in Path("out/room.scenario").read_text()
    assert run("run out --quiet") == 0


def test_one_command_does_not_take_the_picture_of_another(capsys):
    assert run("glyphs -o a.png") == 0
    assert run(f"{RENDER} -o a.png") == 2
    assert "was not made by rephrased render" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "key"), [("a.png", "Comment"), ("a.gif", None), ("a.webp", "xmp")]
)
def test_a_sealed_picture_is_sound_and_saving_it_again_is_an_edit(name, key):
    run(f"glyphs -o {name}")
    with Image.open(name) as image:
        image.verify()
    with Image.open(name) as image:
        image.load()
        assert key is None or "Made by rephrased glyphs" in str(image.info[key])
        turned = image.rotate(90)
    turned.save(name, **turned.info)
    assert run(f"glyphs -o {name}") == 2


def test_fuzz_refuses_a_folder_that_it_cannot_write_before_it_plays(capsys):
    assert run("fuzz --runs 1 --ticks 1 --out room.toml") == 2
    assert capsys.readouterr() == ("", "room.toml: cannot be written: room.toml is not a folder\n")


@pytest.mark.parametrize("name", ["room.toml", "nowhere/a.scenario"])
def test_a_recording_that_cannot_be_kept_is_refused_before_the_game_is_touched(name, capsys):
    write(Path("profile/save.json"), "{}")
    before = files()
    assert run(f"play room.toml --saves profile --wipe --record {name}") == 2
    assert capsys.readouterr().err.startswith(f"{Path(name)}: ")
    assert files() == before


def test_a_level_that_is_given_as_the_settings_stays_where_it_is():
    before, problems = files(), []
    settings = settings_file(Path("room.toml"), problems.append)
    assert settings.read() is None
    settings.write(Settings())
    assert (files(), len(problems)) == (before, 1)


def test_the_reference_page_takes_the_place_of_no_other(capsys):
    assert [reference.main(), reference.main()] == [0, 0]
    page = write(Path("docs/reference.md"), "# Our reference")
    assert reference.main() == 2
    assert "was not made by" in capsys.readouterr().err
    assert page.read_text() == "# Our reference"


def test_files_are_written_together_or_not_at_all(monkeypatch):
    write(Path("b"), "mine")
    before = files()
    with pytest.raises(BadInput):
        SEAL.write({Path("a"): b"1\n", Path("b"): b"2\n"})
    assert files() == before

    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("os.fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        SEAL.write({Path("a"): b"1\n"})
    assert files() == before


def test_an_empty_file_is_free_and_no_neighbour_is_touched():
    # Windows limits the whole path, to 259 characters.
    long_name = Path("a" * (250 - len(str(Path.cwd())) if sys.platform == "win32" else 250))
    for path in (Path("a"), long_name):
        path.touch()
    write(Path("a.partial"), "mine")
    SEAL.write({Path("a"): b"1\n", long_name: b"2\n"})
    assert (Path("a").read_text()[0], long_name.read_text()[0]) == ("1", "2")
    assert Path("a.partial").read_text() == "mine"


@needs_posix
def test_a_link_and_a_mode_are_kept():
    SEAL.write({Path("real/a"): b"1\n"})
    Path("real/a").chmod(0o640)
    Path("link").symlink_to("real/a")
    SEAL.write({Path("link"): b"2\n"})
    assert Path("link").is_symlink()
    assert (Path("real/a").read_text()[0], Path("real/a").stat().st_mode & 0o777) == ("2", 0o640)


@needs_posix
@pytest.mark.parametrize("make", [lambda path: os.mkfifo(path), lambda path: path.symlink_to(path)])
def test_what_is_no_plain_file_is_refused(make):
    make(Path("odd"))
    with pytest.raises(BadInput, match="odd: cannot be written"):
        SEAL.write({Path("odd"): b"1\n"})
