"""Every command of the scenario language."""

from rephrased_sim.script.commands import actions, board, checks, memory, set_up
from rephrased_sim.script.table import CommandTable

COMMANDS = CommandTable(set_up.table, actions.table, board.table, memory.table, checks.table)
