"""Keyboard, mouse and gamepad, turned into actions and then into `Input`."""
