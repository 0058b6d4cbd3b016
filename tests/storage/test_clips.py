import io
import random
import zipfile
from concurrent.futures import Future

import pytest
from support import kinds, write

from rephrased_sim.basics.problems import BadInput
from rephrased_sim.storage.clip_format import clip_to_bytes, read_clip
from rephrased_sim.storage.clips import MOST_FRAMES, Clip, Frame

CLIP = Clip(7, 120, (32, 18), 30.0, (Frame(0.05, b"a"), Frame(0.1, b"b"), Frame(1.5, b"c")))


def newer(data):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w") as new:
        new.writestr("clip.json", old.read("clip.json").replace(b'"version": 2', b'"version": 3'))
    return stream.getvalue()


def test_playback_follows_timestamps_through_a_hitch_and_loops():
    moments = (0, 0.099, 0.1, 1.49, 1.5, 1.99, 2, 2.1 + 1e-9, 7.6)
    assert b"".join(CLIP.frame_at(moment).jpeg for moment in moments) == b"aabbccabc"
    assert CLIP.frame_at(2.1, loop=False).jpeg == b"c"
    assert Clip(1, 120).frame_at(0) is None


def test_recordings_are_kept_across_a_reload(played, start):
    game = start()
    clip = game.store.read_clip(game.get("Close.first_clip"))
    assert (clip.id, clip.frame_size, clip.frames_per_second) == (2, (32, 18), 30)
    assert clip.frames == ((0, b"closing"),)
    assert 2 <= clip.seconds <= 3
    assert "playback.loop" in kinds(game.run("palace focus Close\nwait 3s"))


def test_the_throw_away_store_plays_clips_and_forgets_the_unlinked(start):
    game = start(None)
    for verb in ("open", "close") * 6:
        game.say(verb, [(0, verb.encode())])
    assert game.store.read_clip(1).frames == ((0, b"open"),)
    assert game.store.read_clip(3) is None


def test_play_does_not_wait_for_compression_and_a_failed_frame_is_left_out(start, capsys):
    slow, failed = Future(), Future()
    with start() as game:
        game.never_wait()
        game.say("open", [(0, slow), (0.5, failed), (1, b"last")])
        game.run("save\nwait 1s")
        slow.set_result(b"first")
        failed.set_exception(MemoryError())
    assert "1 of its 3 frames could not be compressed" in capsys.readouterr().err
    assert start().store.read_clip(1).frames == ((0, b"first"), (1, b"last"))


def test_a_clip_stops_taking_frames_at_the_cap(start):
    game = start()
    game.say("open", [(frame / 1000, b"x") for frame in range(MOST_FRAMES + 50)])
    assert len(game.store.read_clip(1).frames) == MOST_FRAMES


def test_a_dropped_clip_is_never_written(start, files):
    with start() as game:
        game.say("close", [(0, b"nothing happens")])
    assert list(files()) == ["save.json"]


def test_a_recording_sweeps_the_clips_that_nothing_refers_to(start, files):
    game = start()
    for verb in ("open", "close") * 5:
        game.say(verb)
    game.wait_for_disk()
    # The last success pushed out clip 4, which waits for the next sweep.
    assert sorted(files()) == [f"clip-{clip:06}.zip" for clip in (1, 2, 4, 5, 6, 7, 8, 9, 10)]


def test_the_sweep_at_the_start_touches_only_our_own_unlinked_clips(played, start, folder, files):
    for name in ("clip-000008.zip", "clip-9.zip", "clip-000009.zip.old", "holiday.partial"):
        write(folder / name, "not a clip")
    (folder / "clip-000010.zip").write_bytes(newer(clip_to_bytes(Clip(10, 120))))
    (folder / "clip-000011.zip").write_bytes(clip_to_bytes(CLIP))
    before = files()
    (folder / "clip-000007.zip").write_bytes(clip_to_bytes(CLIP))
    write(folder / "clip-000003.zip.partial", "half")
    game = start()
    assert files() == before
    game.say("open")
    assert game.get("Open.newest_clip") == 12


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda _: b"", "is damaged"),
        (lambda data: data[:-40], "is damaged"),
        (newer, "is version 3"),
    ],
)
def test_a_bad_clip_gives_an_empty_plaque_and_is_left_alone(
    damage, cause, played, start, folder, files, capsys
):
    path = folder / "clip-000002.zip"
    path.write_bytes(damage(path.read_bytes()))
    before = files()
    with start() as game:
        game.run("palace focus Door\nexpect event playback.missing clip=2")
        game.run("expect event playback.start clip=1\nexpect Close.first_clip == 2")
    assert f"{path}: {cause}" in capsys.readouterr().err
    assert files() == before


def test_a_clip_that_has_gone_is_missing_after_a_restart(played, start, folder):
    game = start()
    (folder / "clip-000002.zip").unlink()
    game.run("restart\npalace focus Close\nexpect event playback.missing clip=2")


def test_a_damaged_frame_is_found_when_the_clip_is_played(played, start, folder, capsys):
    path = folder / "clip-000002.zip"
    path.write_bytes(path.read_bytes().replace(b"closing", b"clos1ng"))
    assert start().store.read_clip(2) is None
    assert f"{path}: is damaged" in capsys.readouterr().err


def test_any_changed_byte_is_refused_or_harmless(tmp_path):
    data, path, dice, refused = clip_to_bytes(CLIP), tmp_path / "clip.zip", random.Random(1), 0
    for at in range(len(data)):
        path.write_bytes(data[:at] + bytes([data[at] ^ dice.randrange(1, 256)]) + data[at + 1 :])
        try:
            assert read_clip(path, CLIP.id) == CLIP
        except BadInput:
            refused += 1
    assert refused > len(data) // 2
