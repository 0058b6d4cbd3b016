"""Listens to a worker process without waiting for one that has died.

On Windows, a process that dies before it has taken up its end of a pipe leaves that end open. The
pipe then never says that it is shut, and a long message to it never gets through. So a worker
first sends `GREETING`, and is sent nothing until that has come.
"""

import multiprocessing.connection
from multiprocessing.process import BaseProcess
from typing import Any

GREETING = "ready"


def receive(pipe: Any, process: BaseProcess) -> Any:
    """Return the next message, or raise `EOFError` or `OSError` if there will be none."""
    multiprocessing.connection.wait([pipe, process.sentinel])
    if not pipe.poll():
        raise EOFError
    return pipe.recv()
