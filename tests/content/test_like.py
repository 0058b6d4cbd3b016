"""A record with `like` starts as a copy of another."""

import pytest
from support import simulate, write

from rephrased_sim import BadInput
from rephrased_sim.basics import limits
from rephrased_sim.content.loading.folders import load_content

SLOW = """
[devices.slow]
like = "Door"
performances = [{ to = ["Open"], duration = 4, animate = true }]
looks = [{ status = "Closed", parts = [{ part = "shutter", materials = ["ice"] }] }]
"""
SLAB = 'parts = [{ name = "slab", size = [1, 1, 1] }]'


@pytest.fixture
def load(tmp_path):
    def folders(*texts):
        return load_content(
            write(tmp_path / str(index) / f"{index}.toml", text).parent
            for index, text in enumerate(texts)
        )

    return folders


def test_a_copy_merges_its_rows_and_leaves_its_model_alone(load):
    devices = load(SLOW).devices
    slow, door = devices["slow"], devices["door"]
    assert door == load_content().devices["door"]
    assert (slow.name, slow.parts) == ("slow", door.parts)
    assert slow.look("Open") == door.look("Open")
    assert slow.look("Closed").styles[0].materials == ("ice",)
    assert slow.performance("Open", "Closed", "Open").duration == 240
    assert slow.performance("Close", "Open", "Closed").duration == 90


def test_a_chain_copies_its_model_as_the_last_folder_leaves_it(load):
    devices = load(f'[devices.slower]\nlike = "slow"\n{SLOW}', "[devices.door]\nsize = 3").devices
    assert devices["slower"].size == (3000, 3000)
    assert devices["slower"].performances == devices["slow"].performances


@pytest.mark.parametrize("remade", [SLAB, 'like = "swing_gate"'])
def test_older_copies_keep_the_model_that_a_later_folder_remakes(load, remade):
    before = load(SLOW).devices
    devices = load(SLOW, f'[devices.door]\n{remade}\n[devices.mine]\nlike = "door"').devices
    assert devices["mine"].parts == devices["door"].parts != before["door"].parts
    assert (devices["slow"], devices["cracked_door"]) == (before["slow"], before["cracked_door"])


def test_a_team_can_remake_every_device_that_a_shipped_one_copies(load):
    shipped = load_content().devices
    written_in = {name: one.source.writers["parts"].keys[1] for name, one in shipped.items()}
    models = {model for name, model in written_in.items() if model != name}
    optical = {name for name in models if shipped[name].beam or shipped[name].mirror}
    tables = (f"[devices.{name}]\n{SLAB}\n" for name in sorted(models - optical))
    devices = load("".join(tables)).devices
    assert [part.name for part in devices["stone"].parts] == ["slab"]
    assert devices["cracked_stone"] == shipped["cracked_stone"]


def test_a_later_like_starts_the_record_afresh(load):
    devices = load(SLOW, '[devices.slow]\nlike = "stone"', "[devices.slow]\nsize = 3").devices
    assert devices["slow"].performances == devices["stone"].performances
    assert (devices["slow"].noun, devices["slow"].size) == ("Stone", (3000, 3000))


def test_a_noun_like_another_answers_the_same_verbs(tmp_path):
    write(
        tmp_path / "gate.toml",
        '[words.Gate]\nlike = "Door"\ndevice = "gate"\nglyph.parts = ["rim1", "rim5"]\n'
        '[devices.gate]\nlike = "door"\nnoun = "Gate"',
    )
    lines = "learn Open Gate\nplace object g Gate 3 0\ndraw Open\ndraw Gate\nsettle"
    simulate(f"{lines}\nexpect g.status == Open", content=tmp_path)


@pytest.mark.parametrize(
    ("texts", "told"),
    [
        (
            ['[devices.a]\nlike = "dor"'],
            ['0.toml:2: devices.a.like: unknown device "dor"; did you'],
        ),
        (["[devices.a]\nlike = 1"], ["0.toml:2: devices.a.like: expected text"]),
        (['[devices.door]\nlike = "door"'], ["door cannot be like itself"]),
        (
            ['[devices.a]\nlike = "b"', '[devices.b]\nlike = "a"'],
            ["ring: b is like a is like b", "ring: a is like b is like a"],
        ),
        (
            ['[devices.a]\nlike = "door"\nsize = "x"', '[devices.b]\nlike = "a"'],
            ["0.toml:3: devices.a.size: expected a number"],
        ),
        ([SLOW, '[devices.b]\nlike = "slow"\npath = 1'], ["1.toml:3: devices.b.path: expected"]),
    ],
)
def test_a_mistake_is_told_once_where_it_was_written(load, texts, told):
    with pytest.raises(BadInput) as caught:
        load(*texts)
    for problem, part in zip(caught.value.problems, told, strict=True):
        assert part in str(problem)


def test_a_chain_has_a_limit(load):
    def chain(links):
        rows = (f'[devices.d{n + 1}]\nlike = "d{n}"' for n in range(1, links))
        return "\n".join(('[devices.d1]\nlike = "door"', *rows))

    assert f"d{limits.LIKE_CHAIN}" in load(chain(limits.LIKE_CHAIN)).devices
    with pytest.raises(BadInput, match="a chain of like has at most"):
        load(chain(limits.LIKE_CHAIN + 1))
