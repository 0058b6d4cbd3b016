"""Scenarios that several of these tests use."""

OPENS = """
place rune r_open Open 0 0
place rune r_door Door 4 0
place object gate Door 4 3
use r_open
use r_door
settle
expect gate.status == Open
"""

FAILS = "wait 1t\nexpect tick == 2\n"

BOTH_ORDERS = "case first=r_open second=r_door\ncase first=r_door second=r_open" + OPENS.replace(
    "use r_open\nuse r_door", "use {first}\nuse {second}"
)

SLOW_DOORS = """
[devices.door]
performances = [{ to = ["Open", "Closed"], duration = 3, animate = true }]
"""
