"""Takes the frames of a clip. The game's thread waits neither for the GPU nor for compression."""

import io
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import moderngl
from PIL import Image

from rephrased_render.clips.copying import Copier
from rephrased_render.clips.framing import Area

FRAME_SIZE = (640, 360)
FRAMES_PER_SECOND = 20

_QUALITY = 84
_CLOSEST = 0.45
"""The least share of the picture's width that is kept. Any closer, it would blur."""
# By then the GPU has finished the copy, so reading its buffer does not wait.
_FRAMES_IN_FLIGHT = 2


class _Reading(NamedTuple):
    buffer: moderngl.Buffer
    jpeg: Future[bytes]
    ready_at: int


class Camera:
    def __init__(self, context: moderngl.Context, size: tuple[int, int] = FRAME_SIZE) -> None:
        self.size = size
        self._context = context
        self._copier = Copier(context, shrinks=True)
        self._target = context.framebuffer(context.texture(size, 4))
        self._workers = ThreadPoolExecutor(2, "jpeg")
        self._readings: deque[_Reading] = deque()
        self._spare_buffers: list[moderngl.Buffer] = []
        self._frame = 0

    def shoot(self, picture: moderngl.Texture, area: Area | None = None) -> Future[bytes]:
        """Start on an area or the middle of a picture, in the clip's shape and top row first."""
        wideness = picture.width * self.size[1] / (picture.height * self.size[0])
        across, down = min(1 / wideness, 1) / 2, min(wideness, 1) / 2
        x = y = 0.5
        if area:
            left, right = area[0] / picture.width, area[2] / picture.width
            top, bottom = 1 - area[1] / picture.height, 1 - area[3] / picture.height
            share = min(1, max(_CLOSEST, (right - left) / 2 / across, (top - bottom) / 2 / down))
            across, down = across * share, down * share
            x = min(max((left + right) / 2, across), 1 - across)
            y = min(max((top + bottom) / 2, down), 1 - down)
        self._copier.copy(picture, self._target, (x - across, y + down, x + across, y - down))
        if not self._spare_buffers:
            self._spare_buffers.append(
                self._context.buffer(reserve=4 * self.size[0] * self.size[1])
            )
        reading = _Reading(self._spare_buffers.pop(), Future(), self._frame + _FRAMES_IN_FLIGHT)
        self._target.read_into(reading.buffer, components=4)
        self._readings.append(reading)
        return reading.jpeg

    def end_frame(self) -> None:
        while self._readings and self._readings[0].ready_at <= self._frame:
            self._collect()
        self._frame += 1

    def finish(self) -> None:
        """Start compressing all that was shot. A store that is closing waits for that."""
        while self._readings:
            self._collect()

    def close(self) -> None:
        self.finish()
        self._workers.shutdown()

    def _collect(self) -> None:
        buffer, jpeg, _ = self._readings.popleft()
        self._workers.submit(self._compress, buffer.read(), jpeg)
        self._spare_buffers.append(buffer)

    def _compress(self, pixels: bytes, jpeg: Future[bytes]) -> None:
        try:
            jpeg.set_result(encoded(Image.frombuffer("RGBX", self.size, pixels)))
        except Exception as error:  # The store reports it, and leaves the frame out.
            jpeg.set_exception(error)


def encoded(picture: Image.Image) -> bytes:
    jpeg = io.BytesIO()
    picture.save(jpeg, "JPEG", quality=_QUALITY)
    return jpeg.getvalue()
