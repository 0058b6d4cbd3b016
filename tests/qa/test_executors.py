import itertools
import multiprocessing
import socket
import sys

import pytest
from qa import chores
from qa.dask_cluster import running_cluster
from qa.samples import BOTH_ORDERS, FAILS, OPENS, SLOW_DOORS
from support import write

from rephrased_sim import BadInput, Failure
from rephrased_sim.qa.executors import open_executor


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("dask")) as running:
        yield running


@pytest.fixture
def mixed_suite(here):
    """Scenarios that lean on every kind of file, good and bad, by paths that only lead here."""
    write(here / "team/levels/hall.toml", "start = [1, 2]")
    write(here / "team/doors.toml", SLOW_DOORS)
    write(here / "own/levels/cellar.toml", "start = [3, 4]")
    write(here / "spoilt/words.toml", "[words.Door]\ndefinitoin = 'A way.'")
    write(here / "rooms/attic.toml", "start = [5, 6]")
    write(here / "rooms/bad.toml", "# A slip.\nstrat = [0, 0]")
    write(here / "steps/attic.steps", "level ../rooms/attic.toml\nsource 'né.steps'")
    write(here / "steps/né.steps", "show player.x\nexpect player.y == 0")
    for name, text in {
        "a": OPENS,
        "b": BOTH_ORDERS,
        "c": "level hall\nshow player.x",
        "d": "content ../own\nlevel cellar\nshow player.x",
        "e": "source ../steps/attic.steps",
        "f": "level ../rooms/bad.toml",
        "g": "level ../rooms/missing.toml",
        "h": "content ../spoilt",
        "i": "content ../nowhere",
        "j": "source nowhere.steps",
        "k": FAILS,
        "l": "level second_playable\nwait 1s",
        "m": "content ..\\own\nlevel ..\\rooms\\attic.toml\nsource ..\\steps\\attic.steps",
        "n": "source ../Steps/attic.steps",
        "o": "content ../OWN",
        "p": "level ../rooms/Attic.toml",
    }.items():
        write(here / f"scenarios/{name}.scenario", text)


def without_time(result):
    status, out, err = result
    return status, out, [line for line in err.splitlines() if " scenarios in " not in line]


@pytest.mark.usefixtures("mixed_suite")
def test_one_process_two_processes_and_a_cluster_print_the_same(command, cluster):
    run = ("run", "scenarios", "absent.scenario", "--hash", "--content", "team")
    alone = status, out, err = without_time(command(*run, "--jobs", 1))

    assert status == 2
    for wanted in ("player.x is 1", "player.x is 3", "player.x is 5", "+205t  gate settles"):
        assert wanted in out
    places = [line.split(": ")[0].replace("\\", "/") for line in err if not line.startswith(" ")]
    assert places == [
        "scenarios/../steps/né.steps:2",
        "scenarios/../rooms/bad.toml:2",
        "scenarios/g.scenario:1",
        "scenarios/../spoilt/words.toml:2",
        "scenarios/i.scenario:1",
        "scenarios/j.scenario:1",
        "scenarios/k.scenario:2",
        "scenarios/../steps/né.steps:2",
        "scenarios/n.scenario:1",
        "scenarios/o.scenario:1",
        "scenarios/p.scenario:1",
        "absent.scenario",
    ]
    assert without_time(command(*run, "--jobs", 2)) == alone
    assert without_time(command(*run, "--cluster", cluster.address)) == alone


@pytest.mark.usefixtures("mixed_suite")
def test_scenarios_that_travel_in_bundles_print_the_same(command, cluster, monkeypatch):
    run = ("run", "scenarios", "--content", "team")
    one_by_one = without_time(command(*run))
    monkeypatch.setattr("rephrased_sim.qa.running.batch._FEWEST_BUNDLES", 2)
    assert without_time(command(*run, "--cluster", cluster.address)) == one_by_one


def test_a_cluster_does_not_keep_the_content_of_an_earlier_run(command, here, cluster):
    write(here / "a.scenario", "level hall\nshow player.x")
    for x in (1, 2):
        write(here / "team/levels/hall.toml", f"start = [{x}, 0]")
        _, out, _ = command("run", "a.scenario", "--content", "team", "--cluster", cluster.address)
        assert f"player.x is {x}" in out


def test_a_cluster_lays_a_folder_once_by_whatever_paths_it_is_named(command, here, cluster):
    write(here / "rephrased.toml", 'content = ["team"]')
    write(here / "team/doors.toml", SLOW_DOORS)
    write(here / "a.scenario", f'content "{(here / "team").as_posix()}"{OPENS}')
    run = ("run", "a.scenario", "--hash")
    assert command(*run, "--cluster", cluster.address) == command(*run)


def test_coverage_is_the_same_on_a_cluster(command, here, cluster):
    write(here / "scenarios/a.scenario", OPENS)
    assert command("coverage", "--cluster", cluster.address) == command("coverage")


@pytest.mark.parametrize("kind", ["here", "processes", "cluster"])
def test_results_and_errors_come_in_the_order_of_their_tasks(kind, cluster):
    where = {"here": {"jobs": 1}, "processes": {"jobs": 2}, "cluster": {"cluster": cluster.address}}
    with open_executor(**where[kind]) as executor:
        assert list(executor.map(chores.square_slowest_first, [])) == []
        assert list(executor.map(chores.square_slowest_first, range(9))) == [
            number * number for number in range(9)
        ]
        results = executor.map(chores.refuse_three, range(6))
        assert list(itertools.islice(results, 3)) == [0, 1, 2]
        with pytest.raises(BadInput, match="three is refused"):
            next(results)
        assert list(executor.map(chores.refuse_three, [7, 8])) == [7, 8]


def test_losing_a_process_changes_nothing(tmp_path):
    mark = tmp_path / "died"
    with open_executor(jobs=2) as executor:
        results = list(executor.map(chores.die_once, [(number, str(mark)) for number in range(12)]))
    assert mark.exists()
    assert results == list(range(12))


def test_a_task_that_kills_every_process_is_named():
    with open_executor(jobs=2) as executor, pytest.raises(Failure, match="died on poison"):
        list(executor.map(chores.die, ["poison"]))


def test_leaving_early_stops_the_processes_and_reads_no_endless_supply_of_tasks():
    with open_executor(jobs=2) as executor:
        next(executor.map(chores.sleep, itertools.chain([0], itertools.repeat(600))))
        assert len(multiprocessing.active_children()) == 2
    assert multiprocessing.active_children() == []


def test_a_worker_with_another_build_is_refused(cluster, monkeypatch, tmp_path):
    monkeypatch.setattr("rephrased_sim.__file__", str(write(tmp_path / "other.py", "changed")))
    with pytest.raises(BadInput, match="lacks this build"):
        open_executor(cluster=cluster.address)


def test_losing_one_of_a_clusters_workers_changes_nothing(cluster, tmp_path):
    """It comes after the others that use the cluster, and they hold with one worker too."""
    tasks = [(number, str(tmp_path / "died")) for number in range(12)]
    with open_executor(cluster=cluster.address) as executor:
        assert list(executor.map(chores.die_once, tasks)) == list(range(12))
    assert sorted(worker.poll() is None for worker in cluster.workers) == [False, True]


@pytest.mark.usefixtures("mixed_suite")
def test_an_address_with_no_scheduler_is_bad_input(command, monkeypatch):
    monkeypatch.setattr("rephrased_sim.qa.executors.cluster.PATIENCE_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        refusing = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        for address in (refusing, "127.0.0.1:port", "pigeon://127.0.0.1:1"):
            status, out, err = command("run", "scenarios", "--cluster", address)
            assert (status, out) == (2, "")
            assert err.startswith(f'--cluster "{address}": ')


@pytest.mark.usefixtures("mixed_suite")
def test_without_dask_the_message_says_what_to_install(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "rephrased_sim.qa.executors.cluster", raising=False)
    status, _, err = command("run", "scenarios", "--cluster", "pigeon://127.0.0.1")
    assert status == 2
    assert "rephrased[cluster]" in err
