"""An installed package adds a behaviour. The example is the manual's own."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from support import PROJECT, rephrased, simulate, write

from rephrased_sim import BadInput, Simulation
from rephrased_sim.check.checking import check
from rephrased_sim.content.loading.folders import load_content
from rephrased_sim.solver.bounds.courses import course_of
from rephrased_sim.solver.solving import examine

PAGE = (PROJECT / "docs/behaviours.md").read_text("utf-8")
SWAY, METADATA, DEVICE = re.findall(r"```\w+\n(.*?)```", PAGE, re.DOTALL)
(ENTRY,) = tomllib.loads(METADATA)["project"]["entry-points"]["rephrased.behaviours"].items()
PASSAGE = '''
par = 1
start = [1, 1]
known = ["Rise", "Stone"]
map = """
##########
#........#
#........#
##########
"""
objects = [{ id = "rock", noun = "Stone", device = "swaying_stone", x = 4, y = 1.5, size = 2 }]
exits = [{ id = "out", x = 8, y = 1 }]
'''
SHOVE = """
place object rock Stone 3 0 device=swaying_stone
learn Rise Stone
teleport 3 2
draw Rise
draw Stone
settle
expect player.y > 3.5
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lay a distribution out as an installer does."""
    site = tmp_path / "site"
    site.mkdir()
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)
    write(Path("team/devices.toml"), DEVICE)

    def package(code=SWAY, name="rephrased-sway", entry=f"{ENTRY[0]} = {ENTRY[1]}"):
        info = site / f"{name.replace('-', '_')}-1.dist-info"
        write(info / "METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        write(info / "entry_points.txt", f"[rephrased.behaviours]\n{entry}\n")
        write(site / "sway.py", code)

    yield package
    sys.modules.pop("sway", None)


def test_its_motion_pushes_the_player_beyond_the_devices_looks(install):
    install()
    simulate(SHOVE, content="team")


def test_worker_processes_and_pytest_see_it(install):
    install()
    write(Path("rephrased.toml"), 'content = ["team"]')
    for name in "ab":
        write(Path(f"scenarios/{name}.scenario"), SHOVE)
    ran = rephrased("run", "scenarios", "--jobs", "2")
    assert ran.returncode == 0, ran.stderr
    command = [sys.executable, "-m", "pytest", "-q", "scenarios", "--snapshot-update"]
    assert "2 passed" in subprocess.run(command, capture_output=True, text=True).stdout


def test_the_solver_uses_it_and_says_what_it_left_untried(install):
    install()
    findings = examine(write(Path("passage.toml"), PASSAGE), content="team", softlocks=False)
    assert (findings.verdict, findings.fewest) == ("solved", 1)
    assert any("sway of the package rephrased-sway" in kind for kind in findings.untried)


def test_the_proof_holds_a_motion_to_its_ticks_only_if_nothing_can_stop_it(install):
    install()
    simulation = Simulation(write(Path("passage.toml"), PASSAGE), content="team")
    stage = simulation.session.state.scene.stage
    rock = stage.receivers["rock"]

    def is_wild(*verbs):
        rules = [rule for rule in rock.noun.all_rules if rule.verb in verbs]
        return course_of(stage.content, rock, rock.initial, rules).is_wild

    assert not is_wild("Rise")
    assert is_wild("Rise", "Freeze")


def test_no_package_is_looked_for_until_content_asks(install):
    install()
    program = (
        "import sys, rephrased_sim\nrephrased_sim.Simulation('workshop_bridge')\n"
        "assert not {'sway', 'rephrased_sim.content.loading.packages'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"code": "import missing_module"}, "cannot be loaded from sway:Sway: ModuleNotFound"),
        ({"code": "raise SystemExit(3)"}, "SystemExit"),
        ({"code": "Sway = 1"}, "not a subclass"),
        ({"code": SWAY.replace("@attrs.frozen", "")}, "needs the decorator"),
        ({"code": SWAY.replace("def pose", "def posed")}, "no pose method"),
        ({"code": SWAY.replace(": Length", ": float")}, "its key distance must be"),
        ({"code": SWAY.replace("return self.distance", "return 0.5")}, "needs whole numbers"),
        ({"code": SWAY.replace("return self.distance", "return 1 / 0")}, "ZeroDivisionError"),
        ({"entry": "sway = sway:Sway\nRise = sway:Sway"}, "has the name of a built-in one"),
        ({"entry": "sway"}, "entry points of the package"),
    ],
)
def test_a_broken_package_is_named_where_content_asks_for_it(install, changes, told):
    install(**changes)
    with pytest.raises(BadInput) as caught:
        load_content([Path("team")])
    (problem,) = caught.value.problems
    assert (Path(problem.file).name, problem.line) == ("devices.toml", 3)
    assert told in problem.message
    assert "rephrased-sway" in problem.message


def test_two_packages_cannot_share_a_name(install):
    install()
    install(name="other")
    with pytest.raises(BadInput, match="the packages other and rephrased-sway each add"):
        load_content([Path("team")])


def test_a_wrong_kind_or_key_is_the_designers_mistake(install):
    install()
    for old, new, told in [
        ('"sway"', '"swey"', "did you mean sway"),
        ("distance = 3", "distance = -3", "behaviour.distance: expected a length"),
    ]:
        with pytest.raises(BadInput, match=told):
            load_content([write(Path("team/devices.toml"), DEVICE.replace(old, new)).parent])


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("return self.distance", "return 100", "beyond its reach"),
        ("+ aside", "+ aside / 1", "only an int"),
        ("transforms=moved", "transforms=moved[1:]", "must keep every part"),
        ("transforms=moved", "travel=-1", "beyond an end of the path"),
        ("transforms=moved", "lift=1 // (elapsed - 7) * 0", "failed in tick 7 of 300"),
        ("return attrs.evolve(look, transforms=moved)", "pass", "NoneType, not a Pose"),
        (
            "transforms=moved",
            "styles=tuple(attrs.evolve(style, solid=True) for style in look.styles)",
            "that no look has solid",
        ),
    ],
)
def test_check_meets_a_pose_that_the_engine_cannot_take(install, old, new, told):
    install(SWAY.replace(old, new))
    (problem,), _ = check([], [Path("team")])
    assert problem.line == 3
    assert "rephrased-sway" in problem.message
    assert told in problem.message
