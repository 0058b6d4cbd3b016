"""The built wheel holds all that it needs."""

import os
import subprocess
import sys
import zipfile

from support import PROJECT, rephrased


def test_the_wheel_runs_a_scenario_from_any_folder_with_no_graphics_package(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=PROJECT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    installed = tmp_path / "site"
    zipfile.ZipFile(wheel).extractall(installed)
    for package in ("moderngl", "pygame", "PIL"):
        (installed / f"{package}.py").write_text("raise ImportError")
    shipped = {path.relative_to(PROJECT / "render") for path in (PROJECT / "render").rglob("*.*")}
    assert all((installed / path).exists() for path in shipped if path.suffix != ".pyc")
    data = (PROJECT / "rephrased_sim/content/data").rglob("*.*")
    assert all((installed / path.relative_to(PROJECT)).exists() for path in data)
    data = (PROJECT / "rephrased_sim" / "content" / "data").rglob("*.*")
    assert all((installed / path.relative_to(PROJECT)).exists() for path in data)

    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(installed)}}
    where = [sys.executable, "-c", "import rephrased_sim; print(rephrased_sim.__file__)"]
    assert subprocess.check_output(where, text=True, **options).startswith(str(installed))
    result = rephrased("run", PROJECT / "scenarios" / "second_playable.scenario", **options)
    assert result.returncode == 0, result.stderr
    assert "the level is solved" in result.stdout
