"""What `check` says of hinges, and of the shipped devices that have them."""

JAMMED = """
[tags]
jam = ["Jammed"]
[words.Door]
rules = [{ verb = "Water", from = "Closed", to = "Closed+Jammed" }]
[devices.door]
looks = [{ status = "Closed+Jammed" }]
"""
BRIDGE = """
known = ["Open", "Door"]
objects = [{ id = "bridge", noun = "Door", device = "drawbridge", x = 3, y = 0 }]
"""


def test_a_new_status_needs_a_look_only_on_the_devices_that_a_team_places(reported):
    assert reported({"door.toml": JAMMED}) == []
    [fault] = reported({"levels/moat.toml": BRIDGE})
    assert "the device drawbridge has no look for Closed+Jammed" in fault


def test_parts_of_one_hinge_cannot_turn_apart(reported):
    torn = """
    [[devices.drawbridge.looks]]
    status = "Open"
    parts = [{ part = "deck", rotation = [0, 5, 0] }, { part = "left_kerb", rotation = [0, 9, 0] }]
    """
    [fault] = reported({"bridge.toml": torn})
    assert fault.startswith("fault team/bridge.toml:3:")
    assert "left_kerb has the same hinge as deck" in fault
