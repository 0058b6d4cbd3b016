"""Sound files as programs really write them, and those that cannot be played."""

import struct

import numpy as np
import pytest

soundfile = pytest.importorskip("soundfile")

from rephrased_render.sound.files import read_recording  # noqa: E402

from rephrased_sim.basics.problems import BadInput  # noqa: E402


def tone(path, kind="WAV", subtype=None, rate=48_000, channels=1, seconds=2):
    path.parent.mkdir(exist_ok=True)
    wave = 0.25 * np.sin(np.arange(int(seconds * rate)) * 2 * np.pi * 440 / rate)
    soundfile.write(path, wave[:, None].repeat(channels, 1), rate, subtype, format=kind)
    return path


@pytest.mark.parametrize(
    ("kind", "subtype", "rate", "channels"),
    [
        ("WAV", "PCM_U8", 8000, 1),
        ("WAV", "PCM_16", 44_100, 2),
        ("WAV", "DOUBLE", 22_050, 2),
        ("WAV", "MS_ADPCM", 22_050, 1),
        ("WAVEX", "PCM_24", 192_000, 6),
        ("OGG", "VORBIS", 44_100, 2),
        ("OGG", "OPUS", 48_000, 1),
        ("FLAC", "PCM_24", 96_000, 2),
        ("MP3", "MPEG_LAYER_III", 44_100, 2),
        ("AIFF", "PCM_16", 11_025, 1),
    ],
)
def test_any_rate_depth_and_channels_give_the_same_tone(tmp_path, kind, subtype, rate, channels):
    tone(tmp_path / "own", kind, subtype, rate, channels)
    recording = read_recording([tmp_path], "own", 60)
    for side in np.concatenate(recording.blocks).T / 32768:
        seconds = len(side) / recording.rate
        assert seconds == pytest.approx(2, abs=0.06)
        assert abs(np.fft.rfft(side)).argmax() / seconds == pytest.approx(440, abs=1)
        assert 0.2 < abs(side).max() < 0.7


def test_a_wav_that_was_written_to_a_pipe_is_whole(tmp_path):
    file = tone(tmp_path / "own")
    data, unknown = file.read_bytes(), struct.pack("<I", 0xFFFFFFFF)
    file.write_bytes(data[:4] + unknown + data[8:40] + unknown + data[44:])
    assert sum(map(len, read_recording([tmp_path], "own", 60).blocks)) == 96_000


def halved(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size * 3 // 4])


def swollen(file):
    with tone(file).open("ab") as stream:
        stream.truncate(129 << 20)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda file: None, 'there is no file "own"'),
        (lambda file: file.touch(), '"own" is empty'),
        (lambda file: file.write_text("Dear diary"), "is damaged, or is not OGG, WAV"),
        (lambda file: file.write_text("version https://git-lfs.github.com/"), "run git lfs pull"),
        (lambda file: halved(tone(file)), "it is cut short"),
        (lambda file: halved(tone(file, "OGG", seconds=9)), "it is cut short"),
        (lambda file: halved(tone(file, "FLAC")), "is damaged"),
        (lambda file: tone(file, seconds=0), "holds no sound"),
        (lambda file: tone(file, rate=4000, seconds=61), "lasts 61.0 s; the limit is 60 s"),
        (lambda file: tone(file, rate=1000), "has a rate of 1000 Hz"),
        (lambda file: tone(file, channels=9), "has 9 channels"),
        (swollen, "is larger than the limit of 128 MiB"),
    ],
)
def test_a_file_that_cannot_be_played_is_refused_with_its_cause(tmp_path, make, cause):
    make(tmp_path / "own")
    with pytest.raises(BadInput, match=cause):
        read_recording([tmp_path], "own", 60)


def test_a_bad_file_is_a_fault_where_it_is_named_and_music_may_be_longer(reported, tmp_path):
    tone(tmp_path / "team" / "long.wav", rate=4000, seconds=61)
    files = {
        "levels/hall.toml": 'par = 0\nmusic = "long.wav"',
        "levels/yard.toml": 'par = 0\nmusic = "gone.ogg"',
        "chapters.toml": '[chapters.marsh]\nmusic = "lost.ogg"',
        "sounds.toml": '[sounds.own]\nevent = "solved"\nfile = "long.wav"',
    }
    assert reported(files) == [
        'fault team/chapters.toml:2: chapters.marsh.music: there is no file "lost.ogg" in team',
        'fault team/levels/yard.toml:2: music: there is no file "gone.ogg" in team',
        'fault team/sounds.toml:3: sounds.own.file: "long.wav" lasts 61.0 s; the limit is 60 s',
    ]
