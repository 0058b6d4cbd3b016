"""Every command of the scenario language."""

from rephrased_sim.script.commands import actions, board, checks, memory, set_up, structure
from rephrased_sim.script.table import CommandTable

COMMANDS = CommandTable(
    structure.table, set_up.table, actions.table, board.table, memory.table, checks.table
)
