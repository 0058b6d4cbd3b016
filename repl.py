"""Starts the REPL, as `rephrased repl` does."""

import sys

from rephrased_sim.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["repl", *sys.argv[1:]]))
