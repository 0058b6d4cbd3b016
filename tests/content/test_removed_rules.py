"""A later folder can remove a rule that it inherits."""

import json
from pathlib import Path

import pytest
from support import simulate, write

from rephrased_sim import BadInput
from rephrased_sim.cli.main import main
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.qa.coverage import points_of

NO_RISE = '[words.Stone]\nremoved_rules = [{ verb = "rise", from = "normal" }]'
NO_MENDING = '[words.Mirror]\nremoved_rules = [{ verb = "Repair", from = "Broken" }]'
SHATTER = """
[words.Stone]
rules = [{ verb = "Close", from = "Normal", to = "Dirty" }]
[devices.stone]
looks = [{ status = "Dirty" }]
performances = [{ to = ["Dirty"], duration = 1 }]
"""


@pytest.fixture
def folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *texts: [write(Path(f"f{n}/{n}.toml"), t).parent for n, t in enumerate(texts)]


def command(name, folders, *more):
    return main([name, *more, *(f"--content={folder}" for folder in folders)])


@pytest.mark.parametrize(
    ("text", "thing", "sentence"),
    [
        (NO_RISE, "Stone 3 0", "Rise Stone"),
        (NO_MENDING, "Mirror 3 0 status=Broken", "Repair Mirror"),
    ],
)
def test_the_sentence_is_refused_and_its_status_can_still_be_placed(folders, text, thing, sentence):
    drawn = "\n".join(f"draw {word}" for word in sentence.split())
    lines = f"place object it {thing}\nlearn {sentence}\n{drawn}\nsettle"
    shipped, without = (simulate("", content=content).run(lines) for content in ([], folders(text)))
    assert [event.reason for event in without if event.kind == "rejected"] == ["no_rule"]
    assert not [event for event in shipped if event.kind == "rejected"]


def test_a_still_later_folder_can_bring_it_back(folders):
    back = '[words.Stone]\ntemporary_rules = [{ verb = "Rise", from = "Normal" }]'
    assert ("Rise", "Normal") not in load_content(folders(NO_RISE, "[words.Stone]")).words[
        "Stone"
    ].cells
    assert ("Rise", "Normal") in load_content(folders(NO_RISE, back)).words["Stone"].cells


@pytest.mark.parametrize(
    ("texts", "told"),
    [
        (
            [NO_RISE, NO_RISE],
            "1.toml:2: words.Stone.removed_rules[1]: Stone inherits no rule for Rise from Normal "
            "to remove; it has Rise from Moved",
        ),
        ([NO_RISE.replace("Stone", "Door")], "Door inherits no rule for Rise from Normal"),
        ([NO_RISE.replace("Stone", "Open")], "only a noun has"),
        (
            [f'{NO_RISE}\nrules = [{{ verb = "Rise", from = "Normal", to = "Moved" }}]'],
            "0.toml:2: words.Stone.removed_rules[1]: Stone is also given a rule",
        ),
    ],
)
def test_a_removal_that_removes_nothing_is_an_error(folders, texts, told):
    with pytest.raises(BadInput) as caught:
        load_content(folders(*texts))
    assert len(caught.value.problems) == 1
    assert told in str(caught.value)


def test_check_blames_no_one_for_what_presented_the_rule(folders, capsys):
    removal = '[words.Stone]\nremoved_rules = [{ verb = "Close", from = "Normal" }]'
    copy = '[devices.pebble]\nlike = "stone"'
    assert command("check", folders(SHATTER, removal, copy)) == 0
    # Only the rooms in which a mirror must be mended are the worse for this.
    assert command("check", folders(NO_MENDING)) == 1
    assert all("4_hall_of_mirrors" in line for line in capsys.readouterr().err.splitlines())


def test_matrix_and_coverage_leave_it_out(folders, capsys):
    removal = '[words.Stone]\nremoved_rules = [{ verb = "Close", from = "Normal" }]'
    added, removed = folders(SHATTER, removal)

    def cells(*team):
        assert command("matrix", team, "Stone", "--format=json") == 0
        return {(row["verb"], row["from"]) for row in json.loads(capsys.readouterr().out)}

    assert cells(added) - cells(added, removed) == {("Close", "Normal")}

    def points(*team):
        return set(points_of(load_content(team), with_shipped=True))

    lost = points(added) - points(added, removed)
    assert sorted((point.group, point.name) for point in lost) == [
        ("Matrix cells", "Close from Normal to Dirty"),
        ("Performances", "any verb to Dirty"),
    ]
