"""The licences that go with the built game follow from the files that are in it."""

import json
import tomllib
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest
from shipping.notices import Unlicensed, gather, write_notices
from support import PROJECT, write


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Return a function that installs a made-up package as the only one, and gives its files."""
    site = tmp_path / "site-packages"
    monkeypatch.setattr(
        "importlib.metadata.distributions",
        lambda: map(PathDistribution, site.glob("*.dist-info")),
    )

    def install(name, files, licence="MIT"):
        for file, text in files.items():
            write(site / file, text)
        record = site / f"{name}-1.0.dist-info"
        write(record / "METADATA", f"Name: {name}\nVersion: 1.0\nLicense: {licence}\n")
        write(record / "RECORD", "".join(f"{file},,\n" for file in files))
        return [site / file for file in files]

    return install


def written(files, folder):
    write_notices(gather(files), folder)
    texts = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_text("utf-8") for file in texts}


def test_each_bundled_package_brings_all_its_texts_and_no_other_does(install, tmp_path):
    code, *_ = install("lute", {"lute/a.py": "", "lute/LICENSE": "A", "lute/peg/LICENSE": "B"})
    install("harp", {"harp/a.py": "", "harp/COPYING": "C"})
    texts = written([code, Path(json.__file__)], tmp_path / "out")
    assert (texts["lute/LICENSE.txt"], texts["lute/peg-LICENSE.txt"]) == ("A", "B")
    assert {name.partition("/")[0] for name in texts} == {"lute", "Python", "README.txt"}
    assert any("PYTHON SOFTWARE FOUNDATION" in text for text in texts.values())
    assert "lute 1.0\n    Licence: MIT\n    Text: lute\n" in texts["README.txt"]


def test_a_library_in_a_package_brings_those_of_all_that_is_linked_into_it(install, tmp_path):
    files = install("lute", {"lute/libsndfile_x64.dll": "", "lute/LICENSE": "A"})
    texts = written(files, tmp_path / "out")
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in texts["mpg123/LGPL-2.1.txt"]
    assert "Xiph" in texts["Ogg and Vorbis/Ogg_and_Vorbis.txt"]
    assert "Source: https://github.com/libsndfile/libsndfile" in texts["README.txt"]


def test_a_library_that_its_package_covers_is_listed_with_that_package(install, tmp_path):
    files = install("lute", {"lute/libfreetype-1a.so.6": "", "lute/LICENSE": "FREETYPE"})
    index = written(files, tmp_path / "out")["README.txt"]
    assert "FreeType\n    Licence: FTL\n    Text: lute\n" in index


@pytest.mark.parametrize(
    ("files", "licence", "fault"),
    [
        ({"lute/a.py": "", "lute/license.py": ""}, "MIT", "lute 1.0: .* no licence file"),
        ({"lute/Strings.DLL": "", "lute/LICENSE": "A"}, "MIT", "Strings.DLL: .* no row"),
        ({"lute/libstrings.so.1.2": "", "lute/LICENSE": "A"}, "MIT", "so.1.2: .* no row"),
        ({"lute/libfreetype-1a.so.6": "", "lute/LICENSE": "A"}, "MIT", "leave out FreeType"),
        ({"lute/a.py": "", "lute/LICENSE": "A"}, "LGPL-3.0", "lute: .* list its source"),
    ],
)
def test_what_has_no_licence_is_refused_by_name(install, files, licence, fault):
    with pytest.raises(Unlicensed, match=fault):
        gather(install("lute", files, licence))


def test_a_file_from_nowhere_is_refused(install, tmp_path):
    with pytest.raises(Unlicensed, match=r"stray\.ttf: it belongs to no installed package"):
        gather([tmp_path / "stray.ttf"])


def test_the_table_names_each_text_that_is_kept_and_no_other():
    folder = PROJECT / "tools/shipping"
    rows = tomllib.loads((folder / "libraries.toml").read_text("utf-8"))["libraries"].values()
    named = {text for row in rows for text in row.get("texts", ())}
    assert named == {file.name for file in (folder / "licences").iterdir()}
    assert all(row["source"] for row in rows if "GPL" in row["licence"])
