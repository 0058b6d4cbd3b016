"""A clip's frames: gathered while it is recorded, and picked by their timestamps to play it."""

import bisect
import time
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import attrs

from rephrased_sim.basics.units import TICKS_PER_SECOND

if TYPE_CHECKING:
    from concurrent.futures import Future

Jpeg: TypeAlias = "bytes | Future[bytes]"

MOST_FRAMES = 600
_COMPRESSION_TIMEOUT_SECONDS = 10


class Frame(NamedTuple):
    seconds: float
    """Since the clip started. Frames are unevenly spaced where the game hitched."""
    jpeg: bytes


@attrs.frozen
class Clip:
    id: int
    ticks: int
    frame_size: tuple[int, int] = (0, 0)
    frames_per_second: float = 0.0
    frames: tuple[Frame, ...] = attrs.field(default=(), repr=False)

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND

    def frame_at(self, seconds: float, *, loop: bool = True) -> Frame | None:
        """Return the frame on show that long into playback. With no loop, the last one stays."""
        if not self.frames:
            return None
        moment = seconds % self.seconds if loop else seconds
        shown = bisect.bisect_right(self.frames, moment, key=lambda frame: frame.seconds)
        return self.frames[max(shown - 1, 0)]


@attrs.define
class Footage:
    """The frames handed in for one clip. Some may still be on their way through the compressor."""

    frame_size: tuple[int, int] = (0, 0)
    frames_per_second: float = 0.0
    frames: list[tuple[float, Jpeg]] = attrs.Factory(list)
    ticks: int = 0
    """The clip's length, once it is kept."""

    def develop(self, id: int) -> Clip:
        """Wait for the frames, and leave out any that fails: the one before it shows for longer."""
        deadline, frames = time.monotonic() + _COMPRESSION_TIMEOUT_SECONDS, []
        for seconds, jpeg in sorted(self.frames, key=lambda frame: frame[0]):
            try:
                data = jpeg if isinstance(jpeg, bytes) else jpeg.result(deadline - time.monotonic())
            except Exception:  # A future can fail with anything.
                continue
            frames.append(Frame(seconds, data))
        return Clip(id, self.ticks, self.frame_size, self.frames_per_second, tuple(frames))
