"""Damage, a full disk and a read-only folder: each gets a message, and loses nothing."""

import contextlib
import errno
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from support import rephrased, write

from rephrased_sim.basics.problems import BadInput

DAMAGE = {
    "is empty": lambda _: b"",
    "is not valid JSON": lambda data: data[: len(data) // 2],
    "Expecting value": lambda data: bytes(len(data)),
    "is not UTF-8": lambda data: data.decode().encode("utf-16"),
    "expected a table": lambda _: b"[]",
    "a key is missing": lambda _: b'{"version": 1}',
    "nested too deeply": lambda _: b"[" * 100_000,
    "expected a whole number": lambda data: data.replace(b'"next_clip": 3', b'"next_clip": "3"'),
}


@contextlib.contextmanager
def full_disk(after=0):
    """Let so many more files be written."""
    room = iter(range(after))

    def fsync(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        yield


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_save_is_set_aside_and_the_backup_loads(
    cause, played, start, folder, files, capsys
):
    damaged = DAMAGE[cause](files()["save.json"])
    (folder / "save.json").write_bytes(damaged)
    with start() as game:
        game.run("expect gate.status == Open\nexpect Close.learned == false")
    first, second = capsys.readouterr().err.splitlines()
    assert first.startswith(f"{folder / 'save.json'}:")
    assert cause in first
    assert first.endswith("set aside as save.damaged-1.json")
    assert "loaded this backup" in second
    assert files()["save.damaged-1.json"] == damaged

    start().run("expect gate.status == Open")
    assert capsys.readouterr().err == ""


def test_no_clip_is_swept_or_replaced_while_a_save_is_set_aside(played, start, folder, files):
    write(folder / "save.json", "{")
    before = files()["clip-000002.zip"]
    with start() as game:
        for verb in ("close", "open") * 3:
            game.say(verb)
            game.run("save")
    assert files()["clip-000002.zip"] == before

    (folder / "save.damaged-1.json").unlink()
    start()
    assert "clip-000002.zip" not in files()


def test_each_damaged_save_gets_a_name_of_its_own(played, start, folder, files, capsys):
    for name in ("save.damaged-1.json", "save.json", "save.backup.json"):
        write(folder / name, name)
    start().run("expect Open.learned == false")
    assert "has no backup to load, so the game starts anew" in capsys.readouterr().err
    aside = [files()[f"save.damaged-{number}.json"] for number in (1, 2, 3)]
    assert aside == [b"save.damaged-1.json", b"save.json", b"save.backup.json"]


@pytest.mark.parametrize(
    "lines", ["restart\nexpect gate.status == Open", "teleport 1 1\nsave"], ids=["read", "written"]
)
def test_a_save_damaged_during_play_is_set_aside_too(lines, played, start, folder, files):
    with start() as game:
        write(folder / "save.json", "{")
        game.run(lines)
    assert files()["save.damaged-1.json"] == b"{"
    start().run("expect Open.learned == true")


def test_a_save_as_an_editor_leaves_it_loads(played, start, folder, files, capsys):
    edited = b"\xef\xbb\xbf" + files()["save.json"].replace(b"\n", b"\r\n")
    (folder / "save.json").write_bytes(edited)
    start().run("expect Close.learned == true")
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("name", ["save.json", "save.backup.json"])
def test_a_newer_save_is_refused_and_left_alone(name, played, folder, files):
    write(folder / name, '{"version": 2}')
    before = files()
    result = rephrased("run", "-", "--saves", folder, input="save")
    assert result.returncode == 2
    assert f"{folder / name}: is version 2, and this release reads version 1" in result.stderr
    assert files() == before


def test_a_file_is_refused_as_a_folder(start, tmp_path):
    with pytest.raises(BadInput, match="is not a folder"):
        start(write(tmp_path / "notes.txt", "text"))


@pytest.mark.parametrize("room", [0, 1])
def test_a_full_disk_leaves_the_save_and_the_backup(room, played, start, files, capsys):
    before = files()
    with full_disk(room), start() as game:
        game.run("teleport 1 1\nsave")
    assert game.store.has_lost_work
    (message,) = capsys.readouterr().err.splitlines()
    assert "save.json: cannot be written: No space left on device" in message
    assert files() == before


def test_a_full_disk_changes_no_trace_and_sweeps_no_clip_of_the_save_on_it(played, start, files):
    before = files()
    with full_disk(), start() as game:
        plain = start(None)
        plain.restore(game.snapshot())
        for verb in ("open", "close") * 4:
            assert game.say(verb) == plain.say(verb)
            assert game.run("save\nrestart") == plain.run("save\nrestart")
        assert game.hash() == plain.hash()
    assert files() == before


def test_a_clip_that_only_the_save_on_a_full_disk_refers_to_is_spared(start, files):
    with start() as game:
        for verb in ("open", "close", "open"):
            game.say(verb)
        game.run("save")
    with full_disk(), start() as game:
        for verb in ("close", "open") * 5:
            game.say(verb)
            game.run("save")
        game.run("expect clip.3.stored == false")
    assert "clip-000003.zip" in files()


def test_what_failed_is_written_once_there_is_room(start, capsys):
    with start() as game:
        with full_disk():
            game.say("open", [(0, b"opening")])
            game.run("save")
            game.wait_for_disk()
        assert "No space left on device" in capsys.readouterr().err
    assert not game.store.has_lost_work
    assert "save.json: has now been written" in capsys.readouterr().err
    assert start().store.read_clip(1).frames == ((0, b"opening"),)


def test_a_save_does_not_count_on_a_clip_that_could_not_be_written(start, folder):
    (folder / "clip-000001.zip.partial").mkdir(parents=True)
    with start() as game:
        game.say("open")
        game.run("save")
    start().run("expect gate.status == Open\nexpect Open.first_clip == none")


@pytest.mark.skipif(os.name != "posix", reason="needs the permissions of POSIX")
@pytest.mark.parametrize("lock_mode", [0o444, 0o666], ids=["lock read-only", "lock writable"])
def test_a_read_only_folder_loads_and_says_that_it_cannot_save(
    lock_mode, played, start, folder, files, capsys
):
    write(folder / "save.json", "{")
    user = os.geteuid()
    with tempfile.TemporaryDirectory() as name:  # Unlike pytest's, any user can reach this one.
        copy = shutil.copytree(folder, Path(name), dirs_exist_ok=True)
        (copy / "profile.lock").chmod(lock_mode)
        copy.chmod(0o555)
        os.seteuid(user or 65534)  # Root may write anywhere.
        try:
            with start(copy) as game:
                game.run("expect gate.status == Open\nteleport 1 1\nsave")
        finally:
            os.seteuid(user)
        assert {path.name: path.read_bytes() for path in copy.glob("*.[jz]*")} == files()
    assert game.store.has_lost_work
    assert "Permission denied" in capsys.readouterr().err


def test_data_is_flushed_before_it_replaces_a_save(played, start, monkeypatch):
    game, steps, replace = start(), [], Path.replace
    monkeypatch.setattr(os, "fsync", lambda descriptor: steps.append(os.fstat(descriptor).st_size))
    monkeypatch.setattr(Path, "replace", lambda path, to: (steps.append(to), replace(path, to)))
    game.run("teleport 1 1\nsave")
    game.close()
    backup_size, save_size, backup, save = steps[:4]
    assert (backup.name, backup.stat().st_size) == ("save.backup.json", backup_size)
    assert (save.name, save.stat().st_size) == ("save.json", save_size)
