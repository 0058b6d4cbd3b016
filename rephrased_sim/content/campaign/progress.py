"""What one player has done of the campaign, what is open to them, and where an exit leads."""

from collections.abc import Iterable, Set

from rephrased_sim.content.campaign.outline import Campaign, Room


def done_flag(room: str) -> str:
    """Return the flag by which a save remembers a room. No designer's flag has a dot in it."""
    return f"done.{room}"


class Progress:
    """`flags` are a save's, and `reached` the levels that the player is in or has been in.

    A player can be in a room without having done those that it needs: the save is older than they
    are, or a scenario started there. Those are *behind* them: open, and never waited for.
    """

    def __init__(self, campaign: Campaign, flags: Set[str], reached: Iterable[str] = ()) -> None:
        self.campaign, self._flags = campaign, flags
        self._recorded = {name for name in campaign.rooms if done_flag(name) in flags}
        self._reached = self._recorded.union(reached)
        self._behind = set[str]()
        for name in self._reached:
            leave_behind(campaign, name, self._behind)
        self._behind |= self._recorded

    def is_done(self, room: Room) -> bool:
        return room.name in self._behind and room.name in self._reached

    def is_open(self, room: Room) -> bool:
        """Whether the player may go there. A room that they have been in stays open."""
        if room.name in self._reached or room.name in self._behind:
            return True
        if room is next(iter(self.campaign.rooms.values())):
            return True
        return (
            room.needs is not None
            and self._behind.issuperset(room.needs)
            and all(flag in self._flags for flag in room.flags)
        )

    def onward(self, room: Room) -> Room | None:
        """Return where an exit with no `to` leads from a room that is done."""
        if not room.leads_on:
            return None
        later = list(self.campaign.ways_on(room))
        following = later[0] if later and self.is_open(later[0]) else None
        if following and room.name in (following.needs or ()):
            return following
        # Where areas can be played in any order, the next in the list may be done, or still shut.
        earlier = (one for one in self.campaign.rooms.values() if one.is_on_the_way_from(room))
        left = (one for one in (*later, *earlier) if one.name not in self._behind)
        return next(filter(self.is_open, left), following)

    def is_ended_by(self, room: Room) -> bool:
        """Return whether the game is over, once an exit of this room has led nowhere."""
        required = [one for one in self.campaign.rooms.values() if not one.is_optional]
        if not room.leads_on:
            return room in required[-1:]
        return all(one.name in self._behind for one in required if one.needs is not None)


def leave_behind(campaign: Campaign, name: str, behind: set[str]) -> None:
    """Add all the rooms that this one needs, and all that they need."""
    waiting = [name]
    while waiting:
        room = campaign.rooms.get(waiting.pop())
        new = [need for need in (room and room.needs) or () if need not in behind]
        behind.update(new)
        waiting += new
