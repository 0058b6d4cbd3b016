"""Where the `rephrased` command starts. What is set here is for a process that is all our own."""

import gc
import os


def prepare_process() -> None:
    # numpy would start a thread for each core, for linear algebra that nothing here needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Nearly all that imports and content make is there to stay, so looking for cycles finds none.
    gc.set_threshold(100_000)


def start() -> int:
    prepare_process()
    from rephrased_sim.cli.main import main

    try:
        return main()
    finally:
        gc.freeze()  # Python would otherwise look through it all again as it exits.


if __name__ == "__main__":
    raise SystemExit(start())
