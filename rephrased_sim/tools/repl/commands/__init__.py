"""Every command that can be typed: the scenario language, and the REPL's own."""

from rephrased_sim.script.commands import COMMANDS
from rephrased_sim.script.table import CommandTable
from rephrased_sim.tools.repl.commands import files, guidance, looking, running, travel

TOOLS = CommandTable(looking.table, running.table, travel.table, files.table, guidance.table)
TABLE = CommandTable(COMMANDS, TOOLS)
