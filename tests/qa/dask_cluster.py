"""A real Dask scheduler and two workers, each a process, listening on 127.0.0.1 only."""

import contextlib
import gc
import json
import os
import subprocess
import sys
import time
from typing import NamedTuple

from support import PROJECT

_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Cluster(NamedTuple):
    address: str
    workers: list[subprocess.Popen]


@contextlib.contextmanager
def running_cluster(folder, workers=2):
    """They run in an empty folder of their own, so no relative path of a test leads to a file."""
    import distributed

    home = folder / "cluster"
    home.mkdir()
    card = home / "scheduler.json"
    environment = {**os.environ, "PYTHONPATH": str(PROJECT / "tests")}
    with contextlib.ExitStack() as stack:
        log = stack.enter_context((home / "log").open("wb"))

        def start(program, *options):
            command = [sys.executable, "-m", f"distributed.cli.{program}", *_LOOPBACK, *options]
            command += ["--scheduler-file", card]
            process = subprocess.Popen(command, cwd=home, env=environment, stdout=log, stderr=log)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        scheduler = start("dask_scheduler", "--port", "0")
        options = ("--no-nanny", "--nthreads", "1", "--local-directory", home)
        started = [start("dask_worker", *options) for _ in range(workers)]
        while not (address := _address(card)):
            assert scheduler.poll() is None, (home / "log").read_text(encoding="utf-8")
            time.sleep(0.05)
        if workers:
            gc.collect()  # Or an old client, collected as this one starts, can deadlock it.
            with distributed.Client(address, set_as_default=False) as client:
                client.wait_for_workers(workers, timeout=90)
        yield Cluster(address, started)


def _address(card):
    with contextlib.suppress(OSError, ValueError):
        return json.loads(card.read_text(encoding="utf-8"))["address"]
    return None
