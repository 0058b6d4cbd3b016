"""What a device is good for, read from its parts and looks. None is known here by name."""

from rephrased_sim.content.schema.devices import Device


def is_solid(device: Device) -> bool:
    return any(part.solid for part in device.parts)


def deck_height(device: Device) -> int | None:
    """Return how far above its own place the player can stand on it, if they can."""
    tops = (part.at.z + part.size.z for part in device.parts if part.solid and part.walkable)
    return max(tops, default=None)


def moves_over_ground(device: Device) -> bool:
    """Return whether it has a path, or a solid part that slides."""
    places = {
        (transform.part, transform.offset.x, transform.offset.y)
        for pose in device.poses.values()
        for part, transform in zip(device.parts, pose.transforms, strict=True)
        if part.solid
    }
    return bool(places) and (bool(device.path) or any(x or y for _, x, y in places))


def has_hinge(device: Device) -> bool:
    return any(part.solid and part.hinge for part in device.parts)
