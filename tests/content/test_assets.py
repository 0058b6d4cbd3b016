import unicodedata

import pytest

from rephrased_sim.basics.problems import BadInput, Severity
from rephrased_sim.check.assets import AssetKind, check_assets
from rephrased_sim.content.assets import find_asset
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.content.loading.structuring import structure
from rephrased_sim.content.schema.asset_paths import AssetPath
from rephrased_sim.content.schema.sources import parse_table

MIB = 1 << 20


def put(path, data=b"x"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("text", ["art/Bell.glb", "art\\Bell.glb", "./art//Bell.glb"])
def test_a_path_takes_either_slash(text):
    assert structure(text, AssetPath, None) == "art/Bell.glb"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("/art/a.png", "not a path from the content folder"),
        ("C:\\art\\a.png", "not a path from the content folder"),
        ("\\\\server\\a.png", "not a path from the content folder"),
        ("file://a.png", "not a path from the content folder"),
        ("art/../../a.png", "has a .. in it"),
        ("art\tower.glb", "write / between folders"),
        ("", "expected the path of a file"),
    ],
)
def test_a_path_stays_inside_its_folder(text, cause):
    with pytest.raises(BadInput, match=cause):
        structure(text, AssetPath, None)


def test_the_latest_folder_that_has_the_file_gives_it(tmp_path):
    folders = [tmp_path / name for name in "abc"]
    files = [put(folder / "art/a.png") for folder in folders[:2]]
    put(folders[2] / "art/other.png")
    assert find_asset(folders, "art/a.png", MIB) == files[1]


def test_accents_match_however_the_disk_encodes_them(tmp_path):
    file = put(tmp_path / unicodedata.normalize("NFD", "é.png"))
    assert find_asset([tmp_path], structure("é.png", AssetPath, None), MIB).samefile(file)


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("Art/b.png", 'there is no file "Art/b.png" in '),
        ("Art", 'there is no file "Art" in '),
        ("Art/a.png/b", "there is no file"),
        ("art/A.png", 'wrong letter case: the file is "Art/a.png"'),
        ("Art/a.png", "larger than the limit of 1 MiB"),
    ],
)
def test_a_file_that_cannot_be_had_says_why(tmp_path, path, cause):
    put(tmp_path / "Art/a.png", bytes(MIB + 1))
    with pytest.raises(BadInput, match=cause):
        find_asset([tmp_path], path, MIB)


def test_without_the_play_extra_check_still_finds_what_is_missing(tmp_path):
    def open_it(content, path):
        raise ModuleNotFoundError(name="PIL")

    put(tmp_path / "a.png")
    put(tmp_path / "empty.toml", b"")
    source = parse_table("a = 1\nb = 2", "art.toml").source
    uses = [(source / "a", "a.png"), (source / "b", "b.png")]
    kind = AssetKind("pictures", MIB, open_it)
    unseen, missing = check_assets(load_content([tmp_path]), kind, uses)
    assert unseen.severity is Severity.WARNING
    assert "could not look inside the pictures" in unseen.message
    assert (missing.line, missing.severity) == (2, Severity.FAULT)
