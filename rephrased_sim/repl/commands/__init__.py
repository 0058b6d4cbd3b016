"""Every command that can be typed: the scenario language, and the REPL's own."""

from rephrased_sim.repl.commands import files, guidance, log, looking, running, travel
from rephrased_sim.script.commands import COMMANDS
from rephrased_sim.script.table import CommandTable

TOOLS = CommandTable(
    looking.table, running.table, travel.table, log.table, files.table, guidance.table
)
TABLE = CommandTable(COMMANDS, TOOLS)
